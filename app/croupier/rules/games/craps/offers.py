"""The bets in `You.Actions`. Trying them all costs far more than a move, so what repeats is cached."""

from collections.abc import Mapping
from functools import lru_cache

from croupier.rules.games.craps.kinds import KINDS
from croupier.rules.games.craps.limits import Layout, room_for
from croupier.rules.games.craps.state import Bet, Bets
from croupier.rules.refusal import Refusal
from croupier.wire.craps import BetKind, CrapsAction, CrapsBetAction

Span = tuple[int, int]
Offers = tuple[CrapsBetAction, ...]
"""Of one kind, before the balance is counted. Shared between views: never change them."""

_BEARS_ON = {
    on: tuple(other for other, kind in KINDS.items() if on in (other, kind.becomes, kind.backs)) for on in KINDS
}
"""The kinds whose limits a standing bet can change."""


def bet_actions(layout: Layout, bets: Bets, balance: int) -> list[CrapsAction]:
    by_kind = _without_bets(layout)
    if bets:
        bearing: dict[BetKind, Bets] = {}
        for bet in bets:
            # Stakes repeat and ids never do, so the id is left out of the cache's key.
            alike = (Bet(0, bet.on, bet.coins, bet.number, bet.hits),)
            for on in _BEARS_ON[bet.on]:
                bearing[on] = bearing.get(on, ()) + alike
        by_kind = {**by_kind, **{on: _offers(layout, on, held) for on, held in bearing.items()}}
    actions: list[CrapsAction] = []
    for offers in by_kind.values():
        if len(offers) > 1:
            actions += _within(offers, balance)
        elif offers and (offer := offers[0])["Min"] <= balance:
            if offer["Max"] > balance:
                offer = offer.copy()
                offer["Max"] = balance
            actions.append(offer)
    return actions


def _within(offers: Offers, balance: int) -> list[CrapsBetAction]:
    """Numbers whose limits differ may have the same range once the balance caps it."""
    spans: dict[Span, list[int]] = {}
    for offer in offers:
        if offer["Min"] <= balance:
            span = offer["Min"], min(offer["Max"], balance)
            spans[span] = sorted(spans[span] + offer["Numbers"]) if span in spans else offer["Numbers"]
    return _entries(offers[0]["On"], spans)


@lru_cache(maxsize=512)
def _without_bets(layout: Layout) -> Mapping[BetKind, Offers]:
    return {on: _offers(layout, on, ()) for on in KINDS}


@lru_cache(maxsize=4096)
def _offers(layout: Layout, on: BetKind, bets: Bets) -> Offers:
    spans: dict[Span, list[int]] = {}
    if not (numbers := KINDS[on].numbers):
        span = _span(layout, on, None, bets)
        return tuple(_entries(on, {span: []})) if span else ()
    for number in numbers:
        if span := _span(layout, on, number, tuple([bet for bet in bets if bet.number == number])):
            spans.setdefault(span, []).append(number)
    return tuple(_entries(on, spans))


@lru_cache(maxsize=4096)
def _span(layout: Layout, on: BetKind, number: int | None, bets: Bets) -> Span | None:
    try:
        least, most = room_for(layout, bets, on, number).span()
    except Refusal:
        return None
    return (least, most) if least <= most else None


def _entries(on: BetKind, spans: dict[Span, list[int]]) -> list[CrapsBetAction]:
    return [
        {"Action": "bet", "Min": least, "Max": most, "On": on, "Numbers": numbers}
        for (least, most), numbers in spans.items()
    ]
