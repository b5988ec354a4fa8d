import copy
import hashlib
import hmac
import random
import struct
from typing import get_args

import pytest
from pydantic import TypeAdapter, ValidationError

from croupier.rules.games.craps.game import CRAPS
from croupier.rules.games.craps.state import MAX_MOVES
from croupier.rules.refusal import Disproof
from croupier.wire.craps import BetKind, CrapsRound
from tests.rules.craps.kit import Craps
from tests.rules.offers import listed

ROUND = TypeAdapter(CrapsRound)
PROVEN = ("Before", "Moves", "Shooter", "ByHouse", "Dice", "Bets", "Scripted", "Proof")


@pytest.fixture(scope="module")
def rounds():
    """Three players make random moves, and come and go; the house has the last rolls."""
    table, rng = Craps(3, balance=10**6, maxBet=50), random.Random(3)
    while len(table.rounds) < 40 or table.view()["Point"] is None:
        player = rng.randint(1, 3)
        table.run(lambda engine, player=player: engine.seed(player, f"种子 {rng.random()}"))
        action = rng.choice(table.view(player)["You"]["Actions"])
        number = rng.choice(action.get("Numbers") or [None])
        move = listed(action, action["Max"], number)
        table.move(player, move.action, **move.arguments)
        if rng.random() < 0.05:
            table.leave(player)
            table.sit(player)
        if rng.random() < 0.3:
            if not table.offers("roll", table.shooter):
                table.bet(7, by=table.shooter)
            table.move(table.shooter, "roll")
    table.bet(5, "put", rng.choice(table.ranges("put")[0][2]))
    for player in (1, 2, 3):
        table.leave(player)
    return [table.shown(index) for index in range(len(table.rounds))]


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def changed(shown, path, value):
    """A copy with one value changed."""
    if not path:
        return value
    outer = copy.copy(shown)
    outer[path[0]] = changed(shown[path[0]], path[1:], value)
    return outer


def others(key, value):
    if key == "On":
        kinds = get_args(BetKind)
        return {kinds[kinds.index(value) - 1], "put", "come"} - {value}
    if key == "Action":
        return {"bet", "remove", "passDice", "roll"} - {value}
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [value + "0"]
    return [0, 4] if value is None else [value + 1, value - 1]


def fits(shown):
    try:
        ROUND.validate_python(shown)
    except ValidationError:
        return False
    return True


def test_every_round_fits_its_type_and_verifies(rounds):
    assert {move["Action"] for shown in rounds for move in shown["Moves"]} == {"bet", "remove", "passDice", "roll"}
    assert {shown["ByHouse"] for shown in rounds} == {False, True}
    for shown in rounds:
        assert ROUND.validate_python(shown, strict=True, extra="forbid") == shown
        assert len(CRAPS.verify(shown)) == 5


def test_any_one_changed_die_seed_stake_move_or_payout_is_disproved(rounds):
    tried = 0
    for shown in rounds:
        for path, value in leaves(shown):
            if path[0] in (*PROVEN, "NextPoint") or (path[0] == "Results" and path[-1] in ("Id", "WinMoney")):
                for other in others(path[-1], value):
                    tried += 1
                    with pytest.raises(Disproof):
                        CRAPS.verify(changed(shown, path, other))
                        pytest.fail(f"{path} of round {shown['Id']} can be {other!r} as well as {value!r}")
    assert tried > 5000


def test_a_dropped_move_bet_seed_or_result_is_disproved(rounds):
    for shown in rounds:
        for path in (("Moves",), ("Bets",), ("Results",), ("Before", "Bets"), ("Proof", "PlayerSeeds")):
            items = shown[path[0]] if len(path) == 1 else shown[path[0]][path[1]]
            for index in range(len(items)):
                with pytest.raises(Disproof):
                    CRAPS.verify(changed(shown, path, items[:index] + items[index + 1 :]))


def test_odd_values_give_a_disproof_or_nothing_but_never_another_error(rounds):
    disproved = 0
    for shown in rounds[5:8]:
        for path, _ in leaves(shown):
            for odd in (None, -1, 7, 10**5000, "", "\ud800"):
                if fits(spoilt := changed(shown, path, odd)):
                    try:
                        CRAPS.verify(spoilt)
                    except Disproof:
                        disproved += 1
    assert disproved > 500


@pytest.mark.parametrize(
    ("path", "value", "step"),
    [
        (("Proof", "ServerSeed"), "00", "commitment"),
        (("Proof", "Key"), "00", "seeds"),
        (("Dice", 0), 7, "dice"),
        (("Options", "odds"), 101, "options"),
        (("Options", "minBet"), 11, "moves"),
        (("Bets", 0, "Coins"), 11, "stakes"),
        (("Bets", 1, "WinMoney"), 11, "payouts"),
    ],
)
def test_the_failing_step_is_named(path, value, step):
    table = Craps()
    table.bet(10)
    table.bet(10, "field")
    table.move(1, "roll")
    with pytest.raises(Disproof, match=f"^{step}:"):
        CRAPS.verify(changed(table.shown(), path, value))


def test_a_scripted_roll_never_verifies():
    table = Craps()
    table.shoot(7)
    with pytest.raises(Disproof, match=r"^scripted:"):
        CRAPS.verify(table.shown())


def test_a_roll_after_too_many_moves_keeps_the_latest_and_verifies():
    table = Craps()
    for _ in range(MAX_MOVES + 30):
        table.bet(1)
    table.move(1, "roll")
    shown = table.shown()
    assert (shown["MovesOmitted"], shown["Before"]["Bets"][0]["Coins"], len(shown["Moves"])) == (30, 30, MAX_MOVES + 1)
    assert CRAPS.verify(shown)


def test_the_dice_that_were_committed_to_before_the_bets_are_thrown_and_then_a_new_roll_is():
    table = Craps()
    commitment = table.view()["Fairness"]["Commitment"]
    table.bet(10)
    table.move(1, "roll")
    assert table.shown()["Proof"]["Commitment"] == commitment != table.view()["Fairness"]["Commitment"]


def test_the_stated_derivation_gives_the_dice(rounds):
    def encode(*fields):
        return b"".join(struct.pack(">I", len(text)) + text for text in (str(field).encode() for field in fields))

    for shown in rounds:
        proof = shown["Proof"]
        assert hashlib.sha256(encode("croupier/1/seed", proof["ServerSeed"])).hexdigest() == proof["Commitment"]
        seeds = [seed[key] for seed in proof["PlayerSeeds"] for key in ("PlayerId", "Seed")]
        key = hmac.digest(proof["ServerSeed"].encode(), encode("croupier/1/mix", *seeds), "sha256").hex()
        words = struct.unpack(">8I", hmac.digest(key.encode(), encode("dice", 0), "sha256"))
        assert [word % 6 + 1 for word in words if word < 4294967292][:2] == shown["Dice"]
