"""What a server derives from a game that is unlike the built-in ones."""

import pytest

from croupier.plugin import Outcome, move
from croupier.rules import declaration
from tests.faults.tools import sql
from tests.kit import ROOT, Server, croupier, ok, until
from tests.packages import with_games
from tests.plugins.cards import Cards


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    with Server(folder, variables=with_games(folder, ROOT / "tests/plugins", cards="cards:Cards")) as server:
        yield server


def test_hidden_information_needs_a_token(server):
    stranger = server.player(login=False)
    stranger.game = "cards"
    assert stranger.refused("refresh", 401).code == "login_required"


def test_join_takes_the_games_own_parameter(server):
    player = server.player()
    assert player.join(player.create("cards"), luckyNumber=3)["You"] == [3]


@pytest.mark.parametrize("body", [b"", b"{}"], ids=["fast", "ordinary"])
def test_a_list_comes_with_commas_or_repeated(server, body):
    (player,) = server.table("cards").players
    for query, kept in {"places=1,2": [1, 2], "places=1&PLACES=1&places=3": [1, 1, 3], "places=": []}.items():
        assert ok(server.http.post(player.path(f"keep?{query}"), content=body, headers=player.headers))["You"] == kept
    assert "places[1]" in player.refused("keep", places="1,x").sentence


def test_an_enum_option_is_described_and_its_rounds_verify(server):
    (player,) = server.table("cards", trumps="spades").players
    (game,) = (each for each in ok(player.get("/games"))["games"] if each["Name"] == "cards")
    assert game["Options"][-1].items() >= {"Label": "Trump suit", "Choices": ["hearts", "spades"]}.items()
    assert "$defs" not in server.http.get(f"{server.url}/openapi.json").text
    url = f"{server.url}/v1/rounds/{player.do('keep', places=1)['RoundId']}"
    assert "is verified" in croupier("verify", url, variables=server.variables).stdout


@pytest.mark.parametrize(("style", "cause"), [("raises", "ZeroDivisionError"), ("wrong", "ValidationError")])
def test_a_bot_that_fails_is_logged_and_holds_nobody(server, style, cause):
    (player,) = server.table("cards").players
    player.do("addBot", style=style)
    until(lambda: cause in server.log.read_text())
    assert player.do("leave")["player"]["Seats"] == []


def test_a_table_whose_options_the_game_no_longer_takes_is_left_out_of_the_lobby(server):
    old, new = (server.table("cards").id for _ in range(2))
    sql(server.database, f"""UPDATE tables SET options = '{{"trumps":"clubs"}}' WHERE id = {old}""")
    listed = {each["Id"] for each in ok(server.http.get("/tables"))["tables"]}
    assert (old in listed, new in listed) == (False, True)


def test_the_name_also_is_taken_only_in_a_join():
    class InAMove(Cards):
        @move("wave")
        def wave(self, table, seat, context, also: bool = False):
            return Outcome(table.state)

    class InAJoin(Cards):
        def sit(self, table, seat, context, also: bool = False):
            return super().sit(table, seat, context)

    declaration.check(InAMove())
    with pytest.raises(ValueError, match="sit cannot use the name also"):
        declaration.check(InAJoin())
