"""Craps for people who share the keyboard."""

import math
from functools import partial

from croupier.client.client import Client
from croupier.terminal import menu, moves
from croupier.terminal.games.craps import display, narration
from croupier.terminal.games.craps.vocabulary import VOCABULARY
from croupier.terminal.local_server import WALLET, LocalServer, Person, check_least_bet, show_wallets, showing_refusals
from croupier.terminal.narrator import Commentary
from croupier.terminal.people import ask_names
from croupier.terminal.screen import Screen, letters
from croupier.wire.craps import CrapsView

SEATS = 20
_MOST_PEOPLE = 6
# A bot with the dice waits this long for people's bets. Enter moves the sandbox's clock on to the end of the wait.
_BOTS_WAIT = 300
_LINES = dict.fromkeys(("", "p", "pass", "passline", "for"), "pass") | dict.fromkeys(
    ("d", "dont", "dontpass", "dontpassline", "against"), "dontPass"
)
_LINES_HINT = "Please answer pass, to bet with the shooter, or don't pass, to bet against them."
_SIDES = {"f": "put", "for": "put", "a": "lay", "against": "lay"}
_ROLL_OR_BET = dict.fromkeys(("", "enter", "r", "roll"), "roll") | dict.fromkeys(("b", "bet"), "bet")


def play(screen: Screen, server: LocalServer, bots: int | None) -> None:
    bots = bots or 0
    fixed = {"seats": SEATS, "turnSeconds": 0, "betSeconds": _BOTS_WAIT if bots else 0, "access": "public"}
    options = server.table_options(fixed)
    screen.show(display.empty_board())
    if not screen.yes("Welcome! Would you like to play craps?"):
        return
    people = server.add_people(ask_names(screen, "How many players?", 1, min(_MOST_PEOPLE, SEATS - bots)))
    screen.say(f"Each player has a wallet of ${WALLET}.")
    first = people[0].client.craps
    table = first.create_table("Home game", **options)
    for person in people:
        person.client.craps.join(table["Id"])
    check_least_bet(first.refresh()["Options"]["minBet"])
    for _ in range(bots):
        first.add_bot()

    commentary = Commentary(screen, server.client(), table["Id"], narration.TELLERS)
    seated = list(people)
    while True:
        with showing_refusals(screen):
            _play_round(screen, commentary, seated)
        _show_winnings(screen, seated)
        for person in [each for each in seated if not _can_go_on(each)]:
            screen.say(f"{person.name} has nothing left to bet.")
            person.client.craps.leave()
            commentary.catch_up()
            seated.remove(person)
        if not seated or not screen.yes("Would you like to play again?"):
            break
    for person in seated:
        person.client.craps.leave()
    show_wallets(screen, people)


def _can_go_on(person: Person) -> bool:
    """Someone with an empty wallet takes down their other bets to make the next line bet."""
    game_client = person.client.craps
    view = game_client.refresh()
    if view["Point"] or moves.find(view, "pass"):
        return True
    while offer := moves.find(view, "remove"):
        view = game_client.remove(offer.numbers[0])
    return moves.find(view, "pass") is not None


def _play_round(screen: Screen, commentary: Commentary, people: list[Person]) -> None:
    """From the line bets to the roll that decides them."""
    screen.say()
    if not _open_round(screen, people):
        return
    view = _roll(screen, commentary, people)
    if not view["Finished"] and view["Point"]:
        for person in people:
            _bet_on_the_point(screen, person, view["Point"])
    while not view["Finished"]:
        view = _roll(screen, commentary, people)


def _open_round(screen: Screen, people: list[Person]) -> bool:
    """Asks for the line bets and the shooter, and acts only once no answer can be taken back. False if all were."""
    coins: dict[Person, int | None] = {}
    lines: dict[Person, str] = {}
    # Only its holder can pass the dice, so a bot that has them keeps them.
    shooter = people[0].client.craps.refresh()["Shooter"]
    holder = chosen = next((person for person in people if person.id == shooter), None)

    def ask_coins(person: Person, offer: moves.Offer) -> None:
        coins[person] = offer.ask_amount(screen, f"{person.name}, how much would you like to bet?")

    def ask_line(person: Person) -> None:
        lines[person] = screen.choose("Pass or don't pass? (Enter for pass)", _LINES, _LINES_HINT)

    def ask_shooter(holder: Person) -> None:
        nonlocal chosen
        chosen = _choose_shooter(screen, people, holder)

    questions = []
    for person in people:
        if offer := moves.find(person.client.craps.refresh(), "pass"):
            questions += [partial(ask_coins, person, offer), partial(ask_line, person)]
    if holder and len(people) > 1:
        questions.append(partial(ask_shooter, holder))
    with screen.backable():
        screen.in_turn(*questions)
        for person, line in lines.items():
            person.client.craps.move("bet", coins[person], on=line)
        if holder and chosen and chosen is not holder:
            holder.client.craps.pass_dice(chosen.id)
        return True
    return False


