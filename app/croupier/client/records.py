"""Finished rounds, and what is added up from them."""

from datetime import date

from croupier.client.api_request import ApiRequest, read_data, read_file
from croupier.client.downloads import Download
from croupier.client.endpoints import EndpointGroup, TransportT, endpoint
from croupier.client.views import Round
from croupier.wire.records import GameStats, Standing

Moment = str | date | None
"""A `datetime` is a `date` too. One with no time zone is in UTC."""


def _period(start: Moment, end: Moment) -> dict[str, str | None]:
    given = {"from": start, "to": end}
    return {name: moment.isoformat() if isinstance(moment, date) else moment for name, moment in given.items()}


class Records(EndpointGroup[TransportT]):
    """A part of both clients. A period includes `start` and not `end`, but a date in `end` includes that day."""

    @endpoint
    def rounds(
        self,
        table_id: int,
        *,
        limit: int | None = None,
        before: int | None = None,
        after: int | None = None,
        code: str | None = None,
    ) -> ApiRequest[list[Round]]:
        """Newest first. With `after`, which is a round's `Id` or 0, those that follow it, oldest first."""
        query = {"limit": limit, "before": before, "after": after, "code": code}
        return ApiRequest("GET", f"/tables/{table_id}/rounds", read_data("rounds"), query)

    @endpoint
    def round(self, round_id: int, *, code: str | None = None) -> ApiRequest[Round]:
        return ApiRequest("GET", f"/rounds/{round_id}", read_data("round"), {"code": code})

    @endpoint
    def phh(self, round_id: int, *, code: str | None = None) -> ApiRequest[str]:
        """A finished poker hand in Poker Hand History format."""
        return ApiRequest("GET", f"/rounds/{round_id}/phh", lambda answer: answer.text, {"code": code}, http_only=True)

    @endpoint
    def my_rounds(self, *, limit: int | None = None, before: int | None = None) -> ApiRequest[list[Round]]:
        """The player's rounds of every game and table."""
        query = {"limit": limit, "before": before}
        return ApiRequest("GET", f"/player/{self._transport.player_id}/rounds", read_data("rounds"), query)

    @endpoint
    def my_stats(self) -> ApiRequest[list[GameStats]]:
        """One entry for each game that the player has played."""
        return ApiRequest("GET", f"/player/{self._transport.player_id}/stats", read_data("stats"))

    @endpoint
    def standings(
        self, table_id: int, *, start: Moment = None, end: Moment = None, code: str | None = None
    ) -> ApiRequest[list[Standing]]:
        """What each player has won or lost at the table, best first."""
        query = {**_period(start, end), "code": code}
        return ApiRequest("GET", f"/tables/{table_id}/standings", read_data("standings"), query)

    def standings_csv(
        self, table_id: int, *, start: Moment = None, end: Moment = None, code: str | None = None
    ) -> Download[TransportT]:
        """The standings for a spreadsheet, to loop over or to `save`."""
        return self._download(f"/tables/{table_id}/standings", format="csv", code=code, **_period(start, end))

    def export(
        self, table_id: int, format: str = "jsonl", *, start: Moment = None, end: Moment = None, code: str | None = None
    ) -> Download[TransportT]:
        """The table's rounds with the player's own cards, to loop over or to `save`. `games()` lists the `Exports`."""
        return self._download(f"/tables/{table_id}/export", format=format, code=code, **_period(start, end))

    def _download(self, path: str, **query: object) -> Download[TransportT]:
        return Download(self._transport, ApiRequest("GET", path, read_file, query, http_only=True, streamed=True))
