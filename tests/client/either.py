"""Runs one test against the blocking client and the asyncio one."""

import asyncio
import inspect
import threading
from contextlib import ExitStack, contextmanager

from croupier import AsyncClient


class Either:
    """`either(call)` is the call's result, awaited if need be. Any thread may use it."""

    def __init__(self, kind, loop, stack):
        self.kind, self._loop, self._stack = kind, loop, stack

    def __call__(self, result):
        async def wait():
            return await result

        return (
            asyncio.run_coroutine_threadsafe(wait(), self._loop).result(60) if inspect.isawaitable(result) else result
        )

    def client(self, url, player=None, **settings):
        client = self.kind(url, session=player and {"Id": player.id, "Token": player.token}, **settings)
        self._stack.callback(lambda: self(client.aclose() if self.kind is AsyncClient else client.close()))
        return client

    def each(self, items):
        if self.kind is not AsyncClient:
            return iter(items)
        steps = aiter(items)
        self._stack.callback(lambda: self(steps.aclose()))
        return iter(lambda: self(anext(steps, None)), None)


@contextmanager
def running(kind):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        with ExitStack() as stack:
            yield Either(kind, loop, stack)
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
