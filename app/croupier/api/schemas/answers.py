"""Successful answers, and their types for the OpenAPI document."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model
from starlette.responses import Response

from croupier.service import encoding
from croupier.wire import accounts as wire
from croupier.wire.blackjack import BlackjackRound, BlackjackView
from croupier.wire.common import Card, TableName
from croupier.wire.craps import CrapsRound, CrapsView
from croupier.wire.poker import PokerRound, PokerView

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


_AnyView = Annotated[BlackjackView | CrapsView | PokerView, Field(discriminator="Game")]
_AnyRound = Annotated[BlackjackRound | CrapsRound | PokerRound, Field(discriminator="Game")]

LoginAnswer = _answer("Login", wire.Login)
PlayerAnswer = _answer("Player", player=wire.Player)
PublicPlayerAnswer = _answer("PublicPlayer", player=wire.PublicPlayer)
LedgerAnswer = _answer("Ledger", entries=list[wire.LedgerEntry])
LeaderboardAnswer = _answer("Leaderboard", leaderboard=list[wire.Leader])
LobbyAnswer = _answer("Lobby", tables=list[wire.LobbyTable])
TableAnswer = _answer("Table", table=TableName)
CardAnswer = _answer("Card", card=Card)
BlackjackAnswer = _answer("Blackjack", BlackjackView)
CrapsAnswer = _answer("Craps", CrapsView)
PokerAnswer = _answer("Poker", PokerView)
ViewAnswer = _answer("View", _AnyView)
RoundAnswer = _answer("Round", round=_AnyRound)
RoundsAnswer = _answer("Rounds", rounds=list[_AnyRound])
