"""The public Python client."""

from croupier.client.clients import AsyncClient, Client, Round, View
from croupier.client.errors import (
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
from croupier.wire.accounts import GameName, Leader, LedgerEntry, LobbyTable, Login, Player, PublicPlayer
from croupier.wire.blackjack import BlackjackPlayer, BlackjackRound, BlackjackView
from croupier.wire.common import Card, TableName
from croupier.wire.craps import BetKind, CrapsPlayer, CrapsRound, CrapsView
from croupier.wire.poker import PokerCard, PokerPlayer, PokerRound, PokerView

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
