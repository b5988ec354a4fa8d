import copy
from contextlib import suppress

import pytest
from pydantic import TypeAdapter

from croupier.rules.cards import FACES
from croupier.rules.games.blackjack.game import BLACKJACK
from croupier.rules.refusal import Disproof
from tests.rules.blackjack.kit import Table, dealt, ranks

MOVES = ("bet", "hit", "stand", "double", "split", "insurance", "surrender")


@pytest.fixture(scope="module")
def rounds():
    """Rounds with every move, with and without a shoe."""
    shown = []
    for penetration, prefer in [(0, ("insurance", "split", "double", "stand")), (0.85, ("split", "hit", "stand"))]:
        table = Table(2, decks=1, penetration=penetration, seed=3)
        for _ in range(6):
            table.run(lambda engine: engine.seed(1, "é"))
            table.play_round(prefer)
        table.play_round(("stand",))
        table.play_round(("surrender",))
        table.leave(1)
        table.leave(2)
        shown += map(table.shown, table.rounds)
    assert {move["Action"] for each in shown for move in each["Moves"]} == set(MOVES)
    return shown


def failing_step(shown):
    with pytest.raises(Disproof) as disproof:
        BLACKJACK.verify(shown)
    return disproof.value.step


def changed(shown, path, value):
    node = shown = copy.deepcopy(shown)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return shown


def places(node, path=()):
    """The path and value of everything in the JSON, taking a card as one value."""
    yield path, node
    if isinstance(node, list) or (isinstance(node, dict) and "Symbol" not in node):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from places(child, (*path, key))


def other_values(path, value):
    if path[-1] == "Action":
        return [action for action in MOVES if action != value]
    if isinstance(value, dict):
        return [{**value, "Symbol": "Club" if value["Symbol"] == "Spade" else "Spade"}] if "Symbol" in value else []
    if isinstance(value, list):
        return [value[:-1], [*value, value[-1]]] if value else []
    if isinstance(value, bool):
        return [not value]
    return [value + "0"] if isinstance(value, str) else [(value or 0) + 1, (value or 0) - 1]


def test_round_shows_each_move_with_its_stake_and_cards():
    shown = dealt("88 T6", "A6", "32T").play("insurance split double").play("surrender", 2).play("stand").shown()
    assert [(m["PlayerId"], m["Action"], m["Hand"], m["Coins"], ranks(m["Cards"])) for m in shown["Moves"]] == [
        (1, "bet", 0, 10, ""),
        (2, "bet", 0, 10, ""),
        (1, "insurance", 0, 5, ""),
        (1, "split", 0, 10, "32"),
        (1, "double", 0, 10, "T"),
        (2, "surrender", 0, None, ""),
        (1, "stand", 1, None, ""),
    ]
    assert (ranks(shown["Cards"]), ranks(shown["Dealer"]["Cards"])) == ("8TA86632T", "A6")
    assert [(each["Bet"], each["Insurance"], each["WinMoney"]) for each in shown["Players"]] == [
        (30, 5, 5),
        (10, 0, -5),
    ]


def test_honest_rounds_match_their_type_and_verify(rounds):
    for shown in rounds:
        assert BLACKJACK.verify(TypeAdapter(BLACKJACK.round_type).validate_python(shown, extra="forbid"))


def test_any_one_change_to_the_play_or_the_proof_fails(rounds):
    unproven = {"Options", "At", "TableId", "Game", "Username", "Seat", "Bot"}
    for shown in rounds:
        for path, value in places(shown):
            if path not in ((), ("Id",)) and not unproven.intersection(path):
                for other in other_values(path, value):
                    assert failing_step(changed(shown, path, other)), path


@pytest.mark.parametrize(
    ("path", "value", "step"),
    [
        (("Scripted",), True, "scripted"),
        (("Options", "decks"), 10**9, "options"),
        (("Proof", "Scheme"), 2, "scheme"),
        (("Proof", "ServerSeed"), None, "reveal"),
        (("Proof", "ServerSeed"), "00", "commitment"),
        (("Proof", "PlayerSeeds"), [], "seeds"),
        (("Proof", "PlayerSeeds"), [{"PlayerId": 1, "Seed": "x"}] * 10**5, "seeds"),
        (("Proof", "Position"), 10**400, "cards"),
        (("Cards",), [FACES["As"]] * 10**5, "cards"),
        (("Dealer", "Cards"), [], "cards"),
        (("Moves",), [], "moves"),
        (("Results", 0, "WinMoney"), 1000, "payouts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_failing_step_is_named(rounds, path, value, step):
    assert failing_step(changed(rounds[0], path, value)) == step


def test_odd_values_raise_nothing_but_disproof(rounds):
    shown = rounds[-2]
    for path, value in places(shown):
        for odd in {int: [-1, 0, 10**5000], float: [float("nan")], str: ["", "\ud800"], list: [[]]}.get(
            type(value), []
        ):
            with suppress(Disproof):
                BLACKJACK.verify(changed(shown, path, odd))
                assert odd == value or path[0] in ("Id", "TableId", "At", "Game", "Options", "Results"), path


def test_players_seed_changes_the_cards():
    plain, seeded = Table(), Table()
    seeded.run(lambda engine: engine.seed(1, "mine"))
    first, second = (table.shown(table.play_round()) for table in (plain, seeded))
    assert first["Proof"]["Commitment"] == second["Proof"]["Commitment"] and first["Cards"] != second["Cards"]
    assert second["Proof"]["PlayerSeeds"] == [{"PlayerId": 1, "Seed": "mine"}]


def test_scripted_round_fails_even_with_its_mark_removed():
    shown = dealt("AK", "T7").shown()
    assert (failing_step(shown), failing_step({**shown, "Scripted": False})) == ("scripted", "cards")
