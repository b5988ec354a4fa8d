"""Tells blackjack's events."""

from collections.abc import Iterator, Sequence

from croupier.terminal.drawing import card_names
from croupier.terminal.sentences import Names, Sentence, Tellers, always, grouped, one_by_one, result
from croupier.wire.blackjack import BlackjackEvent

_MOVES = {
    "bet": "bet{s} {coins:,}",
    "hit": "hit{s}",
    "stand": "stand{s}",
    "double": "double{s} for {coins:,} more",
    "split": "split{s} for {coins:,} more",
    "insurance": "take{s} insurance for {coins:,}",
    "noInsurance": "decline{s} insurance",
    "surrender": "surrender{s}",
}
_CAUSES = {
    "Win": " by beating the dealer",
    "Lose": " to the dealer's better hand",
    "Push": " by tying with the dealer",
    "Bust": " by going bust",
    "Blackjack": " with a blackjack",
    "Surrender": " by surrendering",
}


def _on_hand(event: BlackjackEvent, *, several: bool = False) -> str:
    hand = event["Hand"]
    return f" on hand {hand + 1}" if hand is not None and (hand or several) else ""


def _count(event: BlackjackEvent, *, two_cards: bool) -> str:
    count = event["CardValue"]
    if count > 21:
        return f"{count}, bust"
    if count == 21:
        return "blackjack" if two_cards else "21"
    return f"soft {count}" if event["Soft"] else str(count)


def _move(names: Names, event: BlackjackEvent) -> Sentence:
    player, verb = event["PlayerId"], _MOVES.get(event["Action"] or "", "play{s} {action}")
    for_leaver = "declines insurance" if event["Action"] == "noInsurance" else "stands"
    template = {
        "Player": f"{{Who}} {verb}{{hand}}.",
        "Clock": f"{{Who}} run{{s}} out of time and {verb}{{hand}}.",
        "House": f"The house {for_leaver} for {{who}}{{hand}}, as the seat is empty.",
    }[event["By"]]
    stressed = event["By"] == "Clock" and names.is_you(player)
    return names.say(
        player, template, coins=event["Coins"], action=event["Action"], hand=_on_hand(event), stressed=stressed
    )


def _cards(names: Names, events: Sequence[BlackjackEvent]) -> Iterator[Sentence]:
    hands = grouped(events, "PlayerId", "Hand")
    for hand in sorted(hands, key=lambda hand: hand[0]["To"] == "Dealer"):
        last, cards = hand[-1], card_names(event["Card"] for event in hand if event["Card"])
        if last["To"] == "Player":
            where = _on_hand(last, several=any(event["Hand"] for event in events))
            count = _count(last, two_cards=len(hand) == 2)
            yield names.say(
                last["PlayerId"], "{Who} get{s} {cards}{where}: {count}.", cards=cards, where=where, count=count
            )
        elif last["Card"] is None:
            yield Sentence(f"The dealer gets {cards} and a card face down.")
        else:
            yield Sentence(f"The dealer draws {cards}: {_count(last, two_cards=False)}.", stressed=True)


def _peek(_names: Names, event: BlackjackEvent) -> Sentence:
    return Sentence(f"The dealer peeks, and has {'' if event['DealerBlackjack'] else 'no '}blackjack.")


def _reveal(_names: Names, event: BlackjackEvent) -> Sentence:
    return Sentence(f"The dealer turns over {card_names(event['Cards'])}: {_count(event, two_cards=True)}.", True)


def _outcome(event: BlackjackEvent) -> str:
    win, returned = event["WinMoney"], event["Returned"]
    if event["For"] == "Insurance":
        return f"{result(win)} on insurance, as the dealer has {'' if event['DealerBlackjack'] else 'no '}blackjack"
    if not event["DealerBlackjack"]:
        return result(win) + "{hand}" + _CAUSES[event["Outcome"]]
    if returned == event["Bet"]:
        return f"get{{s}} {returned:,} back{{hand}}, as a dealer's blackjack takes only the first bet"
    if not win:
        return "break{s} even{hand} by tying with the dealer's blackjack"
    back = f", and get{{s}} the {returned:,} of the double back" if returned else ""
    late = ", against which a surrender does not count" if event["Outcome"] == "Surrender" else ""
    return f"{result(win)}{{hand}} to the dealer's blackjack{back}{late}"


def _payouts(names: Names, events: Sequence[BlackjackEvent]) -> Iterator[Sentence]:
    for own in grouped(events, "PlayerId"):
        player, several = own[0]["PlayerId"], any(event["Hand"] for event in own)
        for event in own:
            hand = _on_hand(event, several=several)
            yield names.say(player, f"{{Who}} {_outcome(event)}.", hand=hand, stressed=names.is_you(player))


def _refund(names: Names, event: BlackjackEvent) -> Sentence:
    cause = "on leaving" if event["Reason"] == "Left" else "as no person is betting"
    return names.say(
        event["PlayerId"], "{Who} take{s} back a bet of {coins:,} {cause}.", coins=event["Coins"], cause=cause
    )


TELLERS: Tellers = {
    "Move": one_by_one(_move),
    "Card": _cards,
    "InsuranceOffered": always("The dealer offers insurance."),
    "Peek": one_by_one(_peek),
    "Reveal": one_by_one(_reveal),
    "Payout": _payouts,
    "Refund": one_by_one(_refund),
    "ShoeStarted": always("The dealer shuffles a new shoe."),
    "ShoeEnded": always("That was the last round of this shoe."),
}
