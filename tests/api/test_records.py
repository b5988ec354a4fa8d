"""Standings, a player's rounds and statistics, and exports."""

import csv
import io
import json
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta, timezone
from itertools import combinations

import httpx
import pytest
from pokerkit import HandHistory

from croupier.api.auth import limits
from croupier.plugin import Figure, TableExport
from croupier.rules import declaration
from croupier.rules.games.blackjack.game import Blackjack
from croupier.service.checks.verify import read_round, verify
from croupier.service.records import exports, records
from croupier.storage import history, results
from croupier.storage.database import Database
from croupier.storage.errors import StorageAway
from tests.faults.tools import sql, via
from tests.kit import InProcess, ok, refused, until


def standings(player, **query):
    rows = ok(player.get(f"/tables/{player.table.id}/standings", **query))["standings"]
    return [(row["Id"], row["Rounds"], row["WinMoney"]) for row in rows]


def added_up(rounds):
    played, won = Counter(), Counter()
    for result in (result for each in rounds for result in each["Results"]):
        played[result["Id"]] += 1
        won[result["Id"]] += result["WinMoney"]
    return sorted(((player, played[player], won[player]) for player in played), key=lambda row: (-row[2], row[0]))


def stats(player):
    found = ok(player.get(f"/player/{player.id}/stats"))["stats"]
    return {
        each["Game"]: (each["Rounds"], each["WinMoney"], {one["Name"]: one["Value"] for one in each["Figures"]})
        for each in found
    }


def export(player, **query):
    answer = player.get(f"/tables/{player.table.id}/export", **query)
    assert answer.status_code == 200, answer.text
    return answer


def exported(player, **query):
    return [json.loads(line) for line in export(player, **query).text.splitlines()]


def own_rounds(player, **query):
    return ok(player.get(f"/player/{player.id}/rounds", **query))["rounds"]


def roll(shooter, *others, dice=(3, 4), coins=10):
    """The shooter bets on the pass line, and the others against it."""
    shooter.table.dice(dice)
    for player in (shooter, *others):
        player.do(f"bet/{coins}", on="pass" if player is shooter else "dontPass")
    return shooter.do("roll")["RoundId"]


def play_hand(table, *plays):
    """Each play is made by whoever is to act. Gives those who did."""
    by_id, movers = {player.id: player for player in table.players}, []
    view = table.players[0].do("deal")
    for play in plays:
        movers.append(by_id[view["ToAct"]])
        view = movers[-1].do(play)
    return movers


def test_any_period_adds_up_though_time_steps_back_and_totals_outlast_old_rounds(tmp_path, database, monkeypatch):
    monkeypatch.setattr(history, "_SEARCHED_AT_ONCE", 2)
    monkeypatch.setattr(exports, "ROUNDS_AT_ONCE", 2)
    with InProcess(tmp_path, database, sandbox=True) as server:
        ann, bob = server.table("craps", 2, betSeconds=0).players
        for coins in (1, 2, 4):
            server.skip(20)
            roll(ann, bob, coins=coins)
    # The sandbox's time is lost, so these rounds fall before and among the first three.
    with InProcess(tmp_path, database, sandbox=True) as server:
        ann.table.server, ann, bob = server, via(server, ann), via(server, bob)
        roll(ann, coins=8)
        for coins in (16, 32):
            server.skip(35)
            roll(ann, bob, dice=(1, 1), coins=coins)
        rounds = ann.table.rounds(after=0)
        times = sorted(each["At"] for each in rounds)
        assert times != [each["At"] for each in rounds]
        assert rounds == ann.table.rounds()[::-1] == exported(ann)
        assert ann.table.rounds(after=rounds[1]["Id"], limit=2) == rounds[2:4]
        assert ann.table.rounds(after=rounds[1]["Id"], before=rounds[3]["Id"]) == rounds[2:3]
        for start, end in combinations(["", *times, None], 2):
            inside = [each for each in rounds if start <= each["At"] < (end or "9")]
            period = {"from": start, "to": end}
            assert (standings(ann, **period), exported(ann, **period)) == (added_up(inside), inside)

        before = standings(ann), stats(ann), stats(bob)
        with closing(Database(database)) as opened, opened.writing() as connection:
            assert len(results.delete_old_rounds(connection, 2**62, 3)) == 3
        kept = [each for each in rounds if each["At"] >= times[3]]
        assert (standings(ann), stats(ann), stats(bob)) == before
        assert (standings(ann, **{"from": "2000-01-01"}), own_rounds(ann)) == (added_up(kept), kept[::-1])
        roll(ann, coins=64)
        assert standings(ann) == added_up([*rounds, *ann.table.rounds(limit=1)])

        monkeypatch.setattr(records, "MAX_STANDINGS", 1)
        assert refused(ann.get(f"/tables/{ann.table.id}/standings")).code == "too_many_players"


