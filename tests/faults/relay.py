"""A loopback relay in front of PostgreSQL or of a server, which can drop connections at the worst moment."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, target_port):
        self._target_port = target_port
        self._ends = set()
        self._refusing = False
        self._marker, self._fate = None, None
        self.sprung = threading.Event()

    def __enter__(self):
        ready = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(ready)))
        self._thread.start()
        self.port = ready.result(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def url(self, url):
        """The same database, by way of the relay."""
        return url.replace(f":{self._target_port}/", f":{self.port}/")

    def drop(self):
        """Drops every open connection."""
        asyncio.run_coroutine_threadsafe(self._drop(), self._loop).result(30)

    @contextmanager
    def down(self):
        """Drops new connections too."""
        self._refusing = True
        self.drop()
        try:
            yield
        finally:
            self._refusing = False

    def at_commit(self, marker, fate):
        """The next COMMIT on a connection that has sent `marker` is "lost", "unanswered" or "stalled"."""
        self.sprung.clear()
        self._fate, self._marker = fate, marker.encode()

    async def _serve(self, ready):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as listener:
            ready.set_result(listener.sockets[0].getsockname()[1])
            await self._stop.wait()
            self._refusing = True
            await self._drop()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _drop(self):
        for end in self._ends:
            end.transport.abort()

    async def _connect(self, from_server, to_server):
        from_database, to_database = await asyncio.open_connection("127.0.0.1", self._target_port)
        marked, fate = False, None

        async def up():
            nonlocal marked, fate
            while data := await from_server.read(65536):
                marked = marked or (self._marker is not None and self._marker in data)
                if marked and self._marker and b"COMMIT" in data:
                    fate, self._marker = self._fate, None
                    self.sprung.set()
                if fate == "lost":
                    return
                if fate != "stalled":
                    to_database.write(data)

        async def down():
            while (data := await from_database.read(65536)) and fate != "unanswered":
                to_server.write(data)

        async def pump(direction):
            with suppress(OSError):
                if not self._refusing:
                    await direction()
            to_server.close()
            to_database.close()

        self._ends |= {to_server, to_database}
        await asyncio.gather(pump(up), pump(down))
        self._ends -= {to_server, to_database}
