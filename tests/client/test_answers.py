"""What people type at the terminal tables."""

import io

import pytest
from rich.console import Console

from croupier.terminal import menu, people
from croupier.terminal.games import parts_for
from croupier.terminal.moves import ChosenMove, Offer
from croupier.terminal.screen import Screen, Unclear


def plain(*names):
    return [Offer(name, name, None, None, []) for name in names]


BLACKJACK = "blackjack", plain("hit", "stand", "double", "split", "surrender")
ASKED = "blackjack", plain("insurance", "noInsurance")
FACING_A_BET = "poker", [*plain("call", "allIn", "fold"), Offer("raise", "raise", 4, 2000, [])]
UNOPENED = "poker", [*plain("check", "allIn", "fold"), Offer("bet", "bet", 2, 100, [])]
CRAPS = (
    "craps",
    [
        *(Offer("bet", kind, 1, 100, []) for kind in ("pass", "dontPass", "field", "big6", "anySeven")),
        Offer("bet", "place", 1, 100, [4, 6]),
        Offer("bet", "place", 1, 50, [8]),
        Offer("bet", "comeOdds", 1, 30, [5]),
        Offer("remove", "remove", None, None, [3], by_bet_id=True),
        *plain("roll", "passDice"),
    ],
)


PLUG_IN = (
    "other",
    [
        Offer("remove", "red", None, None, []),
        *(Offer("bet", kind, 1, 100, []) for kind in ("red", "first12")),
        Offer("bet", "straight", 1, 100, range(37)),
        Offer("pick", "pick", None, None, [1, 2]),
        *plain("spin"),
    ],
)


def understand(screen, game_and_offers, line):
    game, offers = game_and_offers
    return menu.understand(screen, parts_for(game).vocabulary, offers, line)


def bet(coins, on, number=None):
    return ChosenMove("bet", coins, {"on": on, "number": number})


