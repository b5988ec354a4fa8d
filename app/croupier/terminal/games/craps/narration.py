"""Tells the events of craps."""

from collections.abc import Iterator, Sequence

from croupier.terminal.games.craps.vocabulary import bet_name
from croupier.terminal.moves import spoken
from croupier.terminal.sentences import Names, Sentence, Tellers, always, grouped, listed, one_by_one, result, untold
from croupier.wire.craps import CrapsEvent

_RESULTS = {
    "Natural": "A natural!",
    "Craps": "Craps!",
    "PointSet": "The point is {point}.",
    "PointMade": "The point is made!",
    "SevenOut": "Seven out!",
    None: "The point is still {point}.",
}
_SHOOTER = {
    "SevenOut": "{Who} get{s} the dice after the seven-out.",
    "Left": "{Who} get{s} the dice, as the shooter has left.",
    "Overdue": "{Who} get{s} the dice, as {their} line bet has waited too long.",
}


def _bet(event: CrapsEvent) -> str:
    return bet_name(event["On"] or "", event["Number"])


def _move(names: Names, event: CrapsEvent) -> Sentence | None:
    player, action, late = event["PlayerId"], event["Action"], event["By"] == "Clock"
    if action in ("bet", "remove"):
        template = (
            "{Who} bet{s} ${coins:,} on {bet}{on}." if action == "bet" else "{Who} take{s} down ${coins:,} from {bet}."
        )
        on = ", working on come-outs" if event.get("WorksOnComeOut") else ""
        return names.say(player, template, coins=event["Coins"], bet=_bet(event), on=on)
    if action == "passDice" and event["By"] != "House":
        template = "{Who} run{s} out of time and lose{s} the dice." if late else "{Who} pass{es} the dice."
    elif late:
        template = "{Who} run{s} out of time, so the dice are thrown for {them}."
    else:
        # The `Roll` or the `NewShooter` that follows says it all.
        return None
    return names.say(player, template, stressed=late and names.is_you(player))


def _roll(names: Names, event: CrapsEvent) -> Sentence:
    template = "{Who} roll{s} {dice[0]} and {dice[1]}: {total}. " + _RESULTS[event["Result"]]
    dice = event["Dice"]
    return names.say(event["PlayerId"], template, dice=dice, total=sum(dice), point=event["Point"], stressed=True)


def _outcome(event: CrapsEvent) -> str:
    """As part of a template, in which a brace from the server must stay a brace."""
    bet = _bet(event).replace("{", "{{").replace("}", "}}")
    if event["Outcome"] in ("Push", "Returned"):
        cause = "a tie" if event["Outcome"] == "Push" else "off on a come-out"
        return f"{'keep{s}' if event['StaysUp'] else 'get{s} back'} ${event['Coins']:,} on {bet} ({cause})"
    notes = [f"after ${event['Commission']:,} commission"] if event["Commission"] else []
    notes += ["still up"] if event["StaysUp"] else []
    return f"{result(event['WinMoney'], '$')} on {bet}" + (f" ({', '.join(notes)})" if notes else "")


def _payouts(names: Names, events: Sequence[CrapsEvent]) -> Iterator[Sentence]:
    for own in grouped(events, "PlayerId"):
        player, outcomes = own[0]["PlayerId"], ", ".join(map(_outcome, own))
        yield names.say(player, f"{{Who}} {outcomes}.", stressed=names.is_you(player))


def _refund(names: Names, event: CrapsEvent) -> Sentence:
    cause = "on leaving" if event["Reason"] == "Left" else "with the bet that it backed"
    template = "{Who} take{s} back ${coins:,} from {bet} {cause}."
    return names.say(event["PlayerId"], template, coins=event["Coins"], bet=_bet(event), cause=cause)


def _moved(names: Names, event: CrapsEvent) -> Sentence | None:
    # The roll has already named the point of a line bet.
    if event["On"] in ("pass", "dontPass"):
        return None
    template = "{Whose} ${coins:,} {kind} bet moves to {number}."
    return names.say(
        event["PlayerId"], template, coins=event["Coins"], kind=spoken(event["On"] or ""), number=event["Number"]
    )


def _marked(names: Names, event: CrapsEvent) -> Sentence:
    hits = listed([str(number) for number in event["Hits"]])
    template = "{Whose} {bet} bet has collected {hits}." if hits else "{Whose} {bet} bet is now locked."
    return names.say(event["PlayerId"], template, bet=_bet(event), hits=hits)


def _off(names: Names, event: CrapsEvent) -> Sentence:
    return names.say(event["PlayerId"], "{Whose} {bet} bet is off on a come-out, and stays up.", bet=_bet(event))


def _shooter(names: Names, event: CrapsEvent) -> Sentence:
    if event["PlayerId"] is None:
        return Sentence("Nobody has the dice.")
    return names.say(event["PlayerId"], _SHOOTER.get(event["Reason"], "{Who} get{s} the dice."))


TELLERS: Tellers = {
    "Move": one_by_one(_move),
    "Roll": one_by_one(_roll),
    "Payout": _payouts,
    "Refund": one_by_one(_refund),
    "BetMoved": one_by_one(_moved),
    "BetMarked": one_by_one(_marked),
    "BetOff": one_by_one(_off),
    "NewShooter": one_by_one(_shooter),
    "TurnMissed": always("{Who} run{s} out of time with no line bet, and keep{s} the dice."),
    "PointCleared": always("The table is empty, so the point is off."),
    # The status line shows the wait.
    "RollHeld": untold,
    "RollOpened": untold,
}
