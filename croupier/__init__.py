"""The public Python client."""

from app.client.casino import AsyncClient, Client, Round, View
from app.client.errors import (
    CroupierError,
    Forbidden,
    NameTaken,
    NoSeat,
    NotFound,
    OutcomeUnknown,
    RateLimited,
    Refused,
    StaleVersion,
    TableFull,
    Unauthorized,
    Unavailable,
)
from app.rules.blackjack.wire import BlackjackPlayer, BlackjackRound, BlackjackView
from app.rules.craps.wire import BetKind, CrapsPlayer, CrapsRound, CrapsView
from app.rules.poker.wire import PokerCard, PokerPlayer, PokerRound, PokerView
from app.rules.wire import Card, TableName
from app.service.wire import GameName, Leader, LedgerEntry, LobbyTable, Login, Player, PublicPlayer

__all__ = [
    "AsyncClient",
    "BetKind",
    "BlackjackPlayer",
    "BlackjackRound",
    "BlackjackView",
    "Card",
    "Client",
    "CrapsPlayer",
    "CrapsRound",
    "CrapsView",
    "CroupierError",
    "Forbidden",
    "GameName",
    "Leader",
    "LedgerEntry",
    "LobbyTable",
    "Login",
    "NameTaken",
    "NoSeat",
    "NotFound",
    "OutcomeUnknown",
    "Player",
    "PokerCard",
    "PokerPlayer",
    "PokerRound",
    "PokerView",
    "PublicPlayer",
    "RateLimited",
    "Refused",
    "Round",
    "StaleVersion",
    "TableFull",
    "TableName",
    "Unauthorized",
    "Unavailable",
    "View",
]
