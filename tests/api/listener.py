"""One reader of a table's events, by every way that they travel."""

from contextlib import ExitStack
from itertools import islice

from tests.kit import events, ok


class Listener:
    """Use it in a `with`. A player with no token is an anonymous spectator. Both methods give a dict by way."""

    def __init__(self, reader, table):
        self.reader, self._table, self._seq = reader, table, 0

    def __enter__(self):
        reader, server, path = self.reader, self._table.server, f"/tables/{self._table.id}/events/stream?after=0"
        with ExitStack() as stack:
            self._streams = {"stream": stack.enter_context(events(server, path, reader.headers))}
            if reader.token:
                ticket = ok(server.http.post("/ticket", headers=reader.headers))["Ticket"]
                self._streams["ticket"] = stack.enter_context(events(server, f"{path}&ticket={ticket}"))
            self.socket = stack.enter_context(reader.socket())
            self._unheard = {"follow": self.socket.ok(Follow=self._table.id, After=0)}
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def pushed(self, last):
        """All that has come unasked since the last call, up to event number `last`."""
        heard, self._unheard = self._unheard, {}
        heard |= {way: list(islice(stream, last - self._seq)) for way, stream in self._streams.items()}
        heard["push"] = []
        while self._seq < last:
            heard["push"].append(push := self.socket.push())
            self._seq += len(push["Events"])
        return heard

    def polled(self):
        table = f"/tables/{self._table.id}"
        heard = {}
        for way, path in {"events": f"{table}/events", "table": table, "refresh": self.reader.path("refresh")}.items():
            heard[way] = self.reader.get(path, after=0).json()
            heard[f"{way} by socket"] = self.socket.ask(Path=f"{path}?after=0")["Body"]
        return heard
