"""Tells the events of any game from their keys alone. A game's own keys may hold anything."""

from collections.abc import Iterator, Sequence

from croupier.client.plugin_games import GameEvent
from croupier.terminal import plain_display
from croupier.terminal.moves import spoken
from croupier.terminal.sentences import Names, Sentence, Teller, Tellers, always, grouped, one_by_one, result, untold

_COMMON_KEYS = ("Seq", "Type", "At", "RoundId", "PlayerId")
_LEFT = {
    "Moved": "{Who} move{s} to another table.",
    "Absent": "{Who} {has} been away too long, and lose{s} {their} seat.",
    "Idle": "{Who} {has} not played for too long, and lose{s} {their} seat.",
    "Dismissed": "{Who} {is} sent away.",
    "Broke": "{Who} {is} out of coins, and leave{s}.",
    "Kicked": "{Who} {is} removed by the host.",
    "Closed": "{Who} leave{s}, as the table is closed.",
    "Removed": "{Who} {is} removed from the table.",
}


def _value(event: GameEvent, key: str) -> str:
    """With a space before it, unless there is none."""
    return "" if event.get(key) is None else f" {plain_display.in_words(key, event[key])}"


def _facts(event: GameEvent, *told: str) -> str:
    rest = {key: value for key, value in event.items() if key not in (*_COMMON_KEYS, *told) and value not in (None, [])}
    return ", ".join(spoken(key) + _value(event, key) for key in rest)


def _details(event: GameEvent, *told: str) -> str:
    """The bet that it is about, and in brackets the keys that have not been `told`."""
    bet = f" on{_value(event, 'On')}{_value(event, 'Number')}" if event.get("On") else ""
    facts = _facts(event, *told, *(("On", "Number") if bet else ()))
    return f"{bet} ({facts})" if facts else bet


def left(names: Names, event: GameEvent) -> Sentence:
    player = event["PlayerId"]
    return names.say(player, _LEFT.get(event["Reason"], "{Who} leave{s} the table."), stressed=names.is_you(player))


def _kicked(names: Names, event: GameEvent) -> Sentence:
    player, template = event["PlayerId"], "The host bans {who}." if event["Banned"] else "The host kicks {who} out."
    return names.say(player, template, stressed=names.is_you(player))


def _chat(_names: Names, event: GameEvent) -> Sentence | None:
    """The text is empty once its writer is erased. The margin tells the operator from a player of that name."""
    if not (text := " ".join(event["Text"].split())):
        return None
    return Sentence(f"{event['Username']}: {text}", margin="│ " if event["PlayerId"] else "! ")


def _move(names: Names, event: GameEvent) -> Sentence:
    player, action, by = event["PlayerId"], spoken(str(event.get("Action") or "")), event.get("By")
    if not action:
        verb = "make{s} a hidden move"
    elif " " in action:
        verb = "play{s} {action}"
    else:
        verb = "{action}{es}" if action.endswith(("s", "sh", "ch", "x")) else "{action}{s}"
    if by == "House" and player:
        template = "The house plays {action}{rest} for {who}."
    else:
        template = f"{{Who}} {'run{s} out of time and ' if by == 'Clock' else ''}{verb}{{rest}}."
    rest = (_value(event, "Coins") if event.get("Coins") else "") + _details(event, "Action", "Coins", "By")
    return names.say(
        player, template, action=action or "a move", rest=rest, stressed=by == "Clock" and names.is_you(player)
    )


def _card(names: Names, event: GameEvent) -> Sentence:
    template = "{Who} get{s}{card}{rest}." if event["PlayerId"] else "The {to} gets{card}{rest}."
    card, rest = _value(event, "Card") or " a card face down", _details(event, "To", "Card", "Hand")
    return names.say(event["PlayerId"], template, to=spoken(str(event.get("To") or "table")), card=card, rest=rest)


def _payouts(names: Names, events: Sequence[GameEvent]) -> Iterator[Sentence]:
    for own in grouped(events, "PlayerId"):
        player = own[0]["PlayerId"]
        for event in own:
            template, rest = f"{{Who}} {result(event['WinMoney'])}{{rest}}.", _details(event, "WinMoney", "Coins")
            yield names.say(player, template, rest=rest, stressed=names.is_you(player) and len(own) == 1)
        if len(own) > 1:
            total = sum(event["WinMoney"] for event in own)
            yield names.say(player, f"{{Who}} {result(total)} in all.", stressed=names.is_you(player))


def _about(key: str, template: str) -> Teller:
    def tell(names: Names, event: GameEvent) -> Sentence:
        if event.get(key) is None:
            return _other(names, event)
        return names.say(event["PlayerId"], template, value=_value(event, key), rest=_details(event, key))

    return one_by_one(tell)


def _other(names: Names, event: GameEvent) -> Sentence:
    whose = f" ({names.of(event['PlayerId'])})" if event["PlayerId"] else ""
    facts = _facts(event)
    return Sentence(f"{spoken(event['Type']).capitalize()}{whose}{': ' if facts else ''}{facts}.")


tell_any = one_by_one(_other)

TELLERS: Tellers = {
    "Joined": always("{Who} sit{s} down."),
    "Left": one_by_one(left),
    "RoundStarted": untold,
    "RoundEnded": untold,
    "Move": one_by_one(_move),
    "Card": one_by_one(_card),
    "Reveal": _about("Cards", "{Who} show{s}{value}{rest}."),
    "Roll": _about("Dice", "{Who} roll{s}{value}{rest}."),
    "Refund": _about("Coins", "{Who} get{s}{value} back{rest}."),
    "Payout": _payouts,
    "Chat": one_by_one(_chat),
    "Paused": always("The table is paused."),
    "Resumed": always("The pause is over."),
    "Closed": always("The table is closed."),
    "NewCode": always("The table has a new code."),
    "NewHost": always("{Who} {is} now the host."),
    "Kicked": one_by_one(_kicked),
    "Unbanned": always("{Who} may join again."),
    "Muted": always("{Who} {is} muted."),
    "Unmuted": always("{Who} may chat again."),
}
