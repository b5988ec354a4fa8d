"""The codes with which a game's own rules refuse."""

from collections.abc import Callable
from typing import Any

from croupier.api.schemas.codes import UNDECLARED
from croupier.rules.game import AnyGame, Game
from croupier.rules.refusal import declared_codes

_NO_CARDS = ("not_dealt", "no_hand")
_HAND_MOVE = (*_NO_CARDS, "round_over")
_TURN = ("no_hand", "not_your_turn")
_BUILT_IN: dict[str, dict[str, tuple[str, ...]]] = {
    "blackjack": {
        "bet": ("already_bet", "bad_amount", "cards_in_play", "insufficient_balance"),
        "hit": (*_HAND_MOVE, "cannot_hit", "insurance_open"),
        "stand": _NO_CARDS,
        "double": (*_HAND_MOVE, "cannot_double", "insufficient_balance", "insurance_open"),
        "split": (*_HAND_MOVE, "cannot_split", "insufficient_balance", "insurance_open"),
        "insurance": (*_HAND_MOVE, "cannot_insurance", "insufficient_balance"),
        "noInsurance": (*_HAND_MOVE, "cannot_decline"),
        "surrender": (*_HAND_MOVE, "cannot_surrender"),
    },
    "craps": {
        "join": (),
        "bet": ("bad_amount", "bad_number", "bet_closed", "bet_locked", "insufficient_balance", "no_line_bet"),
        "remove": ("bet_locked", "no_such_bet"),
        "passDice": ("bad_target", "nobody_to_pass_to", "not_your_turn"),
        "roll": ("betting_open", "no_line_bet", "not_your_turn"),
    },
    "poker": {
        "join": ("bad_amount", "hand_in_play", "insufficient_balance"),
        "deal": ("hand_in_play", "not_enough_players"),
        "check": (*_TURN, "cannot_check"),
        "call": _TURN,
        "bet": (*_TURN, "bad_amount", "cannot_raise"),
        "raise": (*_TURN, "bad_amount", "cannot_raise"),
        "allIn": (*_TURN, "cannot_raise"),
        "fold": _TURN,
        "show": ("cannot_show",),
        "sitOut": (),
        "sitIn": ("empty_stack",),
        "topUp": ("bad_amount", "hand_in_play", "insufficient_balance", "tournament_table"),
        "phh": ("not_expressible",),
    },
}


def game_codes(game: AnyGame, route: str, method: Callable[..., Any]) -> tuple[str, ...]:
    """For a move, `join` or an export."""
    if (declared := declared_codes(method)) is not None:
        return declared
    if method is Game.sit:
        return ()
    known = _BUILT_IN.get(game.name, {}) if game.is_built_in else {}
    return known.get(route, (UNDECLARED,))
