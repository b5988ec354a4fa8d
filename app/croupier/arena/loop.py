"""Plays bots at an offline table, round after round. No bot can stop it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from croupier.arena.choices import HouseStyle
from croupier.arena.decisions import Decide
from croupier.arena.prompts import NO_BET
from croupier.arena.rounds import Played
from croupier.arena.table import OfflineTable
from croupier.rules.refusal import Refusal

BLOCK = 1000
"""A shoe, a point or a bet outlasts a round, but never a block of this many deals: each block has a new table."""

FaultKind = Literal["Timeouts", "Illegal", "Crashes"]


class Late(Exception):
    """Raised by a bot's wrapper, in place of a decision that did not come in time."""


class Fault(NamedTuple):
    """A decision for which the default move was made."""

    seat: int
    kind: FaultKind
    """The key under which a result counts it."""
    error: BaseException


def play_deals(
    table: OfflineTable, bots: Sequence[Decide | HouseStyle], deals: range
) -> Iterator[tuple[Played, list[Fault]]]:
    """Plays one bot in each seat. Until the next round is asked for, `table.round_view` gives the one just yielded.

    A bot that raises `Late` has timed out, one that raises `Refusal` has made an illegal move, and any other exception
    is a crash. Ranges that are split at multiples of `BLOCK` give the same results as the whole. In a `duplicate`
    game they may be split anywhere, and the same deals with the bots in another order are the replay.
    """
    for deal in deals:
        faults: list[Fault] = []
        table.start(deal)
        endless: set[int] = set()
        while (seat := table.to_act) is not None:
            if seat in endless:
                table.play_default()
            elif fault := _take_turn(table, seat, bots[seat]):
                faults.append(fault)
                if isinstance(fault.error, Refusal) and fault.error.code == "too_many_moves":
                    endless.add(seat)
                table.play_default()
        for seat in table.forced:
            if all(fault.seat != seat for fault in faults):
                faults.append(Fault(seat, "Illegal", Refusal("must_act", NO_BET)))
        if deal == deals[-1] or (deal + 1) % BLOCK == 0:
            table.close()
        yield table.played, faults


def _take_turn(table: OfflineTable, seat: int, bot: Decide | HouseStyle) -> Fault | None:
    # A fault in making the view is the game's, not the bot's.
    view = None if isinstance(bot, HouseStyle) else table.view(seat)
    try:
        decision = table.house_move(bot) if isinstance(bot, HouseStyle) else bot(view)
    except Late as late:
        return Fault(seat, "Timeouts", late)
    except Refusal as refusal:
        return Fault(seat, "Illegal", refusal)
    except (Exception, SystemExit) as crash:
        return Fault(seat, "Crashes", crash)
    try:
        table.play(decision)
    except Refusal as refusal:
        return Fault(seat, "Illegal", refusal)
    return None
