"""How long a follower of a table keeps trying while its server is away."""

import logging
import math
import ssl
from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

import tenacity

from croupier.client.api_request import ApiRequest
from croupier.client.errors import RateLimited, Unavailable
from croupier.client.transport import AsyncTransport, SyncTransport

T = TypeVar("T")

# A low cap, since a player's clock runs again from the moment that the server is back.
_BACKOFF = tenacity.wait_exponential(multiplier=0.2, max=2) + tenacity.wait_random(0, 0.2)
_QUIET_SECONDS = 5

_log = logging.getLogger("croupier.client")


def send_patiently(
    transport: SyncTransport, describe: Callable[[bool], ApiRequest[T]], give_up_after: float | None
) -> T:
    """`describe` is told whether the attempt is a retry."""
    for attempt in tenacity.Retrying(**_Outage(give_up_after).policy):
        with attempt:
            answer = transport.send(describe(attempt.retry_state.attempt_number > 1), retry=False)
    return answer


async def send_patiently_async(
    transport: AsyncTransport, describe: Callable[[bool], ApiRequest[T]], give_up_after: float | None
) -> T:
    async for attempt in tenacity.AsyncRetrying(**_Outage(give_up_after).policy):
        with attempt:
            answer = await transport.send(describe(attempt.retry_state.attempt_number > 1), retry=False)
    return answer


def _may_pass(error: BaseException) -> bool:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    return isinstance(error, Unavailable | RateLimited) and cause is None


class _Outage:
    """The retries of one poll. Time counts from its first failure, since a poll may have waited long before that."""

    def __init__(self, give_up_after: float | None) -> None:
        self._limit = math.inf if give_up_after is None else give_up_after
        self._began: float | None = None
        self._logged = False
        self.policy: dict[str, Any] = {
            "retry": tenacity.retry_if_exception(_may_pass),
            "wait": lambda state: max(min(_BACKOFF(state), self._left()), _error(state).retry_after),
            "stop": lambda state: self._left() <= _error(state).retry_after,
            "before_sleep": self._log_once,
            "reraise": True,
        }

    def _lasted(self) -> float:
        if self._began is None:
            self._began = monotonic()
        return monotonic() - self._began

    def _left(self) -> float:
        return self._limit - self._lasted()

    def _log_once(self, state: tenacity.RetryCallState) -> None:
        """A mistyped address looks like an outage, and must not be waited for in silence."""
        if not self._logged and self._lasted() >= _QUIET_SECONDS:
            self._logged = True
            _log.warning("%s; still trying", _error(state))


def _error(state: tenacity.RetryCallState) -> Unavailable | RateLimited:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, Unavailable | RateLimited)
    return error
