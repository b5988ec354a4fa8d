"""Tells poker's events."""

from collections.abc import Iterator, Sequence

from croupier.terminal.drawing import card_names
from croupier.terminal.sentences import Names, Sentence, Tellers, always, grouped, listed, one_by_one, result, untold
from croupier.wire.poker import PokerCard, PokerEvent, PokerHand

_MOVES = {
    "ante": "post{s} an ante of {coins:,}",
    "smallBlind": "post{s} the small blind of {coins:,}",
    "bigBlind": "post{s} the big blind of {coins:,}",
    "straddle": "straddle{s} for {coins:,}",
    "check": "check{s}",
    "call": "call{s} {coins:,}",
    "bet": "bet{s} {coins:,}",
    "raise": "raise{s} to {coins:,}",
    "allIn": "{is} all in for {coins:,}",
    "fold": "fold{s}",
    "sitOut": "sit{s} out",
    "sitIn": "sit{s} in again",
    "topUp": "add{s} {coins:,} chips",
}
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_RANKS = dict(zip("23456789TJQKA", _WORDS, strict=True))
_HANDS = {
    "Straight Flush": "a straight flush, {high} high",
    "Four of a Kind": "four {first}",
    "Full House": "a full house, {first} over {second}",
    "Flush": "a flush, {high} high",
    "Straight": "a straight, {high} high",
    "Three of a Kind": "three {first}",
    "Two Pair": "two pair, {first} and {second}",
    "Pair": "a pair of {first}",
    "High Card": "{high} high",
}


def _ranks(hand: PokerHand) -> list[str]:
    """Each once, the most telling first."""
    return list(dict.fromkeys(_RANKS[card["Code"][0]] for card in hand["Cards"]))


def _hand_name(hand: PokerHand) -> str:
    ranks = _ranks(hand)
    first, second = (f"{rank}{'es' if rank == 'six' else 's'}" for rank in ranks[:2])
    return _HANDS[hand["Name"]].format(high=ranks[0], first=first, second=second)


def _with(hand: PokerHand | None, rivals: Sequence[PokerHand]) -> str:
    """Against `rivals` of the same name, it lists the kickers up to the last one that decides."""
    if hand is None:
        return ""
    name, ranks = _hand_name(hand), _ranks(hand)
    differences = [
        next(place for place, rank in enumerate(_ranks(rival)) if rank != ranks[place])
        for rival in rivals
        if _hand_name(rival) == name and _ranks(rival) != ranks
    ]
    if not differences:
        return f" with {name}"
    kickers = ranks[2 if hand["Name"] == "Two Pair" else 1 : max(differences) + 1]
    return f" with {name}, {'-'.join(kickers)} kicker{'s' if kickers[1:] else ''}"


def low_name(cards: Sequence[PokerCard], between: str = "-") -> str:
    return between.join(card["Code"][0] for card in cards)


def move(names: Names, event: PokerEvent) -> Sentence | None:
    player, action, late = event["PlayerId"], event["Action"] or "", event["By"] == "Clock"
    # The events that follow these two tell of them.
    if action in ("deal", "show"):
        return None
    verb = _MOVES.get(action, "play{s} {action}")
    if event["Missed"]:
        verb = "post{s} a missed big blind of {coins:,}"
    elif late:
        verb = "{is} sat out for running out of time" if action == "sitOut" else f"run{{s}} out of time and {verb}"
    elif action == "fold" and event["By"] == "House":
        verb += " by leaving"
    if event["Stack"] == 0 and action != "allIn":
        verb += " and {is} all in"
    return names.say(
        player, f"{{Who}} {verb}.", coins=event["Coins"], action=action, stressed=late and names.is_you(player)
    )


