"""Poker tournaments. They are played with the ordinary poker routes."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from fastapi import Query

from croupier.api.auth.context import Context
from croupier.api.auth.player_request import Acting
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers
from croupier.api.schemas.answers import Answer, data
from croupier.api.schemas.options import option_parameters, read_options
from croupier.api.schemas.params import PAGE, Before, CodeText, Limit, PathId, PathName, TournamentId, any_case
from croupier.rules.games.poker.game import POKER
from croupier.rules.refusal import refuses
from croupier.rules.tournaments.options import TournamentOptions
from croupier.service.accounts.credentials import login_required
from croupier.storage.tournaments import Filter
from croupier.wire.tournaments import TournamentStatus

router = ApiRouter("/v1", tag="tournaments")

Code = Annotated[CodeText | None, Query(description="A private tournament's code, for whoever is not its member.")]
Status = Annotated[
    Annotated[TournamentStatus, any_case(get_args(TournamentStatus))] | None, Query(description="Only this status.")
]
Mine = Annotated[bool, Query(description="Those that the caller has created or entered, private ones too.")]
WithEntrants = Annotated[bool, Query(description="With `false`, each list of `Entrants` is left empty.")]
if TYPE_CHECKING:
    Style = str
else:
    Style = Annotated[Literal[tuple(POKER.bots)], Query(description="How the bot plays."), any_case(POKER.bots)]

_Endpoint = Callable[..., Awaitable[Answer]]

_USUAL_STYLE = next(iter(POKER.bots))
_WHILE_OPEN = ("unknown_tournament", "tournament_started", "tournament_over")
ADDING_BOT = ("not_host", "stakes_too_high", *_WHILE_OPEN)


def _action(path: str, **details: Any) -> Callable[[_Endpoint], _Endpoint]:
    name, prefix = f"{POKER.name} {path.partition('/')[0]}", "/player/{playerid}" + POKER.route_prefix
    return router.get(f"{prefix}/{path}", name=name, response_model=answers.TournamentAnswer, **details)


@_action("createTournament/{name:croupier_name}", openapi_extra=option_parameters(TournamentOptions))
async def create(request: Acting, name: PathName) -> Answer:
    """Creates a tournament, and does not enter its host. An unknown option is refused."""
    options = read_options(TournamentOptions, request.context.query, "a tournament")
    return Answer(await request.services.tournaments.create(await request.action(POKER), name, options))


@_action("enter/{tournamentid}")
@refuses("insufficient_balance", "too_many_entries", *_WHILE_OPEN)
async def enter(request: Acting, tournamentid: TournamentId, code: Code = None) -> Answer:
    """Pays the buy-in. The entry that fills the field starts the tournament."""
    return Answer(await request.services.tournaments.enter(await request.action(POKER), tournamentid, code))


@_action("withdraw/{tournamentid}")
@refuses("not_entered", *_WHILE_OPEN)
async def withdraw(request: Acting, tournamentid: TournamentId) -> Answer:
    """Takes the buy-in back, before the start."""
    return Answer(await request.services.tournaments.withdraw(await request.action(POKER), tournamentid))


@_action("startTournament/{tournamentid}")
@refuses("not_host", "not_enough_players", *_WHILE_OPEN)
async def start(request: Acting, tournamentid: TournamentId) -> Answer:
    """Draws the seats, and starts the first level. Only for the host."""
    return Answer(await request.services.tournaments.start(await request.action(POKER), tournamentid))


@_action("cancelTournament/{tournamentid}")
@refuses("not_host", "unknown_tournament", "tournament_over")
async def cancel(request: Acting, tournamentid: TournamentId) -> Answer:
    """Ends it at once, and gives back every buy-in, less prizes already paid. Only for the host."""
    return Answer(await request.services.tournaments.cancel(await request.action(POKER), tournamentid))


@_action("addTournamentBot/{tournamentid}")
@refuses(*ADDING_BOT)
async def add_bot(request: Acting, tournamentid: TournamentId, style: Style = _USUAL_STYLE) -> Answer:
    """Enters a house bot, as `addBot?tournament=` does. Only for the host."""
    return Answer(await request.services.tournaments.add_bot(await request.action(POKER), tournamentid, style))


@_action("removeTournamentBot/{tournamentid}/{botid}")
@refuses("not_host", "not_a_bot", *_WHILE_OPEN)
async def remove_bot(request: Acting, tournamentid: TournamentId, botid: PathId) -> Answer:
    """Withdraws a house bot, before the start. Only for the host."""
    return Answer(await request.services.tournaments.remove_bot(await request.action(POKER), tournamentid, botid))


@router.get("/tournaments", response_model=answers.TournamentsAnswer)
@refuses("login_required")
async def tournaments(
    context: Context,
    status: Status = None,
    mine: Mine = False,
    entrants: WithEntrants = True,
    before: Before = None,
    limit: Limit = PAGE,
) -> Answer:
    """Public tournaments, newest first. A page may be short, and the list ends with an empty one."""
    caller = await context.as_caller(None)
    if mine and caller.player is None:
        raise login_required("mine=true is about the caller")
    wanted, queries = Filter(status, caller.player if mine else None), context.services.tournament_queries
    return data(tournaments=await queries.page(wanted, caller, before, limit, with_entrants=entrants))


@router.get("/tournaments/{tournamentid}", response_model=answers.TournamentAnswer)
@refuses("unknown_tournament")
async def tournament(context: Context, tournamentid: TournamentId, code: Code = None) -> Answer:
    """Its level, its prizes, and each entrant's chips, table and place."""
    return data(tournament=await context.services.tournament_queries.one(tournamentid, await context.as_caller(code)))
