"""Checks the files that `croupier match` and `croupier bot` are told to write."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from croupier.arena.programs.entrants import Entrant
from croupier.errors import SetupError


@contextmanager
def writing(path: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None


def check_outputs(paths: Mapping[str, Path | None], entrants: Iterable[Entrant]) -> None:
    """`paths` are by flag. Nothing is made or changed."""
    sources = [each for entrant in entrants for each in ([entrant.file] if entrant.file else entrant.command)]
    taken = {os.path.realpath(each): "a bot" for each in sources if os.path.isfile(each)}  # noqa: PTH113
    for flag, path in paths.items():
        if path is None:
            continue
        with writing(path):
            if path.is_char_device() or path.is_fifo():
                continue
            # `--json first.py second.py third.py` has lost its file's name, and must not cost anyone their bot.
            if path.suffix.lower() == ".py":
                raise SetupError(f"{flag} needs the name of a file to write, and {path} looks like a bot")
            if (owner := taken.setdefault(os.path.realpath(path), flag)) != flag:
                raise SetupError(f"{flag} would overwrite {path}, which is also given as {owner}")
            existed = os.path.lexists(path)
            path.open("a").close()
            if not existed:
                path.unlink()
