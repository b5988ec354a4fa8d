"""What every game provides. Each method is pure, and refuses by raising `Refusal`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct

from croupier.rules import fairness
from croupier.rules.cards import Code
from croupier.rules.fairness import Chance, Stream
from croupier.rules.frozen import Frozen, Millis, PlayerId, RoundId
from croupier.rules.money import Transfer
from croupier.rules.table import OptionsT, Script, Seat, StateT, Table
from croupier.wire.common import BaseRound, BaseView

RecordT = TypeVar("RecordT")


class Move(Frozen, frozen=True):
    """`action` is the route's name; `target` is the bet or player that the move is aimed at."""

    action: str
    coins: int | None = None
    on: str | None = None
    number: int | None = None
    target: int | None = None


class Context(Struct, frozen=True, gc=False):
    now: Millis
    balances: Mapping[PlayerId, int]
    """Of everyone involved at the table."""


class Viewer(Struct, frozen=True, gc=False):
    player: PlayerId
    balance: int


class Result(Frozen, frozen=True):
    seat: Seat
    win: int


class Round(Frozen, Generic[RecordT], frozen=True):
    """A finished round. `record` is the game's own account of it, secrets included."""

    id: RoundId
    results: tuple[Result, ...]
    record: RecordT
    sealed_by: str | None = None
    """The commitment of a shoe that outlasts the round, and is revealed later."""


class Outcome(Struct, Generic[StateT], frozen=True, gc=False):
    """One step. It starts at most one round and finishes at most one."""

    state: StateT
    transfers: tuple[Transfer, ...] = ()
    started: bool = False
    """The step took `table.coming_round` and `table.script`."""
    drew: bool = False
    """The step took `table.chance`."""
    finished: Round[Any] | None = None
    retired: Chance | None = None
    """A shoe that earlier rounds were sealed by, now free to be shown."""
    card: Code | None = None
    """The card that the mover drew."""


class Game(ABC, Generic[StateT, OptionsT, RecordT]):
    name: str
    options_type: type[OptionsT]
    state_type: type[StateT]
    record_type: type[RecordT]
    round_type: type[BaseRound]
    """What `round_view` gives and `verify` takes."""
    bot_styles: tuple[str, ...]
    """The first is the default."""
    throws_dice = False
    has_hidden_information = False
    """Whether a player's view holds something that others may not see. Such a game never takes an id on trust."""

    @abstractmethod
    def open(self, options: OptionsT) -> StateT:
        """The state of a new, empty table."""

    def commit(self, secret: str) -> str:
        return fairness.commit(secret)

    def check_script(self, options: OptionsT, script: Script) -> None:
        """Refuses a sandbox script that the game could not deal."""

    @abstractmethod
    def sit(self, table: Table[StateT, OptionsT], seat: Seat, buy_in: int | None, context: Context) -> Outcome[StateT]:
        """`table.seats` already has the seat. The player may be one of the departed, coming back."""

    @abstractmethod
    def leave(self, table: Table[StateT, OptionsT], seat: Seat, context: Context) -> Outcome[StateT]:
        """`table.seats` no longer has the seat. Never refuses."""

    @abstractmethod
    def apply(self, table: Table[StateT, OptionsT], seat: Seat, move: Move, context: Context) -> Outcome[StateT]:
        """A move that changes nothing returns `table.state` itself."""

    @abstractmethod
    def alarm(self, table: Table[StateT, OptionsT]) -> Millis | None:
        """When `tick` is next due. A time already past runs it at once."""

    @abstractmethod
    def tick(self, table: Table[StateT, OptionsT], context: Context) -> Outcome[StateT]:
        """What happens when the alarm is reached. Never refuses."""

    @abstractmethod
    def stakes(self, state: StateT) -> dict[PlayerId, int]:
        """The coins on the table of each player who may yet get some back."""

    def coins(self, state: StateT) -> int:
        """All coins on the table; the audit holds this against the ledger."""
        return sum(self.stakes(state).values())

    def in_play(self, state: StateT, player: PlayerId) -> bool:
        """Whether the player has a bet or a live hand, as opposed to an idle stack."""
        return player in self.stakes(state)

    @abstractmethod
    def mid_round(self, state: StateT) -> bool:
        """Whether cards are in play, which bots play out even with nobody watching."""

    @abstractmethod
    def view(self, table: Table[StateT, OptionsT], viewer: Viewer | None, paused: Millis) -> BaseView:
        """What a seated player, or a spectator, may see. Casino time plus `paused` is the time of day."""

    @abstractmethod
    def can_afford(self, table: Table[StateT, OptionsT], player: PlayerId, balance: int) -> bool:
        """Whether the player, seated or not, has the coins to go on playing here."""

    @abstractmethod
    def bot_move(self, style: str, view: Any, rng: Stream) -> Move | None:
        """The move of a bot with this view, if it has one to make."""

    @abstractmethod
    def round_view(
        self, base: BaseRound, options: OptionsT, record: RecordT, viewer: PlayerId | None, shoe: Chance | None
    ) -> BaseRound:
        """A finished round as `viewer` may see it. `shoe` is what sealed it, once retired."""

    @abstractmethod
    def verify(self, shown: Any) -> list[str]:
        """Checks a recounted round. Gives a sentence for each step that holds, or raises `Disproof`."""


AnyGame = Game[Any, Any, Any]
AnyTable = Table[Any, Any]
