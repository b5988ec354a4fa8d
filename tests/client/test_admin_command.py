"""`croupier admin`, the client under it, and the integrator's example."""

import asyncio
import re
import subprocess
import sys

import pexpect
import pytest
from typer.testing import CliRunner

from croupier import AsyncAdminClient, AsyncClient
from croupier.cli import cli
from tests.examples.test_manual import run_block
from tests.kit import ROOT, InProcess, Player, clean_environment
from tests.operators import KEY, Operator
from tests.tournaments import Cup


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with InProcess(tmp_path_factory.mktemp("operated"), sandbox=True, admin_key=KEY) as server:
        yield server
        server.audit()


@pytest.fixture
def run(server):
    def run(*arguments, status=0, typed=None, **variables):
        variables = {"CROUPIER_URL": server.url, "CROUPIER_ADMIN_KEY": f"{KEY}\n"} | variables
        result = CliRunner().invoke(cli, ["admin", *map(str, arguments)], typed, variables, catch_exceptions=False)
        assert result.exit_code == status and KEY not in result.output, result.output
        assert not status or re.fullmatch("croupier: .*\n", result.output)
        return result.output

    return run


def test_an_account_from_its_making_to_its_erasing(server, run):
    head, row = run("create", "pat", "--external-id", "forum:1", "--password", typed="First #123\r\n").splitlines()
    assert head.split()[:3] == ["Id", "Username", "Balance"] and row.split()[1:3] == ["pat", "1000"]
    pat = Player(server, int(row.split()[0]), "pat")
    pat.login("First #123")
    assert run("players", "FORUM:") == run("show", pat.id) == f"{head}\n{row}\n"
    for amount, balance in (("-50", 950), ("+1,000", 1950), ("\N{MINUS SIGN}900", 1050)):
        assert run("coins", "PAT", amount, "--note", "two\nlines").endswith(f"a balance of {balance}.\n")
    assert run("log", "--limit", 1).splitlines()[1].split()[2:] == ["coins", str(pat.id), "-", "-900", r"two\nlines"]
    run("password", "pat", typed="Second#123")
    pat.login("Second#123")
    pat.token = run("token", "pat").strip()
    table = pat.create(access="private")
    pat.join(table)
    assert "is paused" in run("table", table.id, "Pause")
    assert run("table", table.id, "new-code").endswith(f" {pat.view()['Code']}.\n")
    run("chat", table.id, "Closing soon")
    assert table.events(pat)[-1]["Text"] == "Closing soon"
    run("table", table.id, "kick", server.player().username, "--ban")
    assert len(pat.view()["Banned"]) == 1
    assert "is now called sam" in run("rename", "pat", "sam")
    run("ban", "sam")
    assert "banned" in run("show", "sam")
    run("unban", "sam")
    for command in (["erase", "sam"], ["reset-leaderboard"]):
        assert "--yes" in run(*command, status=2, typed="yes\n")
        run(*command, "--yes")
    assert [each["Action"] for each in Operator(server).log(limit=4)] == ["reset", "erase", "unban", "ban"]


def test_a_tournament_is_cancelled_only_with_consent(server, run):
    cup = Cup(server, 2)
    assert "--yes" in run("cancel-tournament", cup.id, status=2) and cup.view()["Status"] == "Running"
    assert "is cancelled" in run("cancel-tournament", cup.id, "--yes") and cup.view()["Status"] == "Cancelled"


def test_a_bot_can_be_kicked_though_it_has_no_account_to_manage(server, run):
    table = server.table()
    (host,) = table.players
    for form in ("{}", "id:{}"):
        bot = host.do("addBot")["Players"][-1]["Id"]
        assert "house bot" in run("ban", form.format(bot), status=1)
        run("table", table.id, "kick", form.format(bot))
        assert len(table.view()["Players"]) == 1


def test_digits_may_be_an_id_or_a_username(server, run):
    first = server.player()
    Operator(server).player(str(first.id))
    Operator(server).player("987654")
    assert f"write name:{first.id} or id:{first.id}" in run("ban", first.id, status=2)
    assert first.username in run("show", f"id:{first.id}")
    assert first.username not in run("show", f"name:{first.id}")
    assert "987654" in run("show", 987654)


