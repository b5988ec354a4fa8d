"""Reads bots as the command line names them: `FILE.py`, `house:STYLE` or `cmd:COMMAND`."""

import os
import shlex
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from croupier.arena.choices import HouseStyle, find_style
from croupier.rules.game import AnyGame


@dataclass(frozen=True)
class Entrant:
    """Has one of `style`, `file` and `command`."""

    name: str
    typed: str
    style: HouseStyle | None = None
    file: Path | None = None
    command: tuple[str, ...] = ()


def read_entrants(game: AnyGame, typed: Sequence[str]) -> list[Entrant]:
    """Files of one name are told apart by their folders, and bots that are still alike by a number.

    Raises `ValueError`.
    """
    entrants = [_read(game, each) for each in typed]
    names = [_with_folders(each, entrants) for each in entrants]
    counts, taken = Counter(names), set(names)
    for place, name in enumerate(names):
        if counts[name] > 1:
            names[place] = next(new for n in range(1, len(taken) + 2) if (new := f"{name} #{n}") not in taken)
            taken.add(names[place])
    return [replace(each, name=name) for each, name in zip(entrants, names, strict=True)]


def _with_folders(entrant: Entrant, everyone: Sequence[Entrant]) -> str:
    if entrant.file is None:
        return entrant.name
    parts = entrant.file.parts
    others = [each.file.parts for each in everyone if each.file and each.file != entrant.file]
    depth = next(n for n in range(1, len(parts) + 1) if all(other[-n:] != parts[-n:] for other in others))
    return _as_text("/".join(parts[-depth:]))


def _read(game: AnyGame, typed: str) -> Entrant:
    kind, colon, rest = typed.strip().partition(":")
    if colon and kind.lower() == "house":
        return _house(game, typed, rest.strip())
    if colon and kind.lower() == "cmd":
        return _command(typed, rest.strip())
    file = Path(os.path.abspath(os.path.expanduser(typed)))  # noqa: PTH100, PTH111
    if file.suffix.lower() != ".py":
        raise ValueError(f"{typed} is not a bot, which is FILE.py, house:STYLE or cmd:COMMAND{_hint(game, typed)}")
    if not os.path.isfile(file):  # noqa: PTH113
        raise ValueError(f"there is no file {typed}")
    return Entrant(_as_text(file.name), typed, file=file)


def _hint(game: AnyGame, typed: str) -> str:
    if typed in game.bots:
        return f"; did you mean house:{typed}?"
    if os.path.isdir(typed):  # noqa: PTH112
        return f"; did you mean {Path(typed, '*.py')}?"
    return f"; did you mean 'cmd:node {typed}'?" if typed.endswith(".js") else ""


def _house(game: AnyGame, typed: str, asked: str) -> Entrant:
    style = find_style(game, asked)
    return Entrant(f"house:{style.name}", typed, style=style)


def _command(typed: str, line: str) -> Entrant:
    try:
        words = [os.path.expanduser(word) for word in shlex.split(line)]  # noqa: PTH111
    except ValueError as error:
        raise ValueError(f"{typed} cannot be read: {str(error).lower()}") from error
    if not words:
        raise ValueError("cmd: needs a command, as in 'cmd:node bot.js'")
    if not shutil.which(words[0]):
        if os.path.isfile(words[0]):  # noqa: PTH113
            raise ValueError(
                f"{typed} cannot start: name what runs {words[0]}, or make it executable and give its path"
            )
        raise ValueError(f"{typed} cannot start: there is no program {words[0]}")
    return Entrant(_as_text(f"cmd:{line}"), typed, command=tuple(words))


def _as_text(name: str) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(name).decode(errors="replace")
