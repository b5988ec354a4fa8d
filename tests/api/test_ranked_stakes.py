"""What counts on the leaderboard does not change when bots or people come and go."""

import pytest

from tests.earlier_release import forget_later_fields
from tests.kit import InProcess, ok

WIN, LOSS = "Th 9d Kh Tc", "Th 9d 8h Tc"
# Bots move only when the sandbox's time is moved on.
STILL_BOTS = {"sandbox": True, "bot_seconds": 10}


@pytest.fixture(scope="module")
def casino(tmp_path_factory):
    with InProcess(tmp_path_factory.mktemp("ranked"), **STILL_BOTS) as server:
        yield server
        server.audit()


def standing(player):
    """Their winnings and rounds, or None if they are not on the board."""
    leaders = ok(player.get("/leaderboard", game=player.game, limit=200))["leaderboard"]
    return next(((each["WinMoney"], each["Rounds"]) for each in leaders if each["Id"] == player.id), None)


def add_bot(creator, **query):
    return max(each["Id"] for each in creator.do("addBot", **query)["Players"] if each["Bot"])


def roll(shooter, *rolls):
    for dice in rolls:
        shooter.table.dice(dice)
        shooter.do("roll")


def holdem(casino, players):
    return casino.table("poker", players, autoDealSeconds=0).players


def wins(table):
    return [result["WinMoney"] for result in table.rounds()[0]["Results"]]


def test_a_bot_added_after_the_deal_strikes_out_no_loss_and_no_win(casino):
    creator, other = casino.table(players=2).players
    creator.table.script("Th Td 9d 6h Kd Tc")
    creator.do("bet/30")
    other.do("bet/10")
    creator.do("addBot")
    creator.do("stand")
    other.do("stand")
    assert (standing(creator), standing(other)) == ((-30, 1), (10, 1))


@pytest.mark.parametrize("bot_at_the_bet", [False, True])
def test_a_split_and_a_double_count_as_the_first_bet_does(casino, bot_at_the_bet):
    (ann,) = casino.table().players
    ann.table.script("8h 7d 8s Tc 3d Td Ts")
    if bot_at_the_bet:
        bot = add_bot(ann)
        ann.do("bet/10")
        ann.do(f"removeBot/{bot}")
    else:
        ann.do("bet/10")
        ann.do("addBot")
    for move in ("split", "double", "stand"):
        ann.do(move)
    assert ann.balance() == 1030
    assert standing(ann) == (None if bot_at_the_bet else (30, 1))


def test_each_waiting_bet_counts_by_who_was_seated_when_it_was_placed(casino):
    early, during, late = casino.table(players=3).players
    early.table.script("Th Td Ts 9d Kh Kd Ks Tc")
    early.do("bet/10")
    bot = add_bot(early)
    during.do("bet/20")
    early.do(f"removeBot/{bot}")
    late.do("bet/30")
    for player in (early, during, late):
        player.do("stand")
    assert wins(early.table) == [10, 20, 30]
    assert [standing(player) for player in (early, during, late)] == [(10, 1), None, (30, 1)]


@pytest.mark.parametrize("bot_at_the_bet", [False, True])
def test_craps_bets_count_as_the_first_does_until_none_is_left(casino, bot_at_the_bet):
    (ann,) = casino.table("craps").players
    bot = bot_at_the_bet and add_bot(ann)
    ann.do("bet/10")
    roll(ann, (2, 2))
    ann.do(f"removeBot/{bot}" if bot else "addBot")
    ann.do("bet/20", on="passOdds")
    placed = ann.do("bet/6", on="place", number=6)["Players"][0]["Bets"][-1]["Id"]
    ann.do(f"remove/{placed}")
    roll(ann, (1, 3))
    assert standing(ann) == (None if bot else (50, 1))
    ann.do("bet/7")
    roll(ann, (1, 1))
    assert standing(ann) == ((-7, 1) if bot else (50, 1))


@pytest.mark.parametrize("bot_at_the_bet", [False, True])
def test_leaving_and_coming_back_does_not_change_whether_a_locked_bet_counts(casino, bot_at_the_bet):
    creator, other = casino.table("craps", 2, betSeconds=0).players
    bot = bot_at_the_bet and add_bot(creator)
    creator.do("bet/1")
    other.do("bet/10")
    roll(creator, (2, 2))
    other.do("leave")
    creator.do(f"removeBot/{bot}" if bot else "addBot")
    other.join(creator.table)
    roll(creator, (3, 4))
    assert standing(other) == (None if bot else (-10, 1))


def test_a_poker_hand_counts_unless_a_bot_was_dealt_in(casino):
    ann, bob = holdem(casino, 2)
    ann.do("deal")
    add_bot(ann, style="caller")
    ann.do("fold")
    assert (standing(ann), standing(bob)) == ((-1, 1), (1, 1))
    ann.do("deal")
    while to_act := ann.view()["ToAct"]:
        casino.skip(10) if to_act not in (ann.id, bob.id) else (ann if to_act == ann.id else bob).do("call")
    assert len(wins(ann.table)) == 3
    assert (standing(ann), standing(bob)) == ((-1, 1), (1, 1))


@pytest.mark.parametrize("comes_back", [False, True])
def test_chips_forfeited_by_leaving_are_paid_but_are_nobodys_winnings(casino, comes_back):
    leaver, small, big = holdem(casino, 3)
    leaver.do("deal")
    leaver.do("raise/150")
    leaver.do("leave")
    if comes_back:
        leaver.join(small.table)
    small.do("fold")
    assert wins(big.table) == [-150, -1, 151]
    assert [standing(player) for player in (leaver, small, big)] == [(-150, 1), (-1, 1), (1, 1)]
    assert big.do("leave")["player"]["Balance"] == 1151


def test_leaving_in_turn_forfeits_too(casino):
    leaver, stayer = holdem(casino, 2)
    leaver.do("deal")
    leaver.do("raise/50")
    stayer.do("raise/100")
    leaver.do("leave")
    assert (standing(leaver), standing(stayer)) == ((-50, 1), (0, 1))


def test_leaving_after_a_fold_takes_nothing_from_the_winner(casino):
    button, small, big = holdem(casino, 3)
    button.do("deal")
    button.do("raise/10")
    small.do("fold")
    small.do("leave")
    big.do("fold")
    assert standing(button) == (3, 1)


def test_stakes_that_an_earlier_release_stored_count_unless_a_bot_is_seated(tmp_path):
    with InProcess(tmp_path, **STILL_BOTS) as casino:
        (alone,), (with_bot,) = casino.table().players, casino.table().players
        for player in (alone, with_bot):
            player.table.script(f"{WIN} {WIN}")
            player.do("bet/10")
        bot = add_bot(with_bot)
        casino.stop()
        forget_later_fields(casino)
        casino.start()
        alone.do("addBot")
        with_bot.do(f"removeBot/{bot}")
        alone.do("stand")
        with_bot.do("stand")
        assert (standing(alone), standing(with_bot)) == ((10, 1), None)
        with_bot.table.script(LOSS)
        with_bot.do("bet/5")
        with_bot.do("stand")
        assert standing(with_bot) == (-5, 1)
