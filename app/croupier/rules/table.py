"""A table of any game: its seats, its chance and the game's own state."""

from typing import Generic, TypeVar

from msgspec import Struct

from croupier.rules.fairness import Chance
from croupier.rules.frozen import Frozen, Millis, PlayerId, RoundId
from croupier.rules.options import OptionChanges, TableOptions
from croupier.wire.common import TableStatus

StateT = TypeVar("StateT")
OptionsT = TypeVar("OptionsT", bound=TableOptions)

PATIENCE: Millis = 15 * 60 * 1000
"""How long an absent or idle player is waited for where no turn clock says otherwise."""

Script = tuple[str, ...]
"""What the sandbox wants next: a round's first cards, such as `("As", "Td")`, or a roll, such as `("3", "4")`."""


class Seat(Frozen, frozen=True, cache_hash=True):
    number: int
    player: PlayerId
    username: str
    bot_style: str | None = None


class Idleness(Frozen, frozen=True):
    since: tuple[tuple[PlayerId, Millis], ...] = ()
    """When each seated person last played or sat down, moved on by the time that they have since spent waiting."""
    waiting: tuple[PlayerId, ...] = ()
    """Those whom others have kept from playing since `waits_from`."""
    waits_from: Millis = 0


class Hosting(Frozen, frozen=True, omit_defaults=True):
    """Who is in charge of a table, and what they have decided."""

    host: PlayerId | None = None
    """None while it is the creator."""
    status: TableStatus = "Open"
    paused_at: Millis = 0
    code: str | None = None
    """Only a private table has one."""
    members: tuple[PlayerId, ...] = ()
    """Who needs no code, besides the host, in the order in which they last sat down."""
    banned: tuple[PlayerId, ...] = ()
    muted: tuple[PlayerId, ...] = ()


class TournamentLink(Frozen, frozen=True):
    """What a tournament has told one of its tables. The stakes there are chips, which the ledger never sees."""

    id: int
    level: int = 0
    option_changes: OptionChanges = ()
    """The level's blinds, which `Table.options` has in place of those that the table was made with."""
    stops: bool = False
    """Whether to report at the end of the next hand, even if nobody busts."""
    held: bool = False
    """Nothing is dealt until the tournament says so."""
    report_at: Millis | None = None
    """When a hand ended that the tournament has yet to take in."""
    paused: bool = False


class Table(Struct, Generic[StateT, OptionsT], frozen=True, gc=False):
    """A game changes only `state`; the rest is kept by `TableEngine`."""

    id: int
    game: str
    name: str
    creator: PlayerId
    options: OptionsT
    state: StateT
    chance: Chance
    """The next shuffle or roll."""
    coming_round: RoundId
    """The id that the next round will have, so that bets on it can name it."""
    version: int = 1
    round_id: RoundId | None = None
    seats: tuple[Seat, ...] = ()
    """In seat order."""
    departed: tuple[PlayerId, ...] = ()
    """Players who have left and whose stakes are still live."""
    last_results: tuple[tuple[PlayerId, RoundId, int], ...] = ()
    scripts: tuple[Script, ...] = ()
    """One for each coming round."""
    company_since: Millis = 0
    """When a lone player was last joined, or a pause ended: a clock does not count the time before."""
    active_at: Millis = 0
    """When a person last did something here."""
    attended: bool = False
    """Whether a person is seated and has lately been active. Bots start nothing otherwise."""
    bots_at: Millis | None = None
    dismissed: tuple[PlayerId, ...] = ()
    """Players who go once their round is over."""
    unranked: tuple[PlayerId, ...] = ()
    """People whose stakes in play do not count on the leaderboard."""
    left_in_play: tuple[PlayerId, ...] = ()
    """Players who have left the round in play with a live hand, whether or not they have come back."""
    idleness: Idleness = Idleness()
    seq: int = 0
    """The number of the last event."""
    hosting: Hosting = Hosting()
    renames: int = 0
    """Rises when names in past events have been rewritten, so that no server shows its own copy of them."""
    tournament: TournamentLink | None = None

    def seat_of(self, player: PlayerId) -> Seat | None:
        for seat in self.seats:
            if seat.player == player:
                return seat
        return None

    def has_member(self, player: PlayerId | None) -> bool:
        return player == self.host or player in self.hosting.members

    @property
    def free_seats(self) -> list[int]:
        taken = {seat.number for seat in self.seats}
        return [number for number in range(1, self.options.seats + 1) if number not in taken]

    @property
    def host(self) -> PlayerId:
        return self.hosting.host or self.creator

    @property
    def is_open(self) -> bool:
        """Whether the table is neither paused nor closed."""
        return self.hosting.status == "Open"

    @property
    def may_deal(self) -> bool:
        return self.hosting.status == "Open" and not (self.tournament and self.tournament.held)

    @property
    def script(self) -> Script:
        return self.scripts[0] if self.scripts else ()

    @property
    def people(self) -> list[PlayerId]:
        """The seated players who are not bots."""
        return [seat.player for seat in self.seats if seat.bot_style is None]

    @property
    def involved(self) -> list[PlayerId]:
        """Everyone whose balance the next step may change."""
        return [*(seat.player for seat in self.seats), *self.departed]

    def turn_deadline(self, since: Millis, *, others_wait: bool) -> Millis | None:
        """When a turn that began at `since` ends. `others_wait` says that another player's coins wait on it."""
        # Even a lone player has a clock once they have been told to go.
        if len(self.seats) + len(self.departed) < 2 and not self.dismissed:
            return None
        since = max(since, self.company_since)
        if self.options.turn_seconds:
            return since + self.options.turn_seconds * 1000
        return since + PATIENCE if others_wait or self.dismissed else None
