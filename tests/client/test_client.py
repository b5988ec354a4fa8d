"""The client against a real server."""

import asyncio
import json
import secrets
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest

from croupier import (
    AsyncClient,
    Client,
    Forbidden,
    NameTaken,
    NoSeat,
    NotFound,
    Refused,
    StaleVersion,
    TableFull,
    Unauthorized,
)
from croupier.wire import options
from tests.kit import PASSWORD, ROOT

DETAILS = {"firstname": "First", "lastname": "Last", "mail": "player@example.com"}


@pytest.fixture
def player(sqlite_casino):
    with ExitStack() as stack:

        def logged_in(**settings):
            client, name = stack.enter_context(Client(sqlite_casino.url, **settings)), f"Zoë {secrets.token_hex(4)}"
            client.register(name, PASSWORD, **DETAILS)
            client.login(name, PASSWORD)
            return client

        yield logged_in


def sit(seat, **table_options):
    table = seat.create_table("Lounge", **table_options)["Id"]
    seat.join(table)
    return table


def test_an_account_from_login_to_logout(player):
    ann = player()
    me = ann.me()
    assert ann.find_player(me["Username"]) == {"Id": ann.player_id, "Username": me["Username"]}
    ann.sandbox.set_balance(ann.player_id, 5)
    assert ann.refill()["Balance"] == 1000
    newest, *_ = ann.ledger(limit=1)
    assert [entry["Amount"] for entry in ann.ledger(before=newest["Id"])] == [-995, 1000]
    ann.change_password(PASSWORD, PASSWORD + "!")
    with Client(ann.url, session=ann.session) as twin:
        assert twin.me() == me
        ann.logout()
        for client in (ann, twin):
            with pytest.raises(Unauthorized):
                client.me()
    assert ann.login(me["Username"], PASSWORD + "!")["Id"] == me["Id"]


def test_each_blackjack_move(player):
    ann = player()
    seat = ann.blackjack
    table = sit(seat, decks=2, hitSoft17=False)
    ann.sandbox.script_cards(table, ["8s", "Ad", "8h", "7c", "3c", "2d", "Ts", "9h"])
    seat.bet(10)
    assert seat.insurance()["Players"][0]["Insurance"] == 5
    assert len(seat.split()["Players"][0]["Hands"]) == 2
    assert seat.double()["Value"] == 10
    assert seat.hit()["Value"] == 9
    seat.stand()
    ann.sandbox.script_cards(table, ["Ts", "9d", "6h", "9c"])
    seat.bet(10)
    last = seat.surrender()["RoundId"]
    assert [each["Results"][0]["WinMoney"] for each in ann.rounds(table)] == [-5, 25]
    assert ann.rounds(table, limit=1) == [ann.round(last)]
    assert seat.leave()["Balance"] == 1020


def test_each_craps_move(player):
    ann, bob = player(), player()
    table = sit(ann.craps, betSeconds=0)
    bob.craps.join(table)
    ann.sandbox.script_dice(table, [(3, 4)])
    [placed] = bob.craps.bet(12, "place", 6)["Players"][1]["Bets"]
    assert bob.craps.remove(placed["Id"])["You"]["Balance"] == 1000
    assert ann.craps.pass_dice(bob.player_id)["Shooter"] == bob.player_id
    bob.craps.move("bet", 10, on="pass")
    assert bob.craps.roll()["Players"][1]["WinMoney"] == 10
    bot = ann.craps.add_bot("passLine")["Players"][2]
    assert len(ann.craps.remove_bot(bot["Id"])["Players"]) == 2
    assert [each["Id"] for each in ann.tables("craps", limit=1)] == [table]
    assert table in [each["Id"] for each in ann.tables("craps", sort="active", only_open=True, limit=200)]
    assert ann.tables(search="no table has this name") == []


def test_each_holdem_move(player):
    ann, bob = player(), player()
    table = sit(ann.poker, autoDealSeconds=0)
    bob.poker.join(table, buy_in=50)
    assert bob.poker.top_up(10)["Players"][1]["Stack"] == 60
    assert bob.poker.sit_out()["Players"][1]["State"] == "SittingOut"
    bob.poker.sit_in()
    assert 50 < ann.seconds_until(ann.poker.deal()["Deadline"]) <= 60
    ann.poker.raise_to(6)
    bob.poker.call()
    bob.poker.check()
    ann.poker.bet(4)
    bob.poker.all_in()
    end = ann.poker.fold()
    assert [each["WinMoney"] for each in end["Players"]] == [-10, 10]
    assert "p1 cbr 54" in ann.phh(end["RoundId"])


def test_the_clock_is_the_servers(player):
    ann, bob = player(), player()
    bob.poker.join(sit(ann.poker, autoDealSeconds=0))
    deadline = ann.poker.deal()["Deadline"]
    ann.sandbox.advance_clock(40)
    ann.poker.refresh()
    assert 10 < ann.seconds_until(deadline) <= 20


def test_the_leaderboard_has_a_winner(player):
    ann = player()
    ann.sandbox.script_dice(sit(ann.craps), [(3, 4)])
    ann.craps.bet(1000)
    ann.craps.roll()
    assert ann.player_id in [leader["Id"] for leader in ann.leaderboard("craps", limit=200)]
    assert [leader["Id"] for leader in ann.leaderboard("craps", player=ann.player_id)] == [ann.player_id]


