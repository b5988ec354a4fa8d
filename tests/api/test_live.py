"""ETags, waiting polls and streams."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit import events, ok


@pytest.fixture
def table(casino):
    return casino.table("craps", 2, turnSeconds=0)


def test_the_etag_covers_the_table_and_the_balance(table):
    player, other = table.players
    tags = [player.send("refresh").headers["ETag"]]
    for known in (tags[0], f'"other", W/{tags[0]}'):
        unchanged = player.send("refresh", {"If-None-Match": known})
        assert (unchanged.status_code, unchanged.content, unchanged.headers["ETag"]) == (304, b"", tags[0])
    for change in (lambda: other.do("bet/5"), lambda: player.set_balance(7)):
        change()
        changed = player.send("refresh", {"If-None-Match": tags[-1]})
        assert changed.status_code == 200
        tags.append(changed.headers["ETag"])
    assert len(set(tags)) == 3


def test_each_if_none_match_line_counts(casino, table):
    path = f"/tables/{table.id}"
    lines = [("If-None-Match", tag) for tag in (casino.http.get(path).headers["ETag"], '"other"')]
    assert [casino.http.get(path, headers=each).status_code for each in (lines, lines[::-1])] == [304, 304]


def test_a_waiting_poll_answers_with_the_next_version(table):
    player, other = table.players
    version = player.view()["Version"]
    assert player.do("refresh", since=version - 1, wait=30)["Version"] == version
    with ThreadPoolExecutor() as pool:
        own = pool.submit(player.do, "refresh", since=version, wait=30)
        public = pool.submit(lambda: ok(player.get(f"/tables/{table.id}", since=version, wait=30)))
        # Time in which neither may answer.
        time.sleep(0.3)
        assert not own.done() and not public.done()
        other.do("bet/5")
        assert [waited.result(20)["Version"] for waited in (own, public)] == [version + 1] * 2
    assert public.result()["You"] is None


def test_a_wait_ends_with_the_same_view(table):
    player = table.players[0]
    view, started = player.view(), time.monotonic()
    assert player.do("refresh", since=view["Version"], wait=0.5) == view
    assert time.monotonic() - started >= 0.45


def test_a_stream_sends_the_whole_view_first_and_after_changes(casino, table):
    player, other = table.players
    with player.stream() as own, events(casino, f"/tables/{table.id}/stream") as public:
        assert (next(own), next(public)) == (player.view(), table.view())
        other.do("bet/5")
        assert (next(own), next(public)) == (player.view(), table.view())


def test_a_stream_follows_its_player_and_ends_with_the_seat(table):
    player = table.players[0]
    with player.stream() as views:
        before = next(views)
        elsewhere = player.create("craps")
        player.join(elsewhere)
        after = next(views)
        assert after["Table"]["Id"] == elsewhere.id
        assert after["Version"] < before["Version"]
        player.do("leave")
        assert list(views) == []


def test_a_stream_shows_nothing_once_its_token_is_revoked(casino, table):
    player, other = table.players
    with player.stream() as views:
        next(views)
        ok(casino.http.post("/logout", headers=player.headers))
        other.do("bet/5")
        assert list(views) == []


@pytest.mark.slow
def test_a_quiet_stream_sends_keep_alives(sqlite_casino):
    table = sqlite_casino.table(players=0)
    with sqlite_casino.http.stream("GET", f"/tables/{table.id}/stream") as response:
        lines = (line[:3] for line in response.iter_lines() if line)
        assert [next(lines) for _ in range(3)] == ["id:", "dat", ": p"]
