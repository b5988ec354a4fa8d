"""The two clients, and the routes that belong to no one game."""

from datetime import UTC, datetime
from typing import Any, Literal, get_args, overload
from uuid import uuid4

import httpx

from croupier.client.api_request import ApiRequest, path_segment, read_data, read_ok
from croupier.client.builtin_games import BlackjackClient, CrapsClient
from croupier.client.changes import Changes, poll
from croupier.client.closing import AsyncClosable, Closable
from croupier.client.endpoints import TransportT, endpoint
from croupier.client.events import Events, page
from croupier.client.game_client import BaseGameClient
from croupier.client.hosts import HostClient, table_action
from croupier.client.plugin_games import PluginClient
from croupier.client.records import Records
from croupier.client.sandbox import SandboxClient
from croupier.client.tournament_entry import read_tournament
from croupier.client.tournaments import PokerWithTournaments
from croupier.client.transport import AsyncTransport, SyncTransport
from croupier.client.views import Round as Round
from croupier.client.views import View as View
from croupier.wire.accounts import Leader, LedgerEntry, Login, Player, PublicPlayer
from croupier.wire.common import GameName
from croupier.wire.events import Event
from croupier.wire.lobby import GameInfo, LobbyTable
from croupier.wire.tournaments import Tournament, TournamentStatus

_TIMEOUT = 10.0
_RETRIES = 5
# The server answers when it has been through all of the player's history.
_ERASING_SECONDS = 120


