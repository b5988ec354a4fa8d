"""A rename or an erase leaves the old name in no row and in no answer, and changes nothing else."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from croupier.plugin import Frozen, Seat, Simulator
from croupier.registry import installed_games
from croupier.service.checks.verify import read_round, verify
from croupier.storage import formats, names
from tests.faults.tools import GAMES, NO_CLOCKS, at_once, connect, keyed, sql
from tests.kit import PASSWORD, ROOT, InProcess, Player, ok, profile, refused, until
from tests.operators import KEY, Operator, tables_holding
from tests.tournaments import OPTIONS, Cup, showdown

NAME = 'Zoë "Quill"'
# The search is for parts that JSON and URLs leave as they are.
PERSONAL = ("quill", "Givenname", "Familyname", "zq@example.com", "my secret", "her prize", "outside-id")


def public_answers(server, readers=()):
    """All that anyone can read, as one text. Every round must verify."""
    rounds = [f"/rounds/{key}" for (key,) in sql(server.database, "SELECT id FROM rounds")]
    assert all(verify(read_round(server.http.get(path).content)) for path in rounds)
    paths = ["/tables", "/leaderboard", *rounds]
    for table, game in sql(server.database, "SELECT id, game FROM tables"):
        reads = ["", "/events", "/rounds", "/standings", "/export?format=jsonl"]
        reads += ["/export?format=phhs", "/export?format=pokerstars"] * (game == "poker")
        paths += [f"/tables/{table}{read}" for read in reads]
    answers = [server.http.get(path) for path in paths]
    answers += [reader.get(f"/player/{reader.id}/rounds") for reader in readers]
    assert all(answer.is_success for answer in answers)
    return "\n".join(answer.text for answer in answers).lower()


def play_everywhere(server):
    """Two players with a finished round of each game, and another in play. The first has the personal data."""
    details = {"Firstname": "Givenname", "Lastname": "Familyname", "Mail": "zq@example.com"}
    ok(server.http.post("/register", json=profile(NAME, **details)))
    zoe, other = Player(server, 1, NAME), server.player()
    zoe.login()
    tables = {game: zoe.create(game, f"{NAME}'s {game}", **NO_CLOCKS[game]) for game in GAMES}
    zoe.do("createTable/Friday night", keyed("my secret"))

    def both(*moves):
        for move, player in product(moves, (zoe, other)):
            player.do(move)

    for game, table in tables.items():
        for player in (zoe, other):
            player.join(table)
        ok(server.http.post(f"/tables/{table.id}/chat", json={"Text": "my secret"}, headers=zoe.headers))
        # Nothing is scripted, since a scripted round does not verify.
        if game == "blackjack":
            both("bet/10", "stand", "bet/10")
            while table.view()["Finished"]:
                both("bet/10")
        elif game == "craps":
            while not table.view()["Point"]:
                both("bet/10", "bet/5?on=field")
                zoe.do("roll")
        else:
            zoe.do("deal")
            (zoe if "fold" in zoe.actions() else other).do("fold")
            zoe.do("deal")
        other.do(f"join/{table.id}", keyed(game))
    return zoe, other, tables


@pytest.mark.parametrize("by", ["admin", "self"])
def test_an_erased_person_is_in_no_row_and_no_answer(tmp_path, database, by):
    with InProcess(tmp_path, database, admin_key=KEY) as server:
        admin, (zoe, other, tables) = Operator(server), play_everywhere(server)
        sql(database, "UPDATE players SET external_id = 'outside-id' WHERE id = 1")
        admin.do(zoe, "coins", key="paid", Amount=5, Note="her prize")
        assert "my secret" in public_answers(server)
        assert tables_holding(database, *PERSONAL) == {"players", "tables", "rounds", "events", "replies", "admin_log"}
        if by == "admin":
            assert admin.do(zoe, "erase", key="gone")["player"]["Erased"]
        else:
            erase = partial(server.http.post, "/player/1/erase", headers=zoe.headers | keyed("gone"))
            assert refused(erase(json={"Password": "Wrong#123"}), 401).code == "bad_credentials"
            assert erase(json={"Password": PASSWORD}).json() == {"status": "ok"}
        assert not tables_holding(database, *PERSONAL)
        # The stakes that were left behind are settled under the new name, and are not ranked.
        ok(other.get(f"/player/{other.id}/stand"))
        other.game = "craps"
        while other.do("roll")["Point"]:
            pass
        shown = public_answers(server, [other]) + other.send(f"join/{tables['craps'].id}", keyed("craps")).text
        shown += admin.send(zoe, "coins", key="paid", Amount=5, Note="her prize").text + json.dumps(admin.log())
        assert not [word for word in (*PERSONAL, "friday") if word.lower() in shown.lower()]
        assert not tables_holding(database, *PERSONAL, "friday")
        assert {each["Username"] for each in tables["craps"].rounds()[0]["Results"]} == {
            "Deleted player 1",
            other.username,
        }
        assert sql(database, "SELECT password_hash, tokens, seats FROM players WHERE id = 1") == [("", "{}", "{}")]
        assert {player for (player,) in sql(database, "SELECT player_id FROM leaderboard")} == {other.id}
        for action in ("token", "coins", "password", "rename", "ban", "unban"):
            assert refused(admin.send(zoe, action, Amount=1, Password=PASSWORD, Username="back")).code == "erased"
        assert admin.do(zoe, "erase")["player"]["Username"] == "Deleted player 1"
        for name in ("Deleted player 7", "deleted  PLAYER 10", "D\N{CYRILLIC SMALL LETTER IE}letedplayer1"):
            assert refused(server.http.post("/register", json=profile(name))).code == "name_taken"
            assert refused(admin.send(other, "rename", Username=name)).code == "name_taken"
        assert server.player(username=NAME).id != zoe.id
        server.audit()


def test_a_rename_changes_names_and_no_other_text(tmp_path):
    with InProcess(tmp_path, admin_key=KEY) as server:
        admin, (zoe, other, tables) = Operator(server), play_everywhere(server)
        assert refused(admin.send(zoe, "rename", Username=other.username.upper())).code == "name_taken"
        # A name that is also a move, and a seed.
        zoe.do(f"join/{tables['poker'].id}", seed="fold")
        before = public_answers(server)
        for name in ("fold", "Fold", "Renamed"):
            assert admin.do(zoe, "rename", Username=name)["player"]["Username"] == name
        assert not tables_holding(server.database, "quill")
        after = public_answers(server)
        assert "quill" not in after and "friday night" in after
        assert [after.count(word) for word in ("my secret", '"fold"')] == [
            before.count("my secret"),
            before.count('"fold"'),
        ]
        assert [each["Username"] for each in zoe.view()["Players"]] == ["Renamed", other.username]
        assert tables["poker"].view()["Table"]["Name"] == f"Table {tables['poker'].id}"
        assert '"fold"' in sql(server.database, f"SELECT state FROM tables WHERE id = {tables['poker'].id}")[0][0]
        zoe.username = "renamed"
        zoe.login()
        server.audit()


@pytest.mark.parametrize("action", ["erase", "rename"])
def test_tournaments_lose_the_name_of_a_host_and_of_an_entrant(tmp_path, database, action):
    with InProcess(tmp_path, database, admin_key=KEY) as server:
        host, entrant, other = players = [server.player(username=name) for name in (NAME, "Xylophone", None)]
        for player in players:
            player.game = "poker"
        # One is running, one is open, and one has been cancelled. The host plays in none.
        for number, entrants in enumerate((2, 3, 3), 1):
            host.do(f"createTournament/{NAME}'s cup", keyed(f"create {number}"), entrants=entrants, **OPTIONS)
            for player in (entrant, other):
                player.do(f"enter/{number}", keyed(f"enter {number}"))
        other.do("withdraw/2", keyed("withdraw"))
        host.do("cancelTournament/3", keyed("cancel"))
        mover = other.do("deal", keyed("deal"))["ToAct"]
        (other if mover == other.id else entrant).do("fold")
        assert tables_holding(database, "quill") == {"players", "tournaments", "tables", "replies"}
        for player in (host, entrant):
            Operator(server).do(player, action, **({"Username": f"Renamed {player.id}"} if action == "rename" else {}))
        assert not tables_holding(database, "quill", "xylophone")
        shown = public_answers(server, [other]) + server.http.get("/tournaments").text.lower()
        assert "quill" not in shown and "xylophone" not in shown
        assert other.do("enter/2", keyed("enter 2"))["tournament"]["Name"] == "Tournament 2"
        server.audit()


def test_a_player_who_is_moved_during_a_rename_takes_the_new_name_along(tmp_path, monkeypatch):
    async def later(*_):
        pass

    monkeypatch.setattr("croupier.service.admin.rewriting.Rewriter.finish", later)
    with InProcess(tmp_path, admin_key=KEY, sandbox=True) as server:
        cup = Cup(server, 4, seats=3, prizes="100")
        broken, other = cup.tables()
        other.players[0].do("deal")
        winner, loser = broken.players
        Operator(server).do(winner, "rename", Username="Renamed")
        showdown(broken, winner, loser)
        assert [table.id for table in cup.tables()] == [other.id]
        assert [each["Username"] for each in other.view()["Players"] if each["Id"] == winner.id] == ["Renamed"]
        assert winner.username not in json.dumps(other.events())


def test_two_servers_that_rename_at_once_agree_and_forget_what_they_remember(tmp_path, postgres):
    url = postgres.new_database()
    with (
        InProcess(tmp_path, url, admin_key=KEY) as first,
        InProcess(tmp_path, url, admin_key=KEY) as second,
    ):
        zoe = play_everywhere(first)[0]
        assert "quill" in public_answers(first) and "quill" in public_answers(second)
        renames = {"Xylophone": first, "Yodeller": second}
        for answer in at_once(*(partial(Operator(at).send, zoe, "rename", Username=n) for n, at in renames.items())):
            ok(answer)
        ((name, is_renaming),) = sql(url, "SELECT username, renaming FROM players WHERE id = 1")
        (lost,) = renames.keys() - {name}
        assert not is_renaming and not tables_holding(url, "quill", lost)
        for shown in (public_answers(first), public_answers(second)):
            assert name.lower() in shown and "quill" not in shown and lost.lower() not in shown


def test_a_held_row_is_rewritten_once_it_is_free(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr("croupier.service.transactions.writer._LOCK_SECONDS", 0.3)
    monkeypatch.setattr("croupier.service.services._UNFINISHED_SECONDS", 0.1)
    url = postgres.new_database()
    with InProcess(tmp_path, url, admin_key=KEY) as server:
        zoe, other, _ = play_everywhere(server)
        with connect(url) as holder:
            holder.execute("BEGIN; SELECT * FROM rounds LIMIT 1 FOR UPDATE")
            assert refused(Operator(server).send(zoe, "erase"), 503).code == "outcome_unknown"
            assert "rounds" in tables_holding(url, "quill")
            other.do("leave")
        until(lambda: not sql(url, "SELECT 1 FROM players WHERE renaming"))
        assert not tables_holding(url, *PERSONAL)


def rename_game(database, old, new):
    sql(database, f"UPDATE tables SET game = '{new}' WHERE game = '{old}'")
    sql(database, f"UPDATE players SET seats = replace(seats, '{old}', '{new}')")


@pytest.mark.parametrize("absent", ["none", "poker"])
def test_a_player_of_the_first_release_is_erased_even_while_a_game_is_away(tmp_path, absent):
    with closing(sqlite3.connect(tmp_path / "croupier.db")) as database:
        database.executescript((ROOT / "tests/stored/format-1.sql").read_text())
    server = InProcess(tmp_path, admin_key=KEY)
    with server:
        pass
    rename_game(server.database, absent, "away")
    assert tables_holding(server.database, "player1") == {"players", "tables", "rounds"}
    with InProcess(tmp_path, admin_key=KEY) as server:
        ok(Operator(server).post("players/1/erase"))
    assert not tables_holding(server.database, "player1")
    rename_game(server.database, "away", absent)
    with InProcess(tmp_path, admin_key=KEY) as server:
        shown = public_answers(server)
        assert "deleted player 1" in shown and "player2" in shown and "player1" not in shown
        assert ok(Operator(server).post("players/1/erase"))["player"]["Seats"] == []
        server.audit()


def test_a_rename_passes_a_table_and_a_round_that_their_game_cannot_read(tmp_path):
    with InProcess(tmp_path, admin_key=KEY) as server:
        player = server.player(username=NAME)
        player.join(player.create())
        player.do("bet/10")
        player.do("stand")
    sql(server.database, "UPDATE tables SET state = json_set(state, '$[1]', 5)")
    sql(server.database, "UPDATE rounds SET record = json_set(record, '$[1][2]', 5)")
    with InProcess(tmp_path, admin_key=KEY) as server:
        Operator(server).do(player, "rename", Username="Renamed")
    assert not tables_holding(server.database, "quill")


def test_seats_are_found_in_whatever_a_game_stores_and_nothing_is_taken_for_one():
    class Bet(Frozen, frozen=True):
        number: int
        player: int
        on: str
        odds: int | None = None

    class Pair(NamedTuple):
        seats: frozenset

    @dataclass(frozen=True)
    class State:
        bet: Bet
        pairs: dict

    def state(name):
        return State(Bet(1, 7, "black"), {"a": [Pair(frozenset([Seat(1, 7, name)])), Seat(2, 8, "red")]})

    table = replace(Simulator(installed_games()["craps"]).table, state=state("red"))
    assert names.in_table(names.NewName(7, "blue"), table).state == state("blue")
    stored = names.in_stored_table(names.NewName(7, "blue", former=("red",)), formats.write_table(table))
    assert stored == formats.write_table(replace(table, state=state("blue"), version=table.version + 1, renames=1))