def test_each_failure_is_one_line(server, run, sqlite_casino):
    name = server.player().username
    assert "no player nobody" in run("ban", "nobody", status=1)
    assert "only 1000 coins" in run("coins", name, -1001, status=1)
    assert "whole number" in run("coins", name, "1,5", status=2)
    assert "A special character is" in run("password", name, typed="weak\n", status=1)
    assert "no password" in run("password", name, status=2)
    assert "UTF-8" in run("create", "a\udcff", status=2)
    assert "needs a player" in run("table", 1, "kick", status=2)
    assert "set CROUPIER_ADMIN_KEY" in run("log", status=2, CROUPIER_ADMIN_KEY="")
    assert "ASCII" in run("log", status=2, CROUPIER_ADMIN_KEY=f"{KEY}\né")
    assert "does not accept" in run("log", status=1, CROUPIER_ADMIN_KEY=f"{KEY}x")
    for arguments in (["log", "--url", sqlite_casino.url], ["--url", sqlite_casino.url, "log"]):
        assert "exist only with CROUPIER_ADMIN_KEY" in run(*arguments, status=1)
    result = CliRunner().invoke(cli, ["serve"], env={"CROUPIER_ADMIN_KEY": "a-short-key"})
    assert "24 to 200" in result.output and "a-short-key" not in result.output


def test_a_terminal_is_asked_and_never_shows_a_password(server):
    player = server.player()

    def spawn(command):
        arguments = ["-m", "croupier", "admin", command, player.username]
        return pexpect.spawn(
            sys.executable, arguments, env=clean_environment(url=server.url, admin_key=KEY), timeout=60
        )

    with spawn("password") as child:
        for prompt in ("New password: ", "Once more: "):
            child.expect(prompt)
            assert b"Typed" not in child.before
            child.sendline("Typed#123")
        assert b"Typed" not in child.read()
    with spawn("erase") as child:
        child.expect("Type yes")
        child.sendline("no")
        child.expect("nothing was changed")
    player.login("Typed#123")


def test_the_asyncio_client_opens_an_account_for_a_players_client(server):
    async def balance():
        async with AsyncAdminClient(server.url, key=KEY) as admin:
            player = await admin.create_player("awaited", external_id=5)
            await admin.coins(player["Id"], 7, key="order 7")
            for unsendable in ("order 7\n", "order 7 ", "café", ""):
                with pytest.raises(ValueError, match="one line of ASCII"):
                    await admin.coins(player["Id"], 7, key=unsendable)
            async with AsyncClient(server.url, session=await admin.token(player["Id"])) as client:
                return (await client.me())["Balance"]

    assert asyncio.run(balance()) == 1007


def test_the_chat_example_keeps_each_users_account_and_seat_over_a_restart(server):
    def say(*lines):
        command, variables = [sys.executable, ROOT / "examples/chat_casino.py"], {"url": server.url, "admin_key": KEY}
        result = subprocess.run(
            command, input="\n".join(lines), env=clean_environment(**variables), capture_output=True, text=True
        )
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout.splitlines()

    replies = say("ann: !daily", "ann: hello", "bob:!COINS", "bob: !bet 5000", "bob: !bet")
    assert replies[:2] == ["@ann You have 1100 coins.", "@bob You have 1000 coins."]
    assert "balance" in replies[2].lower() and replies[3].startswith("@bob Say !daily")
    (ann,) = Operator(server).get("players", username="ann").json()["data"]["players"]
    server.http.post(f"/sandbox/tables/{ann['Seats'][0]['TableId']}/script", json={"Cards": ["Kh", "9s", "Td", "9c"]})
    assert say("Ann: !daily", "ann: !bet 10", "ann: !stand", "ann: !coins")[1:] == [
        "@ann You have K 10 (20), and the dealer has 9 (9). Say !hit or !stand or !double or !split or !surrender.",
        "@ann You have K 10 (20), and the dealer has 9 9 (18). Your result is +10.",
        "@ann You have 1110 coins.",
    ]


def test_the_manuals_integration_pays_once(server, monkeypatch, capsys):
    monkeypatch.setenv("CROUPIER_URL", server.url)
    monkeypatch.setenv("CROUPIER_ADMIN_KEY", KEY)
    for _ in range(2):
        run_block("operators.md", "AdminClient")
    assert capsys.readouterr().out == "1500\n1500\n"
