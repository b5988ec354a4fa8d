"""Successful answers, and their types for the OpenAPI document."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from types import GenericAlias
from typing import Annotated, Any, Literal, NotRequired, get_type_hints

from pydantic import BaseModel, Field, create_model
from starlette.responses import Response
from typing_extensions import TypedDict

from croupier.api.schemas.params import InstalledGame
from croupier.registry import installed_games
from croupier.service import encoding
from croupier.wire.accounts import Leader, LedgerEntry, Login, Player, PublicPlayer, SeatTaken, StreamTicket
from croupier.wire.admin import AdminLogEntry, ManagedPlayer
from croupier.wire.common import Card, TableName
from croupier.wire.events import Event
from croupier.wire.lobby import GameInfo, LobbyTable
from croupier.wire.records import GameStats, Standing
from croupier.wire.tournaments import Tournament

Header = tuple[bytes, bytes]

OK = b'{"status":"ok"}'
OK_NO_ERROR = b'{"status":"ok","error":null}'
NO_STORE = (b"cache-control", b"no-store")
_JSON = (b"content-type", b"application/json")


class Answer(Response):
    """JSON that is already encoded."""

    media_type = "application/json"

    def __init__(self, body: bytes, status_code: int = 200, headers: Iterable[Header] = ()) -> None:
        self.body = body
        self.status_code = status_code
        self.background = None
        self.raw_headers = [_JSON, (b"content-length", b"%d" % len(body)), *headers] if body else [*headers]


def data(**fields: object) -> Answer:
    return Answer(encoding.answer(fields))


class OkAnswer(BaseModel):
    status: Literal["ok"]


class BetAnswer(OkAnswer):
    error: None


def _answer(name: str, whole: Any = None, **fields: Any) -> type[BaseModel]:
    """An answer whose `data` is `whole`, or an object of `fields`."""
    kind = whole or create_model(f"{name}Data", **fields)
    return create_model(f"{name}Answer", __base__=OkAnswer, data=kind, error=(None, ...))


def _retyped(shape: Any, **fields: Any) -> Any:
    """A copy of a `TypedDict` that knows only the built-in games, with fields that fit the installed ones."""
    make: Any = TypedDict
    copy = make(shape.__name__, get_type_hints(shape, include_extras=True) | fields)
    copy.__doc__ = shape.__doc__
    return copy


def _with_events(view: Any) -> Any:
    """A game need not give its events a type of their own."""
    optional: Any = NotRequired
    return view if "Events" in view.__annotations__ else _retyped(view, Events=optional[list[Event]])


def _one_of(kinds: Iterable[Any]) -> Any:
    return Annotated[reduce(or_, kinds), Field(discriminator="Game")]


_GAMES = installed_games().values()
_VIEWS = {game.name: _with_events(game.view_type) for game in _GAMES}
AnyView = _one_of(_VIEWS.values())
_AnyRound = _one_of(game.round_type for game in _GAMES)
_AnyOptions = reduce(or_, (get_type_hints(game.view_type)["Options"] for game in _GAMES))
_Seats = GenericAlias(list, _retyped(SeatTaken, Game=InstalledGame))
_Player = _retyped(Player, Seats=_Seats)
_ManagedPlayer = _retyped(ManagedPlayer, Seats=_Seats)
_LobbyTable = _retyped(LobbyTable, Game=InstalledGame, Options=_AnyOptions)

LoginAnswer = _answer("Login", Login)
PlayerAnswer = _answer("Player", player=_Player)
PublicPlayerAnswer = _answer("PublicPlayer", player=PublicPlayer)
LedgerAnswer = _answer("Ledger", entries=list[LedgerEntry], balance=int)
LeaderboardAnswer = _answer("Leaderboard", leaderboard=list[Leader])
GamesAnswer = _answer("Games", games=list[GameInfo])
LobbyAnswer = _answer("Lobby", tables=GenericAlias(list, _LobbyTable))
TableAnswer = _answer("Table", table=TableName)
TournamentAnswer = _answer("Tournament", tournament=Tournament)
TournamentsAnswer = _answer("Tournaments", tournaments=list[Tournament])
CardAnswer = _answer("Card", card=Card)
ViewAnswer = _answer("View", AnyView)
EventsAnswer = _answer("Events", events=list[Event])
TicketAnswer = _answer("Ticket", StreamTicket)
RoundAnswer = _answer("Round", round=_AnyRound, players=list[PublicPlayer])
RoundsAnswer = _answer("Rounds", rounds=GenericAlias(list, _AnyRound))
StandingsAnswer = _answer("Standings", standings=list[Standing])
StatsAnswer = _answer("Stats", stats=list[GameStats])
ManagedPlayerAnswer = _answer("ManagedPlayer", player=_ManagedPlayer)
ManagedPlayersAnswer = _answer("ManagedPlayers", players=GenericAlias(list, _ManagedPlayer))
AdminLogAnswer = _answer("AdminLog", log=list[AdminLogEntry])
GAME_ANSWERS = {name: _answer(name.capitalize(), view) for name, view in _VIEWS.items()}
