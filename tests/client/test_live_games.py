"""`croupier play --url`, against people who play through the API."""

import copy
import io
import re
import socket

import pytest
from rich.console import Console

from croupier import Client
from croupier.terminal import accounts
from croupier.terminal.games import parts_for
from croupier.terminal.screen import Screen
from tests.client.terminal import playing
from tests.kit import PASSWORD, croupier, ok, refused, until


def log_in(game, player):
    game.answer("Username:", player.username)
    game.answer("Password:", PASSWORD)


def test_a_newcomer_registers_creates_a_table_and_plays_blackjack(sqlite_casino):
    sqlite_casino.table("blackjack")
    with playing("blackjack", "--url", sqlite_casino.url) as game:
        game.answer("Username:", "[red]newcomer")
        game.answer("There is no player called [red]newcomer. Register?", "y")
        for question, answer in [("First name:", "New"), ("Last name:", "Comer"), ("address:", "new@example.com")]:
            game.answer(question, answer)
        for password in ("weak", PASSWORD):
            game.answer("Choose a password:", password)
            game.answer("The password again:", password)
        game.answer("Which table?", "new")
        game.answer("Name of the new table:", "[bold]:smile:")
        game.answer("How many bots?")
        assert "Blackjack · [bold]:smile:" in game.sees("bet 1-1,000")
        table = ok(sqlite_casino.http.get("/tables", params={"limit": 1}))["tables"][0]["Id"]
        ok(sqlite_casino.http.post(f"/sandbox/tables/{table}/script", json={"Cards": ["Ts", "7d", "9s", "Kd"]}))
        game.child.sendline("$10")
        assert "[red]newcomer" in game.answer("stand", "s")
        game.answer("Balance 1,010", "leave")
        assert "left the table with a balance of 1,010" in game.ends()
    assert "Password must be at least 8" in game.output
    assert "A special character is one of ! # $ % & ?" in game.output
    assert PASSWORD not in game.output


def test_a_bad_answer_in_a_registration_is_the_only_one_asked_again(sqlite_casino, monkeypatch, capsys):
    first_answers = ["?", "Zoe", "y", "Wrong", "", "Z", "Back", "not an address", "weak", "weak"]
    corrections = [sqlite_casino.player().username, "Zoe", PASSWORD, PASSWORD, "zoe@example.com", "help"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*first_answers, *corrections])))
    with Client(sqlite_casino.url) as client:
        accounts.log_in(Screen(), client)
        me = client.me()
    assert [me[key] for key in ("Username", "Firstname", "Lastname", "Mail")] == [
        "help",
        "Zoe",
        "Back",
        "zoe@example.com",
    ]
    assert "E-mail address must be" in capsys.readouterr().out


def test_a_full_table_is_refused_with_the_servers_hint(sqlite_casino):
    table = sqlite_casino.table("blackjack", seats=1)
    with playing("blackjack", "--url", sqlite_casino.url) as game:
        log_in(game, sqlite_casino.player())
        game.answer("Which table?", str(table.id))
        game.sees("at this table. Wait for a free seat")


def test_holdem_follows_a_remote_player_and_keeps_what_was_typed(sqlite_casino):
    table = sqlite_casino.player().create("poker", "[link=x]Den", autoDealSeconds=0)
    rival, me = sqlite_casino.player(username="[blink]rival"), sqlite_casino.player()
    rival.join(table)
    table.script("As Kd Ah Kc")
    with playing("poker", "--url", sqlite_casino.url) as game:
        game.answer("Username:", me.username)
        game.answer("Password:", "wrong")
        log_in(game, me)
        assert "[link=x]Den" in game.answer("Which table?", str(table.id))
        game.answer("deal", "deal")
        game.sees("You post the big blind")
        game.child.send("raise 2")
        game.sees("raise 2")
        rival.do("raise/6")
        game.sees("[blink]rival raises to 6.")
        game.answer("> raise 2", "0")
        until(lambda: table.view()["CurrentBet"] == 20)
        rival.do("fold")
        game.sees("You win the pot of 12, as all the others have folded.")
        game.child.sendintr()
        assert "balance of 1,006" in game.ends()
    assert "A♠" in game.output
    assert "K♦" not in game.output
    assert [player["Id"] for player in table.view()["Players"]] == [rival.id]


