"""Reads `--option NAME=VALUE`."""

from croupier.cli.output import fail


def typed_options(typed: list[str] | None) -> dict[str, str]:
    options: dict[str, str] = {}
    for each in typed or []:
        name, equals, value = (part.strip() for part in each.partition("="))
        if not equals:
            fail(f"--option takes NAME=VALUE, not {each}", 2)
        if options.setdefault(name, value) != value:
            fail(f"--option gives {name} two values", 2)
    return options