@pytest.mark.parametrize("name", ["a/b", "..", "50% ?#&+", "Тисч 1"])
def test_a_table_may_have_any_name(player, name):
    assert player().blackjack.create_table(name)["Name"] == name


def test_errors_have_a_type_a_code_and_the_servers_sentence(player):
    ann, bob = player(), player()
    table = sit(ann.blackjack, seats=1)
    for kind, code, call in [
        (NameTaken, "name_taken", lambda: bob.register(ann.me()["Username"], PASSWORD, **DETAILS)),
        (Unauthorized, "bad_credentials", lambda: bob.login("nobody here", PASSWORD)),
        (NoSeat, "no_seat", bob.blackjack.refresh),
        (Forbidden, "not_creator", lambda: bob.blackjack.add_bot(table=table)),
        (NotFound, "unknown_round", lambda: bob.round(10**9)),
        (Refused, "bad_input", lambda: ann.blackjack.bet(0)),
        (StaleVersion, "stale_version", lambda: ann.blackjack.bet(1, version=0)),
        (TableFull, "table_full", lambda: bob.blackjack.join(table)),
    ]:
        with pytest.raises(kind) as raised:
            call()
        assert (type(raised.value), raised.value.code) == (kind, code)
        assert bool(raised.value.hint) == (kind is TableFull)
    assert raised.value.__notes__ == [raised.value.hint]
    assert (str(raised.value), raised.value.status) == ("There are already 1 players at this table", 400)


def test_a_bet_whose_answer_is_lost_is_made_once(player, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _seconds: None)

    class Lossy(httpx.HTTPTransport):
        lost = 0

        def handle_request(self, request):
            response = super().handle_request(request)
            if "/bet/" in request.url.path and self.lost < 2:
                self.lost += 1
                response.close()
                raise httpx.ReadError("Lost")
            return response

    network = Lossy()
    ann = player(transport=network)
    sit(ann.craps)
    assert ann.craps.bet(10)["Players"][0]["Bet"] == 10
    assert (network.lost, ann.me()["Balance"]) == (2, 990)


def test_each_round_is_mixed_with_a_fresh_seed(player):
    ann = player()
    table, sent = sit(ann.blackjack), []
    for _ in range(3):
        ann.blackjack.bet(1)
        sent.append(ann.blackjack.seed)
        ann.blackjack.stand()
    assert [each["Proof"]["PlayerSeeds"][0]["Seed"] for each in reversed(ann.rounds(table))] == sent
    assert len(set(sent)) == 3


def test_changes_give_the_newest_view_and_end_with_the_seat(player):
    ann = player()
    sit(ann.craps)
    changes = iter(ann.craps.changes())
    assert next(changes)["Players"][0]["Bet"] == 0
    ann.craps.bet(1)
    ann.craps.bet(2)
    assert next(changes)["Players"][0]["Bet"] == 3
    ann.craps.leave()
    assert list(changes) == []


@pytest.mark.parametrize("seated", [True, False])
def test_async_changes_wait_for_another_players_move(player, seated):
    ann, bob = player(), player()
    table = sit(ann.craps)
    bob.craps.join(table)
    polls, waiting_poll_sent = [], asyncio.Event()

    async def trace(step, _details):
        if step == "http11.receive_response_headers.started" and len(polls) == 2:
            waiting_poll_sent.set()

    class Counting(httpx.AsyncHTTPTransport):
        async def handle_async_request(self, request):
            polls.append(request)
            request.extensions["trace"] = trace
            return await super().handle_async_request(request)

    async def follow():
        async with AsyncClient(ann.url, session=ann.session, transport=Counting()) as client:
            changes = aiter(client.craps.changes() if seated else client.watch(table))
            await anext(changes)
            waiting = asyncio.ensure_future(anext(changes))
            await asyncio.wait_for(waiting_poll_sent.wait(), 20)
            await asyncio.to_thread(bob.craps.bet, 7)
            return await waiting

    view = asyncio.run(follow())
    assert (view["Players"][1]["Bet"], view["You"] is not None, len(polls)) == (7, seated, 2)
    assert dict(polls[1].url.params) == {"since": str(view["Version"] - 1), "wait": "25"}


@pytest.mark.parametrize(
    ("game", "keywords"),
    [("blackjack", options.BlackjackOptions), ("craps", options.CrapsOptions), ("poker", options.PokerOptions)],
)
def test_create_table_has_a_keyword_for_each_option(player, game, keywords):
    ann = player()
    seat = getattr(ann, game)
    defaults = ann.table(seat.create_table("Lounge")["Id"])["Options"]
    assert set(defaults) == keywords.__optional_keys__
    assert ann.table(seat.create_table("Copy", **defaults)["Id"])["Options"] == defaults


@pytest.mark.parametrize("statement", ["from croupier import Client, AsyncClient", "import croupier.terminal.play"])
def test_the_client_loads_none_of_the_servers_code_or_libraries(statement):
    program = f"import json, sys; {statement}; print(json.dumps(list(sys.modules)))"
    loaded = set(json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)))
    assert not loaded & {"croupier.api", "croupier.storage", "croupier.rules.game"}
    assert not loaded & {"fastapi", "starlette", "uvicorn", "sqlalchemy", "alembic", "psycopg"}
    assert not loaded & {"pydantic", "msgspec", "phevaluator"}
