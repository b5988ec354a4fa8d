"""Poker for people who share the keyboard, and must not see each other's cards."""

from typing import cast

from croupier.terminal import menu, moves
from croupier.terminal.game_parts import Notes
from croupier.terminal.games.poker import display, kinds, narration
from croupier.terminal.games.poker.vocabulary import VOCABULARY
from croupier.terminal.local_server import WALLET, LocalServer, Person, show_wallets, showing_refusals
from croupier.terminal.narrator import Commentary
from croupier.terminal.people import ask_names
from croupier.terminal.screen import YES_OR_NO, Screen
from croupier.terminal.sentences import Sentence
from croupier.terminal.server_game import ServerGame
from croupier.wire.options import PokerOptions
from croupier.wire.poker import PokerView

SEATS = 10
_HOUSE_RULES: PokerOptions = {
    "seats": SEATS,
    "minBuyIn": 40,
    "maxBuyIn": WALLET,
    "turnSeconds": 0,
    "timeBankSeconds": 0,
    "autoDealSeconds": 0,
    "access": "public",
}
_BOTS_FOR_ONE = 3
_BETWEEN_HANDS = ("deal", "sitOut", "sitIn", "topUp")
_RECENT_MOVES = 6


def play(screen: Screen, server: LocalServer, bots: int | None) -> None:
    options = server.table_options(_HOUSE_RULES)
    screen.say(f"Welcome to poker! Each player starts with {WALLET} chips.", "bold")
    names, bots = _who_plays(screen, bots)
    people = server.add_people(names)
    first = people[0].client.poker
    table = first.create_table("Home game", **options)
    for person in people:
        person.client.poker.join(table["Id"], WALLET)
    for _ in range(bots):
        first.add_bot()

    reader = server.client() if len(people) > 1 else people[0].client
    notes = ServerGame.find(reader, "poker").notes
    _introduce(screen, notes, first.refresh(), has_chosen=bool(server.options))
    commentary = Commentary(screen, reader, table["Id"], narration.TELLERS)
    dealer: Person | None = people[0]
    while dealer:
        _play_hand(screen, notes, commentary, people, dealer, table["Id"])
        dealer = next((person for person in people if _can_deal(person)), None)
        if dealer is None:
            screen.say("The game is over: too few players have chips.")
        elif not _play_another(screen, commentary, people):
            break
    for person in people:
        person.client.poker.leave()
    show_wallets(screen, people)


def _introduce(screen: Screen, notes: Notes, view: PokerView, *, has_chosen: bool) -> None:
    kind = kinds.kind_of(notes, view["Options"])
    screen.say(f"{kind.title}. {kind.description}")
    if not has_chosen:
        screen.say(f"To choose the game, start with --option variant=NAME: {', '.join(notes['variant'])}.", "dim")


def _play_another(screen: Screen, commentary: Commentary, people: list[Person]) -> bool:
    """Where beaten hands are mucked, `show` is an answer too."""
    while able := [person for person in people if moves.find(person.client.poker.refresh(), "show")]:
        answers: dict[str, bool | None] = {**YES_OR_NO, "show": None, "s": None}
        hint = "Please answer yes or no, or show to turn your cards up."
        if (answer := screen.choose("Play another hand? (yes/no/show)", answers, hint)) is not None:
            return answer
        for person in able:
            if len(people) == 1 or screen.yes(f"{person.name}, show your cards?"):
                person.client.poker.show()
        commentary.catch_up()
    return screen.yes("Play another hand?")


def _who_plays(screen: Screen, bots: int | None) -> tuple[list[str], int]:
    fewest = 2 if bots == 0 else 1
    while True:
        names = ask_names(screen, "How many people are playing?", fewest, SEATS - (bots or 0), fewest)
        if bots is not None or len(names) == SEATS:
            return names, bots or 0
        alone = len(names) == 1
        with screen.backable():
            return names, screen.number("How many bots?", int(alone), SEATS - len(names), _BOTS_FOR_ONE if alone else 0)


def _can_deal(person: Person) -> bool:
    view = person.client.poker.refresh()
    has_chips = any(player["Id"] == person.id and player["Stack"] for player in view["Players"])
    return has_chips and moves.find(view, "deal") is not None


def _play_hand(
    screen: Screen, notes: Notes, commentary: Commentary, people: list[Person], dealer: Person, table_id: int
) -> None:
    shared, game_client = len(people) > 1, dealer.client.poker

    def for_all_to_see() -> PokerView:
        return cast(PokerView, dealer.client.table(table_id)) if shared else game_client.refresh()

    drawn = "Waiting"
    game_client.deal()
    screen.say()
    story: list[Sentence] = []
    while True:
        view = for_all_to_see()
        story += commentary.catch_up(view)
        actor = next((person for person in people if person.id == view["ToAct"]), None)
        # Someone alone at the keyboard sees each street when their turn comes, if they still have one.
        has_turns = not shared and any(each["State"] == "Active" and not each["Bot"] for each in view["Players"])
        if view["Finished"] or (actor if has_turns else view["Phase"] != drawn):
            screen.show(display.draw(notes, view))
        if view["Finished"]:
            return
        drawn = view["Phase"]
        if actor is None:
            game_client.refresh(since=view["Version"])
        elif shared:
            _act_in_private(screen, notes, actor, story)
        else:
            _act(screen, actor, view)


def _act_in_private(screen: Screen, notes: Notes, person: Person, story: list[Sentence]) -> None:
    screen.line(f"Pass the keyboard to {person.name}, then press Enter.")
    with screen.separate():
        view = person.client.poker.refresh()
        for sentence in story[-_RECENT_MOVES:]:
            screen.say(sentence.text, "dim")
        screen.show(display.draw(notes, view))
        _act(screen, person, view)


def _act(screen: Screen, person: Person, view: PokerView) -> None:
    if offers := [offer for offer in moves.offers(view) if offer.name not in _BETWEEN_HANDS]:
        move = menu.ask_move(screen, VOCABULARY, f"{person.name}, your move?", view, offers)
        with showing_refusals(screen):
            move.make(person.client.poker, view["Version"])
