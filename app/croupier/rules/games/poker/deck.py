"""The sealed deck that a secret stands for, and the order in which it is dealt. `proof` states the scheme."""

from collections.abc import Sequence
from hashlib import sha256

from croupier.rules.cards import DECK, Code
from croupier.rules.fairness import Chance, Stream, encode, mix, shuffled
from croupier.rules.refusal import Refusal
from croupier.rules.seeded import is_seeded
from croupier.rules.table import Script

_SALT_DIGITS = 32

# Sealing runs once a hand, so the fields that never change are encoded here, as `digest` would encode them.
_POSITIONS = [encode(position) for position in range(len(DECK))]
_BEFORE_SALT = [encode("croupier/1/card", position) + _SALT_DIGITS.to_bytes(4) for position in range(len(DECK))]
_CODES = {code: encode(code) for code in DECK}
_BEFORE_DIGEST = (64).to_bytes(4).decode()
_DECK_LABEL = encode("croupier/1/deck")


def cards_of(secret: str, deck: Sequence[Code]) -> list[Code]:
    return shuffled(deck, Stream(secret, "deck"))


def salts_of(secret: str, size: int) -> list[str]:
    prefix = encode("croupier/1/salt", secret)
    return [sha256(prefix + position).hexdigest()[:_SALT_DIGITS] for position in _POSITIONS[:size]]


def seal(cards: list[Code], salts: list[str]) -> list[str]:
    """The commitment to each card."""
    return [
        sha256(before + salt.encode() + _CODES[code]).hexdigest()
        for before, salt, code in zip(_BEFORE_SALT[: len(cards)], salts, cards, strict=True)
    ]


def commit(secret: str, deck: Sequence[Code]) -> str:
    sealed = seal(cards_of(secret, deck), salts_of(secret, len(deck)))
    return sha256(_DECK_LABEL + _BEFORE_DIGEST.join(["", *sealed]).encode()).hexdigest()


def positions_dealt(key: str, count: int, size: int) -> list[int]:
    return shuffled(range(size), Stream(key, "positions"), count)


def deal(chance: Chance, script: Script, count: int, deck: Sequence[Code]) -> list[Code]:
    """The first `count` cards: any scripted ones, then the deck without them."""
    if is_seeded(chance.commitment):
        # No deck was sealed, so only the cards that are dealt need be shuffled.
        drawn = shuffled(deck, Stream(chance.secret, "deck"), count)
    else:
        cards, key = cards_of(chance.secret, deck), mix(chance.commitment, chance.seeds)
        drawn = [cards[position] for position in positions_dealt(key, count, len(deck))]
    return [*script, *[card for card in drawn if card not in script]][:count] if script else drawn


def check_script(script: Script, deck: Sequence[Code]) -> None:
    for place, code in enumerate(script):
        if code not in deck:
            raise Refusal("bad_script", f"This table's deck of {len(deck)} cards has no {code}")
        if code in script[:place]:
            raise Refusal("bad_script", f"Poker is dealt from one deck, and the script has {code} twice")
