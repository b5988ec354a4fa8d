"""A player's views and events from table to table, from a tournament's start until they are out."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import TypeVar

from croupier.client.api_request import WAIT
from croupier.client.changes import Changes, poll
from croupier.client.endpoints import EndpointGroup, TransportT
from croupier.client.errors import EventsExpired, NoSeat
from croupier.client.events import page
from croupier.client.outage import send_patiently, send_patiently_async
from croupier.client.steps import Steps, run, run_async
from croupier.client.tournament_entry import Entry
from croupier.client.transport import AsyncTransport, SyncTransport
from croupier.wire.poker import PokerEvent, PokerView

T = TypeVar("T")

_PAGE = 200


class _Loop(EndpointGroup[TransportT]):
    def __init__(self, transport: TransportT, entry: Entry, refresh_path: str, give_up_after: float | None) -> None:
        super().__init__(transport)
        self._entry = entry
        self._player = transport.player_id
        self._refresh_path = refresh_path
        self._give_up_after = give_up_after

    def _run(self: "_Loop[SyncTransport]", steps: Steps[T]) -> T:
        return run(steps, lambda request: send_patiently(self._transport, lambda _: request, self._give_up_after))

    async def _run_async(self: "_Loop[AsyncTransport]", steps: Steps[T]) -> T:
        return await run_async(
            steps, lambda request: send_patiently_async(self._transport, lambda _: request, self._give_up_after)
        )


class TournamentChanges(_Loop[TransportT]):
    """The `Changes` of each of the player's tables in turn."""

    def __init__(
        self, transport: TransportT, entry: Entry, refresh_path: str, give_up_after: float | None, chat: bool
    ) -> None:
        super().__init__(transport, entry, refresh_path, give_up_after)
        self._chat = chat

    def _at(self, table: int) -> Changes[TransportT, PokerView]:
        return Changes(self._transport, self._refresh_path, self._give_up_after, self._chat, table=table)

    def __iter__(self: "TournamentChanges[SyncTransport]") -> Iterator[PokerView]:
        table = None
        while table := self._run(self._entry.next_table(self._player, table)):
            for view in self._at(table):
                self._entry.table = table
                yield view
        self._entry.table = None

    async def __aiter__(self: "TournamentChanges[AsyncTransport]") -> AsyncIterator[PokerView]:
        table = None
        while table := await self._run_async(self._entry.next_table(self._player, table)):
            async for view in self._at(table):
                self._entry.table = table
                yield view
        self._entry.table = None


class TournamentEvents(_Loop[TransportT]):
    """Each table's events from the player's `Joined` to their `Left`. A second loop goes on where the first stopped."""

    def __init__(
        self, transport: TransportT, entry: Entry, refresh_path: str, give_up_after: float | None, after: int | None
    ) -> None:
        super().__init__(transport, entry, refresh_path, give_up_after)
        self.after = after
        """The `Seq` of the last event given, at its own table."""
        self._table = None if after is None else entry.table
        self._change: PokerEvent | None = None
        self._has_left = False

    def _next_page(self) -> Steps[list[PokerEvent] | None]:
        """None once the player is out."""
        if self._table is None:
            yield from self._begin()
        elif self._has_left and self._change:
            self.after = yield from self._before_joining(self._change["TableId"], self._change["At"])
            self._table = self._entry.table = self._change["TableId"]
            self._change, self._has_left = None, False
        if self._table is None or self._has_left:
            return None
        events: list[PokerEvent] = yield page(self._table, self.after, self._entry.code, wait=WAIT)
        return events

    def _begin(self) -> Steps[None]:
        table = None
        while table := (yield from self._entry.next_table(self._player, table)):
            with suppress(NoSeat):
                if self._entry.has_waited:
                    self.after = yield from self._before_joining(table)
                elif self.after is None:
                    self.after = (yield poll(self._refresh_path, table=table))["Seq"]
                break
        self._table = self._entry.table = table

    def _before_joining(self, table: int, at: str | None = None) -> Steps[int]:
        """The `Seq` before the player's `Joined`, which has the time of their `TableChanged`, or else the last."""
        end: int = (yield poll(f"/tables/{table}", code=self._entry.code))["Seq"]
        while end > 0:
            start = max(end - _PAGE, 0)
            events: list[PokerEvent] = yield page(table, start, self._entry.code, limit=end - start)
            for event in reversed(events):
                if self._is_own(event, "Joined") and at in (None, event["At"]):
                    return int(event["Seq"]) - 1
            end = start
        raise EventsExpired(f"Table {table} has no event for this player's arrival", "events_expired")

    def _is_own(self, event: PokerEvent, kind: str) -> bool:
        return (event["Type"], event["PlayerId"]) == (kind, self._player)

    def _give(self, events: list[PokerEvent]) -> Iterator[PokerEvent]:
        for event in events:
            self.after = event["Seq"]
            if self._is_own(event, "TableChanged"):
                self._change = event
            self._has_left = self._is_own(event, "Left")
            yield event
            if self._has_left:
                return

    def __iter__(self: "TournamentEvents[SyncTransport]") -> Iterator[PokerEvent]:
        while (events := self._run(self._next_page())) is not None:
            yield from self._give(events)

    async def __aiter__(self: "TournamentEvents[AsyncTransport]") -> AsyncIterator[PokerEvent]:
        while (events := await self._run_async(self._next_page())) is not None:
            for event in self._give(events):
                yield event