def test_a_period_is_taken_as_people_type_it(sqlite_casino):
    (ann,) = sqlite_casino.table("craps").players
    roll(ann)
    at = datetime.fromisoformat(ann.table.rounds()[0]["At"])

    def count(query):
        return len(ok(ann.get(f"/tables/{ann.table.id}/standings?{query}"))["standings"])

    def spellings(moment):
        east, west = (moment.astimezone(timezone(timedelta(hours=hours))) for hours in (5.5, -8))
        yield from (east.isoformat(), east.isoformat().replace("+", "%2B"), west.isoformat())
        yield from (f"{east:%Y-%m-%d %H:%M:%S.%f %z}", f"{west:%Y/%m/%d %H:%M:%S,%f GMT-8}")
        yield from (f"{moment:%Y-%m-%dt%H:%M:%S.%f}{zone}" for zone in ("", "z", " UTC ", "000+00"))

    assert {(count(f"from={each}"), count(f"to={each}")) for each in spellings(at)} == {(1, 0)}
    later = at + timedelta(microseconds=1)
    assert {(count(f"from={each}"), count(f"to={each}")) for each in spellings(later)} == {(0, 1)}
    today, tomorrow, yesterday = (at.date() + timedelta(days) for days in (0, 1, -1))
    assert count(f"from={today}&to={at.year}-{at.month}-{at.day}") == count("from=0001-01-01&to=9999-12-31") == 1
    assert (count(f"from={tomorrow}"), count(f"to={yesterday}"), count(f"to={today} 0:00")) == (0, 0, 0)
    for query, sentence in {
        "from=01/02/2030": "from must be a date, such as 2030-01-31",
        "to=1893456000": "to must be a date",
        "to=2030-01-02 8:00 pm": "to must be a date",
        "to=2030-02-30": "to is no real date or time",
        "from=2030-01-03&to=2030-01-02": "from must not be later than to",
        "format=xml": "format must be",
    }.items():
        for route in ("standings", "export"):
            assert refused(ann.get(f"/tables/{ann.table.id}/{route}?{query}")).sentence.startswith(sentence)


def test_names_stay_text_in_a_spreadsheet_and_in_a_header(sqlite_casino):
    names = ["=SUM(A1)", "-2+3", "@xyz", "a;+b", '\uff1dc,"d"', "00731", "Zoë 李"]
    players = [sqlite_casino.player(username=name) for name in names]
    table = players[0].create("craps", "Füße%22; x=%5C%25", seats=8, betSeconds=0)
    for player in players:
        player.join(table)
    roll(*players)
    answer = players[0].get(f"/tables/{table.id}/standings", format="CSV")
    assert answer.content.startswith(b"\xef\xbb\xbfId,Username,Rounds,WinMoney,Bot\r\n")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["Username"] for row in rows] == [
        "'=SUM(A1)",
        "'-2+3",
        "'@xyz",
        "a;'+b",
        "'" + names[4],
        "'00731",
        names[6],
    ]
    assert [row["WinMoney"] for row in rows] == ["10", *["-10"] * 6]
    file = f"table-{table.id}-standings.csv"
    assert answer.headers["Content-Disposition"] == (
        f"attachment; filename=\"{file}\"; filename*=UTF-8''F%C3%BC%C3%9Fe-x-{file}"
    )
    with players[0].socket() as socket:
        assert "use HTTP" in json.dumps(socket.ask(Path=f"/tables/{table.id}/standings?format=csv"))


