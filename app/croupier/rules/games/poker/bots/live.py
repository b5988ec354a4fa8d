"""What `croupier bot` reads from a player's view."""

from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.stacks import usual_buy_in
from croupier.rules.moves import Move
from croupier.wire.poker import PokerPlayer, PokerView


def default_move(view: PokerView) -> Move | None:
    assert view["You"]
    if view["ToAct"] != view["You"]["Id"]:
        return None
    return Move("fold" if view["You"]["ToCall"] else "check")


def has_stake(view: PokerView) -> bool:
    me = _own(view)
    return me["Stack"] > 0 or (me["State"] == "AllIn" and not view["Finished"])


def upkeep(view: PokerView, options: PokerOptions) -> Move | None:
    """Sits back in after a time-out, and fills the stack up, since offline each hand starts from a full one."""
    assert view["You"]
    listed = {action["Action"]: action for action in view["You"]["Actions"]}
    if "sitIn" in listed:
        return Move("sitIn")
    stack = _own(view)["Stack"]
    missing = usual_buy_in(options, stack + view["You"]["Balance"]) - stack
    # During a hand it would raise the version, and so make the bot whose turn it is decide again.
    if "topUp" in listed and missing > 0 and (view["Phase"] == "Waiting" or not stack):
        return Move("topUp", min(missing, view["You"]["Balance"]))
    return None


def _own(view: PokerView) -> PokerPlayer:
    assert view["You"]
    return next(player for player in view["Players"] if player["Id"] == view["You"]["Id"])
