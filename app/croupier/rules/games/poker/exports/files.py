"""A hand as a part of a file of many."""

from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker.exports.phh import to_phh
from croupier.rules.games.poker.exports.pokerstars import AFTER_EACH_HAND, to_pokerstars
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerRound


def phhs_entry(shown: PokerRound, table_name: str, viewer: PlayerId | None) -> str:
    """A TOML table that is named after the round, or a comment that says why there is none."""
    try:
        return f"[{shown['Id']}]\n{to_phh(shown)}\n"
    except Refusal as refusal:
        return f"# Hand {shown['Id']} is left out. {refusal.sentence}.\n\n"


def pokerstars_entry(shown: PokerRound, table_name: str, viewer: PlayerId | None) -> str:
    return to_pokerstars(shown, table_name, viewer) + AFTER_EACH_HAND
