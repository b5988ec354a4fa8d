"""Finished rounds, as JSON and in the formats that their games export."""

from typing import Any

from starlette.responses import PlainTextResponse

from croupier.api.auth.context import Context
from croupier.api.auth.player_request import Reading
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import Answer, data
from croupier.api.schemas.game_codes import game_codes
from croupier.api.schemas.params import PAGE, AfterRound, Before, Limit, PathId, TableCode, TableId
from croupier.registry import installed_games
from croupier.rules.game import Export
from croupier.rules.refusal import Refusal, refuses
from croupier.service.accounts.credentials import BareId
from croupier.service.transactions.access import Caller

router = ApiRouter("/v1", tag="lobby")
exports = ApiRouter("/v1")


@router.get("/tables/{tableid}/rounds", response_model=answers.RoundsAnswer)
@refuses(*codes.NAMES_TABLE)
async def rounds(
    context: Context,
    tableid: TableId,
    before: Before = None,
    limit: Limit = PAGE,
    code: TableCode = None,
    after: AfterRound = None,
) -> Answer:
    """The table's finished rounds, newest first, or oldest first with `after`. A token adds the caller's own cards."""
    caller = await context.as_caller(code)
    return data(rounds=await context.services.queries.rounds(tableid, caller, before, limit, after))


@router.get("/player/{playerid}/rounds", response_model=answers.RoundsAnswer)
async def player_rounds(request: Reading, before: Before = None, limit: Limit = PAGE) -> Answer:
    """The rounds in which the player has a result, newest first. Hidden cards and private tables need the token."""
    credential, _, _ = await request.context.as_player(request.player)
    # An id that is taken on trust is no key to hidden cards, unless the server takes every id so.
    on_trust = isinstance(credential, BareId) and not credential.despite_login
    caller = Caller(None if on_trust else request.player)
    return data(rounds=await request.services.queries.rounds_of(request.player, caller, before, limit))


@router.get("/rounds/{roundid}", name="round", response_model=answers.RoundAnswer)
@refuses(*codes.NAMES_ROUND)
async def one_round(context: Context, roundid: PathId, code: TableCode = None) -> Answer:
    """A finished round's moves, results and proof, and its players' names. A token adds the caller's hidden cards."""
    shown = await context.services.queries.round(roundid, await context.as_caller(code))
    return data(round=shown, players=await context.services.queries.players_in(shown))


def _add_export(name: str, by_game: dict[str, Export]) -> None:
    first = next(iter(by_game.values()))
    own = [code for game, each in by_game.items() for code in game_codes(installed_games()[game], name, each.render)]

    @exports.get(
        f"/rounds/{{roundid}}/{name}",
        name=name,
        tags=[*by_game],
        description=first.description,
        response_class=PlainTextResponse,
        responses={200: {"content": {"text/plain": {"example": first.example}}}},
    )
    @refuses("wrong_game", *codes.NAMES_ROUND, *own)
    async def export(context: Context, roundid: PathId, code: TableCode = None) -> PlainTextResponse:
        shown: Any = await context.services.queries.round(roundid, await context.as_caller(code))
        if (game := shown["Game"]) not in by_game:
            only = f"{name.upper()} records only {' and '.join(by_game)}"
            raise Refusal("wrong_game", f"Round {roundid} is a round of {game}; {only}")
        return PlainTextResponse(by_game[game].render(shown), headers={"X-Content-Type-Options": "nosniff"})


_GAMES = installed_games().values()
for _name in dict.fromkeys(name for game in _GAMES for name in game.exports):
    _add_export(_name, {game.name: game.exports[_name] for game in _GAMES if _name in game.exports})
