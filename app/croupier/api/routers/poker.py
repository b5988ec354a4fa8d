"""No-limit Texas hold'em."""

from typing import Annotated, cast

from fastapi import Query
from starlette.responses import PlainTextResponse

from croupier.api.auth.context import Context
from croupier.api.auth.player_request import Acting
from croupier.api.http.fast_path import fast
from croupier.api.http.routes import ApiRouter
from croupier.api.routers.game import GameRouter
from croupier.api.schemas import answers
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.params import PathCoins, PathId, TableId
from croupier.rules.game import Move
from croupier.rules.games.poker.game import POKER
from croupier.rules.games.poker.phh import to_phh
from croupier.rules.options import Coins
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerRound

router = GameRouter(POKER, "/poker", answers.PokerAnswer)
hand_histories = ApiRouter("/v1", tag="poker")

BuyIn = Annotated[Coins | None, Query(description="By default 100 big blinds, within the limits and the balance.")]


@router.action("join/{tableid}")
async def join(request: Acting, tableid: TableId, buyIn: BuyIn = None) -> Answer:
    """Takes the lowest free seat, and moves the buy-in from the balance to a stack."""
    return Answer(await request.services.tables.join(await request.action(POKER), POKER, tableid, buyIn))


@router.action("bet/{coins}")
@fast
async def bet(request: Acting, coins: PathCoins) -> Answer:
    """Bets or raises to `coins` in all for this street."""
    return await request.move(POKER, Move("bet", coins))


@router.action("raise/{coins}")
@fast
async def raise_to(request: Acting, coins: PathCoins) -> Answer:
    """The same move as `bet`."""
    return await request.move(POKER, Move("raise", coins))


@router.action("topUp/{coins}")
@fast
async def top_up(request: Acting, coins: PathCoins) -> Answer:
    """Adds to the stack, between the player's hands."""
    return await request.move(POKER, Move("topUp", coins))


router.plain_move("deal", "Starts a hand, once two players are ready.")
router.plain_move("check", "Passes, with nothing to call.")
router.plain_move("call", "Matches the current bet; with nothing to call, checks.")
router.plain_move("allIn", "Puts the whole stack in.")
router.plain_move("fold", "Gives up the hand.")
router.plain_move("sitOut", "Keeps the seat, but is dealt no more hands.")
router.plain_move("sitIn", "Is dealt in again.")


@hand_histories.get(
    "/rounds/{roundid}/phh",
    response_class=PlainTextResponse,
    responses={200: {"content": {"text/plain": {"example": 'variant = "NT"\nantes = [0, 0]\n'}}}},
)
async def phh(context: Context, roundid: PathId) -> PlainTextResponse:
    """A finished hand in the PHH format, with `??` for cards that the caller did not see."""
    shown = cast(PokerRound, await context.services.queries.round(roundid, await context.as_anyone()))
    if (game := str(shown["Game"])) != POKER.name:
        raise Refusal("wrong_game", f"Round {roundid} is a round of {game}; PHH records only hold'em hands")
    return PlainTextResponse(to_phh(shown), headers={"X-Content-Type-Options": "nosniff"})
