import random
from statistics import fmean, stdev

import pytest

import croupier
from croupier.rules.engine import due_at
from croupier.rules.fairness import Stream
from croupier.rules.games.poker.game import POKER
from tests.rules.poker.kit import BALANCE, Holdem, eventful_hands, play_out, random_options, random_play, random_table

DRY = "2c 7d 9h Js 3c"


def decision(table, style="default"):
    return POKER.bots[style](table.view(table.to_act), Stream("luck", "bots"))


def busted_bot(bankroll):
    table = Holdem(1000, minBuyIn=200)
    table.sit(2, bankroll, buy_in=200, bot_style="caller")
    table.deal("AhAd KhKd", DRY).play("allIn").wait(1)
    return table


@pytest.mark.parametrize("style", POKER.bots)
def test_a_bot_makes_a_listed_play_on_its_turn_and_nothing_otherwise(style):
    rng, luck = random.Random(5), Stream("luck", "bots")
    for _ in range(60):
        table = random_table(rng).deal()
        while table.to_act:
            moves = {seat.player: POKER.bots[style](table.view(seat.player), luck) for seat in table.table.seats}
            move = moves.pop(table.to_act)
            assert not any(moves.values())
            least, most = table.actions()[move.action]
            assert move.coins is None if least is None else least <= move.coins <= most
            assert style != "caller" or move.action in ("check", "call")
            table.move(table.to_act, *random_play(table.actions(), rng))
        assert POKER.bots[style](table.view(1), luck) is None


@pytest.mark.parametrize("style", ["default", "strong"])
def test_a_bot_plays_legally_under_any_rules(style):
    rng, luck = random.Random(8), Stream("luck", "bots")
    for _ in range(60):
        stacks = [rng.randint(1, rng.choice([25, 600, 600])) for _ in range(rng.choice([2, 3, 6, 10]))]
        table = Holdem(*stacks, seed=rng.random(), seats=10, **random_options(rng)).deal()
        while table.to_act:
            move = POKER.bots[style](table.view(table.to_act), luck)
            assert move.action in table.actions()
            own = (move.action, move.coins)
            table.move(table.to_act, *(own if rng.random() < 0.5 else random_play(table.actions(), rng)))


@pytest.mark.parametrize("style", ["default", "strong"])
@pytest.mark.parametrize(
    ("variant", "holes", "board", "goes_on"),
    [
        # One heart makes no flush in Omaha.
        ("omaha", "KcKdQcQd Ah4c4d3s", "Kh Qh 9h 7h Ts", False),
        ("omaha", "KcKdQcQd Ah4h4d3s", "Kh Qh 9h 7h Ts", True),
        ("omaha", "KcKdQcQd As2s9d9c", "Kh Qh 7h 5h 4h", False),
        ("omahaHiLo", "KcKdQcQd As2s9d9c", "Kh Qh 7h 5h 4h", True),
        ("holdem", "KcKd As6d", "Kh Qc 9h 8s 7d", False),
        ("shortDeck", "KcKd As6d", "Kh Qc 9h 8s 7d", True),
    ],
)
def test_a_bot_ranks_its_hand_by_the_rules_of_the_variant(style, variant, holes, board, goes_on):
    table = Holdem(1000, 1000, variant=variant).deal(holes, board).play("call" + ", check" * 6 + ", bet 20")
    assert (decision(table, style).action != "fold") == goes_on


def test_the_strong_bot_takes_a_straddle_for_a_blind():
    table = Holdem(*[1000] * 4, straddle=True).deal("Kh9d 2c3d 2d4c 2h5c")
    assert decision(table, "strong").action == "raise"


def test_the_default_bot_weighs_its_hand():
    assert decision(Holdem(1000, 1000, 1000).deal("AhAd KhKd QhQd")).action == "raise"
    assert decision(Holdem(1000, 1000, 1000).deal("7h2d KhKd QhQd")).action == "fold"


def test_the_default_bot_weighs_the_pot_odds():
    for bet, action in [(10, "call"), (900, "fold")]:
        table = Holdem(1000, 1000).deal("2h4d KhKd", DRY).play(f"raise 50, call, bet {bet}")
        assert decision(table).action == action


def test_the_default_bot_weighs_its_position():
    early = Holdem(*[1000] * 4).deal("5c5d Kh5h 4c4d 3c3d").play("call, call")
    late = Holdem(*[1000] * 4).deal("Kh5h 5c5d 4c4d 3c3d").play("call")
    assert (decision(early).action, decision(late).action) == ("call", "raise")


