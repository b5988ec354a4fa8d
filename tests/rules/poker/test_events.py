import random
from collections import Counter

from tests.proof.kit import nodes
from tests.rules.poker.kit import BALANCE, FEATURES, Holdem, codes, eventful_hands, features, varied_table
from tests.rules.poker.picture import PokerPicture


def brief(key, value):
    if key == "Pots":
        return "+".join(str(pot["Coins"]) for pot in value)
    if key == "Hand":
        return f"{value['Name']}: {codes(value['Cards'])}"
    return value["Code"] if key == "Card" else codes(value) if key == "Cards" else str(value)


def told(table, after, reader=None):
    """A line for each event: its type, its player, and the values of its own keys that are not null."""
    return [
        " ".join(
            brief(key, value)
            for key, value in event.items()
            if value is not None and key not in ("Seq", "At", "RoundId")
        )
        for event in table.events(reader, after)
    ]


def test_a_deal_posts_antes_and_blinds_and_then_gives_each_player_their_own_cards():
    table = Holdem(100, 8, ante=1).deal("AhAd KhKd")
    assert told(table, 0, reader=1) == [
        "Joined 1 1 player1 False",
        "BuyIn 1 100",
        "Joined 2 2 player2 False",
        "BuyIn 2 8",
        "Move 1 deal Player",
        "RoundStarted 1 1 2",
        "Move 2 ante 1 House 7",
        "Move 1 ante 1 House 99",
        "Move 1 smallBlind 5 House 94",
        "Move 2 bigBlind 7 House 0 False",
        "Card 2 Player",
        "Card 1 Player Ah",
        "Card 2 Player",
        "Card 1 Player Ad",
        "ToAct 1 10 5",
    ]
    assert [event["RoundId"] for event in table.events()] == [None] * 4 + [1] * 11


def test_all_in_hands_are_shown_before_the_board_runs_out_and_each_pot_is_paid():
    table = Holdem(200, 30, 80).deal("QhQd AhAd KhKd", "2c 7s 9c 3s Jc").play("allIn, call")
    seq = table.table.seq
    assert told(table.play("call"), seq) == [
        "Move 3 call 70 Player 0",
        "Refund 1 120 Uncalled",
        "Reveal 2 Ah Ad",
        "Reveal 3 Kh Kd",
        "Reveal 1 Qh Qd",
        "Street Flop 90+100",
        "Card Board 2c",
        "Card Board 7s",
        "Card Board 9c",
        "Street Turn 90+100",
        "Card Board 3s",
        "Street River 90+100",
        "Card Board Jc",
        "Payout 2 60 0 Win 90 Pair: Ah Ad Jc 9c 7s",
        "Payout 3 -30 0 Lose 0 Pair: Kh Kd Jc 9c 7s",
        "Payout 1 -30 0 Lose 0 Pair: Qh Qd Jc 9c 7s",
        "Payout 3 50 1 Win 100 Pair: Kh Kd Jc 9c 7s",
        "Payout 1 -50 1 Lose 0 Pair: Qh Qd Jc 9c 7s",
        "RoundEnded",
    ]


def test_a_split_pot_gives_each_share():
    table = Holdem(100, 100, 100).deal("2h3d 4h5d 2c3c", "As Ks Qs Js Ts").play("call, fold").finish()
    assert told(table, table.table.seq - 4) == [
        "Payout 2 -5 0 Fold 0",
        "Payout 3 3 0 Split 13 Straight Flush: As Ks Qs Js Ts",
        "Payout 1 2 0 Split 12 Straight Flush: As Ks Qs Js Ts",
        "RoundEnded",
    ]


def test_a_time_out_that_ends_the_betting_is_followed_by_the_next_street():
    table = Holdem(100, 100).deal("AhAd KhKd", "2c 7s 9c").play("call")
    seq = table.table.seq
    table.wait(60)
    assert told(table, seq) == [
        "Move 2 check 0 Clock 90",
        "Street Flop 20",
        "Card Board 2c",
        "Card Board 7s",
        "Card Board 9c",
        "ToAct 2 0 0",
    ]


def test_a_second_time_out_in_a_row_sits_the_player_out():
    table = Holdem(100, 100).deal().play("call")
    table.wait(60)
    table.wait(60)
    assert told(table, table.table.seq - 3) == ["Move 2 check 0 Clock 90", "Move 2 sitOut Clock", "ToAct 1 0 0"]
    seq = table.table.seq
    table.play("bet 20").wait(60)
    table.move(2, "sitIn")
    table.move(2, "topUp", 15)
    assert told(table, seq) == [
        "Move 1 bet 20 Player 70",
        "ToAct 2 20 20",
        "Move 2 fold 0 Clock 90",
        "Refund 1 20 Uncalled",
        "Payout 2 -10 0 Fold 0",
        "Payout 1 10 0 Win 20",
        "RoundEnded",
        "Move 2 sitIn Player",
        "Move 2 topUp 15 Player 105",
    ]


