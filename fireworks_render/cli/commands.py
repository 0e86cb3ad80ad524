"""Functions as commands: each parameter's annotation says how it is typed on the command line."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import click

Declaration = Callable[[inspect.Parameter], click.Parameter]


def argument(metavar: str, help: str, **settings: Any) -> Declaration:
    def declare(parameter: inspect.Parameter) -> click.Parameter:
        is_required = parameter.default is parameter.empty
        default = {} if is_required else {"default": parameter.default}
        return click.Argument(
            [parameter.name], is_required, metavar=metavar, help=help, **default, **settings
        )

    return declare


def option(names: str, metavar: str, help: str, **settings: Any) -> Declaration:
    """An option that takes a value. `names` is such as "--output -o"."""
    return lambda parameter: click.Option(
        [*names.split(), parameter.name],
        metavar=metavar,
        help=help,
        default=parameter.default,
        **settings,
    )


def flag(names: str, help: str, **settings: Any) -> Declaration:
    return option(names, "", help, is_flag=True, **settings)


def as_command(function: Callable[..., None], epilog: str | None = None) -> click.Command:
    """A parameter that is a dataclass is a group: its fields are the options, and are gathered."""
    own = inspect.signature(function, eval_str=True).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    flat: list[inspect.Parameter] = []
    for parameter in own:
        group = groups.get(parameter.name)
        flat += inspect.signature(group).parameters.values() if group else [parameter]

    def call(**values: Any) -> None:
        given = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        function(**values, **given)

    return click.Command(
        function.__name__,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        callback=call,
        params=[parameter.annotation.__metadata__[0](parameter) for parameter in flat],
        help=function.__doc__,
        epilog=epilog,
    )
