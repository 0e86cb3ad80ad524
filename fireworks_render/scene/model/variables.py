"""The `vars` of a scene: defaults, samples, and values that another variable chooses.

A *sample* is an example value, which is used only when no variable at all is given. A *choice* is
a variable whose value is selected by another variable.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from fireworks_render.errors import Problem, Report, SceneError, gather
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.model.definitions import VARS
from fireworks_render.scene.syntax.nodes import NO_VALUE, Node, Scalar, Table, excerpt, unexpected
from fireworks_render.scene.uses import Use
from fireworks_render.suggestions import near_match

# A language with a script, a region or both, as in de-AT, zh-Hant-TW or pt_BR.UTF-8. Only
# known scripts match, so that a name such as Jo-Anne is not mistaken for a tag.
LANGUAGE_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?P<script>-(?:hans|hant|latn|cyrl|arab|deva))?"
    r"(?P<region>-(?:[a-z]{2}|[0-9]{3}))?(?:\.utf-?8)?"
)


@dataclass(frozen=True)
class Choice:
    """A value that another variable chooses, as in `{by: $lang, de: Hallo, else: Hello}`."""

    by: Scalar
    options: Mapping[str, Scalar]  # The keys are in lower case.
    otherwise: Scalar | None

    @property
    def outcomes(self) -> list[Scalar]:
        """Every value that can be chosen."""
        return [*self.options.values(), *filter(None, [self.otherwise])]

    @property
    def ingredients(self) -> frozenset[str]:
        """The variables that appear in any of the choice's values."""
        return frozenset[str]().union(*(node.variables for node in self.outcomes))

    def key(self, context: Context) -> str:
        """The value of `by`."""
        return context.text(self.by, "a variable", Use.CHOICE)

    def match(self, key: str) -> Scalar | None:
        """Return the option for this key. With no exact match, `de-AT` falls back on `de`."""
        folded = _folded(key)
        if folded in self.options:
            return self.options[folded]
        options = {name.replace("_", "-"): node for name, node in self.options.items()}
        spellings = _less_specific(folded.replace("_", "-"))
        return next((options[name] for name in spellings if name in options), None)

    def chosen(self, name: str, context: Context) -> Scalar:
        """Return the chosen value, unexpanded. `name` is the choice's name, for messages."""
        # Every value is checked now, so that a mistake is found before some row of a batch uses it.
        lenient = replace(context, unset={})
        gather(lambda node: lenient.text(node, "text"), self.outcomes)
        key = self.key(context)
        node = self.match(key) or self.otherwise
        if node:
            return node
        hint = near_match(key, self.options) or "; add a value for it, or an `else`"
        raise self.by.refusal(
            f"{name!r} has no value for {excerpt(key)}, only for "
            f"{excerpt(', '.join(self.options))}{hint}"
        )


@dataclass
class Declarations:
    """Everything that is written under `vars`."""

    names: list[str] = field(default_factory=list)
    # The value is None for a sample, a choice, or a wrong default that has been reported.
    defaults: dict[str, str | None] = field(default_factory=dict)
    samples: dict[str, Scalar] = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)

    def context(
        self,
        given: Mapping[str, str],
        plain: Mapping[str, str],
        report: Report,
        *,
        use_samples: bool,
    ) -> Context:
        """Build a context with every variable's value. A given value overrides a declared value."""
        values = self.defaults | dict(given)
        unset = {}
        for name, sample in self.samples.items():
            if name in given:
                continue
            if use_samples:
                values[name] = sample.text
            else:
                values[name] = ""
                unset[name] = _unset_sample(name, sample)
        context = Context(values, plain, unset)
        chosen: dict[str, str | None] = {}
        incomplete = {}  # The values of these choices use a variable that is unset.
        ingredients = {}
        for name, choice in self.choices.items():
            if name in given:
                continue
            chosen[name] = None  # It stays None if reading the choice fails.
            with report:
                node = choice.chosen(name, context)
                chosen[name] = replace(context, unset={}).text(node, "text", Use.WORDS)
                ingredients[name] = node.variables
                # An unset variable is a problem only if the scene goes on to use this value.
                if missing := node.variables & unset.keys():
                    incomplete[name] = unset[min(missing)]
        return Context(values | chosen, plain, unset | incomplete, ingredients)

    def unmatched(self, context: Context) -> dict[str, str]:
        """Map each choice that falls back on its `else` to the value of its `by`."""
        keys = {}
        # `ingredients` has an entry for each choice that was made, and not overridden or wrong.
        choices_made = context.ingredients.keys()
        for name in choices_made:
            choice = self.choices[name]
            only_tests_for_empty = list(choice.options) == [""]
            with suppress(SceneError):
                key = choice.key(context)
                if not (choice.match(key) or only_tests_for_empty):
                    keys[name] = key
        return keys


