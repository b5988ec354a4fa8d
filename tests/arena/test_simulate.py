"""`croupier.simulate`, and the offline table under it."""

import json
import statistics
import subprocess
import sys

import pytest

from croupier import simulate
from croupier.arena.choices import find_game, find_style, read_options
from croupier.arena.decisions import read_move
from croupier.arena.loop import BLOCK, Late, play_deals
from croupier.arena.results import Estimate
from croupier.arena.table import OfflineTable
from croupier.registry import installed_games
from croupier.rules.moves import Move
from croupier.rules.refusal import Refusal
from tests.kit import ROOT

GAMES = ["blackjack", "craps", "poker", "roulette"]


@pytest.fixture(autouse=True)
def _roulette(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/roulette")
    from croupier_roulette.game import Roulette

    monkeypatch.setitem(installed_games(), "roulette", Roulette())


def table_of(name, players=2, **options):
    game = find_game(name)
    return OfflineTable(game, read_options(game, options, players), [f"Bot {seat}" for seat in range(players)], 3)


def house(name):
    return "caller" if name == "poker" else next(iter(find_game(name).bots))


def faults(result):
    return [(bot["Timeouts"], bot["Illegal"], bot["Crashes"]) for bot in result["Bots"]]


def least(view):
    """The first listed move, until it has a bet and can roll or spin."""
    listed = view["You"]["Actions"]
    action = next((each for each in listed if each["Action"] in ("roll", "spin", "stand")), listed[0])
    return {**action, "Coins": action["Min"]}


def crash(view):
    return view["No such key"]


def test_the_result_has_the_keys_of_a_match_and_follows_from_the_seed():
    result = simulate(" Poker", ["house:caller", least], 2e1, seed="5", small_blind="5")
    assert result == json.loads(json.dumps(simulate("poker", ("CALLER", least), 20, 5, smallBlind=5)))
    assert result != simulate("poker", ["caller", least], 20, 6, smallBlind=5) | {"Seed": 5}
    first, second = result["Bots"]
    assert [*result.items()][:3] == [("Game", "poker"), ("Seed", 5), ("Unit", "bb/100")]
    assert [*first] == ["Name", "Rounds", "Mean", "Error", "Timeouts", "Illegal", "Crashes"]
    assert (first["Name"], second["Name"], first["Rounds"]) == ("house:caller", "least", 20)
    assert first["Mean"] == -second["Mean"]
    # Stacks are reset, so one who always folds loses half a blind as the small one, and a whole one as the big.
    assert simulate("poker", [lambda view: "fold", lambda view: "allIn"], 400)["Bots"][0]["Mean"] == -75


@pytest.mark.parametrize("game", GAMES)
def test_house_styles_bet_with_nobody_to_follow(game):
    table = table_of(game)
    for played, failed in play_deals(table, [find_style(table.game, house(game))] * 2, range(30)):
        shown = table.round_view(0)
        assert (failed, shown["Id"], shown["Scripted"]) == ([], played.deal + 1, True)
        assert game == "craps" or played.bets == [{"blackjack": 10, "poker": 2, "roulette": 1}[game]] * 2


@pytest.mark.parametrize("game", GAMES)
def test_a_faulty_bot_gets_the_default_move_and_is_counted(game, caplog):
    def late(view):
        raise Late

    def endless(view):
        listed = {each["Action"]: each for each in view["You"]["Actions"]}
        return next((listed[name] for name in ("sitOut", "sitIn", "remove") if name in listed), ("bet", 1))

    others, means = [house(game)] * (game == "poker"), set()
    for bot, kind in [(late, 0), (lambda view: None, 1), (lambda view: "dance", 1), (lambda view: 7, 1), (crash, 2)]:
        result = simulate(game, [bot, *others], 6)
        counts = faults(result)[0]
        # In craps, None is a fault only when the come-out needs a bet.
        assert counts[kind] == sum(counts) >= (2 if game == "craps" and kind == 1 else 6)
        means.add(result["Bots"][0]["Mean"])
    assert len(means) == 1
    assert caplog.text.count("KeyError: 'No such key'") == caplog.text.count('return view["No such key"]') == 1
    assert faults(simulate(game, [endless, *others], 2))[0][1] >= 2
    assert faults(simulate(game, [sys.exit, *others], 2))[0][2] >= 2


@pytest.mark.parametrize("game", GAMES)
def test_a_view_is_plain_json_that_its_bot_may_ruin(game):
    def ruin(part):
        for each in part.values() if isinstance(part, dict) else part:
            if isinstance(each, dict | list):
                ruin(each)
        part.clear()

    def play(ruins):
        table, seen = table_of(game, 2 if game == "poker" else 1), []
        for deal in range(8):
            table.start(deal)
            while True:
                view = table.view(table.to_act or 0)
                seen.append(json.dumps(view))
                assert json.loads(seen[-1]) == view
                if ruins:
                    ruin(view)
                if table.to_act is None:
                    break
                table.play(least(json.loads(seen[-1])))
            secret = table.round_view()["Proof"].get("ServerSeed")
            assert not secret or secret[:16] not in "".join(seen)
        return seen

    assert play(ruins=False) == play(ruins=True) == play(ruins=False)


def test_a_deal_has_the_same_cards_whatever_came_before_it():
    def hands(bots, deals):
        table = table_of("poker")
        styles = [find_style(table.game, bot) for bot in bots]
        return [(table.round_view(0)["Players"], played.wins) for played, _ in play_deals(table, styles, deals)]

    whole = hands(["default", "default"], range(9))
    assert whole == hands(["default", "default"], range(3)) + hands(["default", "default"], range(3, 9))
    for (players, _), (others, _) in zip(whole, hands(["caller", "caller"], range(9)), strict=True):
        assert all(one["Cards"] in ([], other["Cards"]) for one, other in zip(players, others, strict=True))


@pytest.mark.parametrize(("game", "options"), [("blackjack", {"penetration": 0.8}), ("craps", {})])
def test_nothing_outlasts_a_block(game, options):
    def play(deals):
        table = table_of(game, 1, **options)
        return [played for played, _ in play_deals(table, [find_style(table.game, house(game))], deals)]

    before, after = play(range(BLOCK - 20, BLOCK)), play(range(BLOCK, BLOCK + 20))
    assert play(range(BLOCK - 20, BLOCK + 20)) == before + after
    assert any(played.carries_over for played in before)
    assert not before[-1].carries_over


def test_bets_that_stand_at_the_end_are_played_out():
    means = {simulate("craps", [least], 1, seed)["Bots"][0]["Mean"] for seed in range(20)}
    assert means == {100, -100}


def test_any_bot_may_ask_for_the_roll_which_waits_for_the_others_to_bet():
    def bettor(view):
        placed = [bet["On"] for bet in view["Players"][view["You"]["Id"] - 1]["Bets"]]
        if "field" not in placed:
            return {"action": "BET", "coins": "5", "on": "Field"}
        return "roll" if view["Point"] or "pass" in placed else ("bet", 100)

    table, shooters = table_of("craps"), set()
    for played, failed in play_deals(table, [bettor] * 2, range(40)):
        assert ([coins % 100 for coins in played.bets], failed) == ([5, 5], [])
        shooters.add(table.view(0)["Shooter"])
    assert shooters >= {1, 2}


def test_intervals_cover_the_true_edge_of_the_pass_line():
    results = [simulate("craps", [least], 100, seed)["Bots"][0] for seed in range(100)]
    assert 89 <= sum(abs(each["Mean"] + 1.414) <= each["Error"] for each in results) < 100


def test_equal_bets_give_the_interval_of_student():
    wins, estimate = [3, -1, 4, 1, -5, 9, 2, -6, 5, 3], Estimate()
    for win in wins:
        estimate.add(win, 2)
    assert estimate.mean == 50 * statistics.mean(wins)
    assert estimate.error == pytest.approx(50 * 2.262157 * statistics.stdev(wins) / 10**0.5, rel=1e-4)
    assert simulate("blackjack", ["basic"], 1)["Bots"][0]["Error"] is None


def test_a_decision_is_read_in_any_spelling():
    poker, craps = find_game("poker"), find_game("craps")
    for typed in (" ALL_IN", ["allin"], ("allIn", None), ("allIn", 200), {"ACTION": "All-In", "Min": None}):
        assert read_move(poker, typed) == Move("allIn")
    for typed in (("raise", 20), ["Raise", 20.0], {"action": "raise", "coins": "20"}, Move("raise", 20)):
        assert read_move(poker, typed) == Move("raise", 20)
    assert read_move(craps, {"Action": "bet", "Coins": 6, "On": "DONT_PASS"}) == Move("bet", 6, on="dontPass")
    assert read_move(craps, {"Action": "remove", "BetId": 4}) == Move("remove", betid=4)
    for typed in (
        "bet",
        ("bet", 1.5),
        ("bet", True),
        ("bet", 1, 2),
        {},
        {"Action": "bet", "Coins": 1, "Of": "field"},
        b"roll",
    ):
        with pytest.raises(Refusal):
            read_move(craps, typed)


@pytest.mark.parametrize(
    ("arguments", "options", "sentence"),
    [
        (("chess", [crash], 1), {}, "'chess' is not an installed game"),
        (("poker", [crash], 1), {}, "poker needs more bots than 1"),
        (("poker", [crash] * 11, 1), {}, "cannot seat 11 bots"),
        (("poker", [crash, "shark"], 1), {}, "'shark' is not a house style of poker"),
        (("craps", [], 1), {}, "seats 1 to 6 bots, not 0"),
        (("craps", crash, 1), {}, "bots must be a list"),
        (("craps", [7], 1), {}, "a bot is a function"),
        (("craps", [lambda: None], 1), {}, "must take one argument"),
        (("craps", [crash], 0), {}, "rounds must be a whole number from 1"),
        (("craps", [crash], 1, None), {}, "a seed is a whole number"),
        (("craps", [crash], 1), {"decks": 1}, "'decks' is not an option of craps"),
        (("blackjack", [crash], 1), {"decks": 9}, "decks cannot be 9"),
        (("poker", [crash] * 2, 1), {"smallBlind": 10**9}, "stakes are too high"),
    ],
)
def test_a_bad_argument_is_refused_before_any_play(arguments, options, sentence, caplog):
    with pytest.raises(ValueError, match=sentence):
        simulate(*arguments, **options)
    assert not caplog.records


def test_a_crash_is_shown_without_any_setup_and_no_server_library_is_loaded():
    program = """
import sys, croupier
assert "croupier.rules" not in sys.modules
croupier.simulate("blackjack", [lambda view: 1 / 0], 3)
assert not {"fastapi", "sqlalchemy", "uvicorn"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stderr.count("ZeroDivisionError") == 1


@pytest.mark.parametrize(
    "options",
    [
        {"variant": "Omaha hi-lo", "straddle": True, "showdown": "muck", "newcomers": "post", "timeBankSeconds": 9},
        {"variant": "shortDeck", "limit": "fixed", "blindBy": "button", "ante": 1, "rejoinSeconds": 60},
    ],
)
def test_ten_bots_take_turns_at_every_position_under_any_rules(options):
    posts = []

    def note_posts(view):
        if view["Phase"] == "Preflop":
            posts.append([each["PlayerId"] for each in view["Log"] if each["Action"] == "bigBlind"])
        return "call"

    result = simulate("poker", [note_posts, *["caller"] * 9], 10, **options)
    assert sorted(posts) == [[player] for player in range(1, 11)]
    assert sum(bot["Mean"] for bot in result["Bots"]) == pytest.approx(0, abs=0.01)
    assert not any(bot["Illegal"] or bot["Crashes"] for bot in result["Bots"])
