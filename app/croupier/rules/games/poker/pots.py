"""How the chips put in divide into a main pot and side pots."""

from collections.abc import Iterator

from msgspec.structs import replace

from croupier.rules.frozen import PlayerId
from croupier.rules.games.poker.state import Entrant, Hand, Pot


def return_uncalled(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """Gives back what nobody matched, unless its owner forfeited it by leaving."""
    *_, second, top = sorted(entrants, key=lambda entrant: entrant.put_in)
    uncalled = top.put_in - second.put_in
    if not uncalled or top.folded:
        return entrants
    repaid = replace(top, put_in=second.put_in, returned=uncalled)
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
    put_in = [entrant.put_in for entrant in hand.entrants]
    pots: list[Pot] = []
    below = 0
    for level in sorted(set(put_in) - {0}):
        reached = sum([min(coins, level) for coins in put_in])
        coins, below = reached - below, reached
        contenders = tuple([entrant.seat.player for entrant in live if entrant.behind or entrant.put_in >= level])
        contenders = contenders or (_last_contender(hand, level),)
        if pots and pots[-1].contenders == contenders:
            coins += pots.pop().coins
        pots.append(Pot(coins, contenders))
    return pots


def _last_contender(hand: Hand, level: int) -> PlayerId:
    """All who paid into a side pot have folded or left: it is the last one's, as no all-in player can reach it."""
    paid = {entrant.seat.player for entrant in hand.entrants if entrant.put_in >= level}
    return next(play.player for play in reversed(hand.log) if play.action == "fold" and play.player in paid)


def may_yet_win(hand: Hand, entrant: Entrant) -> bool:
    """True of a live hand, and of a folded one that could still turn out to be a side pot's last contender."""
    if not entrant.folded:
        return True
    live = [other for other in hand.entrants if not other.folded]
    return (
        all(other.put_in < entrant.put_in for other in live)
        and any(other.brought < entrant.put_in for other in live)
        and _last_contender(hand, entrant.put_in) == entrant.seat.player
    )


def paid_in(hand: Hand) -> Iterator[list[int]]:
    """For each pot of a settled hand, what each entrant put into it."""
    put_in = [entrant.put_in for entrant in hand.entrants]
    levels = {sum([min(coins, level) for coins in put_in]): level for level in set(put_in)}
    reached = below = 0
    for pot in hand.pots:
        reached += pot.coins
        level = levels[reached]
        yield [min(coins, level) - min(coins, below) for coins in put_in]
        below = level


def shares(pot: Pot) -> list[int]:
    """In the order of `pot.winners`, who get the odd chips one each."""
    each, odd = divmod(pot.coins, len(pot.winners))
    return [each + (place < odd) for place in range(len(pot.winners))]
