"""Lists the moves on offer, and turns a typed line into one of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from croupier.terminal.moves import ChosenMove, Offer, Vocabulary, spoken
from croupier.terminal.screen import Screen, Unclear, letters, tidy, whole_number

_NUMBER = re.compile(r"-?\$?\d[\d,.]*\$?")
_EXAMPLE_COINS = 10
_DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def draw(vocabulary: Vocabulary, view: object, listed: Sequence[Offer]) -> Text:
    """Kinds of bet go by name alone: there are too many to list with their limits."""
    items = [_item(vocabulary, view, offer) for offer in listed if offer.name == offer.action]
    lines = [Text("   ").join(items)] if items else []
    with_kinds = [offer for offer in listed if offer.name != offer.action]
    for action in dict.fromkeys(offer.action for offer in with_kinds):
        alike = [offer for offer in with_kinds if offer.action == action]
        heading = "Bets" if action == "bet" else spoken(action).capitalize()
        kinds = dict.fromkeys(spoken(offer.name) + (" N" if offer.numbers else "") for offer in alike)
        lines.append(Text.assemble((f"{heading}: ", "bold"), ", ".join(kinds)))
        if action == "bet":
            examples = ", or: ".join(_examples(vocabulary, alike))
            lines.append(Text(f"Type a bet and its coins, such as: {examples}", "dim"))
    return Text("\n").join(lines)


def draw_briefly(vocabulary: Vocabulary, view: object, listed: Sequence[Offer]) -> Text:
    """For a screen that is short of rows. It leaves the kinds of bet, and the moves on single bets, to `help`."""
    plain = [offer for offer in listed if offer.name == offer.action and not offer.by_bet_id]
    items = [_item(vocabulary, view, offer) for offer in plain]
    if bets := [offer for offer in listed if offer.action == "bet" and offer not in plain]:
        items.append(Text(f"a bet, such as {_examples(vocabulary, bets)[0]}"))
    if len(plain) < len(listed):
        items.append(Text("help lists them all", "dim"))
    return Text("   ").join(items)


def explain_moves(vocabulary: Vocabulary, view: object, listed: Sequence[Offer]) -> RenderableType:
    """What `help` shows. Kinds of bet that the game does not explain are left to the menu."""
    rows = Table.grid(padding=(0, 2))
    for offer in {offer.name: offer for offer in listed}.values():
        if offer.name in vocabulary.meanings or offer.name == offer.action:
            rows.add_row(_item(vocabulary, view, offer), Text(vocabulary.meanings.get(offer.name, "")))
    how = "Type a move, or its letter, and then any coins." if listed else "You have no move just now."
    return Group(Text(how), rows)


def _item(vocabulary: Vocabulary, view: object, offer: Offer) -> Text:
    key = f"[{vocabulary.keys[offer.name]}] " if offer.name in vocabulary.keys else ""
    return Text.assemble((key, "bold cyan"), vocabulary.label(view, offer))


def _examples(vocabulary: Vocabulary, bets: Sequence[Offer]) -> Sequence[str]:
    """The game's own, or else the first bet that takes no number, and the first that takes one."""
    if vocabulary.bet_examples:
        return vocabulary.bet_examples
    examples: dict[bool, str] = {}
    for bet in bets:
        coins = None if bet.least is None or bet.most is None else min(max(_EXAMPLE_COINS, bet.least), bet.most)
        words = (spoken(bet.name), *bet.numbers[-1:], coins)
        examples.setdefault(bool(bet.numbers), " ".join(str(word) for word in words if word is not None))
    return list(examples.values())


def _spell_digits(text: str) -> str:
    return re.sub("[0-9]", lambda digit: _DIGIT_WORDS[int(digit[0])], text)


def _spell_names(text: str, names: Iterable[str]) -> str:
    """Digits that are part of a name, as in `big 6`, are spelt out so that they are not taken for coins."""
    for name in names:
        pattern = " ?".join(map(re.escape, name.split()))
        text = re.sub(rf"\b{pattern}\b", lambda found: _spell_digits(found[0]), text)
    return text


def understand(screen: Screen, vocabulary: Vocabulary, listed: Sequence[Offer], answer: str) -> ChosenMove:
    """Reads `hit`, `raise 20`, `place 6 12` or `$12 on place 6`, and asks for the coins if there is a choice."""
    for words, query in vocabulary.bet_modifiers.items():
        rest, found = re.subn(rf",? ?\b{re.escape(words)}\b", " ", tidy(answer))
        if found:
            move = _understand(screen, vocabulary, listed, rest)
            if move.action != "bet":
                raise Unclear(f"Only a bet can be {words}.")
            return replace(move, query={**move.query, **query})
    return _understand(screen, vocabulary, listed, answer)


def _understand(screen: Screen, vocabulary: Vocabulary, listed: Sequence[Offer], answer: str) -> ChosenMove:
    def called(word: str) -> list[Offer]:
        return [each for each in listed if word in (letters(_spell_digits(w)) for w in vocabulary.words_for(each))]

    text = _spell_names(tidy(answer), (name for offer in listed for name in vocabulary.words_for(offer)))
    word = letters(re.sub(r"\b(on|coins?|chips?)\b|\$", "", _NUMBER.sub(" ", text)))
    figures = [whole_number(figure) for figure in _NUMBER.findall(text)]
    if _NUMBER.match(text.removeprefix("bet ")):
        figures.reverse()
    named = called(word) or called(word.removeprefix("bet"))
    if not text or not named:
        raise Unclear(
            "That is not one of your moves now. Type help to see them." if listed else "You have no move just now."
        )

    offer, number = named[0], None
    if offer.numbers:
        by_number = {number: each for each in named for number in each.numbers}
        number = figures.pop(0) if figures else None
        if number not in by_number:
            raise Unclear(f"After {spoken(offer.name)} comes one of: {', '.join(map(str, sorted(by_number)))}.")
        offer = by_number[number]
    if offer.least is None or offer.most is None:
        if figures:
            raise Unclear(f"Type {spoken(offer.name)} with no amount.")
        return offer.move(number=number)
    if offer.least == offer.most and word:
        if figures not in ([], [offer.least]):
            raise Unclear(f"The only amount for {spoken(offer.name)} is {offer.least:,}, and you may leave it out.")
        return offer.move(offer.least, number)
    if not figures:
        return offer.move(offer.ask_amount(screen, vocabulary.amount_questions.get(offer.name, "How much?")), number)
    if len(figures) > 1 or figures[0] is None or not offer.least <= figures[0] <= offer.most:
        raise Unclear(f"Please enter a whole number from {offer.least:,} to {offer.most:,} for {spoken(offer.name)}.")
    return offer.move(figures[0], number)


def ask_move(
    screen: Screen, vocabulary: Vocabulary, question: str, view: object, listed: Sequence[Offer]
) -> ChosenMove:
    screen.show(draw(vocabulary, view, listed))
    return screen.ask(
        question, lambda answer: understand(screen, vocabulary, listed, answer), explain_moves(vocabulary, view, listed)
    )
