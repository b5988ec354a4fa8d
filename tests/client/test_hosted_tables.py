"""`croupier play --url` at a table whose host uses their powers."""

import io

import pytest
from rich.console import Console

from croupier import Client
from croupier.terminal import lobby
from croupier.terminal.game_parts import GameParts
from croupier.terminal.narrator import Narrator
from croupier.terminal.play import play
from croupier.terminal.screen import Screen
from croupier.terminal.server_game import ServerGame
from croupier.terminal.story import Story
from tests.client.terminal import playing
from tests.client.test_live_games import log_in


@pytest.fixture
def connect(sqlite_casino, request):
    def connect(player):
        client = Client(sqlite_casino.url, session={"Id": player.id, "Token": player.token})
        request.addfinalizer(client.close)
        return client

    return connect


def test_a_guest_chats_through_a_pause_and_is_kicked_from_a_private_table(sqlite_casino, connect):
    me, host = sqlite_casino.player(), connect(sqlite_casino.player(username="[red]hostess"))
    made = host.blackjack.create_table("Den", access="private")
    table = made["Id"]
    with playing("blackjack", "--url", sqlite_casino.url, "--table", str(table), "--code", made["Code"]) as game:
        log_in(game, me)
        game.sees("bet 1-1,000")
        host.chat(table, "[bold]Welcome")
        game.answer("│ [red]hostess: [bold]Welcome", "Say  Thanks, ALL!")
        game.sees(f"│ {me.username}: Thanks, ALL!")
        host.host.pause(table)
        game.sees("The table is paused.")
        assert "Paused · Balance 1,000" in game.sees("Waiting for the host to resume.")
        host.host.kick(table, me.id)
        game.answer("You are removed by the host. Press Enter.")
        assert "You are removed by the host." in game.ends()
    assert "Trying again" not in game.output


def test_a_new_host_manages_the_bots_and_a_closing_lets_their_hand_finish(sqlite_casino, connect):
    table = sqlite_casino.table(players=2)
    creator, me = table.players
    creator.do("leave")
    table.script("Ts 7d 9s Kd")
    with playing("blackjack", "--url", sqlite_casino.url) as game:
        log_in(game, me)
        game.answer("Which table?")
        assert "add bot" not in game.sees("bet 1-1,000")
        connect(creator).host.hand_over(table.id, me.id)
        game.sees("You are now the host.")
        game.answer("add bot", "10")
        game.sees("stand")
        connect(me).host.close_table(table.id)
        game.answer("Closing · Balance 990", "stand")
        assert "You leave, as the table is closed." in game.ends()
    assert me.balance() == 1010


def test_a_code_gets_a_seat_and_a_refusal_leads_to_the_lobby(sqlite_casino, connect, monkeypatch, capsys):
    host, client = connect(sqlite_casino.player()), connect(sqlite_casino.player())
    made, game = host.craps.create_table("Den", access="private"), ServerGame.find(client, "craps")
    assert not lobby.take_seat(Screen(), client, game, GameParts(), made["Id"], f" {made['Code'].upper()} ", {})
    assert client.craps.refresh()["Table"]["Id"] == made["Id"]

    # The lobby asks which table only if it has one to list.
    host.craps.create_table("Another")
    public = host.craps.create_table("Open")["Id"]
    for table in (made["Id"], public):
        host.host.kick(table, client.player_id, ban=True)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{public}\nnew\nMine\n"))
    assert lobby.take_seat(Screen(Console(width=200)), client, game, GameParts(), made["Id"], "stale", {})
    shown = capsys.readouterr().out
    assert "A private table needs --table and its present --code." in shown
    assert "banned" in shown


def test_an_invitation_link_leads_to_its_table(sqlite_casino, connect):
    made = connect(sqlite_casino.player()).craps.create_table("Back room", access="private")
    # The link ended a sentence.
    with playing("craps", "--url", f"{sqlite_casino.url}/#/tables/{made['Id']}?code={made['Code']}.") as game:
        log_in(game, sqlite_casino.player())
        game.answer("Back room", "leave")
        game.ends()
    assert made["Code"] not in game.output


@pytest.mark.parametrize(
    ("url", "table", "sentence"), [(None, 4, "--table needs --url"), ("127.0.0.1:1", None, "--code needs --table")]
)
def test_a_flag_without_the_one_it_needs_is_refused(url, table, sentence):
    with pytest.raises(SystemExit, match=sentence):
        play("craps", url, None, table, "code")


def test_a_message_cannot_pass_for_another_line_and_each_power_is_told(sqlite_casino, connect):
    table = sqlite_casino.table(players=2)
    host, guest = map(connect, table.players)
    name, narrator = table.players[1].username, Narrator({}, table.view(), host.player_id)
    guest.chat(table.id, "a\nYou win 500.\t" + "字" * 60 + " " * 70 + "Ann: I fold")
    for power in (host.host.mute, host.host.unmute):
        power(table.id, guest.player_id)
    host.host.kick(table.id, guest.player_id, ban=True)
    host.host.unban(table.id, guest.player_id)
    for power in (host.host.pause, host.host.resume):
        power(table.id)

    story, screen = Story(60), Screen(Console(file=io.StringIO(), width=60))
    story.add(narrator.news(host, table.view()))
    screen.show(*story.latest(20))
    first, *rows = screen.console.file.getvalue().splitlines()
    assert first == f"│ {name}: a You win 500."
    assert [row[:6] for row in rows[:-7]] == ["│     "] * 3
    assert rows[-7:] == [
        f"{name} is muted.",
        f"{name} may chat again.",
        f"The host bans {name}.",
        f"{name} is removed by the host.",
        f"{name} may join again.",
        "The table is paused.",
        "The pause is over.",
    ]