def _cards(names: Names, events: Sequence[PokerEvent]) -> Iterator[Sentence]:
    hands = grouped(events, "PlayerId")
    for hand in hands:
        if cards := card_names(event["Card"] for event in hand if event["Card"]):
            template = "The dealer turns {cards}." if hand[0]["To"] == "Board" else "{Who} {is} dealt {cards}."
            yield names.say(hand[0]["PlayerId"], template, cards=cards)
    if hidden := [hand[0]["PlayerId"] for hand in hands if hand[0]["Card"] is None]:
        yield Sentence(f"Cards go face down to {listed([names.of(player) for player in hidden])}.")


def _street(_names: Names, event: PokerEvent) -> Sentence:
    return Sentence(
        f"On to the {event['Street'].lower()}, with {sum(pot['Coins'] for pot in event['Pots']):,} in the pot."
    )


def _reveal(names: Names, event: PokerEvent) -> Sentence:
    return names.say(event["PlayerId"], "{Who} show{s} {cards}.", cards=card_names(event["Cards"]))


def _wins_high(share: PokerEvent) -> bool:
    """A pot that is not halved goes to the high hand."""
    return share["Outcome"] in ("Win", "Split") and share.get("Halves") != ["Low"]


def _cause(share: PokerEvent, beaten: Sequence[PokerHand]) -> str:
    high = _with(share["Hand"], beaten)
    halves = {"High": f" for high{high}", "Low": f" for low with {low_name(share.get('Low') or [])}"}
    return ", and".join(halves[half] for half in share.get("Halves", [])) or high or ", as all the others have folded"


def _pot(names: Names, shares: Sequence[PokerEvent], name: str) -> Iterator[Sentence]:
    pot = f"{name} of {sum(share['Coins'] or 0 for share in shares):,}"
    losing = [
        share["Hand"] for share in shares if share["Hand"] and share["Outcome"] != "Fold" and not _wins_high(share)
    ]
    winning = [share["Hand"] for share in shares if share["Hand"] and _wins_high(share)]
    if winning and all(share.get("Halves") == [] for share in shares):
        yield Sentence(f"No low hand takes half of {name}.")
    for share in shares:
        if share["Outcome"] == "Lose":
            hand = _with(share["Hand"], winning)
            hand += f", and a low of {low_name(low)}" if (low := share.get("Low")) else ""
            yield names.say(share["PlayerId"], "{Who} lose{s} {name}{hand}.", name=name, hand=hand)
    for share in shares:
        if share["Outcome"] in ("Win", "Split"):
            won = pot if share["Outcome"] == "Win" else f"{share['Coins']:,}, a share of {pot},"
            cause = _cause(share, losing)
            yield names.say(share["PlayerId"], "{Who} win{s} {won}{cause}.", won=won, cause=cause, stressed=True)


def _payouts(names: Names, events: Sequence[PokerEvent]) -> Iterator[Sentence]:
    pots = grouped(events, "PotIndex")
    for index, shares in enumerate(pots):
        yield from _pot(names, shares, f"side pot {index}" if index else "the main pot" if pots[1:] else "the pot")
    if own := [event for event in events if names.is_you(event["PlayerId"])]:
        total = sum(event["WinMoney"] for event in own)
        yield names.say(own[0]["PlayerId"], f"In all, {{who}} {result(total)} on this hand.", stressed=True)


TELLERS: Tellers = {
    "RoundStarted": always("A new hand begins."),
    "Move": one_by_one(move),
    "Card": _cards,
    "Street": one_by_one(_street),
    "Reveal": one_by_one(_reveal),
    "Muck": always("{Who} muck{s} {their} cards."),
    "TimeBank": always("{Who} {has} {Seconds:,} s in {their} time bank."),
    "Payout": _payouts,
    "Refund": always("{Who} take{s} back {Coins:,} that nobody called."),
    "BuyIn": always("{Who} buy{s} in for {Coins:,}."),
    "CashOut": always("{Who} cash{es} out {Coins:,}."),
    "NoDeal": always("The deal is called off."),
    # The table marks whose turn it is.
    "ToAct": untold,
}
