"""SVG files as design tools write them."""

import base64
import gzip

import pytest

from fireworks_render.errors import MediaError
from fireworks_render.media.outlines import drawing_polylines
from fireworks_render.media.pictures import read_picture

PINK = [225, 0, 152, 255]
SQUARE = '<rect id="a" class="b" width="4" height="4" {}/>'


def drawing(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4">{body}</svg>'


def color_of(tmp_path, body):
    (tmp_path / "a.svg").write_text(drawing(body))
    return read_picture(tmp_path / "a.svg")[2, 2].tolist()


@pytest.mark.parametrize(
    "place",
    [
        SQUARE.format('fill="$"'),
        SQUARE.format('fill="blue" style="FILL: $ !important"'),
        SQUARE.format('fill="none" stroke-width="9" stroke="$"'),
        SQUARE.format('color="$" fill="currentcolor"'),
        "<style>svg > .b:not(.c) { fill: $ }</style>" + SQUARE.format('fill="blue"'),
        "<style>:root { --brand: $ }</style>" + SQUARE.format('fill="var(--brand, blue)"'),
        '<linearGradient id="g"><stop style="stop-color:$"/></linearGradient>'
        + SQUARE.format('fill="url(#g) blue"'),
    ],
)
def test_every_colour_is_read_in_every_place(tmp_path, place):
    for color in [
        "#E10098",
        "#e10098ff",
        "rgb(225 0 152 / 100%)",
        "RGBA(88.2%, 0%, 59.6%, 1)",
        "hsl(0.8874turn 100% 44.1%)",
        "hwb(319.5deg 0% 11.8%)",
        "lab(50.282 78.694 -17.253)",
        "oklch(60.116% 0.25182 348.88)",
        "color(display-p3 0.809 0.1718 0.5827)",
        "color(srgb-linear 0.753 0 0.314)",
        "color-mix(in srgb, #ff0098 50%, #c30098)",
        "light-dark(#e10098, white)",
        "var(--unset, var(--too, rgb(225, 0, 152)))",
        "#e10098 icc-color(print, 0, 1, 0, 0)",
    ]:
        assert color_of(tmp_path, place.replace("$", color)) == pytest.approx(PINK, abs=4), color


@pytest.mark.parametrize(
    "body",
    [
        SQUARE.format('style="fill:#e10098;fill:color(display-p3 0.8824 0 0.5961)"'),
        SQUARE.format('style="fill:#e10098;fill:paint(unknown)"'),
        "<style>#a{fill:#e10098} .b{fill:blue} .unused{fill:nonsense}</style>" + SQUARE.format(""),
        "<style>.b{fill:#e10098!important}</style>" + SQUARE.format('style="fill:blue"'),
        "<style>@media screen{.b{fill:#e10098}} @media (prefers-color-scheme:dark){.b{fill:blue}}"
        "</style>" + SQUARE.format(""),
        '<symbol id="s">' + SQUARE.format('fill="var(--c)"') + "</symbol>"
        '<use href="#s" style="--c:blue"/><use href="#s" style="--c:#e10098"/>',
        '<flowRoot><flowPara/></flowRoot><g fill="#e10098">'
        + SQUARE.format('fill="unset"')
        + "</g>",
        '<g fill="#e10098">' + SQUARE.format('fill="undefined" stroke="null"') + "</g>",
        '<switch><foreignObject requiredExtensions="x">Hi</foreignObject>'
        + SQUARE.format('fill="#e10098"')
        + "</switch>",
        '<image width="4" height="4" href="data:image/svg+xml;base64,'
        + base64.b64encode(drawing(SQUARE.format('fill="rgb(225 0 152)"')).encode()).decode()
        + '"/>',
    ],
)
def test_the_cascade_is_a_browsers(tmp_path, body):
    assert color_of(tmp_path, body) == PINK


def test_a_stroke_in_a_new_colour_is_traced(tmp_path):
    assert color_of(tmp_path, SQUARE.format('fill="rgb(0 0 255 / 0.5)"')) == [0, 0, 255, 128]
    color_of(tmp_path, SQUARE.format('fill="none" stroke="oklch(60% 0.2 30)"'))
    assert len(drawing_polylines(tmp_path / "a.svg")) == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (SQUARE.format('fill="pinkish"'), "colour in `fill: pinkish`.*as hex"),
        (SQUARE.format('style="stroke:var(--brand)"'), r"`stroke: var\(--brand\)`"),
        (
            SQUARE.format('style="--a:var(--b);--b:var(--a);fill:var(--a)"'),
            "cannot read the colour",
        ),
        (SQUARE.format('fill="color-mix(in srgb)"'), "cannot read the colour"),
        ("<flowRoot><flowPara>Acme</flowPara></flowRoot>", "convert it to paths"),
        ("<foreignObject><p>Acme</p></foreignObject>", "convert it to paths"),
        ("<defs><meshgradient/></defs>", "mesh"),
    ],
)
def test_what_would_be_drawn_wrongly_is_refused(tmp_path, body, message):
    with pytest.raises(MediaError, match=message):
        color_of(tmp_path, body)


@pytest.mark.parametrize("encoding", ["Shift_JIS", "GB2312", "EUC-KR", "UTF-16", "utf-8-sig"])
@pytest.mark.parametrize("suffix", ["svg", "svgz"])
def test_any_encoding_is_read_zipped_or_not(tmp_path, encoding, suffix):
    body = "<title>花火</title>" + SQUARE.format('fill="#e10098"')
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    data = (declaration + drawing(body)).encode(encoding)
    (path := tmp_path / f"a.{suffix}").write_bytes(
        gzip.compress(data) if suffix == "svgz" else data
    )
    assert read_picture(path)[2, 2].tolist() == PINK
