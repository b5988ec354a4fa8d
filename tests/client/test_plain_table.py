"""`croupier play` with a game that has no terminal table of its own."""

import io
import re

import httpx
import pytest
from rich.console import Console

from croupier import Client
from croupier.terminal import plain_display
from croupier.terminal.screen import Screen
from croupier.terminal.server_game import ServerGame
from tests.client.terminal import plain, playing
from tests.kit import PASSWORD, croupier, until
from tests.packages import with_games, with_roulette


@pytest.fixture
def installed(tmp_path):
    return with_roulette(tmp_path)


def test_roulette_on_the_throwaway_server(installed):
    with playing("roulette", variables=installed) as game:
        game.answer("What is your name?", "Jo")
        game.answer("How many bots? (0-5", "1")
        game.sees("Bets:")
        with game.sandbox() as house:
            house.sandbox.script(1, Pockets=[0])
        assert "red, black" in game.answer("such as: red 10, or: dozen 3 10", "spin")
        game.answer("That is not one of your moves now.", "straight 0 2")
        game.answer("Balance 98", "$10 on red")
        game.answer("Balance 88", "spin")
        assert "Pocket: 0" in game.answer("You win 60 in all.", "leave")
        assert re.search(r"Jo 160 \+60 .*Goodbye!", game.ends(), re.DOTALL)


def test_roulette_at_a_real_server_follows_another_player(roulette_casino, installed):
    table, me = roulette_casino.table("roulette"), roulette_casino.player()
    [rival] = table.players
    with Client(roulette_casino.url) as house:
        house.sandbox.script(table.id, Pockets=[17])
    with playing("roulette", "--url", roulette_casino.url, variables=installed) as game:
        game.answer("Username:", me.username)
        game.answer("Password:", PASSWORD)
        game.answer("Which table?", str(table.id))
        game.answer("Bets:", "red 10")
        game.sees("Balance 990")
        rival.do("bet/5", on="sixLine", number=1)
        until(lambda: f"{rival.username} six line 1 5" in game.sees("Balance 990"))
        rival.do("spin")
        shown = game.sees("You lose 10 on red.")
        assert "Pocket: 17" in shown
        for sentence in (f"{rival.username} bets 5 on six line 1.", f"{rival.username} spins.", "Spin: pocket 17."):
            assert sentence in shown
        game.child.sendintr()
        assert "balance of 990" in game.ends()


def test_a_server_without_the_game_gets_one_sentence(sqlite_casino, installed):
    result = croupier("play", "roulette", "--url", sqlite_casino.url, variables=installed)
    assert result.returncode == 1
    assert result.stderr == "The server has no game called roulette. It has blackjack, craps, poker.\n"


def test_a_throwaway_server_that_cannot_start_says_why(tmp_path):
    with playing("broken", variables=with_games(tmp_path, broken="missing:Game")) as game:
        game.answer("What is your name?")
        game.sees("The game's own server did not start.")
        game.sees("the game broken (missing:Game) cannot be loaded")
        assert game.child.wait() == 1


def test_an_older_server_that_lists_no_games_still_has_the_built_in_ones():
    def answer(request):
        return httpx.Response(404 if request.url.path == "/v1/games" else 200, json={"data": {"tables": []}})

    with Client("example.com", transport=httpx.MockTransport(answer)) as client:
        game = ServerGame.find(client, "craps")
        assert (game.client_for(client), game.has_bots) == (client.craps, True)


def test_any_kind_of_value_is_drawn_as_text(sqlite_casino):
    ace = {"Symbol": "Spade", "Color": "Black", "Value": 11, "Art": "Ace"}
    view = sqlite_casino.table("blackjack").players[0].view()
    view["You"]["Hand"] = [ace, ace]
    view |= {"Dealer": {"Cards": [ace], "Busted": False}, "Log": [{"[b]say": f"[red]{n}\x1b\n"} for n in range(9)]}
    screen = Screen(Console(file=io.StringIO(), width=80))
    screen.show(plain_display.draw(view))
    shown = plain(screen.console.file.getvalue())
    for text in ("Your hand: A♠ A♠", "Dealer: Cards A♠, Busted no", "the last 8 of 9", "[b]say", "[red]8\ufffd\ufffd"):
        assert text in shown