def _unset_sample(name: str, sample: Scalar) -> Problem:
    option = f"--var {name}=..." if name.isidentifier() else f'--var "{name}=..."'
    return Problem(
        f"add {option} to the command, or in a batch fill in its column. "
        f"The variable {name!r} is not set, and {excerpt(sample.text)} is only a sample",
        sample.location,
    )


def read_declarations(section: Node | None, report: Report) -> Declarations:
    """Read as much of `vars` as possible, and add the problems of the rest to the report."""
    declared = Declarations()
    with report:
        nodes = VARS.read(section, Context()) if section else {}
        declared.names.extend(nodes.keys())
        choice_names = {name for name, node in nodes.items() if _is_choice(node)}
        for name, node in nodes.items():
            if isinstance(node, Scalar) and node.flaw == NO_VALUE:  # `name:` declares no default.
                continue
            declared.defaults[name] = None  # It stays None unless a default is read below.
            with report:
                if not isinstance(node, Table):
                    declared.defaults[name] = _checked_scalar(node).text
                elif name in choice_names:
                    declared.choices[name] = _read_choice(node, choice_names)
                else:
                    declared.samples[name] = _read_sample(node)
    return declared


def _is_choice(node: Node) -> bool:
    return isinstance(node, Table) and "by" in node.entries


def _read_sample(table: Table) -> Scalar:
    sample = table.get("sample")
    if sample is None or len(table.entries) > 1:
        raise table.refusal(
            "a mapping here is a choice, as in {by: $lang, de: Hallo, else: Hello}, or a sample, "
            "as in {sample: Sam}; put quotes around text that starts with {"
        )
    return _checked_scalar(sample)


def _read_choice(table: Table, choice_names: set[str]) -> Choice:
    nodes = gather(_checked_scalar, [entry.value for entry in table.entries.values()])
    for node in nodes:
        if used := node.variables & choice_names:
            raise node.refusal(
                f"{min(used)!r} is itself a choice; a choice can use only plain variables"
            )
    written = dict(zip(table.entries, nodes, strict=True))
    by = written.pop("by")
    otherwise = written.pop("else", None)
    if not by.variables:
        raise by.refusal(f"`by` takes a variable, so it needs a dollar sign: ${by.text}")
    if not written:
        raise table.refusal("there is nothing to choose from; add a value, such as `de: Hallo`")
    options: dict[str, Scalar] = {}
    for key, node in written.items():
        folded = _folded(key)
        if folded in options and options[folded] is not node:
            raise node.refusal(f"{excerpt(key)} is here twice, since case is ignored; keep one")
        options[folded] = node
    return Choice(by, options, otherwise)


def _checked_scalar(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or node.flaw:
        raise unexpected(node, "text")
    if node.doubt:
        raise node.refusal(node.doubt)
    return node


def _folded(key: str) -> str:
    return unicodedata.normalize("NFKC", key).casefold().strip()


def _less_specific(key: str) -> Iterator[str]:
    """Yield the key, then any shorter language tags: zh-hant-tw gives zh-hant, zh-tw and zh."""
    yield key
    if tag := LANGUAGE_TAG.fullmatch(key):
        language, script, region = tag.groups(default="")
        yield from (language + script + region, language + script, language + region, language)
