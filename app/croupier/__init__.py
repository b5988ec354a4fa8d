"""Croupier's client, its simulator, and its server as a FastAPI application. The last two are imported on demand."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from croupier.client.admin import AdminClient, AsyncAdminClient
from croupier.client.client import AsyncClient, Client, Round, View
from croupier.client.errors import (
    CroupierError,
    EventsExpired,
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
from croupier.client.plugin_games import AsyncGameClient, GameClient, GameEvent, GameView
from croupier.wire.accounts import Leader, LedgerEntry, Login, Player, PublicPlayer
from croupier.wire.admin import AdminLogEntry, ManagedPlayer
from croupier.wire.blackjack import BlackjackEvent, BlackjackPlayer, BlackjackRound, BlackjackView
from croupier.wire.common import Card, GameName, TableName
from croupier.wire.craps import BetKind, CrapsEvent, CrapsPlayer, CrapsRound, CrapsView
from croupier.wire.events import Event
from croupier.wire.lobby import ChoiceNote, GameInfo, GameMove, GameOption, LobbyTable, VariantDeal
from croupier.wire.poker import PokerCard, PokerEvent, PokerPlayer, PokerPot, PokerRound, PokerView
from croupier.wire.records import Figure, GameStats, Standing
from croupier.wire.tournaments import Tournament, TournamentEntrant, TournamentStatus

if TYPE_CHECKING:
    from croupier.arena.decisions import Decision
    from croupier.arena.results import BotResult, MatchResult
    from croupier.arena.simulation import simulate
    from croupier.main import create_app
    from croupier.settings import Settings
else:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'croupier' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


_LAZY = {
    "create_app": "croupier.main",
    "Settings": "croupier.settings",
    "simulate": "croupier.arena.simulation",
    "BotResult": "croupier.arena.results",
    "Decision": "croupier.arena.decisions",
    "MatchResult": "croupier.arena.results",
}

__all__ = [
    "AdminClient",
    "AdminLogEntry",
    "AsyncAdminClient",
    "AsyncClient",
    "AsyncGameClient",
    "BetKind",
    "BlackjackEvent",
    "BlackjackPlayer",
    "BlackjackRound",
    "BlackjackView",
    "BotResult",
    "Card",
    "ChoiceNote",
    "Client",
    "CrapsEvent",
    "CrapsPlayer",
    "CrapsRound",
    "CrapsView",
    "CroupierError",
    "Decision",
    "Event",
    "EventsExpired",
    "Figure",
    "Forbidden",
    "GameClient",
    "GameEvent",
    "GameInfo",
    "GameMove",
    "GameName",
    "GameOption",
    "GameStats",
    "GameView",
    "Leader",
    "LedgerEntry",
    "LobbyTable",
    "Login",
    "ManagedPlayer",
    "MatchResult",
    "NameTaken",
    "NoSeat",
    "NotFound",
    "OutcomeUnknown",
    "Player",
    "PokerCard",
    "PokerEvent",
    "PokerPlayer",
    "PokerPot",
    "PokerRound",
    "PokerView",
    "PublicPlayer",
    "RateLimited",
    "Refused",
    "Round",
    "Settings",
    "StaleVersion",
    "Standing",
    "TableFull",
    "TableName",
    "Tournament",
    "TournamentEntrant",
    "TournamentStatus",
    "Unauthorized",
    "Unavailable",
    "VariantDeal",
    "View",
    "create_app",
    "simulate",
]
