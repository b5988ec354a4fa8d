"""What every game provides. Each method is pure, and refuses by raising `Refusal`."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from croupier.rules import fairness
from croupier.rules.cards import Code
from croupier.rules.events import Event
from croupier.rules.fairness import Chance, Stream
from croupier.rules.frozen import Frozen, Millis, PlayerId, RoundId
from croupier.rules.money import Transfer
from croupier.rules.moves import DeclaredMove, Move, Reply
from croupier.rules.refusal import Refusal
from croupier.rules.scripts import ScriptFormat
from croupier.rules.table import OptionsT, Script, Seat, StateT, Table
from croupier.wire.common import BaseRound, BaseView

RecordT = TypeVar("RecordT")

JSON_LINES = "jsonl"


class Context(Struct, frozen=True, gc=False):
    now: Millis
    balances: Mapping[PlayerId, int]
    """What each player involved at the table has to stake. A game moves it only by `Outcome.transfers`."""
    with_events: bool = True
    """False in offline play, where nobody reads `Outcome.events`, so that a game may leave them out."""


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
    events: tuple[Event, ...] = ()
    """What happened, in order. `Move`, `RoundStarted`, `Payout` and `RoundEnded` are supplied if they are left out."""
    amended: Round[Any] | None = None
    """The last finished round with a new record, as when a player shows their cards after it. Its results stand."""
    refusal: Refusal | None = None
    """For a move that was made only in part: the step is kept, and the mover is answered with this."""


Bot = Callable[[Any, Stream], Move | None]
"""Takes a player's view and a source of chance, and gives the move to make, if there is one."""


class Export(NamedTuple):
    """A finished round as text, served at `/rounds/{id}/<format>`."""

    render: Callable[[Any], str]
    """Takes what `round_view` gives, so it cannot show more than the caller may see."""
    description: str
    example: str


class TableExport(NamedTuple):
    """A table's finished rounds as one file, served at `/tables/{id}/export?format=<format>`."""

    render: Callable[[Any, str, PlayerId | None], str]
    """Takes what `round_view` gives, the table's name and the caller. The file is these texts, with nothing between."""
    extension: str
    """Of the file's name, without the dot."""


class Figure(NamedTuple):
    """One of a player's statistics."""

    name: str
    description: str
    value: float | None
    """None until there is something to work it out from."""
    unit: Literal["%", ""] = ""


