"""How a prize pool is shared out. Every function keeps the sum exact."""

from collections.abc import Sequence

from croupier.rules.money import split

HUNDREDTHS = 100
"""Of a per cent, which is the finest share."""

_PAID_PER_CENT = 15


def usual_per_cents(entrants: int) -> list[float]:
    places = entrants * _PAID_PER_CENT // 100
    if places <= 3:
        return [100] if entrants < 5 else [65, 35] if entrants < 7 else [50, 30, 20]
    shares = divided(100 * HUNDREDTHS, [10**9 // place for place in range(1, places + 1)])
    return [share / HUNDREDTHS for share in shares]


def by_place(pool: int, per_cents: Sequence[float], entrants: int) -> list[int]:
    """With fewer entrants than prizes, the places that exist share the whole pool."""
    return divided(pool, [round(each * HUNDREDTHS) for each in per_cents[:entrants]])


def divided(coins: int, weights: Sequence[int]) -> list[int]:
    """The odd coins go to the first, one each."""
    whole = sum(weights)
    shares = [coins * weight // whole for weight in weights]
    odd = coins - sum(shares)
    return [share + (place < odd) for place, share in enumerate(shares)]


def refunds(pool: int, prizes_paid: Sequence[int]) -> list[int]:
    """Each buy-in, less that entrant's prize. A prize above the buy-in is kept, and the others share the shortfall."""
    sharing = sorted(range(len(prizes_paid)), key=lambda place: prizes_paid[place])
    while sharing and prizes_paid[sharing[-1]] > pool // len(sharing):
        pool -= prizes_paid[sharing.pop()]
    shares = dict(zip(sharing, split(pool, len(sharing)), strict=True)) if sharing else {}
    return [shares[place] - paid if place in shares else 0 for place, paid in enumerate(prizes_paid)]
