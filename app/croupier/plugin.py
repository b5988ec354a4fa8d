"""All that a game's package needs. These names are public; docs/games.md describes them."""

from msgspec.structs import replace

from croupier.rules.cards import DECK, FACES
from croupier.rules.events import Event, moved, payout, round_ended, round_started
from croupier.rules.fairness import Chance, Stream, mix, proven_key, seed_proof, shuffled
from croupier.rules.frozen import Frozen, Millis, PlayerId
from croupier.rules.game import Context, Export, Figure, Game, Outcome, Result, Round, TableExport, Viewer
from croupier.rules.money import release, settle, stake
from croupier.rules.moves import Move, move
from croupier.rules.options import TableOptions, choice_notes
from croupier.rules.refusal import Disproof, Refusal
from croupier.rules.scripts import CARD_SCRIPT, ScriptFormat
from croupier.rules.simulator import Simulator
from croupier.rules.statistics import percent, ratio
from croupier.rules.table import Script, Seat, Table
from croupier.rules.values import WHOLE, Coins, Seconds
from croupier.rules.views import base_player, base_view, base_you
from croupier.wire.common import BasePlayer, BaseRound, BaseView, BaseYou, Card, SeedProof
from croupier.wire.events import Event as BaseEvent

__all__ = [
    "CARD_SCRIPT",
    "DECK",
    "FACES",
    "WHOLE",
    "BaseEvent",
    "BasePlayer",
    "BaseRound",
    "BaseView",
    "BaseYou",
    "Card",
    "Chance",
    "Coins",
    "Context",
    "Disproof",
    "Event",
    "Export",
    "Figure",
    "Frozen",
    "Game",
    "Millis",
    "Move",
    "Outcome",
    "PlayerId",
    "Refusal",
    "Result",
    "Round",
    "Script",
    "ScriptFormat",
    "Seat",
    "Seconds",
    "SeedProof",
    "Simulator",
    "Stream",
    "Table",
    "TableExport",
    "TableOptions",
    "Viewer",
    "base_player",
    "base_view",
    "base_you",
    "choice_notes",
    "mix",
    "move",
    "moved",
    "payout",
    "percent",
    "proven_key",
    "ratio",
    "release",
    "replace",
    "round_ended",
    "round_started",
    "seed_proof",
    "settle",
    "shuffled",
    "stake",
]
