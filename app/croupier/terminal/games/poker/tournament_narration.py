"""Tells what is different at a tournament's table, where chips are neither bought nor cashed out."""

from croupier.terminal.games.poker import narration
from croupier.terminal.sentences import Names, Sentence, Tellers, always, one_by_one, untold
from croupier.wire.poker import PokerEvent


def _move(names: Names, event: PokerEvent) -> Sentence | None:
    if (event["Action"], event["By"]) == ("fold", "House"):
        return names.say(event["PlayerId"], "{Who} {is} away, and fold{s}.")
    return narration.move(names, event)


def _level(_names: Names, event: PokerEvent) -> Sentence:
    small, big, ante = event["SmallBlind"], event["BigBlind"], event["Ante"]
    blinds = f"the blinds are {small:,}/{big:,}" if small else f"the blind is {big:,}"
    return Sentence(f"Level {event['Level']}: {blinds}{f', with an ante of {ante:,}' if ante else ''}.", stressed=True)


def _table_changed(names: Names, event: PokerEvent) -> Sentence:
    player = event["PlayerId"]
    return names.say(player, "{Who} {is} moved to another table.", stressed=names.is_you(player))


def _placed(names: Names, event: PokerEvent) -> Sentence:
    template = "{Who} win{s} the tournament" if event["Place"] == 1 else "{Who} finish{es} in place {Place:,}"
    template += ", with a prize of {Prize:,}." if event["Prize"] else "."
    return names.say(event["PlayerId"], template, stressed=True, Place=event["Place"], Prize=event["Prize"])


TELLERS: Tellers = {
    "Move": one_by_one(_move),
    "Level": one_by_one(_level),
    "Held": always("The table waits for the other tables."),
    "Released": always("The wait is over."),
    "TableChanged": one_by_one(_table_changed),
    "Placed": one_by_one(_placed),
    "BuyIn": always("{Who} bring{s} {Coins:,} in chips."),
    # `TableChanged`, `Placed` or `Closed` has said why.
    "Left": untold,
    "CashOut": untold,
}
