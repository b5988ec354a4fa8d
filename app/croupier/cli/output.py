"""What every command prints with."""

import sys
from typing import NoReturn

import typer


def say(line: str, *, err: bool = False) -> None:
    """A line may quote a file or a server, which must not get to drive the terminal."""
    typer.echo("".join(char if char.isprintable() else ascii(char)[1:-1] for char in line), err=err)


def fail(line: str, status: int = 1) -> NoReturn:
    say(f"croupier: {line}", err=True)
    sys.exit(status)