@pytest.fixture
def typing(monkeypatch):
    def screen_that_hears(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return Screen(Console(file=io.StringIO()))

    return screen_that_hears


@pytest.mark.parametrize(
    ("line", "meant"), [("Y", True), ("yes ", True), (" YES!", True), ("ｙ", True), ("No", False), ("n.", False)]
)
def test_yes_and_no_in_any_spelling(typing, line, meant):
    assert typing("maybe", "", "yes no", line).yes("Again?") is meant


@pytest.mark.parametrize("line", ["1000", "$1000", " $ 1,000 ", "1000.00", "1000$", "1000 coins", "１０００"])
def test_coins_in_any_spelling(typing, line):
    assert typing(line).number("How much?", 1, 2000) == 1000


@pytest.mark.parametrize("line", ["", "0", "-5", "10.5", "1,0", "2001", "ten", "1e2", "NaN", "1 0", "9" * 5000])
def test_any_other_amount_is_asked_again(typing, line):
    screen = typing(line, "7")
    assert screen.number("How much?", 1, 2000) == 7
    assert "from 1 to 2,000" in screen.console.file.getvalue()


@pytest.mark.parametrize(
    ("offers", "line", "move"),
    [
        (BLACKJACK, " HIT ", ChosenMove("hit")),
        (BLACKJACK, "s", ChosenMove("stand")),
        (BLACKJACK, "double down", ChosenMove("double")),
        (FACING_A_BET, "c", ChosenMove("call")),
        (FACING_A_BET, "All-in", ChosenMove("allIn")),
        (FACING_A_BET, "raise to $1,000", ChosenMove("raise", 1000)),
        (FACING_A_BET, "r20", ChosenMove("raise", 20)),
        (FACING_A_BET, "bet 20", ChosenMove("raise", 20)),
        (UNOPENED, "$10", ChosenMove("bet", 10)),
        (UNOPENED, "call", ChosenMove("check")),
        (CRAPS, "10", bet(10, "pass")),
        (CRAPS, "bet 10", bet(10, "pass")),
        (CRAPS, "Don’t pass 10", bet(10, "dontPass")),
        (CRAPS, "bet 5 on field", bet(5, "field")),
        (CRAPS, "place 6 4", bet(4, "place", 6)),
        (CRAPS, "$4 on place 6", bet(4, "place", 6)),
        (CRAPS, "Place 6 12, WORKING", ChosenMove("bet", 12, {"on": "place", "number": 6, "working": True})),
        (CRAPS, "$4 on place 6 not working", ChosenMove("bet", 4, {"on": "place", "number": 6, "working": False})),
        (ASKED, "No insurance", ChosenMove("noInsurance")),
        (ASKED, "even money", ChosenMove("insurance")),
        (CRAPS, "big 6 8", bet(8, "big6")),
        (CRAPS, "any 7 5", bet(5, "anySeven")),
        (CRAPS, "remove 3", ChosenMove("remove", 3)),
        (CRAPS, "pass dice", ChosenMove("passDice")),
        (CRAPS, "big six 8", bet(8, "big6")),
        (PLUG_IN, "red 5", bet(5, "red")),
        (PLUG_IN, "straight 0 5", bet(5, "straight", 0)),
        (PLUG_IN, "first 12 5", bet(5, "first12")),
        (PLUG_IN, "remove red", ChosenMove("remove", None, {"on": "red", "number": None})),
        (PLUG_IN, "pick 2", ChosenMove("pick", None, {"number": 2})),
        (PLUG_IN, "Spin!", ChosenMove("spin")),
    ],
)
def test_a_move_in_any_spelling(typing, offers, line, move):
    assert understand(typing(), offers, line) == move


@pytest.mark.parametrize("word", ["help", "?", " HELP! "])
def test_help_is_an_answer_to_any_question(typing, word):
    screen = typing(word, "y", word, "3", word, "hit")
    assert (screen.yes("Play?"), screen.number("How many?", 1, 5)) == (True, 3)
    assert menu.ask_move(screen, parts_for("blackjack").vocabulary, "Move?", {}, BLACKJACK[1]) == ChosenMove("hit")
    shown = screen.console.file.getvalue()
    assert shown.count("quit to leave") == 3
    assert "Take a card" in shown
    assert "not one of your moves" not in shown


@pytest.mark.parametrize("word", ["back", "Cancel"])
def test_a_question_of_amount_can_be_backed_out_of(typing, word):
    screen = typing("raise", word, word, "fold")
    assert menu.ask_move(screen, parts_for("poker").vocabulary, "Move?", {"You": None}, FACING_A_BET[1]) == ChosenMove(
        "fold"
    )
    assert screen.console.file.getvalue().count("no question to go back to") == 1


def test_quit_leaves_from_any_question(typing):
    with pytest.raises(EOFError):
        typing("quit", "5").number("How much?", 1, 10)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["two"], ["Player 1", "Player 2"]),
        (["Al,  Mary Ann & 李"], ["Al", "Mary Ann", "李"]),
        (["tow", "no", "Jo", "yes"], ["Jo"]),
        (["Al, al", "a, b, c, d", "Al, 2", "x" * 17, "A\x1b[2J, B", "-1", "", "1"], ["Player 1"]),
    ],
)
def test_players_give_their_number_or_their_names(typing, lines, names):
    assert people.ask_names(typing(*lines), "How many?", 1, 3) == names


def test_a_move_without_its_coins_asks_for_them(typing):
    assert understand(typing("60", "50"), CRAPS, "place 8") == bet(50, "place", 8)


@pytest.mark.parametrize(
    ("offers", "line"),
    [
        (BLACKJACK, ""),
        (BLACKJACK, "insurance"),
        (CRAPS, "roll working"),
        (BLACKJACK, "hit 5"),
        (FACING_A_BET, "check"),
        (FACING_A_BET, "raise 3"),
        (FACING_A_BET, "raise -20"),
        (FACING_A_BET, "raise 10.5"),
        (FACING_A_BET, "raise 10 20"),
        (CRAPS, "come 5"),
        (CRAPS, "place 7 10"),
        (CRAPS, "place 8 60"),
        (CRAPS, "remove 4"),
        (("blackjack", []), "hit"),
        (PLUG_IN, "10"),
        (PLUG_IN, "straight 37 5"),
        (PLUG_IN, "s"),
    ],
)
def test_nothing_is_guessed_at(typing, offers, line):
    with pytest.raises(Unclear):
        understand(typing(), offers, line)


def test_a_long_sentence_wraps_and_loses_nothing():
    screen = Screen(Console(file=io.StringIO(), width=12))
    screen.say("The shooter needs a line bet")
    assert [line.strip() for line in screen.console.file.getvalue().splitlines()] == [
        "The shooter",
        "needs a line",
        "bet",
    ]
