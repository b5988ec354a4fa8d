"""Standings, a player's own records, exports and erasing."""

import csv
import json
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone

import httpx
import pytest

from croupier import Client, NotFound, Refused, Unauthorized, Unavailable
from croupier.rules.refusal import Refusal
from croupier.service.tables.queries import round_view
from tests.kit import PASSWORD, InProcess


@pytest.fixture
def played(sqlite_casino):
    """A private table at which its host has won 5, lost 5 and won 5."""
    ann = sqlite_casino.player()
    table = ann.create("craps", access="private", betSeconds=0)
    table.code = ann.join(table)["Code"]
    table.dice((3, 4), (1, 1), (5, 6))
    for _ in range(3):
        ann.do("bet/5")
        ann.do("roll")
    return table


def test_standings_rounds_and_statistics(sqlite_casino, either, played, tmp_path):
    [ann], code = played.players, played.code
    client, visitor = either.client(sqlite_casino.url, ann, socket=True), either.client(sqlite_casino.url)
    rounds = either(client.my_rounds())
    assert [each["Results"][0]["WinMoney"] for each in rounds] == [5, -5, 5]
    assert either(client.my_rounds(before=rounds[0]["Id"], limit=1)) == rounds[1:2]
    assert either(client.rounds(played.id, after=0)) == rounds[::-1]
    assert either(client.rounds(played.id, after=rounds[1]["Id"])) == rounds[:1]
    assert [(each["Game"], each["Rounds"], each["WinMoney"]) for each in either(client.my_stats())] == [("craps", 3, 5)]

    row = {"Id": ann.id, "Username": ann.username, "Rounds": 3, "WinMoney": 5, "Bot": False}
    first = datetime.fromisoformat(rounds[-1]["At"]).astimezone(timezone(timedelta(hours=5)))
    assert either(visitor.standings(played.id, code=code)) == either(client.standings(played.id, start=first)) == [row]
    assert either(client.standings(played.id, end=first)) == []
    assert either(client.standings(played.id, start="2000-01-01", end=date(2000, 1, 1))) == []
    [listed] = csv.DictReader(either.each(client.standings_csv(played.id)))
    assert (listed["Id"], listed["Username"], listed["WinMoney"]) == (str(ann.id), ann.username, "5")
    either(client.standings_csv(played.id).save(tmp_path / "sheet.csv"))
    assert (tmp_path / "sheet.csv").read_bytes() == ann.get(f"/tables/{played.id}/standings", format="csv").content


def test_an_export_is_read_by_line_or_saved_whole(relay, either, played, tmp_path):
    client, file = either.client(relay.address, socket=True), tmp_path / "rounds.jsonl"
    export = client.export(played.id, code=played.code)
    lines = list(either.each(export))
    assert list(map(json.loads, lines)) == either(client.rounds(played.id, after=0, code=played.code))
    assert list(either.each(client.export(played.id, code=played.code, end=datetime(2000, 1, 1, tzinfo=UTC)))) == []
    relay.loses_next_answer = True
    either(export.save(file))
    assert file.read_text() == "".join(lines)

    with pytest.raises(NotFound, match="no table"):
        either(client.export(played.id).save(file))
    with pytest.raises(Refused):
        either(client.export(played.id, "pokerstars", code=played.code).save(file))
    for path in (tmp_path, tmp_path / "missing" / "rounds.jsonl"):
        with pytest.raises(OSError, match=r"not a regular file|no folder"):
            either(export.save(path))

    relay.cuts_before = b'{"Id":%d,' % json.loads(lines[2])["Id"]
    arriving = either.each(export)
    assert [next(arriving), next(arriving)] == lines[:2]
    for call in (lambda: next(arriving), lambda: either(export.save(file))):
        with pytest.raises(Unavailable, match="cut short"):
            call()
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "".join(lines))


class Buffering(httpx.HTTPTransport):
    """As a proxy that takes the end of the connection for the end of the file."""

    def handle_request(self, request):
        response, body = super().handle_request(request), b""
        with suppress(httpx.RemoteProtocolError):
            for chunk in response.iter_raw():
                body += chunk
        return httpx.Response(response.status_code, headers=response.headers, content=body)


def test_a_file_that_the_server_gives_up_on_raises_with_its_reason(tmp_path, monkeypatch):
    def refusing(row, viewer):
        if row.id > 1:
            raise Refusal("unknown_table", "There is no table 1")
        return round_view(row, viewer)

    monkeypatch.setattr("croupier.service.records.exports.ROUNDS_AT_ONCE", 1)
    monkeypatch.setattr("croupier.service.records.exports.round_view", refusing)
    with InProcess(tmp_path, sandbox=True) as server:
        table = server.table("craps", betSeconds=0)
        table.dice((3, 4), (3, 4))
        for _ in range(2):
            table.players[0].do("bet/5")
            table.players[0].do("roll")
        for transport in (None, Buffering()):
            with Client(server.url, transport=transport) as client:
                lines = iter(client.export(table.id))
                assert json.loads(next(lines))["Id"] == 1
                with pytest.raises(Unavailable, match="cut short: There is no table 1"):
                    next(lines)


def test_erasing_takes_the_password_and_ends_the_login(sqlite_casino, either):
    ann = sqlite_casino.player()
    client = either.client(sqlite_casino.url, ann, socket=True)
    with pytest.raises(Unauthorized):
        either(client.erase_account("Wrong#123"))
    assert either(client.me())["Id"] == ann.id
    either(client.erase_account(PASSWORD))
    assert client.session is None
    with pytest.raises(NotFound):
        either(client.find_player(ann.username))
