"""What a craps table keeps, between moves and for each roll."""

from typing import Literal

from msgspec.structs import replace

from croupier.rules.fairness import Chance
from croupier.rules.frozen import Frozen, Millis, PlayerId
from croupier.rules.games.craps.kinds import Dice
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.table import Seat, Table
from croupier.wire.craps import BetKind

MAX_MOVES = 100
"""Moves kept between two rolls. The state is written on every move, and a bet can be made and removed for ever."""


class Bet(Frozen, frozen=True, omit_defaults=True):
    id: int
    on: BetKind
    coins: int
    number: int | None = None
    hits: tuple[int, ...] | None = None
    """What a bonus bet has collected; None until its first roll."""
    works_on_come_out: bool = False
    """Its owner has called it on. Only for a kind that is otherwise off."""


Bets = tuple[Bet, ...]
"""One player's, in order of id."""


class Decision(Frozen, frozen=True):
    bet: Bet
    win: int


class Bettor(Frozen, frozen=True, omit_defaults=True, cache_hash=True):
    player: PlayerId
    bets: Bets = ()
    total: int = 0
    decisions: tuple[Decision, ...] = ()
    """Of the last roll."""
    left: Seat | None = None
    """The seat of a player who has gone, with bets that could not be taken down."""


class Wager(Frozen, frozen=True, tag="w"):
    """Coins put on a bet or taken off it. `bet` has only the coins that moved."""

    action: Literal["bet", "remove"]
    player: PlayerId
    bet: Bet
    switched: bool = False
    """It changed whether a standing bet works on a come-out."""


class Handover(Frozen, frozen=True, tag="h"):
    player: PlayerId | None
    to: PlayerId | None


class CrapsState(Frozen, frozen=True):
    bettors: tuple[Bettor, ...] = ()
    point: int | None = None
    shooter: PlayerId | None = None
    first_roll: bool = True
    """The shooter has yet to roll."""
    rolls: tuple[Dice, ...] = ()
    line_decided: bool = False
    next_bet: int = 1
    moves: tuple[Wager | Handover, ...] = ()
    """Since the last roll."""
    moves_omitted: int = 0
    turn_since: Millis | None = None
    """None while the turn clock is stopped."""
    turns_missed: int = 0
    """Clocks that ran out with no roll while a line bet, or a departed player's, waited."""
    window_ends: Millis = 0
    """When the latest time for betting ends, or ended."""
    window_open: bool = False
    """Whether the shooter has to wait for that."""
    nobody_can_shoot: bool = False

    def bettor(self, player: PlayerId | None) -> Bettor | None:
        for bettor in self.bettors:
            if bettor.player == player:
                return bettor
        return None

    def bets_of(self, player: PlayerId | None) -> Bets:
        bettor = self.bettor(player)
        return bettor.bets if bettor else ()

    def with_bets(self, player: PlayerId, bets: Bets) -> "CrapsState":
        bettors = tuple([replace(each, bets=bets) if each.player == player else each for each in self.bettors])
        return replace(self, bettors=bettors)

    def noting(self, *moves: Wager | Handover) -> "CrapsState":
        noted = self.moves + moves
        omitted = max(0, len(noted) - MAX_MOVES)
        return replace(self, moves=noted[omitted:], moves_omitted=self.moves_omitted + omitted)

    @property
    def has_departed(self) -> bool:
        return any(bettor.left for bettor in self.bettors)


class Position(Frozen, frozen=True):
    """One player's bets as the dice found them, and the net win of each: None if it was not decided."""

    player: PlayerId
    bets: Bets
    wins: tuple[int | None, ...]


class CrapsRecord(Frozen, frozen=True):
    chance: Chance
    scripted: bool
    dice: Dice
    point: int | None
    shooter: PlayerId | None
    first_roll: bool
    by_house: bool
    positions: tuple[Position, ...]
    moves: tuple[Wager | Handover, ...]
    moves_omitted: int


CrapsTable = Table[CrapsState, CrapsOptions]
