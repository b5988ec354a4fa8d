"""The routes that every game has. A game's own router adds `join` and its moves."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Query
from pydantic import BaseModel, ValidationError
from starlette.responses import Response

from croupier.api import live
from croupier.api.auth.player_request import Acting, Reading
from croupier.api.http.fast_path import fast
from croupier.api.http.routes import ApiRouter
from croupier.api.schemas import answers
from croupier.api.schemas.answers import Answer
from croupier.api.schemas.errors import bad_input, complaint
from croupier.api.schemas.params import Id, PathId, PathName, Since, Wait, any_case
from croupier.rules.game import AnyGame, Move
from croupier.rules.options import TableOptions

EndpointT = TypeVar("EndpointT", bound=Callable[..., Any])

OwnTable = Annotated[Id | None, Query(description="The table, for a creator who is not seated at it.")]


class GameRouter(ApiRouter):
    def __init__(self, game: AnyGame, folder: str, view: type[BaseModel]) -> None:
        super().__init__("/v1/player/{playerid}" + folder, tag=game.name)
        self.game = game
        self._view = view
        self._add_table_routes()
        self._add_bot_routes()

    def action(
        self, path: str, answer: type[BaseModel] | None = None, **details: Any
    ) -> Callable[[EndpointT], EndpointT]:
        """A route that answers with the view, unless `answer` says otherwise."""
        name = path.partition("/")[0]
        return self.get(f"/{path}", name=f"{self.game.name} {name}", response_model=answer or self._view, **details)

    def plain_move(self, action: str, description: str) -> None:
        """A move that takes no argument."""
        move = Move(action)

        @self.action(action, description=description)
        @fast
        async def make(request: Acting) -> Answer:
            return await request.move(self.game, move)

    def _add_table_routes(self) -> None:
        game = self.game

        @self.action("createTable/{tablename:path}", answers.TableAnswer, openapi_extra=_option_parameters(game))
        async def create_table(request: Acting, tablename: PathName) -> Answer:
            """Creates a table, and does not seat its creator. An unknown option is refused."""
            options = _read_options(game, request.context.query)
            return Answer(await request.services.tables.create(await request.action(game), game, tablename, options))

        @self.action("leave", answers.PlayerAnswer)
        async def leave(request: Acting) -> Answer:
            """Frees the seat at once. Live stakes are played out by default moves, and winnings go to the balance."""
            return Answer(await request.services.tables.leave(await request.action(game), game))

        @self.action("refresh")
        @fast
        async def refresh(request: Reading, since: Since = None, wait: Wait = 0) -> Answer:
            """The player's view of their table."""
            context = request.context
            credential, account, table = await context.as_player(request.player, game)
            view = live.own_view(context, game, account, table)
            if wait and since is not None and view.version <= since:
                load_view = live.own_loader(context, game, credential, request.player)
                view = await request.services.views.after(view, load_view, since, wait)
            return live.show(context, view)

        @self.get("/stream", name=f"{game.name} stream", response_class=Response, responses=live.STREAM_RESPONSES)
        async def stream(request: Reading) -> Response:
            """The player's view, first and after changes, until they lose the seat."""
            credential, account, table = await request.context.as_player(request.player, game)
            view = live.own_view(request.context, game, account, table)
            return live.Events(
                request.context, view, live.own_loader(request.context, game, credential, request.player)
            )

    def _add_bot_routes(self) -> None:
        game = self.game
        styles: Any = Literal[game.bot_styles]
        styles = Annotated[styles, Query(description="How the bot plays."), any_case(game.bot_styles)]

        @self.action("addBot")
        async def add_bot(request: Acting, style: styles = game.bot_styles[0], table: OwnTable = None) -> Answer:
            """Seats a house bot. Only for the table's creator."""
            return Answer(await request.services.bots.add(await request.action(game), game, table, style))

        @self.action("removeBot/{botid}")
        async def remove_bot(request: Acting, botid: PathId, table: OwnTable = None) -> Answer:
            """Sends a bot away, once it has played out any cards that it holds. Only for the table's creator."""
            return Answer(await request.services.bots.remove(await request.action(game), game, table, botid))


def _option_parameters(game: AnyGame) -> dict[str, Any]:
    options = game.options_type.model_json_schema()["properties"]
    return {
        "parameters": [
            {"name": name, "in": "query", "required": False, "description": schema.pop("description"), "schema": schema}
            for name, schema in options.items()
        ]
    }


def _read_options(game: AnyGame, query: dict[str, str]) -> TableOptions:
    given = {name: value for name, value in query.items() if name not in ("seed", "version")}
    known = [field.alias for field in game.options_type.model_fields.values()]
    for name in given:
        if name not in known:
            raise bad_input(f"Unknown option {name[:64]}; a {game.name} table takes {', '.join(map(str, known))}")
    try:
        options: TableOptions = game.options_type.model_validate(given)
    except ValidationError as error:
        raise bad_input(complaint(error.errors()[0])) from None
    return options