def test_poker_figures_pass_over_blinds_and_walks_and_weigh_each_hand_by_its_stakes(casino):
    low = casino.table("poker", 2, autoDealSeconds=0)
    (ann,) = play_hand(low, "fold")
    (bob,) = (player for player in low.players if player is not ann)
    assert stats(bob) == {"poker": (1, 1, {"bb/100": 50, "VPIP": None, "PFR": None})}
    assert play_hand(low, "call", "check", "bet/2", "fold") == [bob, ann, ann, bob]
    high = ann.create("poker", autoDealSeconds=0, smallBlind=1, bigBlind=3)
    for player in (ann, bob):
        player.do("leave")
    ann.join(high, buyIn=200)
    bob.join(high, buyIn=100)
    high.script("As Ks Ad Kd 2c 7h 9d Jc 3s")
    # Bob's all-in is only a call. Ann's blind comes first.
    assert play_hand(high, "allIn", "allIn") == [ann, bob]
    assert stats(ann) == {"poker": (3, -99, {"bb/100": -1094.44, "VPIP": 33.33, "PFR": 33.33})}
    assert stats(bob) == {"poker": (3, 99, {"bb/100": 1094.44, "VPIP": 100, "PFR": 0})}


def test_a_players_rounds_and_figures_cover_their_games_and_pass_over_what_they_cannot_see(tmp_path, database):
    with InProcess(tmp_path, database, sandbox=True) as server:
        blackjack = server.table()
        (ann,), host = blackjack.players, server.player()
        assert (stats(ann), own_rounds(ann), standings(ann), exported(ann)) == ({}, [], [], [])
        for cards, coins, move in (("As 9d Kh 8c", 10, "stand"), ("Ts 9d 6h 8c Kd", 30, "hit")):
            blackjack.script(cards)
            ann.do(f"bet/{coins}")
            ann.do(move)
        private = host.create("craps", access="private")
        ann.join(private, code=ok(host.get(f"/tables/{private.id}"))["Code"])
        rolls = [roll(ann), roll(ann), roll(ann, dice=(1, 1), coins=40)]
        assert stats(ann) == {
            "blackjack": (2, -15, {"Hands won": 50, "Blackjacks": 50, "Busts": 50, "Average bet": 20, "Edge": -37.5}),
            "craps": (3, -20, {"Bets won": 66.67, "Average bet": 20, "Edge": -33.33}),
        }
        assert [each["Id"] for each in own_rounds(ann, limit=3)] == rolls[::-1]
        assert own_rounds(ann, before=rolls[0]) == blackjack.rounds()
        for route in ("rounds", "stats"):
            assert refused(host.get(f"/player/{ann.id}/{route}"), 403).code == "forbidden"
        ok(server.http.post(f"/tables/{private.id}/kick/{ann.id}", headers=host.headers))
        assert own_rounds(ann, limit=1) == blackjack.rounds(limit=1)
        for route in ("standings", "export"):
            assert refused(ann.get(f"/tables/{private.id}/{route}"), 404).code == "unknown_table"
        sql(database, f"UPDATE tables SET game = 'gone', access = 'public' WHERE id = {private.id}")
        sql(database, "UPDATE counters SET game = 'gone' WHERE game = 'craps'")
        assert (own_rounds(ann, limit=2), stats(ann)["gone"]) == (blackjack.rounds(), (3, -20, {}))