class Game(ABC, Generic[StateT, OptionsT, RecordT]):
    """Routes, schemas, forms and choices are derived from these attributes and from the methods marked `@move`."""

    name: str
    """In lowercase letters and digits: it is in routes, in the database and in the package's entry point."""
    title: str
    description: str
    options_type: type[OptionsT]
    state_type: type[StateT]
    record_type: type[RecordT]
    view_type: type[BaseView]
    round_type: type[BaseRound]
    """What `round_view` gives and `verify` takes."""
    has_hidden_information = False
    """Whether a player's view holds something that others may not see. Such a game never takes an id on trust."""
    opening_moves: Collection[str] | None = None
    """The moves that can start a round, which a paused table refuses between rounds. By default it refuses all."""
    script: ScriptFormat | None = None
    bots: Mapping[str, Bot] = MappingProxyType({})
    """By style. The first is the default."""
    exports: Mapping[str, Export] = MappingProxyType({})
    """By format."""
    table_exports: Mapping[str, TableExport] = MappingProxyType({})
    """By format. Every game has `jsonl` besides."""
    page: tuple[str, str] | None = None
    """The package, and the folder in it, that hold the game's part of the browser tables."""
    example: Sequence[tuple[PlayerId, Move]] = ()
    """Moves to play for the examples in the OpenAPI document. Player 1 and all who move are seated."""
    join_reply = Reply.VIEW
    duplicate = False
    """For a game between players: offline, each round starts afresh, and a match replays it with seats changed."""
    unit = "%"
    """What offline play calls 100 times the coins won, divided by the sum of `coins_bet`."""
    shares_view_parts = True
    """Whether a view may hold a dict or list that others hold too. Offline, a bot is then given a copy."""
    offline_options: Mapping[str, object] = MappingProxyType({})
    """Options that offline play always sets, by their names on the wire."""
    has_tournaments = False
    """Only poker has."""

    @property
    def route_prefix(self) -> str:
        """What comes between `/player/{id}` and the name of a route."""
        return f"/{self.name}"

    @property
    def table_formats(self) -> list[str]:
        return [JSON_LINES, *self.table_exports]

    @cached_property
    def is_built_in(self) -> bool:
        """The tests hold these games to their types. Any other is checked as it loads and as it plays."""
        return type(self).__module__.startswith("croupier.")

    @cached_property
    def moves(self) -> Mapping[str, DeclaredMove]:
        """By action, in the order declared. A subclass may override a move's method with no decorator of its own."""
        declared = {
            name: member.declared_move
            for owner in reversed(type(self).__mro__)
            for name, member in vars(owner).items()
            if hasattr(member, "declared_move")
        }
        return {each.action: replace(each, method=getattr(type(self), name)) for name, each in declared.items()}

    def apply(self, table: Table[StateT, OptionsT], seat: Seat, move: Move, context: Context) -> Outcome[StateT]:
        """A move that changes nothing returns `table.state` itself."""
        declared = self.moves.get(move.action)
        if declared is None:
            raise Refusal("unknown_move", f"The moves of {self.name} are {', '.join(self.moves)}")
        outcome = declared.method(self, table, seat, context, **move.arguments)
        if not isinstance(outcome, Outcome):
            raise TypeError(f"{self.name}'s {move.action} returned a {type(outcome).__name__}, not an Outcome")
        return outcome

    @abstractmethod
    def open(self, options: OptionsT) -> StateT:
        """The state of a new, empty table."""

    def commit(self, options: OptionsT, secret: str) -> str:
        """What binds the server to the next shuffle or roll."""
        return fairness.commit(secret)

    def drop_secrets(self, state: StateT) -> Outcome[StateT]:
        """After a restore, gives up any secret that the state keeps for later rounds: it may have been shown.

        The server renews `table.chance` itself. No coins move, and only `state` and `retired` count.
        """
        return Outcome(state)

    def check_script(self, options: OptionsT, script: Script) -> None:
        """Refuses a sandbox script that fits the format, but that the game could not deal."""

    # A game's own `sit` may take further parameters, with defaults, which `join` then takes in its query.
    # `table.seats` already has the seat, and the player may be one of the departed, coming back.
    def sit(self, table: Table[StateT, OptionsT], seat: Seat, context: Context) -> Outcome[StateT]:
        """Takes the lowest free seat."""
        return Outcome(table.state)

    @abstractmethod
    def leave(self, table: Table[StateT, OptionsT], seat: Seat, context: Context) -> Outcome[StateT]:
        """`table.seats` no longer has the seat. Never refuses, and starts no round unless `table.is_open`."""

    def send_away(self, table: Table[StateT, OptionsT], seat: Seat, context: Context) -> Outcome[StateT]:
        """`leave`, for a player whom the host makes go. It must not cost them a stake's advantage."""
        return self.leave(table, seat, context)

    def set_away(self, table: Table[StateT, OptionsT], seat: Seat, away: bool, context: Context) -> Outcome[StateT]:
        """In a tournament, where a player who leaves or comes back keeps their seat."""
        raise NotImplementedError

    def may_move(self, table: Table[StateT, OptionsT]) -> Sequence[Seat]:
        """The seats at which a house bot is asked for a move."""
        return table.seats

    def alarm(self, table: Table[StateT, OptionsT]) -> Millis | None:
        """When `tick` is next due. A time already past runs it at once."""
        return None

    def tick(self, table: Table[StateT, OptionsT], context: Context) -> Outcome[StateT]:
        """What happens when the alarm is reached. Never refuses."""
        raise NotImplementedError

    @abstractmethod
    def stakes(self, state: StateT) -> dict[PlayerId, int]:
        """The coins on the table of each player who may yet get some back."""

    def coins(self, state: StateT) -> int:
        """All coins on the table; the audit holds this against the ledger."""
        return sum(self.stakes(state).values())

    def table_shares(self, state: StateT) -> Mapping[PlayerId, int]:
        """Whose `coins` they are until the round in play is settled, for the audit."""
        return self.stakes(state)

    def in_play(self, state: StateT, player: PlayerId) -> bool:
        """Whether the player has a bet or a live hand, as opposed to an idle stack."""
        return player in self.stakes(state)

    def mid_round(self, state: StateT) -> bool:
        """Whether cards are in play, which bots play out even with nobody watching."""
        return False

    def kept_waiting(self, table: Table[StateT, OptionsT]) -> tuple[PlayerId, ...]:
        """The players whom only others keep from playing, so that they do not lose their seats as idle."""
        return tuple(table.people) if self.mid_round(table.state) else ()

    def ranked_results(self, table: Table[StateT, OptionsT], finished: Round[RecordT]) -> Sequence[Result]:
        """A round's results as the leaderboard takes them. `table` is from before the step that finished it."""
        return finished.results

    def counters(self, options: OptionsT, record: RecordT, player: PlayerId) -> Mapping[str, int]:
        """What a round adds to the sums of a player who has a result in it. The names are stored, so keep them."""
        return {}

    def figures(self, sums: Counter[str]) -> Sequence[Figure]:
        """A player's statistics, from the sums of their `counters`, and of `rounds` and `win`, which all games have."""
        return ()

    def turn(self, table: Table[StateT, OptionsT]) -> tuple[PlayerId, Move] | None:
        """For offline play: who must move now, and their default move. With None, all are asked, and may pass."""
        return None

    def coins_bet(self, options: OptionsT, record: RecordT, player: PlayerId) -> int | None:
        """For offline play: what a result is measured against. With None, it is what the round's transfers staked."""
        return None

    def carries_over(self, state: StateT) -> bool:
        """For offline play: whether the next round depends on the last, so that they are one sample for error bars."""
        return bool(self.stakes(state))

    def state_for_deal(self, table: Table[StateT, OptionsT], deal: int) -> StateT:
        """For a `duplicate` game: the state before the deal of that number, from 0. All have just sat down."""
        return table.state

    def default_move(self, view: Any) -> Move | None:
        """For `croupier bot`, which has only the player's view: the move that `turn` gives, if it is their turn."""
        return None

    def may_choose(self, view: Any) -> bool:
        """For `croupier bot`: whether the bot is asked although it is not its turn. It may then pass."""
        return bool(view["You"]["Actions"])

    def has_stake(self, view: Any) -> bool:
        """For `croupier bot`: whether the player has coins on the table, and so is not broke yet."""
        return view["You"]["Id"] in _bettors(view)

    def upkeep(self, view: Any, options: OptionsT) -> Move | None:
        """For `croupier bot`: a move that it makes for a bot with nothing to do, such as buying more chips."""
        return None

    def holds_up(self, view: Any) -> bool:
        """For `croupier bot`: whether no round can go on until this player moves. The least bet is then made."""
        return view["Deadline"] is None and (self.has_stake(view) or not _bettors(view))

    @abstractmethod
    def view(self, table: Table[StateT, OptionsT], viewer: Viewer | None, paused: Millis) -> BaseView:
        """What a seated player, or a spectator, may see. Casino time plus `paused` is the time of day."""

    def can_afford(self, table: Table[StateT, OptionsT], player: PlayerId, balance: int) -> bool:
        """Whether the player, seated or not, has the coins to go on playing here."""
        return balance > 0

    @abstractmethod
    def round_view(
        self, base: BaseRound, options: OptionsT, record: RecordT, viewer: PlayerId | None, shoe: Chance | None
    ) -> BaseRound:
        """A finished round as `viewer` may see it. `shoe` is what sealed it, once retired."""

    @abstractmethod
    def verify(self, shown: Any) -> list[str]:
        """Checks what `round_view` gave. Gives a sentence for each step that holds, or raises `Disproof`."""


def _bettors(view: Any) -> list[PlayerId]:
    return [] if view["Finished"] else [player["Id"] for player in view["Players"] if player["Bet"]]


AnyGame = Game[Any, Any, Any]
AnyTable = Table[Any, Any]
