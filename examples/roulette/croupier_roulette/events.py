"""What happened in each step, for front ends that draw or narrate the table."""

from typing import Any

from croupier.plugin import Event, PlayerId, moved, payout, round_ended, round_started
from croupier_roulette.state import Bet


def placed(round_id: int, bet: Bet) -> tuple[Event, ...]:
    """`bet` has only the coins that the move adds."""
    return (moved(bet.player, round_id, "bet", bet.coins, On=bet.on, Number=bet.number),)


def spun(round_id: int, spinner: PlayerId, pocket: int, wins: dict[Bet, int]) -> tuple[Event, ...]:
    return (
        moved(spinner, round_id, "spin", On=None, Number=None),
        round_started(round_id),
        Event("Spin", None, round_id, {"Pocket": pocket}),
        *(payout(bet.player, round_id, win, **_keys(bet)) for bet, win in wins.items()),
        round_ended(round_id),
    )


def returned(round_id: int, bets: list[Bet]) -> tuple[Event, ...]:
    return tuple(Event("Refund", bet.player, round_id, _keys(bet)) for bet in bets)


def _keys(bet: Bet) -> dict[str, Any]:
    return {"Coins": bet.coins, "On": bet.on, "Number": bet.number}
