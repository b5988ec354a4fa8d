"""The commands for bot writers."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
