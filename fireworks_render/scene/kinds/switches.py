"""Values that mean yes or no, as the `if` of a cue reads them."""

import re
import unicodedata

from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import OFF_WORDS, ON_WORDS, Kind
from fireworks_render.scene.kinds.strings import ANY_SCALAR
from fireworks_render.scene.syntax.nodes import VARIABLE_USE, Node, Scalar, excerpt, plain_name
from fireworks_render.scene.uses import Use

# These words mean that there is no value, so they are never meant to be drawn.
BLANK_WORDS = frozenset({"", "-", "--", "–", "—", "n/a", "#n/a", "n.a.", "false", "none"})

# These words mean no, although some are also people's names. The second and third lines hold the
# spreadsheet value FALSE in other languages, and the fourth holds "no" in other languages.
NO_WORDS = frozenset(
    """
    no n f off null ☐ ✗ ✘ ❌
    falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis yanlış yanliş
    ложь хибність ψευδής ψευδησ 假 偽 거짓
    nein non não nao nee nej nei nie нет 否 いいえ 아니요
    """.casefold().split()
)
YES_WORDS = frozenset(
    """
    yes y t on true x ☑ ✓ ✔ ✅
    wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz doğru
    истина істина αληθής αληθησ 真 참
    ja oui sí si sì sim tak да 是 はい 예
    """.casefold().split()
)

# This matches a number as a spreadsheet shows it: 0, -0.00, 0,00 €, $0, (0) or 0%.
SHOWN_NUMBER = re.compile(
    r"[-+−($€£¥₹ ]*(?P<digits>[.,]?[0-9][0-9.,' ]*)(?:e[-+]?[0-9]+)?[%$€£¥₹) ]*"
)


def _folded(text: str) -> str:
    """Normalise text for comparing. This also removes the invisible mark that follows an emoji."""
    folded = unicodedata.normalize("NFKC", text).casefold().strip()
    return folded.replace("\N{VARIATION SELECTOR-16}", "")


def is_blank(text: str) -> bool:
    """Whether the text stands for no value at all: it is empty, a zero, a dash or `n/a`."""
    folded = _folded(text)
    if number := SHOWN_NUMBER.fullmatch(folded):
        return not re.search("[1-9]", number["digits"])
    return folded in BLANK_WORDS


def is_false(text: str) -> bool:
    """Whether `if` reads this text as no."""
    return is_blank(text) or _folded(text) in NO_WORDS


def yes_or_no(text: str) -> bool | None:
    """Return whether a known word or a number means yes. Return None for any other text."""
    if is_false(text):
        return False
    folded = _folded(text)
    if folded in YES_WORDS or SHOWN_NUMBER.fullmatch(folded):
        return True
    return None


def condition_text(node: Node, context: Context) -> str:
    """Return the text of an `if`. It must consist only of variables, or be a plain yes or no."""
    text = context.text(node, "a variable, such as $photo", Use.SWITCH)
    assert isinstance(node, Scalar)
    # Text beside a variable would make the `if` always true. It is probably meant as a comparison.
    if node.variables and VARIABLE_USE.sub("", node.text).strip():
        raise node.refusal(
            "`if` takes only a variable; to compare one, choose a value under `vars`, as in "
            "german: {by: $lang, de: true, else: false}"
        )
    if not node.variables and plain_name(text) not in (*ON_WORDS, *OFF_WORDS, "", "0", "1"):
        raise node.refusal(
            f"expected a variable such as $photo, or true or false, not {excerpt(text)}"
        )
    return text


def _read_condition(node: Node, context: Context) -> bool:
    return not is_false(condition_text(node, context))


CONDITION = Kind("variable, `true` or `false`", ANY_SCALAR, _read_condition)
