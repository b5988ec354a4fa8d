"""Finding a table: the lobby's order, filters and search."""

import itertools
from datetime import datetime
from urllib.parse import quote

import pytest

from tests.kit import ok, refused

DAY = 24 * 3600
_marks = (f"lobby{number}:" for number in itertools.count(1))


class Lobby:
    """The tables that one test makes on a shared server."""

    def __init__(self, casino):
        self.casino, self.mark, self.creator = casino, next(_marks), casino.player()

    def table(self, people=0, bots=0, name="", game="craps", **options):
        table = self.creator.create(game, quote(self.mark + name, safe=""), turnSeconds=0, **options)
        for _ in range(people):
            self.casino.player().join(table)
        for _ in range(bots):
            self.creator.do("addBot", table=table.id)
        return table

    def rows(self, q="", **query):
        return ok(self.casino.http.get("/tables", params={"q": self.mark + q, **query}))["tables"]

    def ids(self, **query):
        return [row["Id"] for row in self.rows(**query)]


@pytest.fixture
def lobby(casino):
    return Lobby(casino)


def test_tables_where_people_play_come_first_and_every_order_pages(lobby):
    woken, abandoned = lobby.table(1), lobby.table(3)
    lobby.casino.skip(1000)
    waiting = lobby.table(3)
    lobby.casino.skip(300)
    busy, lone, bots, empty = lobby.table(2, 1), lobby.table(1), lobby.table(0, 2), lobby.table()
    woken.players[0].do("bet/10")
    rows = lobby.rows(sort="Active")
    assert [(row["Id"], row["People"], row["Bots"], row["Seated"]) for row in rows] == [
        (busy.id, 2, 1, 3),
        (lone.id, 1, 0, 1),
        (woken.id, 1, 0, 1),
        (waiting.id, 3, 0, 3),
        (empty.id, 0, 0, 0),
        (bots.id, 0, 2, 2),
        (abandoned.id, 0, 0, 3),
    ]
    since_abandoned = datetime.fromisoformat(rows[2]["ActiveAt"]) - datetime.fromisoformat(rows[-1]["ActiveAt"])
    assert 1300 <= since_abandoned.total_seconds() < 1400
    assert lobby.ids() == sorted(lobby.ids(sort="active"), reverse=True)
    for sort in ("newest", "active"):
        whole = lobby.ids(sort=sort)
        for place, table in enumerate(whole, 1):
            assert lobby.ids(sort=sort, before=table, limit=2) == whole[place : place + 2]
    assert lobby.ids(sort="active", before=10**12) == []
    assert lobby.ids(sort="active", game="poker") == []


def test_a_table_is_open_exactly_when_a_joiner_would_get_a_seat(lobby):
    idle, absent, held = (lobby.table(1, seats=1) for _ in range(3))
    bots, spare = lobby.table(0, 1, seats=1), lobby.table(1, seats=2)
    for table in (absent, held):
        table.players[0].do("bet/10")
    lobby.casino.skip(800)
    for table in (idle, held):
        table.players[0].view()
    assert lobby.ids(open=True) == [spare.id]
    lobby.casino.skip(101)
    assert lobby.ids(open=True, limit=3) == [spare.id, absent.id, idle.id]
    rows = lobby.rows()
    assert [row["Id"] for row in rows if not row["Open"]] == [bots.id, held.id]
    joiner = lobby.casino.player()
    for row in rows:
        assert joiner.get(f"/player/{joiner.id}/craps/join/{row['Id']}").is_success == row["Open"]


def test_an_abandoned_table_leaves_the_lobby_until_someone_plays(lobby):
    table = lobby.table(1)
    lobby.casino.skip(7 * DAY - 600)
    assert lobby.ids() == lobby.ids(sort="active") == [table.id]
    lobby.casino.skip(601)
    assert lobby.ids() == lobby.ids(sort="active") == []
    table.players[0].do("bet/10")
    assert lobby.ids() == lobby.ids(sort="active") == [table.id]


def test_search_takes_plain_text_in_any_case_and_script(lobby):
    searches = {
        "Große Straße": "GROSSE s",
        "КАЗИНО": "казин",
        "ΟΔΟΣ": "οδος",
        "İstanbul": "ist",
        "Cafe\u0301": "CAFÉ",
        "東京": "東",
        "100%": "100%",
        "1000": "1000",
        "a_b": "a_",
        "a\\b": "a\\",
        "a'b": "a'",
    }
    made = {text: lobby.table(name=name).id for name, text in searches.items()}
    assert {text: lobby.ids(q=text) for text in made} == {text: [table] for text, table in made.items()}
    newest = ok(lobby.casino.http.get("/tables?q=%20&limit=1"))["tables"]
    assert [row["Id"] for row in newest] == [max(made.values())]
    for query in ("q=%00", f"q={'x' * 65}", "sort=best", "open=maybe"):
        assert refused(lobby.casino.http.get(f"/tables?{query}")).code == "bad_input"


def test_a_hosts_decision_keeps_a_table_where_nobody_has_sat_in_the_lobby(sqlite_casino):
    host = sqlite_casino.player()
    table = host.create()
    ok(sqlite_casino.http.post(f"/tables/{table.id}/pause", headers=host.headers))
    sqlite_casino.skip(1)
    assert table.id in [each["Id"] for each in ok(sqlite_casino.http.get("/tables"))["tables"]]
