"""Nobody gets the wrong card: columns, headers, samples, switches and choices."""

import json
from pathlib import Path

import pytest
from batches.cards import checked, named, saved, texts

import fireworks_render as fw
from fireworks_render.batches import row_checker
from fireworks_render.cli.app import run

GREETING = {
    "vars": {"name": "Friend", "greeting": "Hello", "sender": "Us"},
    "timeline": [{"at": 0, "caption": "$greeting $name, from $sender"}],
}
SAMPLED = {
    "vars": {"name": {"sample": "Sam"}, "sender": ""},
    "timeline": [{"at": 0, "caption": "$name$sender"}],
}


def captions(data, scene=GREETING, **options):
    batch = checked(data, scene=scene, **options)
    return [[cue.text for cue in batch.bind(row).scene.timeline] for row in batch.rows]


def names(content, **options):
    batch = checked(saved("a.csv", content), scene=GREETING, **options)
    return [row.values["name"] for row in batch.rows]


def command(capsys, *words):
    with pytest.raises(SystemExit) as ended:
        run([*words, "--json"])
    return ended.value.code or 0, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("heading", ["First Name", "Full Name", "Surname", "FirstName", "nmae"])
def test_a_column_that_resembles_unset_words_is_an_error(heading):
    rows = [{heading: "Ada", "Sender": "Bob"}]
    with pytest.raises(fw.SceneError, match=f'--column name="?{heading}"?.*--var name=Friend'):
        captions(rows)
    assert captions(rows, columns={"name": heading}) == [["Hello Ada, from Bob"]]
    assert captions(rows, vars={"name": ""}) == [["Hello , from Bob"]]


@pytest.mark.parametrize("heading", ["Name (first)", "Name of customer", "Guest name 1"])
def test_a_heading_that_holds_the_variable_as_a_word_resembles_it(heading):
    with pytest.raises(fw.SceneError, match="nothing sets the variable 'name'"):
        captions([{heading: "Ada", "Sender": "Bob"}])


def test_a_column_that_only_names_the_outputs_does_not_feed_the_scene():
    rows = [{"Customer": "Ada", "E-mail": "ada@example.com"}]
    with pytest.raises(fw.SceneError, match=r"all the cards would be the same.*--column name="):
        captions(rows, output="{e-mail}.mp4")
    with pytest.raises(fw.SceneError, match="all the cards would be the same"):
        captions(rows, vars={"sender": ""})
    assert len(captions([{"seed": 1}, {"seed": 2}])) == 2


def test_var_dismisses_the_error_even_if_no_column_is_left():
    file = saved("a.csv", "First Name;E-mail\nAda;a@example.com\nBob;b@example.com\n")
    assert captions(file, vars={"name": "all"}) == [["Hello all, from Us"]] * 2