def test_craps_goes_back_to_the_players_seat(sqlite_casino):
    table = sqlite_casino.table("craps", betSeconds=0)
    table.dice((3, 3), (2, 4))
    [me] = table.players
    other = me.create("craps")
    me.do(f"join/{other.id}", also=True)
    me.do(f"join/{table.id}")
    with playing("craps", "--url", sqlite_casino.url) as game:
        log_in(game, me)
        game.answer(f"Enter for your seat at table {table.id}")
        game.answer("Bets:", "help")
        game.answer("7 or 11 at once", "field")
        game.answer("How much?", "back")
        game.answer("Bets:", "pass 10")
        game.answer("pass $10", "r")
        game.answer("The point is 6.", "place 7 5")
        game.answer("one of: 4, 5, 6, 8, 9, 10", "odds 10")
        game.answer("pass odds $10", "roll")
        game.sees("You win $10 on pass, win $12 on pass odds.")
        game.child.sendline("log")
        assert "You bet $10 on pass." in game.sees("Type log again")
        game.child.sendline("Quit")
        assert "balance of 1,022" in game.ends()
    refused(me.send("refresh", table=table.id))
    assert me.view()["Table"]["Id"] == other.id


def test_the_lobby_lists_a_busy_table_ahead_of_newer_empty_ones(sqlite_casino):
    ann = sqlite_casino.player()
    ann.join(ann.create("craps", "Busy", seats=3))
    ann.do("addBot")
    sqlite_casino.player().join(ann.table)
    for _ in range(15):
        ann.create("craps")
    with playing("craps", "--url", sqlite_casino.url) as game:
        log_in(game, sqlite_casino.player())
        assert "Busy 2 people, 1 bot, full" in game.sees("Which table?")


def test_a_craps_table_of_four_fits_80_by_24_and_help_has_the_bets(sqlite_casino):
    table = sqlite_casino.table("craps", players=4)
    me = table.players[0]
    me.do("bet/6", on="place", number=8)
    with playing("craps", "--url", sqlite_casino.url, variables={"COLUMNS": "80", "LINES": "24"}) as game:
        log_in(game, me)
        game.answer("Which table?")
        game.sees("Craps ·")
        shown = game.answer("help lists them all", "help")
        assert shown.count("\n") + 2 <= 24
        assert "(place 8 $6)" in game.answer("any craps", "cancel")
        game.answer("Come-out roll", "quit")
        game.ends()
    assert "not one of your moves" not in game.output


def test_a_blackjack_is_not_drawn_as_soft(sqlite_casino):
    table = sqlite_casino.table(players=2)
    table.script("As Ad 6d Kh 7c Th")
    for player in table.players:
        player.do("bet/10")
    screen = Screen(Console(file=io.StringIO(), width=80))
    screen.show(parts_for("blackjack").draw(table.view()))
    assert re.findall(r"[♠♥♦♣] +((?:soft )?\d+) ", screen.console.file.getvalue()) == ["21", "soft 18"]


def test_a_player_who_loses_the_seat_is_told_why(sqlite_casino):
    table = sqlite_casino.table()
    [me] = table.players
    with playing("blackjack", "--url", sqlite_casino.url) as game:
        log_in(game, me)
        game.answer("Which table?")
        game.sees("bet 1-1,000")
        me.join(me.create())
        assert "You move to another table." in game.answer("Press Enter.")
        game.ends()
    assert me.view()["Table"]["Id"] == me.table.id != table.id


def test_a_server_that_is_not_there_gets_one_sentence():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        result = croupier("play", "craps", "--url", f"127.0.0.1:{unanswered.getsockname()[1]}")
    assert result.returncode == 1
    assert result.stderr.startswith("Cannot reach 127.0.0.1")
    assert len(result.stderr.splitlines()) == 1


@pytest.fixture(scope="module", params=["blackjack", "craps", "poker", "roulette"])
def seated_view(request, roulette_casino):
    return roulette_casino.table(request.param).players[0].view()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[red]x[/nope]", "[red]x[/nope]"),
        (":smile: \\[b]", ":smile: \\[b]"),
        ("a\x1b[2Jb\x07", "a\ufffd[2Jb\ufffd"),
        ("a\r\n\x9b\u202eb", "a\ufffd\ufffd\ufffd\ufffdb"),
    ],
)
def test_names_stay_text_whatever_a_server_sends(seated_view, name, shown):
    view = copy.deepcopy(seated_view)
    view["Table"]["Name"] = view["Players"][0]["Username"] = name
    screen = Screen(Console(file=io.StringIO(), width=80))
    screen.show(parts_for(view["Game"]).draw(view))
    screen.say(name)
    assert screen.console.file.getvalue().count(shown) == 3
