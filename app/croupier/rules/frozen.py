"""The base of everything that the rules keep."""

from msgspec import Struct

PlayerId = int
RoundId = int
Millis = int
"""Casino time: milliseconds that pass only while a server runs."""

MAX_COINS = 10**12


class Frozen(Struct, frozen=True, array_like=True, gc=False):
    """Immutable, and stored as a JSON array: add fields only at the end, with a default.

    Subclasses repeat `frozen=True`, which type checkers do not inherit.
    """
