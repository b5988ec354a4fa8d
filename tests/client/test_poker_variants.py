"""Poker's variants, limits and table rules in the terminal and the Python client."""

import io
import re

import pytest
from rich.console import Console

from croupier import Client, Refused
from croupier.rules.cards import DECK
from croupier.terminal.games.poker import display
from croupier.terminal.server_game import ServerGame
from tests.client.terminal import playing
from tests.kit import PASSWORD, croupier, until
from tests.rules.poker.kit import Holdem


@pytest.fixture
def poker(sqlite_casino):
    with Client(sqlite_casino.url) as client:
        return ServerGame.find(client, "poker")


def drawn(game, view):
    console = Console(file=io.StringIO(), width=80)
    console.print(display.draw(game.notes, view))
    return console.file.getvalue()


def test_ten_hi_lo_hands_take_one_row_each(poker):
    table = Holdem(*[1000] * 10, seats=10, variant="omahaHiLo", straddle=True, ante=10, anteBy="bigBlind")
    table.script(" ".join([*DECK[12:], "2c", "3d", "4h", "2s", "3c"]))
    view = table.deal().view(1)
    during = drawn(poker, view)
    assert "Omaha hi-lo, pot-limit" in during
    assert "Blinds 5/10 · Straddle 20 · Big-blind ante 10" in during
    assert (during.count("░░ ░░ ░░ ░░"), during.count(" ST ")) == (9, 1)
    view = table.finish().view(1)
    for player in view["Players"]:
        player["Username"] = "A name of twenty long"
    after = drawn(poker, view)
    assert len(after.splitlines()) == len(during.splitlines()) == 18
    lows = ["".join(card["Code"][0] for card in player["Low"]) for player in view["Players"] if "Low" in player]
    assert re.findall(r", low (\w{5}) ", after) == lows != []


def test_an_older_servers_table_is_drawn_as_holdem():
    view = Holdem(1000, 1000).deal().view(1)
    del view["HoleCards"]
    view["Options"] = {name: view["Options"][name] for name in ("smallBlind", "bigBlind", "ante")}
    assert re.search(r"Hold'em · .* ░░ ░░ .*Blinds 5/10 ━", drawn(ServerGame("poker", None), view), re.DOTALL)


def test_options_may_be_typed_as_people_say_them(poker):
    typed = {"Variant": "Omaha Hi-Lo", "limit": "pot-limit", "big_blind": "4"}
    assert poker.read_options(typed) == {"variant": "omahaHiLo", "limit": "pot", "bigBlind": "4"}
    with pytest.raises(Refused, match="variant cannot be 'stud'; there are: holdem, omaha"):
        poker.read_options({"variant": "stud"})
    with pytest.raises(Refused, match="'blinds' is not an option of poker; there are: seats"):
        poker.read_options({"blinds": "2"})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["poker", "--option", "omaha"], "NAME=VALUE"),
        (["poker", "--option", "variant=omaha", "--url", "localhost:1", "--table", "1"], "for a new table"),
    ],
)
def test_a_misplaced_option_gets_one_sentence(arguments, cause):
    result = croupier("play", *arguments)
    assert result.returncode and cause in result.stderr and len(result.stderr.splitlines()) == 1


def test_fixed_limit_omaha_at_one_keyboard_with_a_show():
    options = ["--option", "variant=omaha", "--option", "limit=fixed", "--option", "showdown=muck"]
    with playing("poker", "--bots", "0", *options) as game:
        game.answer("How many people are playing?", "Ann, Bob")
        assert "Omaha, fixed-limit. Make the best five" in game.answer("Pass the keyboard to Ann")
        shown = game.answer("Ann, your move?", "raise 5")
        assert "[r] raise to 4 " in shown and "Bets 2/4, 4 a street" in shown and "all in" not in shown
        assert "The only amount for raise is 4" in game.answer("Ann, your move?", "r")
        assert "Ann raises to 4." in game.answer("Pass the keyboard to Bob")
        game.answer("Bob, your move?", "fold")
        game.answer("Play another hand? (yes/no/show)", "show")
        game.answer("Ann, show your cards?", "no")
        game.answer("Bob, show your cards?", "yes")
        assert re.search(r"Bob shows (\w+[♣♦♥♠] ?){4}\.", game.answer("Play another hand?", "no"))
        assert "Ann shows" not in game.output
        game.ends()


def test_options_open_a_new_table_at_a_server(sqlite_casino):
    me, rival = sqlite_casino.player(), sqlite_casino.player()
    options = ["variant=short deck", "timeBankSeconds=30", "showdown=muck", "autoDealSeconds=0", "access=private"]
    with playing("poker", "--url", sqlite_casino.url, *(f"--option={each}" for each in options)) as game:
        game.answer("Username:", me.username)
        game.answer("Password:", PASSWORD)
        game.answer("Name of the new table:", "Den")
        table, code = re.search(r"--table (\d+) --code (\w+)", game.answer("How many bots?", "0")).groups()
        assert "Short-deck hold’em, no-limit · Den" in game.sees("The deck has no twos")
        with Client(sqlite_casino.url, session={"Id": rival.id, "Token": rival.token}) as client:
            client.poker.join(int(table), code=code)
            game.answer("deal", "deal")
            game.answer("time bank 30 s", "fold")
            game.sees("you lose 1 on this hand")
            game.child.sendline("show")
            until(lambda: client.poker.refresh()["Players"][0].get("Showed"))
            assert client.poker.show()["Players"][1]["Showed"]
        game.sees(f"{rival.username} shows")
        game.child.sendintr()
        game.ends()
