"""House bots: who may manage them, and that one person can play each game with them."""

import pytest

from tests.kit import refused, until

PREFERRED = ("stand", "check", "call", "roll", "deal")


@pytest.mark.parametrize(
    ("game", "options"), [("blackjack", {}), ("craps", {"betSeconds": 0}), ("poker", {"autoDealSeconds": 0})]
)
def test_one_person_plays_with_bots(casino, game, options):
    table = casino.table(game, **options)
    (player,) = table.players
    player.do("addBot")
    view = player.do("addBot")
    bots = {each["Id"] for each in view["Players"] if each["Bot"]}
    assert len(bots) == 2

    def played_three_rounds():
        view = player.view()
        actions = {action["Action"] for action in view["You"]["Actions"]}
        move = next((move for move in PREFERRED if move in actions), "topUp/100" if "topUp" in actions else "bet/2")
        # A bot may move first, and then this is refused.
        assert player.send(move, version=view["Version"]).status_code in (200, 400, 409)
        return sum(bool(bots & {each["Id"] for each in shown["Results"]}) for shown in table.rounds()) >= 3

    until(played_three_rounds, 60)
    player.do("leave")


@pytest.mark.parametrize("game", ["blackjack", "craps", "poker"])
def test_bots_rest_while_no_person_is_seated(casino, game):
    creator = casino.player()
    table = creator.create(game)
    for _ in range(2):
        view = creator.do("addBot", table=table.id)
    for _ in range(3):
        casino.skip(61)
    assert table.view() == view
    assert table.rounds() == []


def test_only_the_creator_manages_bots(casino):
    table = casino.table("poker", 2, seats=3, autoDealSeconds=0)
    creator, guest = table.players
    assert guest.refused("addBot", 403).code == "not_creator"
    assert "'default', 'caller' or 'strong'" in creator.refused("addBot", style="shark").sentence
    bot = creator.do("addBot", style="Caller")["Players"][2]
    assert creator.refused("addBot").code == "table_full"
    assert casino.player().id == bot["Id"] + 1
    refused(casino.http.get(f"/player/{bot['Id']}/ledger"), 403)
    guest.refused(f"removeBot/{bot['Id']}", 403)
    assert creator.refused(f"removeBot/{guest.id}").code == "not_a_bot"
    assert len(creator.do(f"removeBot/{bot['Id']}")["Players"]) == 2
    creator.refused(f"removeBot/{bot['Id']}", 404)


def test_a_bot_that_is_sent_away_plays_its_hand_out(casino):
    (creator,) = casino.table("poker", autoDealSeconds=0).players
    bot = creator.do("addBot", style="caller")["Players"][1]
    creator.do("deal")
    assert creator.do(f"removeBot/{bot['Id']}")["Players"][1]["State"] == "Active"
    view = creator.do("fold")
    assert view["You"]["LastResult"]["WinMoney"] == -1
    casino.skip(10)
    assert bot["Id"] not in [each["Id"] for each in creator.view()["Players"]]


def test_a_bots_bankroll_does_not_grow_with_the_stakes(casino):
    (creator,) = casino.table(minBet=20_000).players
    assert creator.refused("addBot").code == "stakes_too_high"


def test_a_creator_with_no_seat_is_told_how_to_name_the_table(casino):
    creator = casino.player()
    creator.create()
    assert "?table=ID" in creator.refused("addBot").sentence


@pytest.mark.parametrize("game", ["blackjack", "craps", "poker"])
def test_bots_that_come_and_go_share_their_accounts(casino, game):
    (ann,) = casino.table(game, **({"autoDealSeconds": 0} if game == "poker" else {})).players
    before = casino.player(login=False).id
    for _ in range(15):
        bots = [player["Id"] for _ in range(2) for player in ann.do("addBot")["Players"][-1:]]
        assert len(set(bots)) == 2
        for bot in bots:
            ann.do(f"removeBot/{bot}")
    assert casino.player(login=False).id - before <= 3