def _choose_shooter(screen: Screen, people: list[Person], holder: Person) -> Person:
    numbers = {person.name.split()[-1]: person for person in people if person.name.split()[-1].isdigit()}
    choices = {"": holder} | numbers | {letters(person.name): person for person in people}
    names = ", ".join(numbers if len(numbers) == len(people) else (person.name for person in people))
    question = f"Which player is rolling the dice? ({names}; Enter for {holder.name})"
    return screen.choose(question, choices, f"Please enter one of {names}.")


def _bet_on_the_point(screen: Screen, person: Person, point: int) -> None:
    game_client = person.client.craps
    view = game_client.refresh()
    sides = {word: offer for word, kind in _SIDES.items() if (offer := moves.find(view, kind, point))}
    hint = f"Please answer {' or '.join(side for side in ('for', 'against') if side in sides)}."
    while sides and screen.yes(f"{person.name}, would you like to place another bet?"):
        with screen.backable():
            while True:
                offer = screen.choose(f"For or against the point of {point}?", sides, hint)
                with screen.backable():
                    offer.move(offer.ask_amount(screen), point).make(game_client)
                    return


def _bet_on_the_layout(screen: Screen, commentary: Commentary, person: Person) -> None:
    game_client = person.client.craps

    def understand(answer: str) -> moves.ChosenMove | None:
        return (
            None if letters(answer) in ("", "n", "no", "done") else menu.understand(screen, VOCABULARY, offers, answer)
        )

    while True:
        view = game_client.refresh()
        # A shooter who took down their line bet could not roll, so bets are only added here.
        offers = [offer for offer in moves.offers(view) if offer.action == "bet"]
        if not offers or not view["You"]:
            return
        screen.show(menu.draw(VOCABULARY, view, offers))
        question, move = f"{person.name} (${view['You']['Balance']:,}), which bet? (Enter for no more)", None
        with screen.backable():
            move = screen.ask(question, understand, menu.explain_moves(VOCABULARY, view, offers))
        if move is None:
            return
        move.make(game_client)
        commentary.catch_up()


def _roll(screen: Screen, commentary: Commentary, people: list[Person]) -> CrapsView:
    client = people[0].client
    before = client.craps.refresh()
    commentary.catch_up(before)
    shooter = next(player for player in before["Players"] if player["Id"] == before["Shooter"])
    question = f"{shooter['Username']} has the dice. Press Enter to roll, or type bet:"
    while screen.choose(question, _ROLL_OR_BET, "Press Enter to roll, or type bet to see all the bets.") == "bet":
        for person in people:
            _bet_on_the_layout(screen, commentary, person)

    view = _throw(client, before, next((person for person in people if person.id == shooter["Id"]), None))
    if view["RoundId"] == before["RoundId"]:
        # A bot with no coins for a line bet hands the dice on instead.
        return _roll(screen, commentary, people)
    view["You"] = None
    screen.show(display.draw(view))
    commentary.catch_up(view)
    return view


def _throw(client: Client, before: CrapsView, shooter: Person | None) -> CrapsView:
    """`shooter` is None for a bot. After a long pause the table may have rolled already, so each step looks first."""

    def skip_to(moment: str | None) -> None:
        client.sandbox.advance_clock(1 + math.ceil(client.seconds_until(moment) if moment else 0))

    def untouched(view: CrapsView) -> bool:
        return (view["RoundId"], view["Shooter"]) == (before["RoundId"], before["Shooter"])

    if untouched(view := client.craps.refresh()) and view["RollOpensAt"]:
        skip_to(view["RollOpensAt"])
        skip_to(None)
    if untouched(view := client.craps.refresh()):
        if shooter:
            # A person never waits for bots, so a quick Enter would leave them out of the roll.
            skip_to(None)
            shooter.client.craps.roll()
        else:
            # Bots rest when no person has moved for a while; the table's clock then rolls for them.
            skip_to(view["Deadline"])
    return client.craps.refresh()


def _show_winnings(screen: Screen, people: list[Person]) -> None:
    for person in people:
        view = person.client.craps.refresh()
        total = next(player["Total"] for player in view["Players"] if player["Id"] == person.id)
        if view["You"]:
            winnings = f"{'-' if total < 0 else '+' if total else ''}${abs(total):,}"
            screen.say(f"{person.name}: running winnings {winnings}, wallet ${view['You']['Balance']:,}.", "bold")