def test_an_assigned_column_outranks_one_with_the_variable_s_name():
    file = saved("a.csv", "Name,First Name\nAda Lovelace,Ada\n")
    batch = checked(file, "{First Name}-{name}.mp4", columns={"name": "first_name"})
    assert texts(file, columns={"name": "first_name"}) == ["Ada"]
    assert fw.batch("card.yaml", file, "{First Name}.png", at=0, columns={"name": "First Name"})
    assert Path("Ada.png").exists()
    assert dict(batch.rows[0].values) == {"name": "Ada", "First Name": "Ada"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"nmae": "Who"}}, "--column: .* no variable 'nmae'; did you mean 'name'"),
        ({"columns": {"name": "Whom"}}, "--column: a.csv has no column 'Whom'"),
        ({"header_row": 9}, "--header-row: row 9 of a.csv is empty"),
        ({"header_row": 0}, "--header-row: expected"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(fw.SceneError, match=message):
        names("Who,sender\nAda,Bob\n", **options)


@pytest.mark.parametrize("verb", ["check", "batch"])
def test_the_commands_take_columns_and_a_header_row(verb, capsys):
    file = saved("a.csv", "Name,Acme\nWho,Job\nAda,cook\n")
    words = [verb, "card.yaml", "--data", file, "-o", "out/{name}.gif", "--column", "name=Who"]
    assert command(capsys, *words, "--header-row", "2")[0] == 0
    assert Path("out/Ada.gif").exists() == (verb == "batch")
    status, report = command(capsys, *words, "--column", "Who")
    assert status == 2
    assert "expected NAME=HEADING" in report["problems"][0]["message"]


@pytest.mark.parametrize(
    "content",
    [
        ",name,job\n0,Ada,cake\n1,Bob,greeting\n",
        "Greeting\nname,email\nAda,a\nBob,b\n",
        "NAME\nname,email\nAda,a\nBob,b\n",
        "Company,Acme\nPrinted,Monday\n\nname,email\nAda,a\nBob,b\n",
        "Company,Acme\nname,email\nAda,a\nBob,b\n",
        "Sender,Acme\nname,sender\nAda,a\nBob,b\n",
        "name,2026\nAda,1\nname,2026\nBob,2\n",
    ],
)
def test_a_header_that_is_certain(content):
    assert names(content) == ["Ada", "Bob"]


@pytest.mark.parametrize(
    ("content", "header_row"),
    [
        ("Sender,Acme Ltd\nname,email\nAda,a\nBob,b\n", 2),
        ("Name,Christmas list\n\nname,email\nAda,a\nBob,b\n", 3),
        ("name,job\nAda,cake\nBob,greeting\n", 1),
        ("name,job\nAda,name\nBob,cake\n", 1),
    ],
)
def test_a_header_that_is_not_certain(content, header_row):
    with pytest.raises(fw.SceneError, match=f"--header-row {header_row}"):
        names(content)
    assert names(content, header_row=header_row) == ["Ada", "Bob"]


@pytest.mark.parametrize(
    "content",
    ["Full Name,job\nAda,greeting\nBob,cake\n", "Who,job\nAda,cake\nBob,greeting\nCy,tea\n"],
)
def test_a_person_is_not_taken_for_the_header_when_the_real_one_names_nothing(content):
    with pytest.raises(fw.SceneError, match="--header-row 1"):
        names(content)


def test_a_sample_never_reaches_a_card():
    with pytest.raises(fw.SceneError, match=r"row 2: .*only a sample"):
        captions([{"name": "Ada", "id": 1}, {"id": 2}], SAMPLED)
    with pytest.raises(fw.SceneError, match=r"no column fills 'name'.*'Customer'.*--column name="):
        captions([{"Customer": "Ada", "sender": "Bob"}], SAMPLED)
    assert captions(None, SAMPLED, seeds="1", output="{seed}.mp4") == [["Sam"]]


def test_a_column_that_is_only_a_switch_takes_only_yes_and_no():
    prize = {"at": 1, "if": "$winner", "caption": "You won!"}
    scene = {"duration": 2, "timeline": [prize, {"at": 0, "until": 0.5, "caption": "Hi"}]}
    rows = [{"winner": word} for word in ("Y", "N", "FALSCH", "N/A", "0%")]
    assert captions(rows, scene) == [["You won!", "Hi"]] + [["Hi"]] * 4
    with pytest.raises(fw.SceneError, match=r"row 6: .*'lost' is neither yes nor no.*by: \$winner"):
        captions([*rows, {"winner": "lost"}], scene)


def test_the_values_that_took_else_are_listed(caplog):
    scene = GREETING | {
        "vars": GREETING["vars"] | {"greeting": {"by": "$lang", "de": "Tag", "else": "Hi"}}
    }
    captions([{"lang": tag} for tag in ("de-DE", "fr", "ed", "fr")], scene)
    assert "'greeting' takes its `else` for 'fr' (rows 2, 4), 'ed' (row 3)" in caplog.text


def test_a_problem_of_every_row_is_told_once_and_at_once(monkeypatch):
    planned = []
    plan = row_checker.plan
    monkeypatch.setattr(row_checker, "plan", lambda scene: planned.append(scene) or plan(scene))
    with pytest.raises(fw.SceneError) as raised:
        checked(named(*map(str, range(200))), "{name}.mp4", destination="slack-emoji")
    (problem,) = raised.value.problems
    assert str(problem).startswith("{name}.mp4: slack-emoji takes")
    assert len(planned) <= 3


def test_a_batch_stops_when_its_first_rows_all_fail_alike():
    with pytest.raises(fw.BatchError, match="failed in the same way") as raised:
        fw.batch(
            "card.yaml", named(*"ABCDEFGH"), "out/{name}.png", at=5, max_size="100B", threads=1
        )
    assert len(str(raised.value).splitlines()) == 2
    assert "pending" in [row.status for row in raised.value.result.rows]


@pytest.mark.parametrize(("heading", "is_hinted"), [("Customer", True), ("name", False)])
def test_an_unused_column_is_offered_if_no_card_would_show_a_name(fwrender, heading, is_hinted):
    Path("people.csv").write_text(f"{heading},greeting,email\nAda,Hello,ada@example.com\n")
    status, _, err = fwrender("check company-card --data people.csv")
    assert status == 0
    assert "the cards do not use these columns" in err
    assert ("is empty on every card" in err and "--column name=HEADING" in err) == is_hinted


def test_a_heading_with_a_space_is_offered_in_braces(fwrender):
    Path("people.csv").write_text("First Name\nAda\n")
    status, _, err = fwrender(["check", "--text", "Hi $First Name", "--data", "people.csv"])
    assert status == 2
    assert "write ${First Name}," in err
    assert fwrender(["check", "--text", "Hi ${First Name}", "--data", "people.csv"])[0] == 0


@pytest.mark.parametrize(
    ("greeting", "is_refused"),
    [("Dear $name", True), ("Dear ${Surname}", True), ("Save $5", False), ("For $uper", False)],
)
def test_a_variable_inside_a_value_is_not_put_on_every_card(fwrender, greeting, is_refused):
    Path("people.csv").write_text("name,Surname\nAda,Lee\n")
    words = ["check", "christmas", "--data", "people.csv", "--var", f"greeting={greeting}"]
    status, _, err = fwrender(words)
    assert status == (2 if is_refused else 0)
    assert ("is plain text" in err) == is_refused


def test_a_missing_name_is_noted_even_if_the_template_does_not_need_one(fwrender):
    Path("people.csv").write_text("name,sender\nAda,\n,Bob\n")
    _, _, err = fwrender("check christmas --data people.csv")
    assert "'name' is empty in row 2, so those cards are made without it" in err
    assert "sender" not in err
    assert "is empty" not in fwrender("check christmas --data people.csv --var name=")[2]
