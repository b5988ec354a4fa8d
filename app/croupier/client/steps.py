"""Work that takes several requests is written once, as a generator, and run for a blocking or an asyncio caller."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator
from typing import Any, TypeAlias, TypeVar

from croupier.client.api_request import ApiRequest
from croupier.client.errors import CroupierError

T = TypeVar("T")

Steps: TypeAlias = Generator[ApiRequest[Any] | float, Any, T]
"""It yields a request, and gets its answer or its error; or it yields the seconds for which to sleep."""


def run(steps: Steps[T], send: Callable[[ApiRequest[Any]], Any]) -> T:
    try:
        step = next(steps)
        while True:
            try:
                answer = send(step) if isinstance(step, ApiRequest) else time.sleep(step)  # type: ignore[func-returns-value]
            except CroupierError as error:
                step = steps.throw(error)
            else:
                step = steps.send(answer)
    except StopIteration as end:
        result: T = end.value
        return result


async def run_async(steps: Steps[T], send: Callable[[ApiRequest[Any]], Awaitable[Any]]) -> T:
    try:
        step = next(steps)
        while True:
            try:
                answer = await (send(step) if isinstance(step, ApiRequest) else asyncio.sleep(step))
            except CroupierError as error:
                step = steps.throw(error)
            else:
                step = steps.send(answer)
    except StopIteration as end:
        result: T = end.value
        return result
