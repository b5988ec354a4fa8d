"""What a table keeps, and what it records of a spin. These are stored by position: add fields only at the end."""

from croupier.plugin import Chance, Frozen, PlayerId, Result, Table
from croupier_roulette.wheel import Kind
from croupier_roulette.wire import RouletteOptions


class Bet(Frozen, frozen=True):
    player: PlayerId
    on: Kind
    number: int | None
    coins: int


class State(Frozen, frozen=True):
    bets: tuple[Bet, ...] = ()
    pocket: int | None = None
    results: tuple[Result, ...] = ()
    """Of the last spin."""


class Record(Frozen, frozen=True):
    pocket: int
    bets: tuple[Bet, ...]
    chance: Chance
    scripted: bool


RouletteTable = Table[State, RouletteOptions]


def bet_range(table: RouletteTable, player: PlayerId, on: Kind, number: int | None, balance: int) -> range:
    """The coins that may be added to a bet. Both `bet` and `You.Actions` ask this, so they always agree."""
    held = sum(bet.coins for bet in table.state.bets if (bet.player, bet.on, bet.number) == (player, on, number))
    return range(1 if held else table.options.min_bet, min(table.options.max_bet - held, balance) + 1)