@pytest.mark.filterwarnings("ignore:The field 'time_zone_abbreviation' is an unexpected field")
def test_exports_are_read_by_the_verifier_and_by_pokerkit_and_hold_only_the_callers_cards(casino):
    table = casino.table("poker", 2, autoDealSeconds=0)
    ann, bob = table.players
    play_hand(table, "fold")
    play_hand(table, "raise/6", "call", *["check"] * 6)
    ann.do("deal", seed="a\u2028b")
    ann.do("fold")
    rounds = own_rounds(ann)[::-1]
    assert exported(ann) == rounds and standings(bob) == added_up(rounds)
    assert all(verify(read_round(line)) for line in export(ann).content.splitlines())
    stacks = [[each["StartingStack"] + each["WinMoney"] for each in hand["Players"]] for hand in rounds]
    phhs, text = export(ann, format="phhs"), export(ann, format="PokerStars").text
    for hands in (HandHistory.load_all(io.BytesIO(phhs.content)), HandHistory.from_pokerstars(text, error_status=True)):
        assert [list([*hand][-1].stacks) for hand in hands] == stacks
    assert f'filename="table-{table.id}.phhs"' in phhs.headers["Content-Disposition"]

    hole = [card["Code"] for each in rounds[0]["Players"] if each["Id"] == ann.id for card in each["Cards"]]
    for form, cards in (("jsonl", f'"Code":"{hole[0]}"'), ("phhs", "".join(hole)), ("pokerstars", " ".join(hole))):
        path, query = f"/tables/{table.id}/export", {"format": form, "to": rounds[1]["At"]}
        readers = (ann.get(path, **query), bob.get(path, **query), casino.http.get(path, params=query))
        assert [cards in each.text for each in readers] == [True, False, False]

    equal_blinds = casino.table("poker", 2, autoDealSeconds=0, smallBlind=2, bigBlind=2)
    play_hand(equal_blinds, "raise/6", "fold")
    left_out = export(equal_blinds.players[0], format="phhs").text
    assert "is left out. PHH cannot express" in left_out and list(HandHistory.loads_all(left_out)) == []
    offered = {game["Name"]: game["Exports"] for game in ok(ann.get("/games"))["games"]}
    assert offered.items() >= {"craps": ["jsonl"], "poker": ["jsonl", "phhs", "pokerstars"]}.items()
    assert refused(ann.get(f"/tables/{ann.create().id}/export", format="phhs")).code == "wrong_game"


def test_an_export_counts_as_a_stream_and_never_ends_short_in_silence(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "ROUNDS_AT_ONCE", 1)
    read = history.in_period

    def broken(mishap):
        """The lines that arrive when `mishap` comes before the second round is read."""

        def in_period(connection, **where):
            if where["after"]:
                mishap()
            return read(connection, **where)

        lines = []
        with monkeypatch.context() as patch, pytest.raises(httpx.RemoteProtocolError):
            patch.setattr(history, "in_period", in_period)
            with server.http.stream("GET", path, headers=ann.headers) as answer:
                lines.extend(answer.iter_lines())
        assert json.loads(lines[0])["Id"] == first
        return lines[1:]

    def lose_the_database(*_, **__):
        raise StorageAway("it is switched off")

    with InProcess(tmp_path, rate_limits=True) as server:
        ann, host = server.player(), server.player()
        table = host.create("craps", access="private", betSeconds=0)
        ann.join(table, code=ok(host.get(f"/tables/{table.id}"))["Code"])
        for _ in range(2):
            ann.send("bet/1")
            ann.do("roll")
        first, path = exported(ann)[0]["Id"], f"/tables/{table.id}/export"
        with monkeypatch.context() as patch:
            patch.setattr(history, "in_period", lose_the_database)
            assert refused(ann.get(path), 503).code == "unavailable"
        (line,) = broken(lose_the_database)
        assert line.startswith("ERROR: this file is incomplete. The database is unavailable")

        with monkeypatch.context() as patch:
            with server.http.stream("GET", f"/tables/{table.id}/stream", headers=ann.headers) as stream:
                chunks = stream.iter_bytes()
                assert next(chunks).startswith(b"id:")
                patch.setattr(limits, "MAX_PLAYER_STREAMS", 1)
                assert refused(ann.get(path), 429).code == "rate_limited"
                chunks.close()
            # No export has kept its place, whether it was whole, refused or broken.
            until(lambda: server.http.head(path, headers=ann.headers).status_code == 200)

        kick = f"{server.url}/v1/tables/{table.id}/kick/{ann.id}"
        lines = broken(lambda: ok(httpx.post(kick, headers=host.headers, trust_env=False)))
        assert lines == [f"ERROR: this file is incomplete. There is no table {table.id}"]


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"counters": lambda *_: {"win": 1}}, "cannot use the name win"),
        ({"counters": lambda *_: {"share": 0.5}}, "a whole number"),
        ({"figures": lambda *_: [Figure("Luck", "", None), "Skill"]}, "must be a Figure"),
        ({"table_exports": {"log": TableExport(str, 'a"b')}}, "the table export log"),
    ],
)
def test_a_mistake_in_a_games_statistics_or_exports_is_found_as_it_loads(members, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        declaration.check(type("Mistaken", (Blackjack,), members)())
