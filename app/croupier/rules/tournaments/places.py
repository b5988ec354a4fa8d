"""The places and prizes of those who go out."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from croupier.rules.frozen import PlayerId
from croupier.rules.money import split


def of_one_hand(
    brought: Mapping[PlayerId, int], remaining: int, prizes: Sequence[int]
) -> list[tuple[PlayerId, int, int]]:
    """Each player with their place and prize, the last place first. `remaining` counts them too.

    More chips at the start of the hand take the higher place. Equals have the same place, and share their prizes.
    """
    placed = []
    for _, group in groupby(sorted(brought, key=brought.__getitem__), brought.__getitem__):
        equals = list(group)
        above = remaining - len(equals)
        shares = split(sum(prizes[above:remaining]), len(equals))
        placed += [(player, above + 1, share) for player, share in zip(equals, shares, strict=True)]
        remaining = above
    return placed
