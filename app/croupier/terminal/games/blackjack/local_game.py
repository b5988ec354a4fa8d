"""Blackjack for people who share the keyboard."""

from functools import partial

from croupier.terminal import menu, moves
from croupier.terminal.games.blackjack import display, narration
from croupier.terminal.games.blackjack.vocabulary import VOCABULARY
from croupier.terminal.local_server import WALLET, LocalServer, Person, check_least_bet, show_wallets, showing_refusals
from croupier.terminal.narrator import Commentary
from croupier.terminal.people import ask_names
from croupier.terminal.screen import Screen

SEATS = 5
_HOUSE_RULES = {"seats": SEATS, "turnSeconds": 0, "betSeconds": 15, "access": "public"}


def play(screen: Screen, server: LocalServer, bots: int | None) -> None:
    options = server.table_options(_HOUSE_RULES)
    screen.say(f"Welcome to blackjack! Each player starts with {WALLET} coins.", "bold")
    names, bots = _who_plays(screen, bots)
    people = server.add_people(names)
    table = people[0].client.blackjack.create_table("Home game", **options)
    for person in people:
        person.client.blackjack.join(table["Id"])
    check_least_bet(people[0].client.blackjack.refresh()["Options"]["minBet"])
    for _ in range(bots):
        people[0].client.blackjack.add_bot()

    commentary = Commentary(screen, server.client(), table["Id"], narration.TELLERS)
    seated = list(people)
    while True:
        if bets := _ask_bets(screen, seated):
            _play_round(screen, commentary, bets)
        for person in [each for each in seated if not moves.find(each.client.blackjack.refresh(), "bet")]:
            left = person.client.blackjack.leave()["Balance"]
            screen.say(f"{person.name} {'has too little for the least bet' if left else 'is out of coins'}.")
            seated.remove(person)
        if not seated or not screen.yes("Play again?"):
            break
    show_wallets(screen, people)


def _who_plays(screen: Screen, bots: int | None) -> tuple[list[str], int]:
    while True:
        names = ask_names(screen, "How many people are playing?", 1, SEATS - (bots or 0), 1)
        if bots is not None or len(names) == SEATS:
            return names, bots or 0
        with screen.backable():
            return names, screen.number("How many bots?", 0, SEATS - len(names), 0)


def _ask_bets(screen: Screen, people: list[Person]) -> dict[Person, moves.ChosenMove]:
    """All are asked before any bet is placed, since the first one starts the clock on the rest."""
    bets = {}

    def ask(person: Person) -> None:
        if offer := moves.find(person.client.blackjack.refresh(), "bet"):
            bets[person] = offer.move(offer.ask_amount(screen, f"{person.name}, your bet?"))

    with screen.backable():
        screen.in_turn(*(partial(ask, person) for person in people))
        return bets
    return {}


def _play_round(screen: Screen, commentary: Commentary, bets: dict[Person, moves.ChosenMove]) -> None:
    people = list(bets)
    view = people[0].client.blackjack.refresh()
    for person, bet in bets.items():
        bet.make(person.client.blackjack)

    # Nothing restarts a throwaway server, so an outage is not waited out.
    changes = people[0].client.blackjack.changes(give_up_after=2)
    for end in (each for each in changes if each["RoundId"] != view["RoundId"]):
        if end["Finished"]:
            break
        # Where the dealer peeks, the keyboard goes round once for insurance and again for the hands.
        for person in people:
            _play_hands(screen, commentary, person)
    commentary.catch_up(end)
    screen.show(display.draw({**end, "You": None} if len(people) > 1 else end))
    for person in people:
        if (you := person.client.blackjack.refresh()["You"]) and you["LastResult"]:
            win = you["LastResult"]["WinMoney"]
            result = f"{'wins' if win > 0 else 'loses'} {abs(win):,}" if win else "breaks even"
            screen.say(f"{person.name} {result} and has {you['Balance']:,} coins.", "bold")


def _play_hands(screen: Screen, commentary: Commentary, person: Person) -> None:
    game_client = person.client.blackjack
    while (view := game_client.refresh())["Phase"] == "Playing" and (offers := moves.offers(view)):
        commentary.catch_up(view)
        screen.show(display.draw(view))
        with showing_refusals(screen):
            menu.ask_move(screen, VOCABULARY, f"{person.name}, your move?", view, offers).make(game_client)
