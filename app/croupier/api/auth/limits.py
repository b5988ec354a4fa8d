"""Rate limits, counted in each process. docs/limits.md lists them."""

import asyncio
import ipaddress
import math
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from functools import cache
from typing import NamedTuple
from weakref import WeakValueDictionary

from croupier.api.auth.rate_windows import Windows
from croupier.service import telemetry
from croupier.service.errors import TooMany, Unauthenticated


class Limit(NamedTuple):
    most: int
    seconds: int
    of_what: str


PLAYER = Limit(1200, 10, "requests by this player")
ADDRESS = Limit(6000, 10, "requests from this address without a player")
REGISTRATIONS = Limit(120, 60, "registrations from this address")
PASSWORDS = Limit(120, 60, "logins from this address")
GUESSES = Limit(10, 60, "wrong passwords for this name")

ADMIN_GUESSES = Limit(10, 60, "wrong admin keys or malformed tokens from this address")
CHAT = Limit(10, 10, "chat messages by this player")
MAX_PLAYER_STREAMS = 20
MAX_ADDRESS_STREAMS = 500


def network(address: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._windows = cache(lambda limit: Windows(limit.most, limit.seconds))
        self._streams: Counter[int | str] = Counter()
        self._guessers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def spend(self, limit: Limit, who: int | str) -> None:
        if self.enabled and (wait := self._windows(limit).spend(who)):
            raise _refusal(limit, wait)

    @asynccontextmanager
    async def guessing(self, address: str, name: str) -> AsyncIterator[None]:
        """Wrong passwords count by address and name together, so that a stranger cannot lock a player out."""
        guesser = f"{address} {name}"
        # One guess at a time, or a burst would all be tried before the first was counted.
        turn = self._guessers.setdefault(guesser, asyncio.Lock()) if self.enabled else nullcontext()
        self.check(GUESSES, guesser)
        self.spend(PASSWORDS, address)
        async with turn:
            self.check(GUESSES, guesser)
            try:
                yield
            except Unauthenticated:
                self.spend(GUESSES, guesser)
                raise

    def check_streams(self, who: int | str) -> None:
        most = MAX_PLAYER_STREAMS if isinstance(who, int) else MAX_ADDRESS_STREAMS
        if self.enabled and self._streams[who] >= most:
            raise TooMany("rate_limited", f"There are already {most} streams and sockets open; close one first", 5)

    @contextmanager
    def stream(self, who: int | str) -> Iterator[None]:
        self.check_streams(who)
        self._streams[who] += 1
        try:
            with telemetry.STREAMS.track_inprogress():
                yield
        finally:
            self._streams[who] -= 1
            if not self._streams[who]:
                del self._streams[who]

    def check(self, limit: Limit, who: str) -> None:
        if self.enabled and (wait := self._windows(limit).wait(who)):
            raise _refusal(limit, wait)


def _refusal(limit: Limit, wait: float) -> TooMany:
    seconds = math.ceil(wait)
    sentence = f"Too many {limit.of_what} ({limit.most} in {limit.seconds} s); try again in {seconds} s"
    return TooMany("rate_limited", sentence, seconds)
