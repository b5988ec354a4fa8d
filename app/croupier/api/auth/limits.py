"""Rate limits, counted in each process. docs/limits.md lists them."""

import asyncio
import ipaddress
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from typing import NamedTuple
from weakref import WeakValueDictionary

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from croupier.service import telemetry
from croupier.service.errors import TooMany, Unauthenticated


class Limit(NamedTuple):
    rate: RateLimitItem
    of_what: str


PLAYER = Limit(RateLimitItemPerSecond(1200, 10, "player"), "requests by this player")
ADDRESS = Limit(RateLimitItemPerSecond(6000, 10, "address"), "requests from this address without a player")
REGISTRATIONS = Limit(RateLimitItemPerMinute(120, 1, "register"), "registrations from this address")
PASSWORDS = Limit(RateLimitItemPerMinute(120, 1, "login"), "logins from this address")
GUESSES = Limit(RateLimitItemPerMinute(10, 1, "guess"), "wrong passwords for this name")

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
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._streams: Counter[int | str] = Counter()
        self._guessers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def spend(self, limit: Limit, who: int | str) -> None:
        if self.enabled and not self._limiter.hit(limit.rate, str(who)):
            raise self._refusal(limit, str(who))

    @asynccontextmanager
    async def guessing(self, address: str, name: str) -> AsyncIterator[None]:
        """Wrong passwords count by address and name together, so that a stranger cannot lock a player out."""
        guesser = f"{address} {name}"
        # One guess at a time, or a burst would all be tried before the first was counted.
        turn = self._guessers.setdefault(guesser, asyncio.Lock()) if self.enabled else nullcontext()
        self._check(GUESSES, guesser)
        self.spend(PASSWORDS, address)
        async with turn:
            self._check(GUESSES, guesser)
            try:
                yield
            except Unauthenticated:
                self.spend(GUESSES, guesser)
                raise

    def check_streams(self, who: int | str) -> None:
        most = MAX_PLAYER_STREAMS if isinstance(who, int) else MAX_ADDRESS_STREAMS
        if self.enabled and self._streams[who] >= most:
            raise TooMany("rate_limited", f"There are already {most} streams open; close one first", 5)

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

    def _check(self, limit: Limit, who: str) -> None:
        if self.enabled and not self._limiter.test(limit.rate, who):
            raise self._refusal(limit, who)

    def _refusal(self, limit: Limit, who: str) -> TooMany:
        seconds = max(1, math.ceil(self._limiter.get_window_stats(limit.rate, who).reset_time - time.time()))
        return TooMany("rate_limited", f"Too many {limit.of_what} ({limit.rate}); try again in {seconds} s", seconds)
