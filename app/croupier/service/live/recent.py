"""A cache whose size follows the crowd: what nobody asks for soon goes."""

import time
from typing import Generic, TypeVar

KeyT = TypeVar("KeyT")
ValueT = TypeVar("ValueT")

_GENERATION_SECONDS = 60


class Recent(Generic[KeyT, ValueT]):
    """Two generations, each of at most `limit` in size."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._newer: dict[KeyT, tuple[ValueT, int]] = {}
        self._older: dict[KeyT, tuple[ValueT, int]] = {}
        self._size = 0
        self._ages_at = 0.0

    def get(self, key: KeyT) -> ValueT | None:
        if entry := self._newer.get(key):
            return entry[0]
        if entry := self._older.pop(key, None):
            self.put(key, *entry)
        return entry[0] if entry else None

    def put(self, key: KeyT, value: ValueT, size: int = 1) -> None:
        if key not in self._newer:
            now = time.monotonic()
            if now >= self._ages_at or self._size + size > self._limit:
                self._older, self._newer, self._size, self._ages_at = self._newer, {}, 0, now + _GENERATION_SECONDS
            self._size += size
        self._newer[key] = value, size

    def clear(self) -> None:
        self._older, self._newer, self._size = {}, {}, 0
