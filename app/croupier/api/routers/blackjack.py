"""Blackjack. The routes of the Black Jack API answer exactly as its examples do."""

from croupier.api.auth.player_request import Acting
from croupier.api.http.fast_path import fast
from croupier.api.routers.game import GameRouter
from croupier.api.schemas import answers
from croupier.api.schemas.answers import OK, OK_NO_ERROR, Answer
from croupier.api.schemas.params import PathCoins, TableId
from croupier.rules.cards import FACES
from croupier.rules.engine import TableEngine
from croupier.rules.game import Move
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.service import encoding
from croupier.service.transactions.unit_of_work import UnitOfWork

router = GameRouter(BLACKJACK, "", answers.BlackjackAnswer)


def _drawn_card(_work: UnitOfWork, engine: TableEngine, _player: int) -> bytes:
    assert engine.card is not None
    return encoding.answer({"card": FACES[engine.card]})


@router.action("join/{tableid}", answers.OkAnswer)
async def join(request: Acting, tableid: TableId) -> Answer:
    """Takes the lowest free seat."""
    return Answer(
        await request.services.tables.join(await request.action(BLACKJACK), BLACKJACK, tableid, render=lambda *_: OK)
    )


@router.action("bet/{coins}", answers.BetAnswer)
@fast
async def bet(request: Acting, coins: PathCoins) -> Answer:
    """Bets on the coming round. Cards are dealt once everyone seated has bet, or `betSeconds` after the first bet."""
    return await request.move(BLACKJACK, Move("bet", coins), lambda *_: OK_NO_ERROR)


@router.action("hit", answers.CardAnswer)
@fast
async def hit(request: Acting) -> Answer:
    """Draws a card."""
    return await request.move(BLACKJACK, Move("hit"), _drawn_card)


@router.action("stand", answers.OkAnswer)
@fast
async def stand(request: Acting) -> Answer:
    """Ends the hand. Succeeds and does nothing if it has already ended."""
    return await request.move(BLACKJACK, Move("stand"), lambda *_: OK)


@router.action("double", answers.CardAnswer)
@fast
async def double(request: Acting) -> Answer:
    """Doubles the bet on two cards, and draws exactly one more."""
    return await request.move(BLACKJACK, Move("double"), _drawn_card)


router.plain_move("split", "Splits two cards of equal value, up to four hands.")
router.plain_move("insurance", "Against an ace, before a first move: costs half the bet, and pays 2:1 on a natural.")
router.plain_move("surrender", "As a first move: gives up the hand for half the bet.")