def test_the_strong_bot_plays_legally_among_leavers_and_at_any_stakes(monkeypatch):
    luck, move = Stream("luck", "bots"), Holdem.move

    def strong_for_even_players(table, player, action, *coins):
        if player == table.to_act and player % 2 == 0:
            chosen = POKER.bots["strong"](table.view(player), luck)
            assert chosen.action != "fold" or "check" not in table.actions()
            action, coins = chosen.action, [chosen.coins]
        move(table, player, action, *coins)

    monkeypatch.setattr(Holdem, "move", strong_for_even_players)
    tables = list(eventful_hands(random.Random(3), 80))
    for small, big, stack in [(1, 1, 1), (1, 1, 10**12), (1, 10**9, 10**11), (10**12, 10**12, 10**12)]:
        table = Holdem(smallBlind=small, bigBlind=big, maxBuyIn=10**12)
        for player in range(1, 10):
            table.sit(player, stack, buy_in=stack)
        tables.append(table.deal())
        play_out(table, random.Random(stack))
    assert all(table.rounds for table in tables)


@pytest.mark.parametrize(
    ("hole", "plays", "action"),
    [
        ("TdTc", "allIn", "call"),
        ("AdTc", "allIn", "call"),
        ("9d4c", "allIn", "fold"),
        ("Ad9c", "raise 30, call, check, bet 60, call, check, bet 180, call, check, bet 540", "call"),
        ("AdQc", "call, check, check, check, check, check, bet 20, raise 990", "fold"),
    ],
)
def test_the_strong_bot_calls_down_an_opponent_who_only_raises(hole, plays, action):
    assert decision(Holdem(1000, 1000).deal(f"KhKd {hole}", DRY).play(plays), "strong").action == action


def test_the_strong_bot_draws_a_bounded_count_of_numbers_however_long_the_hand():
    table, luck = Holdem(10_000, 10_000).deal().play("call, check"), Stream("luck", "bots")
    table.play(",".join(f"raise {coins}" for coins in range(10, 4000, 10)))
    assert POKER.bots["strong"](table.view(table.to_act), luck).action in table.actions()
    assert luck.used < 200


def test_the_strong_bot_bets_more_than_the_pot_with_the_best_hand():
    table = Holdem(1000, 1000).deal("JhJd 5c4d", DRY).play("call, check, check, check, check, check, check")
    assert decision(table, "strong").coins > table.view()["Pot"]


@pytest.mark.slow
def test_the_strong_bot_beats_the_default_by_three_standard_errors():
    """The lead to expect over these 5,000 hands is about six standard errors, so nearly any seed passes."""
    leads = []
    for seed in range(250):
        # The same ten deals, from both seats.
        first = croupier.simulate("poker", ["strong", "default"], 10, seed)["Bots"][0]
        second = croupier.simulate("poker", ["default", "strong"], 10, seed)["Bots"][1]
        assert not any(result["Illegal"] or result["Crashes"] for result in (first, second))
        leads.append(first["Mean"] + second["Mean"])
    assert fmean(leads) > 3 * stdev(leads) / len(leads) ** 0.5


def test_a_bot_rebuys_only_as_the_next_hand_starts():
    table = busted_bot(5000)
    assert (table.each("Stack"), table.each("State")[1], table.balances[2]) == ([1200, 0], "AllIn", 4800)
    table.deal()
    assert (table.each("Stack")[1] + table.each("Bet")[1], table.balances[2]) == (1000, 3800)


def test_a_bot_that_cannot_rebuy_leaves_as_the_next_hand_starts():
    table = busted_bot(399)
    assert table.refused(1, "deal").code == "not_enough_players"
    table.sit(3, BALANCE, buy_in=200)
    assert table.each("Id") == [1, 2, 3]
    assert table.deal().each("Id") == [1, 3]


def test_a_bot_whose_balance_was_taken_away_is_not_dealt_in():
    table = busted_bot(5000)
    table.balances[2] = 0
    assert (table.deal().to_act, table.balances[2]) == (None, 0)
    assert "deal" not in table.actions(1)


def test_bots_play_their_hand_out_and_start_no_other_once_no_person_is_seated():
    table = Holdem(1000, autoDealSeconds=5)
    for bot, style in enumerate(("caller", "caller", "default"), 2):
        table.sit(bot, BALANCE, bot_style=style)
    table.deal().leave(1)
    for _ in range(60):
        table.wait(1)
    assert (len(table.rounds), due_at(POKER, table.table)) == (1, None)
    table.sit(1, buy_in=1000)
    assert table.to_act is None
    table.wait(5)
    assert table.view()["RoundId"] == 2
