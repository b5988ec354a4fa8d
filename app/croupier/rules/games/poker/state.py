"""What a poker table keeps. A settled `Hand` is also the round's record."""

from typing import Any

from msgspec.structs import replace

from croupier.rules.cards import Code
from croupier.rules.fairness import Chance
from croupier.rules.frozen import Frozen, Millis, PlayerId, RoundId
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.variant import Variant
from croupier.rules.games.poker.variants import DEFAULT_VARIANT, VARIANTS
from croupier.rules.table import Seat, Table, TournamentLink
from croupier.wire.poker import PokerLogAction, PokerPlay, PokerStreet

STREETS: tuple[PokerStreet, ...] = ("Preflop", "Flop", "Turn", "River")
POSTS: tuple[PokerLogAction, ...] = ("ante", "smallBlind", "bigBlind", "straddle")
TURN, RIVER = 2, 3
NO_SEAT = 0
BOARD_SIZES = (0, 3, 4, 5)


class Stack(Frozen, frozen=True):
    """A seated player's chips. Those dealt into a hand are with its `Entrant` until it is settled."""

    player: PlayerId
    coins: int
    sitting_out: bool = False
    timeouts: int = 0
    """In a row."""
    bankroll: int | None = None
    """A bot's balance, from which it rebuys; None for a person."""
    owes_blind: bool = False
    former_seat: int | None = None
    """The seat that the player left for this one. Their big blind is still due there, so a move puts none off."""
    bank_used: int = 0
    """Seconds of the time bank."""
    away: bool = False
    """A tournament's `sitting_out`: the player is dealt in, posts, and is folded at their turn."""

    @property
    def is_out(self) -> bool:
        return self.sitting_out or self.away


class Leaver(Frozen, frozen=True):
    """Someone who has lately left the table, and who misses the big blind when it reaches `seat`."""

    player: PlayerId
    seat: int
    left_at: Millis
    owes_blind: bool
    coins: int = 0
    bank_used: int = 0


class Entrant(Frozen, frozen=True):
    """A player who was dealt in."""

    seat: Seat
    brought: int
    put_in: int = 0
    bet: int = 0
    """The part of `put_in` that was bet on this street."""
    acted: bool = False
    """On this street."""
    last_play: PokerPlay | None = None
    folded: bool = False
    left: bool = False
    returned: int = 0
    won: int = 0
    table_ante: int = 0
    """The part of `put_in` that was posted for the whole table. Anyone can win it without matching it."""
    mucked: bool = False
    showed: bool = False
    """By choice, after the hand."""

    @property
    def staked(self) -> int:
        return self.put_in - self.table_ante

    @property
    def behind(self) -> int:
        return self.brought - self.put_in

    @property
    def can_bet(self) -> bool:
        return not self.folded and self.brought > self.put_in

    @property
    def win(self) -> int:
        return self.won - self.put_in


class Play(Frozen, frozen=True):
    """A line of the log."""

    street: int
    player: PlayerId
    action: PokerLogAction
    coins: int = 0
    out_of_turn: bool = False


class Pot(Frozen, frozen=True):
    coins: int
    contenders: tuple[PlayerId, ...]
    winners: tuple[PlayerId, ...] = ()
    halves: tuple[tuple[PlayerId, ...], ...] = ()
    """The winners of the high half and of the low half, if the pot is split so."""


class Positions(Frozen, frozen=True):
    """Seat numbers. Nobody need be in the first two: a dead button, a dead small blind."""

    button: int
    small_blind: int
    big_blind: int


class Hand(Frozen, frozen=True):
    id: RoundId
    chance: Chance
    scripted: bool
    cards: str
    """Run together in the order of the deal: one at a time round the table, then the whole board."""
    positions: Positions
    entrants: tuple[Entrant, ...]
    """From the button's left."""
    log: tuple[Play, ...] = ()
    current_bet: int = 0
    least_raise: int = 0
    """The size of the street's last full bet or raise."""
    street: int = 0
    turn: int | None = None
    """An index into `entrants`; None once the hand is settled."""
    turn_since: Millis = 0
    pots: tuple[Pot, ...] = ()
    """Empty until the hand is settled."""
    dealt_at: Millis | None = None
    """None for a hand that was stored without it."""
    lasted: Millis = 0
    """From the deal to the settlement."""
    variant: str = DEFAULT_VARIANT
    tournament: TournamentLink | None = None
    """As it was at the deal, for the blinds of the hand's level."""

    @property
    def kind(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def board(self) -> list[Code]:
        cards = self.cards[-10:]
        return [cards[:2], cards[2:4], cards[4:6], cards[6:8], cards[8:10]][: BOARD_SIZES[self.street]]

    @property
    def showdown(self) -> bool:
        return self.turn is None and [entrant.folded for entrant in self.entrants].count(False) > 1

    def small_blind_seat(self, options: PokerOptions) -> int | None:
        for entrant in self.entrants if options.small_blind else ():
            if entrant.seat.number == self.positions.small_blind:
                return entrant.seat.number
        return None

    def hole(self, index: int) -> list[Code]:
        cards = self.cards
        return [cards[at : at + 2] for at in range(2 * index, len(cards) - 10, 2 * len(self.entrants))]

    def with_entrant(self, index: int, **changes: Any) -> "Hand":
        entrants = self.entrants
        return replace(self, entrants=(*entrants[:index], replace(entrants[index], **changes), *entrants[index + 1 :]))

    def index_of(self, player: PlayerId) -> int | None:
        """The player's place in the hand, unless they have left the seat that they were dealt in at."""
        for index, entrant in enumerate(self.entrants):
            if entrant.seat.player == player and not entrant.left:
                return index
        return None


class PokerState(Frozen, frozen=True):
    stacks: tuple[Stack, ...] = ()
    """One for each of the table's seats, in the same order."""
    hand: Hand | None = None
    """The hand in play, or the last one."""
    ready_since: Millis | None = None
    """When the wait for the next automatic deal began."""
    leavers: tuple[Leaver, ...] = ()
    """In the order in which they left."""

    @property
    def live_hand(self) -> Hand | None:
        return self.hand if self.hand is not None and self.hand.turn is not None else None

    def stack_of(self, player: PlayerId) -> Stack:
        for stack in self.stacks:
            if stack.player == player:
                return stack
        raise LookupError(player)


PokerTable = Table[PokerState, PokerOptions]
