"""Commit, mix, reveal: the primitives of docs/proof.md. Stored rounds depend on every byte here."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from croupier.rules.frozen import Frozen, PlayerId
from croupier.rules.refusal import Disproof
from croupier.wire.common import PlayerSeed, SeedProof

SCHEME = 1
# Far more than a table keeps; mixing more would only let a forged round waste time.
_MAX_SEEDS = 500
_WORD_RANGE = 1 << 32
_WORDS = struct.Struct(">8I")

T = TypeVar("T")
Seeds = tuple[tuple[PlayerId, str], ...]


class Chance(Frozen, frozen=True):
    """A shuffle or roll that the server is bound to: its secret, and the players' seeds in id order."""

    secret: str
    commitment: str
    seeds: Seeds = ()


def encode(*fields: str | int) -> bytes:
    """Each field as UTF-8 text after its length, so that no two lists of fields encode alike."""
    encoded = b""
    for field in fields:
        text = str(field).encode()
        encoded += len(text).to_bytes(4) + text
    return encoded


_encode_block = lru_cache(maxsize=256)(encode)


def digest(*fields: str | int) -> str:
    return hashlib.sha256(encode(*fields)).hexdigest()


def _sign(key: bytes, message: bytes) -> bytes:
    # `hmac.digest` gives up the GIL, and winning it back from a busy event loop costs more than the hash.
    return hmac.new(key, message, "sha256").digest()


def commit(secret: str) -> str:
    return digest("croupier/1/seed", secret)


def mix(secret: str, seeds: Iterable[tuple[PlayerId, str]]) -> str:
    """The key of a shuffle or roll, in hex."""
    message = encode("croupier/1/mix", *(field for seed in seeds for field in seed))
    return _sign(secret.encode(), message).hex()


class Stream:
    """Unbiased numbers from a key. `used` counts 32-bit words, so a stream can be put down and taken up again."""

    __slots__ = ("_block", "_key", "_label", "_words", "used")

    def __init__(self, key: str, label: str, used: int = 0) -> None:
        self._key = key.encode()
        self._label = encode(label)
        self._block = -1
        self._words: tuple[int, ...] = ()
        self.used = used

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour small numbers.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        while True:
            used = self.used
            if used >> 3 != self._block:
                self._block = used >> 3
                self._words = _WORDS.unpack(_sign(self._key, self._label + _encode_block(self._block)))
            word = self._words[used & 7]
            self.used = used + 1
            if word < limit:
                return word % bound


def shuffled(items: Sequence[T], stream: Stream, count: int | None = None) -> list[T]:
    """Fisher-Yates from the front, so the first `count` items need only `count` draws."""
    pile = list(items)
    size = len(pile)
    count = size if count is None else min(count, size)
    for place in range(count):
        other = place + stream.below(size - place)
        pile[place], pile[other] = pile[other], pile[place]
    return pile[:count]


def throw(key: str) -> tuple[int, int]:
    stream = Stream(key, "dice")
    return stream.below(6) + 1, stream.below(6) + 1


def show_seeds(seeds: Seeds) -> list[PlayerSeed]:
    return [{"PlayerId": player, "Seed": seed} for player, seed in seeds]


def seed_proof(commitment: str, revealed: Chance | None) -> SeedProof:
    return {
        "Scheme": SCHEME,
        "Commitment": commitment,
        "ServerSeed": revealed.secret if revealed else None,
        "PlayerSeeds": show_seeds(revealed.seeds) if revealed else [],
        "Key": mix(revealed.secret, revealed.seeds) if revealed else None,
    }


def check_scheme(scheme: int) -> None:
    if scheme != SCHEME:
        raise Disproof("scheme", f"this verifier knows only scheme {SCHEME}")


def checked_key(secret: str, seeds: list[PlayerSeed], recorded: str | None) -> str:
    """The recorded key makes a changed seed fail even when it would give the same dice."""
    if len(seeds) > _MAX_SEEDS:
        raise Disproof("seeds", "no table takes so many seeds")
    # Each order or repetition of the same seeds gives another key, for the server to choose from.
    if any(first["PlayerId"] >= second["PlayerId"] for first, second in pairwise(seeds)):
        raise Disproof("seeds", "the seeds are not one for each player, in order of id")
    key = mix(secret, ((seed["PlayerId"], seed["Seed"]) for seed in seeds))
    if key != recorded:
        raise Disproof("seeds", "the seeds do not mix to the recorded key")
    return key


def proven_key(proof: SeedProof) -> str:
    """The key of a revealed shuffle or roll, once its scheme, commitment and seeds hold."""
    check_scheme(proof["Scheme"])
    secret = proof["ServerSeed"]
    if secret is None:
        raise Disproof("reveal", "the shoe is still in use; its seed is shown when it is retired")
    try:
        if commit(secret) != proof["Commitment"]:
            raise Disproof("commitment", "the server's seed does not hash to the commitment")
        return checked_key(secret, proof["PlayerSeeds"], proof["Key"])
    except ValueError:
        raise Disproof("seeds", "a seed cannot be written as UTF-8 text") from None
