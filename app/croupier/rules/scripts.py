"""What the sandbox's script for a game looks like."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, TypeAdapter

from croupier.rules.cards import DECK
from croupier.rules.table import Script


@dataclass(frozen=True)
class ScriptFormat:
    """The body is `{key: [entry, ...]}`."""

    key: str
    entry: Any
    """The type of one entry, as pydantic takes it."""
    queued: bool = True
    """Whether each entry is one round's, to follow those already scripted. If not, all are the next round's."""

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.entry)

    def scripts(self, entries: Sequence[Any]) -> list[Script]:
        """One for each round. Raises pydantic's `ValidationError` for an entry that is not of the type."""
        entries = list(map(self._adapter.validate_python, entries))
        rounds = [entry if isinstance(entry, list | tuple) else [entry] for entry in entries]
        return [tuple(map(str, each)) for each in (rounds if self.queued else [entries])]


def _card(code: str) -> str:
    code = code.strip().capitalize().replace("10", "T")
    if code not in DECK:
        raise ValueError("must be a card such as As or Td: a rank of 2-9, T, J, Q, K or A, then c, d, h or s")
    return code


CARD_SCRIPT = ScriptFormat("Cards", Annotated[str, AfterValidator(_card)], queued=False)
