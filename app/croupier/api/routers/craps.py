"""Craps."""

from typing import Annotated, get_args

from fastapi import Query

from croupier.api.auth.player_request import Acting
from croupier.api.http.fast_path import fast
from croupier.api.routers.game import GameRouter
from croupier.api.schemas import answers
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.params import Count, Id, PathCoins, PathId, TableId, any_case
from croupier.rules.game import Move
from croupier.rules.games.craps.game import CRAPS
from croupier.wire.craps import BetKind

router = GameRouter(CRAPS, "/craps", answers.CrapsAnswer)

On = Annotated[BetKind, Query(description="The kind of bet."), any_case(get_args(BetKind))]
Number = Annotated[Count | None, Query(description="The box number, or a hop's dice, such as 25.")]
NextShooter = Annotated[Id | None, Query(description="A player's id; by default the next seat's.")]


@router.action("join/{tableid}")
async def join(request: Acting, tableid: TableId) -> Answer:
    """Takes the lowest free seat. The first player to sit shoots."""
    return Answer(await request.services.tables.join(await request.action(CRAPS), CRAPS, tableid))


@router.action("bet/{coins}")
@fast
async def bet(request: Acting, coins: PathCoins, on: On = "pass", number: Number = None) -> Answer:
    """Places a bet, or adds to the same one."""
    return await request.move(CRAPS, Move("bet", coins, on, number))


@router.action("remove/{betid}")
@fast
async def remove(request: Acting, betid: PathId) -> Answer:
    """Takes a bet down, with any odds on it."""
    return await request.move(CRAPS, Move("remove", target=betid))


@router.action("passDice")
@fast
async def pass_dice(request: Acting, to: NextShooter = None) -> Answer:
    """Hands the dice on."""
    return await request.move(CRAPS, Move("passDice", target=to))


router.plain_move("roll", "Throws the dice. Only for the shooter, who needs a line bet for a come-out.")
