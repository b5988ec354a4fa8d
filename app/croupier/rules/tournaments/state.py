"""What a tournament keeps. The chips are at its tables, and the entrants' names with their accounts."""

from msgspec import Struct

from croupier.rules.frozen import Frozen, Millis, PlayerId
from croupier.rules.tournaments import levels, prizes
from croupier.rules.tournaments.options import TournamentOptions
from croupier.wire.tournaments import TournamentStatus


class Entry(Frozen, frozen=True):
    player: PlayerId
    bot_style: str | None = None
    place: int | None = None
    prize: int = 0
    refund: int = 0


class TournamentState(Frozen, frozen=True):
    starts_by: int
    """A time of day. Without `startAt`, a tournament that is still open then is cancelled."""
    code: str | None = None
    """Only a private tournament has one. Its tables have the same."""
    status: TournamentStatus = "Open"
    entries: tuple[Entry, ...] = ()
    """In the order of entry."""
    tables: tuple[int, ...] = ()
    """Those that are still in play."""
    level: int = 1
    level_ends_at: Millis | None = None
    paused_at: Millis | None = None
    hand_for_hand: bool = False


class Tournament(Struct, frozen=True, gc=False):
    id: int
    name: str
    host: PlayerId
    options: TournamentOptions
    state: TournamentState

    @property
    def is_over(self) -> bool:
        return self.state.status in ("Finished", "Cancelled")

    @property
    def remaining(self) -> list[PlayerId]:
        """Those whose buy-in is still at stake."""
        return [] if self.is_over else [entry.player for entry in self.state.entries if entry.place is None]

    @property
    def pool(self) -> int:
        return self.options.buy_in * len(self.state.entries)

    @property
    def per_cents(self) -> list[float]:
        return self.options.prizes or prizes.usual_per_cents(len(self.state.entries))

    @property
    def prizes(self) -> list[int]:
        """By place, for the field as it stands."""
        return prizes.by_place(self.pool, self.per_cents, len(self.state.entries))

    @property
    def all_chips(self) -> int:
        return self.options.chips * len(self.state.entries)

    @property
    def big_blinds(self) -> list[int]:
        return levels.continued(self.options.blinds, self.all_chips)

    @property
    def blinds(self) -> levels.Blinds:
        return self._blinds_with(self.big_blinds[self.state.level - 1])

    @property
    def next_blinds(self) -> levels.Blinds | None:
        later = self.big_blinds[self.state.level :]
        return self._blinds_with(later[0]) if later else None

    def _blinds_with(self, big_blind: int) -> levels.Blinds:
        blinds = self.options.blinds_at(big_blind)
        if not blinds.small and blinds.big >= self.all_chips:
            # Absent players fold to a lone blind, however large it is, and would never go out.
            return blinds._replace(ante=max(blinds.ante, self.all_chips))
        return blinds

    @property
    def next_level_at(self) -> Millis | None:
        return self.state.level_ends_at if self.state.status == "Running" and self.state.paused_at is None else None

    def entry_of(self, player: PlayerId | None) -> Entry | None:
        return next((entry for entry in self.state.entries if entry.player == player), None)

    def has_member(self, player: PlayerId | None) -> bool:
        return player == self.host or self.entry_of(player) is not None