def test_the_house_folds_for_a_leaver_and_the_turn_stays():
    table = Holdem(100, 100, 100).deal()
    seq = table.table.seq
    table.leave(2)
    assert told(table, seq) == ["Left 2 2 player2 False Left", "Move 2 fold 0 House 95", "CashOut 2 95"]


def test_an_all_in_leaver_is_shown_down_and_paid_to_the_balance():
    table = Holdem(100, 40).deal("AhAd KhKd", "2c 7s 9c 3s Jc").play("allIn")
    seq = table.table.seq
    table.leave(1)
    lines = told(table.play("call"), seq)
    assert lines[:5] + lines[-4:] == [
        "Left 1 1 player1 False Left",
        "Move 2 call 30 Player 0",
        "Refund 1 60 Uncalled",
        "Reveal 2 Kh Kd",
        "Reveal 1 Ah Ad",
        "Payout 2 -40 0 Lose 0 Pair: Kh Kd Jc 9c 7s",
        "Payout 1 40 0 Win 80 Pair: Ah Ad Jc 9c 7s",
        "CashOut 1 140",
        "RoundEnded",
    ]


def test_a_missed_blind_is_marked():
    table = Holdem(100, 100, 100, 100).deal().finish("fold")
    table.move(4, "sitOut")
    table.deal().finish("fold").move(4, "sitIn")
    seq = table.table.seq
    posts = [line for line in told(table.deal(), seq) if "bigBlind" in line]
    assert posts == ["Move 2 bigBlind 10 House 85 False", "Move 4 bigBlind 10 House 90 True"]


def test_a_bot_buys_in_again_before_the_clock_deals():
    table = Holdem(100, minBuyIn=50, autoDealSeconds=5)
    table.sit(2, BALANCE, bot_style="caller", buy_in=50)
    table.deal("AhAd KhKd", "2c 7s 9c 3s Jc").play("allIn").wait(1)
    seq = table.table.seq
    table.wait(5)
    assert told(table, seq)[:2] == ["BuyIn 2 1000", "RoundStarted 2 2 1"]


def test_a_deal_that_is_called_off_says_so():
    table = Holdem(100, autoDealSeconds=3600)
    table.move(1, "sitOut")
    for bot in (2, 3):
        table.sit(bot, BALANCE, bot_style="caller")
    seq = table.table.seq
    table.wait(3600)
    assert told(table, seq) == ["NoDeal"]


def test_a_beaten_hand_is_mucked_and_may_be_shown_after_the_round():
    table = Holdem(100, 100, showdown="muck").deal("AhAd 7h2d", "3c 8s 9c Ks Jd").finish()
    table.move(2, "show")
    assert told(table, table.table.seq - 7) == [
        "Muck 2",
        "Reveal 1 Ah Ad",
        "Payout 2 -10 0 Lose 0",
        "Payout 1 10 0 Win 20 Pair: Ah Ad Ks Jd 9c",
        "RoundEnded",
        "Move 2 show Player",
        "Reveal 2 7h 2d",
    ]


def test_events_draw_long_tables_under_any_rules_with_side_pots_missed_blinds_and_leavers():
    pictures, seen = {}, Counter()
    for table in eventful_hands(random.Random(0), 150, varied_table):
        picture = pictures.setdefault(table, PokerPicture(1))
        picture.read(table.events(1, picture.seq))
        picture.check(table.view(1 if table.table.seat_of(1) else None))
        seen.update(features(table.round_view(table.rounds[-1])))
    assert seen.keys() == FEATURES
    assert any(event.get("Seconds") == 0 for table in pictures for event in table.events()), "a time bank that ran out"


def test_a_table_with_the_released_options_shows_no_new_word_or_optional_key():
    new = {"show", "straddle", "Muck", "TimeBank", "Mucked", "Showed", "Low", "Halves", "HighWinners", "LowWinners"}
    words, read = set(), {}
    for table in eventful_hands(random.Random(0), 60):
        views = [table.view(seat.player) for seat in table.table.seats]
        said = [*views, table.round_view(table.rounds[-1], 1), *table.events(1, read.get(table, 0))]
        read[table] = table.table.seq
        for path, value in nodes([each | {"Options": None} for each in said]):
            words |= {path[-1], value if isinstance(value, str) else None}
    assert words > {"bigBlind", "deal", "Reveal", "Winners"} and not words & new