class BaseClient(Records[TransportT]):
    """Lists are newest first; `before` is the last `Id` of the page before.

    `code` is a private table's, for whoever is not its member.
    """

    def __init__(self, transport: TransportT) -> None:
        super().__init__(transport)
        self.blackjack = BlackjackClient(transport)
        self.craps = CrapsClient(transport)
        self.poker = PokerWithTournaments(transport)
        self.host = HostClient(transport)
        self.sandbox = SandboxClient(transport)
        self._plugins: dict[str, PluginClient[TransportT]] = {}

    @property
    def url(self) -> str:
        return str(self._transport.url).rstrip("/")

    @property
    def player_id(self) -> int:
        return self._transport.player_id

    @property
    def session(self) -> Login | None:
        """The present login. Give it to a new client as `session=` to skip the password."""
        return self._transport.login

    def seconds_until(self, timestamp: str) -> float:
        """The time left before a view's `Deadline`, by the server's clock."""
        left = datetime.fromisoformat(timestamp) - datetime.now(UTC) - self._transport.clock_offset
        return max(0.0, left.total_seconds())

    @overload
    def game(self, game: Literal["blackjack"]) -> BlackjackClient[TransportT]: ...  # type: ignore[overload-overlap]
    @overload
    def game(self, game: Literal["craps"]) -> CrapsClient[TransportT]: ...  # type: ignore[overload-overlap]
    @overload
    def game(self, game: Literal["poker"]) -> PokerWithTournaments[TransportT]: ...  # type: ignore[overload-overlap]
    @overload
    def game(self, game: str | GameInfo) -> PluginClient[TransportT]: ...
    def game(self, game: str | GameInfo) -> BaseGameClient[TransportT, Any, Any]:
        """The client of a game, by its name or its entry in `games()`. Sends no request, so it is never awaited.

        A name alone stands for the usual prefix, `/{name}`. An entry brings the game's own `Prefix`.
        """
        name = game if isinstance(game, str) else game["Name"]
        if not name:
            # Its routes would be blackjack's, which have no prefix.
            raise ValueError("A game's name cannot be empty")
        if name in get_args(GameName):
            builtin: BaseGameClient[TransportT, Any, Any] = getattr(self, name)
            return builtin
        steps = [name] if isinstance(game, str) else game["Prefix"].split("/")[1:]
        prefix = "".join(f"{path_segment(step)}/" for step in steps)
        # Kept, because a game's client remembers the last seed that it sent.
        return self._plugins.setdefault(prefix, PluginClient(self._transport, prefix))

    @endpoint
    def games(self) -> ApiRequest[list[GameInfo]]:
        """The games that the server has, with their options, moves and bots."""
        return ApiRequest("GET", "/games", read_data("games"))

    @endpoint
    def register(self, username: str, password: str, *, firstname: str, lastname: str, mail: str) -> ApiRequest[None]:
        """Opens an account; `login` comes next."""
        body = {"Username": username, "Password": password, "Firstname": firstname, "Lastname": lastname, "Mail": mail}
        return ApiRequest("POST", "/register", read_ok, body=body)

    @endpoint
    def login(self, username: str, password: str) -> ApiRequest[Login]:
        """From here on the client acts as this player."""

        def remember(response: httpx.Response) -> Login:
            login: Login = read_data()(response)
            self._transport.login = login
            return login

        return ApiRequest("POST", "/login", remember, body={"Username": username, "Password": password})

    @endpoint
    def logout(self) -> ApiRequest[None]:
        return ApiRequest("POST", "/logout", self._forget_login)

    @endpoint
    def erase_account(self, password: str) -> ApiRequest[None]:
        """Removes the player's names, address and chat for good, and ends their seats and logins."""
        # No key: the token goes with the account, so a second try could not learn what became of the first.
        path, body = f"/player/{self.player_id}/erase", {"Password": password}
        return ApiRequest("POST", path, self._forget_login, body=body, wait=_ERASING_SECONDS)

    def _forget_login(self, response: httpx.Response) -> None:
        read_ok(response)
        self._transport.login = None

    @endpoint
    def ticket(self) -> ApiRequest[str]:
        """Stands in for the token as `?ticket=` on stream routes, as a browser's `EventSource` needs."""
        return ApiRequest("POST", "/ticket", read_data("Ticket"), key=uuid4().hex, http_only=True)

    @endpoint
    def change_password(self, password: str, new_password: str) -> ApiRequest[None]:
        """Also revokes the player's other tokens."""
        body = {"Password": password, "NewPassword": new_password}
        return ApiRequest("POST", f"/player/{self.player_id}/password", read_ok, body=body)

    @endpoint
    def me(self) -> ApiRequest[Player]:
        return ApiRequest("GET", f"/player/{self.player_id}", read_data("player"))

    @endpoint
    def ledger(self, *, limit: int | None = None, before: int | None = None) -> ApiRequest[list[LedgerEntry]]:
        return ApiRequest(
            "GET", f"/player/{self.player_id}/ledger", read_data("entries"), {"limit": limit, "before": before}
        )

    @endpoint
    def refill(self) -> ApiRequest[Player]:
        """Back up to the starting coins, at most once an hour."""
        return self._action("refill", read_data("player"))

    @endpoint
    def find_player(self, username: str) -> ApiRequest[PublicPlayer]:
        return ApiRequest("GET", f"/players/{path_segment(username)}", read_data("player"))

    @endpoint
    def leaderboard(
        self, game: str | None = None, *, limit: int | None = None, before: int | None = None, player: int | None = None
    ) -> ApiRequest[list[Leader]]:
        """With `player`, only that player's row, if they are ranked."""
        query = {"game": game, "limit": limit, "before": before, "player": player}
        return ApiRequest("GET", "/leaderboard", read_data("leaderboard"), query)

    @endpoint
    def tables(
        self,
        game: str | None = None,
        *,
        sort: Literal["newest", "active"] | None = None,
        only_open: bool = False,
        search: str | None = None,
        limit: int | None = None,
        before: int | None = None,
    ) -> ApiRequest[list[LobbyTable]]:
        """`only_open` keeps the tables where a joiner would get a seat, and `search` those whose names hold it."""
        query = {"game": game, "sort": sort, "open": only_open or None, "q": search, "limit": limit, "before": before}
        return ApiRequest("GET", "/tables", read_data("tables"), query)

    @endpoint
    def table(self, table_id: int, *, code: str | None = None) -> ApiRequest[View]:
        """A spectator's view. Test its `Game` to narrow its type."""
        return ApiRequest("GET", f"/tables/{table_id}", read_data(), {"code": code})

    @endpoint
    def tournaments(
        self,
        status: TournamentStatus | None = None,
        *,
        mine: bool = False,
        entrants: bool = True,
        limit: int | None = None,
        before: int | None = None,
    ) -> ApiRequest[list[Tournament]]:
        """The public ones, or with `mine` those that the player has created or entered. Only an empty page is the last.

        With `entrants=False`, each list of `Entrants` is left empty.
        """
        query = {"status": status, "mine": mine, "entrants": entrants, "limit": limit, "before": before}
        return ApiRequest("GET", "/tournaments", read_data("tournaments"), query)

    @endpoint
    def tournament(self, tournament_id: int, *, code: str | None = None) -> ApiRequest[Tournament]:
        """Its level, its prizes, and each entrant's chips, table and place."""
        return read_tournament(tournament_id, code)

    def watch(
        self, table_id: int, *, give_up_after: float | None = None, chat: bool = False, code: str | None = None
    ) -> Changes[TransportT, View]:
        """For `for` or `async for`: a spectator's view now and after each change, until a closed table has ended.

        It waits out an outage of the server, for ever or for `give_up_after` seconds. With `chat`, a message
        counts as a change.
        """
        return Changes(self._transport, f"/tables/{table_id}", give_up_after, chat, code=code)

    def events(
        self, table_id: int, *, after: int | None = None, give_up_after: float | None = None, code: str | None = None
    ) -> Events[TransportT, Event]:
        """For `for` or `async for`: each event at any table. A login adds the player's own cards.

        It starts after the `Seq` in `after`, or else when the loop does. It waits and ends as `watch` does.
        """
        return Events(self._transport, poll(f"/tables/{table_id}", code=code), after, give_up_after)

    @endpoint
    def past_events(
        self, table_id: int, *, after: int | None = None, limit: int | None = None, code: str | None = None
    ) -> ApiRequest[list[Event]]:
        """Up to 200 events, oldest first: those that follow `after`, or else the oldest that are kept."""
        return page(table_id, after, code, limit)

    @endpoint
    def chat(self, table_id: int, text: str) -> ApiRequest[View]:
        """For the host and those who are seated. Everyone who can see the table gets a `Chat` event."""
        return table_action(table_id, "chat", {"Text": text})


class Client(BaseClient[SyncTransport], Closable):
    """One player's blocking client. `url` defaults to `CROUPIER_URL`, else to http://localhost:54540.

    With `socket`, table actions and reads go over one WebSocket, and the rest over HTTP.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        session: Login | None = None,
        timeout: float = _TIMEOUT,
        retries: int = _RETRIES,
        transport: httpx.BaseTransport | None = None,
        socket: bool = False,
    ) -> None:
        super().__init__(SyncTransport(url, session, timeout, retries, transport, socket=socket))


class AsyncClient(BaseClient[AsyncTransport], AsyncClosable):
    """`Client` for asyncio: the same methods, awaited."""

    def __init__(
        self,
        url: str | None = None,
        *,
        session: Login | None = None,
        timeout: float = _TIMEOUT,
        retries: int = _RETRIES,
        transport: httpx.AsyncBaseTransport | None = None,
        socket: bool = False,
    ) -> None:
        super().__init__(AsyncTransport(url, session, timeout, retries, transport, socket=socket))
