"""How the chips put in divide into a main pot and side pots."""

from collections.abc import Iterator

from msgspec.structs import replace

from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker.state import Entrant, Hand, Pot
from croupier.rules.money import split


def return_uncalled(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """Gives back what nobody matched, unless its owner forfeited it by leaving."""
    *_, second, top = sorted(entrants, key=lambda entrant: entrant.put_in - entrant.table_ante)
    uncalled = top.staked - second.staked
    if not uncalled or top.folded:
        return entrants
    repaid = replace(top, put_in=top.put_in - uncalled, returned=uncalled)
    return tuple(repaid if entrant is top else entrant for entrant in entrants)


def divide(hand: Hand) -> list[Pot]:
    """A pot ends at each all-in. Whoever still has chips contends for every pot."""
    coins, contenders = 0, []
    for entrant in hand.entrants:
        coins += entrant.put_in
        if not entrant.folded:
            if entrant.put_in == entrant.brought:
                return _with_side_pots(hand)
            contenders.append(entrant.seat.player)
    return [Pot(coins, tuple(contenders))]


def _with_side_pots(hand: Hand) -> list[Pot]:
    live = [entrant for entrant in hand.entrants if not entrant.folded]
    pots: list[Pot] = []
    below = 0
    for level in sorted({entrant.staked for entrant in hand.entrants} - {0}):
        reached = sum(_up_to(hand, level))
        coins, below = reached - below, reached
        contenders = tuple([entrant.seat.player for entrant in live if entrant.behind or entrant.staked >= level])
        contenders = contenders or (_last_contender(hand, level),)
        if pots and pots[-1].contenders == contenders:
            coins += pots.pop().coins
        pots.append(Pot(coins, contenders))
    return pots


def _up_to(hand: Hand, level: int) -> list[int]:
    """What each entrant has in the pots that an all-in of `level` can win."""
    return [min(entrant.put_in, level + entrant.table_ante) for entrant in hand.entrants]


def _last_contender(hand: Hand, level: int) -> PlayerId:
    """All who paid into a side pot have folded or left: it is the last one's, as no all-in player can reach it."""
    paid = {entrant.seat.player for entrant in hand.entrants if entrant.staked >= level}
    return next(play.player for play in reversed(hand.log) if play.action == "fold" and play.player in paid)


def may_yet_win(hand: Hand, entrant: Entrant) -> bool:
    """True of a live hand, and of a folded one that could still turn out to be a side pot's last contender."""
    if not entrant.folded:
        return True
    live = [other for other in hand.entrants if not other.folded]
    return (
        all(other.staked < entrant.staked for other in live)
        and any(other.staked + other.behind < entrant.staked for other in live)
        and _last_contender(hand, entrant.staked) == entrant.seat.player
    )


def paid_in(hand: Hand) -> Iterator[list[int]]:
    """For each pot of a settled hand, what each entrant put into it."""
    levels = [_up_to(hand, level) for level in {entrant.staked for entrant in hand.entrants}]
    by_total = {sum(level): level for level in levels}
    below = [0] * len(hand.entrants)
    for pot in hand.pots:
        reached = by_total[sum(below) + pot.coins]
        yield [now - before for now, before in zip(reached, below, strict=True)]
        below = reached


def shares(pot: Pot) -> list[int]:
    """In the order of `pot.winners`. The high half has the odd chip."""
    if not pot.halves:
        return split(pot.coins, len(pot.winners))
    won = dict.fromkeys(pot.winners, 0)
    for half, winners in zip(split(pot.coins, 2), pot.halves, strict=True):
        for winner, share in zip(winners, split(half, len(winners)), strict=True):
            won[winner] += share
    return list(won.values())
