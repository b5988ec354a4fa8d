"""`Idempotency-Key` and `?version=`."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit import PASSWORD, ok, refused

KEY = {"Idempotency-Key": "first try"}


@pytest.fixture
def player(casino):
    return casino.table("craps").players[0]


def test_a_repeat_gets_the_first_answer_by_either_method(casino, player):
    first = player.send("bet/10", KEY, on="field")
    player.do("bet/5")
    assert player.send("BET/10/", KEY, on="field").content == first.content
    assert casino.http.post(player.path("bet/10?on=field"), headers=player.headers | KEY).content == first.content
    assert player.balance() == 985


def test_simultaneous_repeats_act_once(player):
    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(lambda _: player.send("bet/10", KEY).content, range(8)))
    assert (len(answers), player.balance()) == (1, 990)


def test_a_key_belongs_to_one_request_of_one_player(casino, player):
    player.do("bet/10", KEY)
    for action, query in (("bet/11", {}), ("bet/10", {"on": "field"}), ("leave", {})):
        assert player.refused(action, 409, KEY, **query).code == "key_reused"
    other = casino.player()
    other.join(player.table)
    assert other.do("bet/20", KEY)["You"]["Balance"] == 980
    assert casino.http.get(player.path("bet/10"), headers=KEY).status_code == 401


def test_a_refusal_is_not_stored(player):
    player.refused("bet/2000", headers=KEY)
    player.set_balance(2000)
    assert player.do("bet/2000", KEY)["You"]["Balance"] == 0


def test_a_key_lasts_a_day(casino, player):
    first = player.do("createTable/x", KEY)
    casino.skip(24 * 3600 - 600)
    assert player.do("createTable/x", KEY) == first
    casino.skip(601)
    second = player.do("createTable/x", KEY)
    assert second != first
    assert player.do("createTable/x", KEY) == second


def test_a_stale_version_is_refused_but_its_retry_is_not(player):
    version = player.view()["Version"]
    first = player.do("bet/10", KEY, version=version)
    for action in ("bet/10", "leave", "addBot", f"join/{player.table.id}"):
        assert player.refused(action, 409, version=version).code == "stale_version"
    assert player.do("bet/10", KEY, version=version) == first == player.view()


def test_a_retry_may_spell_its_coins_another_way(player):
    assert player.do("bet/10", KEY) == player.do("bet/10.0", KEY)


def test_a_key_is_not_good_for_another_password(casino, player):
    def change(old, new):
        body = {"Password": old, "NewPassword": new}
        return casino.http.post(f"/player/{player.id}/password", json=body, headers=player.headers | KEY)

    assert ok(change(PASSWORD, "Second#123")) == ok(change(PASSWORD, "Second#123"))
    assert refused(change("Second#123", "Third#123"), 409).code == "key_reused"
    player.login("Second#123")
