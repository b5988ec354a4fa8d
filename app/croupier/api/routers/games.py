"""Each game's routes: those that all games have, and those that it declares."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Query
from pydantic import BaseModel
from starlette.responses import Response

from croupier.api import live, streams
from croupier.api.auth.player_request import Acting, Reading
from croupier.api.http.fast_path import fast
from croupier.api.http.routes import ApiRouter
from croupier.api.routers.tournaments import ADDING_BOT
from croupier.api.schemas import answers, codes
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.errors import bad_input
from croupier.api.schemas.game_codes import game_codes
from croupier.api.schemas.games import route_parameters
from croupier.api.schemas.options import option_parameters, read_options
from croupier.api.schemas.params import After, PathId, PathName, Since, TableCode, TableId, Wait, any_case
from croupier.rules.cards import FACES
from croupier.rules.engine import TableEngine
from croupier.rules.game import AnyGame
from croupier.rules.moves import DeclaredMove, Move, Reply
from croupier.rules.refusal import refuses
from croupier.rules.values import Id
from croupier.service import encoding
from croupier.service.tables.play import MAX_SEATS
from croupier.service.tables.viewing import Render
from croupier.service.transactions.access import Caller
from croupier.service.transactions.unit_of_work import UnitOfWork

EndpointT = TypeVar("EndpointT", bound=Callable[..., Any])

SeatAt = Annotated[Id | None, Query(description="Which of several seats, by its table; by default the last taken.")]
Also = Annotated[bool, Query(description=f"Keep the player's other seats in this game, up to {MAX_SEATS} in all.")]
OwnTable = Annotated[Id | None, Query(description="The table, for a host with no seat there or with several seats.")]

_ENTERS = "Enters the bot in this tournament. The answer is then that of `addTournamentBot`, and not a view."
_AT_OWN_TABLE = ("no_seat", "stale_version")
_AT_NAMED_TABLE = ("wrong_game", "stale_version", *codes.NAMES_TABLE)
_AS_HOST = ("not_creator", *_AT_OWN_TABLE, *_AT_NAMED_TABLE)


def _drawn_card(_work: UnitOfWork, engine: TableEngine, _caller: Caller) -> bytes:
    assert engine.card
    return encoding.answer({"card": FACES[engine.card]})


_REPLIES: dict[Reply, tuple[type[BaseModel] | None, Render | None]] = {
    Reply.VIEW: (None, None),
    Reply.STATUS: (answers.OkAnswer, lambda *_: answers.OK),
    Reply.STATUS_AND_ERROR: (answers.BetAnswer, lambda *_: answers.OK_NO_ERROR),
    Reply.CARD: (answers.CardAnswer, _drawn_card),
}


class GameRouter(ApiRouter):
    def __init__(self, game: AnyGame) -> None:
        super().__init__("/v1/player/{playerid}" + game.route_prefix, tag=game.name)
        self.game = game
        self._add_table_routes()
        self._add_view_routes()
        if game.bots:
            self._add_bot_routes()
        self._add_join()
        for declared in game.moves.values():
            self._add_move(declared)

    def action(
        self, path: str, answer: type[BaseModel] | None = None, **details: Any
    ) -> Callable[[EndpointT], EndpointT]:
        """A route that answers with the view, unless `answer` says otherwise."""
        name, answer = path.partition("/")[0], answer or answers.GAME_ANSWERS[self.game.name]
        return self.get(f"/{path}", name=f"{self.game.name} {name}", response_model=answer, **details)

    def _if_tournaments(self, *codes: str) -> tuple[str, ...]:
        return codes if self.game.has_tournaments else ()

    def _add_declared(self, declared: DeclaredMove, endpoint: Callable[..., Any]) -> None:
        """FastAPI is shown the method's parameters in place of the endpoint's `**arguments`."""
        signature = inspect.signature(endpoint)
        *own, _ = signature.parameters.values()
        endpoint.__dict__["__signature__"] = signature.replace(parameters=[*own, *route_parameters(declared)])
        self.action(declared.route, _REPLIES[declared.reply][0], description=declared.description)(endpoint)

    def _add_join(self) -> None:
        game, render = self.game, _REPLIES[self.game.join_reply][1]

        @refuses(
            "table_full",
            "table_closed",
            "banned_from_table",
            "coins_in_play",
            "too_many_seats",
            "no_seat",
            *_AT_NAMED_TABLE,
            *game_codes(game, "join", type(game).sit),
            *self._if_tournaments("tournament_table"),
        )
        async def join(
            request: Acting,
            tableid: TableId,
            also: Also = False,
            table: SeatAt = None,
            code: TableCode = None,
            **arguments: Any,
        ) -> Answer:
            action, tables = await request.action(game, table), request.services.tables
            return Answer(await tables.join(action, game, tableid, arguments, render, also=also, code=code))

        self._add_declared(DeclaredMove("join/{tableid}", game.join_reply, type(game).sit), join)

    def _add_move(self, declared: DeclaredMove) -> None:
        game, name, render = self.game, declared.action, _REPLIES[declared.reply][1]
        held_back = ["table_paused"] * (game.opening_moves is None or name in game.opening_moves)

        @fast
        @refuses(*_AT_OWN_TABLE, *held_back, *game_codes(game, name, declared.method))
        async def move(request: Acting, table: SeatAt = None, **arguments: Any) -> Answer:
            action = await request.action(game, table)
            return Answer(await request.services.tables.move(action, game, Move(name, **arguments), render))

        self._add_declared(declared, move)

    def _add_table_routes(self) -> None:
        game = self.game

        @self.action(
            "createTable/{tablename:croupier_name}",
            answers.TableAnswer,
            openapi_extra=option_parameters(game.options_type),
        )
        async def create_table(request: Acting, tablename: PathName) -> Answer:
            """Creates a table, and does not seat its creator. An unknown option is refused."""
            options = read_options(game.options_type, request.context.query, f"a {game.name} table")
            return Answer(await request.services.tables.create(await request.action(game), game, tablename, options))

        @self.action("leave", answers.PlayerAnswer)
        @refuses(*_AT_OWN_TABLE)
        async def leave(request: Acting, table: SeatAt = None) -> Answer:
            """Frees the seat at once. Live stakes are played out by default moves, and winnings go to the balance."""
            return Answer(await request.services.tables.leave(await request.action(game, table), game))

    def _add_view_routes(self) -> None:
        game = self.game

        @self.action("refresh")
        @fast
        @refuses("no_seat", "events_expired")
        async def refresh(
            request: Reading, since: Since = None, after: After = None, wait: Wait = 0, table: SeatAt = None
        ) -> Answer:
            """The player's view of their table."""
            context = request.context
            credential, account, seated_at = await context.as_player(request.player, game, table)
            view = await live.own_view(context, game, account, seated_at, table)
            if after is None and not wait:
                return live.show(context, view)
            load_view = live.own_loader(context, game, credential, request.player, table)
            return await live.poll(context, view, load_view, since, after, wait)

        @self.get("/stream", name=f"{game.name} stream", **streams.VIEWS_ROUTE)
        @refuses("no_seat")
        async def stream(request: Reading, table: SeatAt = None) -> Response:
            """The player's view, first and after changes, until they lose the seat."""
            context = request.context
            credential, _, _ = await context.as_player(request.player, game, table)
            load_view = live.own_loader(context, game, credential, request.player, table)
            return streams.of_views(context, await load_view(), load_view)

    def _add_bot_routes(self) -> None:
        game = self.game
        usual = next(iter(game.bots))
        styles: Any = Literal[tuple(game.bots)]
        styles = Annotated[styles, Query(description="How the bot plays."), any_case(game.bots)]
        # A built-in game always seats a bot that can afford the table.
        sitting = () if game.is_built_in else game_codes(game, "join", type(game).sit)
        entering = self._if_tournaments("tournament_table", *ADDING_BOT)
        in_tournament: Any = Annotated[Id | None, Query(description=_ENTERS, include_in_schema=game.has_tournaments)]

        @self.action("addBot")
        @refuses("table_full", "table_closed", "stakes_too_high", *_AS_HOST, *sitting, *entering)
        async def add_bot(
            request: Acting, style: styles = usual, table: OwnTable = None, tournament: in_tournament = None
        ) -> Answer:
            """Seats a house bot. Only for the table's host."""
            action = await request.action(game, table)
            if tournament is None:
                return Answer(await request.services.bots.add(action, game, style))
            if table is not None or not game.has_tournaments:
                raise bad_input("tournament is for poker alone, and cannot be given together with table")
            return Answer(await request.services.tournaments.add_bot(action, tournament, style))

        @self.action("removeBot/{botid}")
        @refuses("not_a_bot", *_AS_HOST, *self._if_tournaments("tournament_table"))
        async def remove_bot(request: Acting, botid: PathId, table: OwnTable = None) -> Answer:
            """Sends a bot away, once it has played out any cards that it holds. Only for the table's host."""
            return Answer(await request.services.bots.remove(await request.action(game, table), game, botid))
