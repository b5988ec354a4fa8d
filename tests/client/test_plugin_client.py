"""The client at a game that it has no code for."""

import asyncio

import httpx
import pytest

from croupier import AsyncClient, Client, NotFound, Refused, StaleVersion


@pytest.fixture
def login(roulette_casino):
    player = roulette_casino.player()
    return {"Id": player.id, "Token": player.token}


@pytest.fixture
def ann(roulette_casino, login):
    with Client(roulette_casino.url, session=login) as client:
        yield client


def test_the_games_are_described_and_each_has_one_client(ann):
    games = {game["Name"]: game for game in ann.games()}
    assert list(games) == ["blackjack", "craps", "poker", "roulette"]
    assert [move["Route"] for move in games["roulette"]["Moves"]] == ["bet/{coins}", "spin"]
    assert [ann.game(name) for name in games] == [ann.game(game) for game in games.values()]
    assert [ann.game(name) for name in games][:3] == [ann.blackjack, ann.craps, ann.poker]


def test_roulette_from_a_new_table_to_leaving(ann):
    roulette = ann.game("roulette")
    table = roulette.create_table("Wheel", seats=3)["Id"]
    roulette.join(table)
    bot = roulette.add_bot("red")["Players"][1]
    assert len(roulette.remove_bot(bot["Id"])["Players"]) == 1
    ann.sandbox.script(table, Pockets=[0])
    changes = iter(roulette.changes())
    before = next(changes)
    assert before["Options"]["seats"] == 3
    roulette.move("bet", 10, on="straight", number=0)
    with pytest.raises(StaleVersion):
        roulette.move("spin", version=before["Version"])
    roulette.move("spin")
    assert next(changes)["Pocket"] == 0
    assert ann.rounds(table)[0]["Proof"]["PlayerSeeds"][0]["Seed"] == ann.game("roulette").seed
    assert [each["Id"] for each in ann.tables("roulette", limit=1)] == [table]
    assert roulette.leave()["Balance"] == 1350
    assert list(changes) == []


def test_roulette_with_asyncio(roulette_casino, login):
    async def play():
        async with AsyncClient(roulette_casino.url, session=login) as client:
            roulette = client.game((await client.games())[-1])
            table = await roulette.create_table("Wheel")
            await roulette.join(table["Id"])
            await client.sandbox.script(table["Id"], Pockets=[1])
            await roulette.move("bet", 10, on="red")
            await roulette.move("spin")
            assert (await anext(aiter(roulette.changes())))["Pocket"] == 1
            assert login["Id"] in [leader["Id"] for leader in await client.leaderboard("roulette")]
            return await roulette.leave()

    assert asyncio.run(play())["Balance"] == 1010


@pytest.mark.parametrize("name", ["baccarat", ".."])
def test_a_game_that_the_server_lacks_is_not_found(ann, name):
    with pytest.raises(NotFound):
        ann.game(name).create_table("Lounge")
    with pytest.raises(Refused, match="roulette"):
        ann.tables(name)


def test_an_empty_name_is_no_game(ann):
    with pytest.raises(ValueError, match="empty"):
        ann.game("")


def test_a_game_may_have_its_own_prefix_and_any_parameters():
    urls = []

    def answer(request):
        urls.append(request.url.copy_remove_param("seed").raw_path.decode())
        return httpx.Response(200, json={"status": "ok"})

    with Client("example.com", session={"Id": 7, "Token": "t"}, transport=httpx.MockTransport(answer)) as client:
        game = client.game({"Name": "derby", "Prefix": "/races/derby"})
        game.join(3, buyIn=50)
        game.move("back", "grey", 0, route="long", read=True)
    assert urls == [
        "/v1/player/7/races/derby/join/3?buyIn=50",
        "/v1/player/7/races/derby/back/grey/0?route=long&read=true",
    ]
