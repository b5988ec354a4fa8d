import random
import tomllib
from collections import Counter
from datetime import time

import msgspec
import pytest
from msgspec.structs import replace
from pokerkit import HandHistory

from croupier.rules.games.poker.exports.phh import to_phh
from croupier.rules.games.poker.state import Hand
from croupier.rules.refusal import Refusal
from tests.rules.poker.kit import Holdem, eventful_hands, missed_blinds, play_out, random_table
from tests.rules.poker.pairings import EXPORTED_FEATURES, exported_features, played_hands

BROADWAY = "Tc Jd Qh Ks Ac"
DRY = "2c 7d 9h Js 3c"
CODES = {
    ("holdem", "no"): "NT",
    ("holdem", "pot"): "NT",
    ("holdem", "fixed"): "FT",
    ("shortDeck", "no"): "NS",
    ("shortDeck", "pot"): "NS",
    ("shortDeck", "fixed"): "NS",
    ("omaha", "pot"): "PO",
    ("omaha", "fixed"): "PO",
    ("omahaHiLo", "fixed"): "FO/8",
}

# A leaver folds whether or not there is a bet to answer.
pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


def exported(table, viewer=None):
    return to_phh(table.round_view(table.rounds[-1], viewer))


def replayed_stacks(text):
    """pokerkit mends a history as it reads it, so this also checks that it added no fold and no check."""
    history = HandHistory.loads(text)
    *_, state = history
    assert not state.status
    steps = Counter(type(step).__name__ for step in state.operations)
    words = Counter(action.split()[1] for action in history.actions)
    assert (steps["Folding"], steps["CheckingOrCalling"]) == (words["f"], words["cc"])
    assert state.stacks == history.finishing_stacks
    return dict(zip(history.seats, state.stacks, strict=True))


@pytest.mark.slow
def test_pokerkit_replays_500_exported_hands_to_the_same_stacks():
    rng = random.Random(6)
    seen = Counter()
    while seen["exported"] < 500:
        table = random_table(rng)
        for _ in range(4):
            if "deal" not in table.actions(1):
                break
            shown = table.round_view(play_out(table.deal(), rng), rng.choice([None, 1, 2]))
            try:
                stacks = replayed_stacks(to_phh(shown))
            except Refusal:
                seen["refused"] += 1
                continue
            assert stacks.items() <= dict(zip(table.each("Seat"), table.each("Stack"), strict=True)).items()
            seen.update(
                exported=1,
                heads_up=len(stacks) == 2,
                antes=shown["Options"]["ante"] > 0,
                side_pots=len(shown["Pots"]) > 1,
                dead_small_blind=shown["SmallBlindSeat"] is None,
            )
    assert min(seen[kind] for kind in ("heads_up", "antes", "side_pots", "dead_small_blind")) > 20
    assert seen["refused"] < 10


@pytest.mark.slow
def test_pokerkit_replays_hands_of_every_variant_limit_and_option():
    rng, seen = random.Random(3), Counter()
    for (variant, limit), code in CODES.items():
        for table in played_hands(variant, limit, rng, 30):
            shown = table.round_view(table.rounds[-1], rng.choice([None, 1, 2]))
            try:
                text = to_phh(shown)
            except Refusal:
                seen.update(["refused"])
                continue
            assert tomllib.loads(text)["variant"] == code
            assert replayed_stacks(text) == {
                each["Seat"]: each["StartingStack"] + each["WinMoney"] for each in shown["Players"]
            }
            seen.update([*exported_features(shown), code])
    assert min(seen[each] for each in EXPORTED_FEATURES) >= 10, seen
    assert seen["refused"] < 20 < min(seen[code] for code in CODES.values()), seen


@pytest.mark.parametrize(("variant", "limit"), CODES)
def test_a_hand_under_the_code_of_a_looser_limit_says_so(variant, limit):
    text = exported(Holdem(100, 100, variant=variant, limit=limit).deal().play("fold"))
    document, is_looser = tomllib.loads(text), CODES[variant, limit][0] != limit[0].upper()
    assert text.startswith(f"# Played at {limit} limit") == is_looser
    assert document.get("_limit") == (limit if is_looser else None)
    bets = {key: coins for key, coins in document.items() if key.endswith("_bet")}
    assert bets == ({"small_bet": 10, "big_bet": 20} if document["variant"][0] == "F" else {"min_bet": 10})


@pytest.mark.parametrize(
    ("stacks", "options", "antes", "blinds"),
    [
        ((100, 100, 100), {"ante": 10, "anteBy": "bigBlind"}, [0, 10, 0], [5, 10, 0]),
        ((100, 100, 13), {"ante": 10, "anteBy": "bigBlind"}, [0, 3, 0], [5, 10, 0]),
        ((100, 100), {"ante": 10, "anteBy": "bigBlind"}, [0, 10], [5, 10]),
        ((100, 100, 100, 100), {"straddle": True}, [0, 0, 0, 0], [5, 10, 20, 0]),
        ((100, 100, 100), {"smallBlind": 0, "bigBlind": 10}, [0, 0, 0], [0, 10, 0]),
        ((100, 100, 100), {"smallBlind": 0, "bigBlind": 10, "blindBy": "button", "ante": 2}, [2, 2, 2], [0, 0, 10]),
    ],
)
def test_antes_and_blinds_are_listed_by_place(stacks, options, antes, blinds):
    text = exported(Holdem(*stacks, **options).deal().finish())
    document = tomllib.loads(text)
    assert (document["antes"], document["blinds_or_straddles"]) == (antes, blinds) and replayed_stacks(text)
    assert document["ante_trimming_status"] == ("anteBy" not in options)


def test_a_mucked_hand_is_known_only_to_its_holder_until_it_is_shown():
    table = Holdem(100, 100, variant="omaha", showdown="muck").deal("AhAdKhKd 5s5h4s4h", DRY).finish()
    actions = tomllib.loads(exported(table, 1))["actions"]
    assert (actions[0], actions[-2:]) == ("d dh p1 ????????", ["p2 sm AhAdKhKd", "p1 sm"])
    assert tomllib.loads(exported(table, 2))["actions"] == ["d dh p1 5s5h4s4h", *actions[1:]]
    table.move(2, "show")
    assert tomllib.loads(exported(table))["actions"][-2:] == ["p1 sm", "# p1 showed 5s5h4s4h after the hand"]
    assert replayed_stacks(exported(table)) == {1: 110, 2: 90}


def test_cards_that_the_caller_did_not_see_are_question_marks():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd").play("raise 30, fold, fold")
    assert tomllib.loads(exported(table, 2))["actions"] == [
        *("d dh p1 KhKd", "d dh p2 ????", "d dh p3 ????"),
        *("p3 cbr 30", "p1 f", "p2 f"),
    ]


def test_a_newcomer_between_the_button_and_the_small_blind_is_expressed():
    table = Holdem(100, 100, 100, 100, 100)
    table.move(3, "sitOut")
    table.deal().finish("call").move(3, "sitIn")
    text = exported(table.deal().finish())
    assert tomllib.loads(text)["blinds_or_straddles"] == [0, 5, 10, 0, 0]
    assert replayed_stacks(text) == dict(enumerate(table.each("Stack"), 1))


def test_a_username_stays_text():
    table = Holdem(100, 100).deal().play("fold")
    shown = table.round_view(table.rounds[0])
    name = shown["Players"][0]["Username"] = "'\"]\\ ante = 9 # 名"
    assert tomllib.loads(to_phh(shown))["players"] == [name, "player1"]


def leaving(table, *players):
    for player in players:
        table.leave(player)
    return table


def betting(table):
    """The actions after the hole cards, once pokerkit has followed them to the table's stacks."""
    text = exported(table)
    replayed_stacks(text)
    actions = tomllib.loads(text)["actions"]
    return ", ".join(action[:4] if action[0] == "d" else action for action in actions if not action.startswith("d dh"))


def three(*stacks):
    """p1 is player 2, p2 is player 3, and p3 is player 1, who acts first."""
    return Holdem(*stacks or (100, 100, 100)).deal("AhAd KhKd QhQd", DRY)


@pytest.mark.slow
def test_pokerkit_replays_hands_with_leavers_missed_blinds_and_short_blinds():
    seen = Counter()
    for table in eventful_hands(random.Random(8), 200):
        shown = table.round_view(table.rounds[-1])
        try:
            text = to_phh(shown)
        except Refusal:
            seen["refused"] += 1
            continue
        assert replayed_stacks(text) == {
            each["Seat"]: each["StartingStack"] + each["WinMoney"] for each in shown["Players"]
        }
        seen.update(
            left=any(move["OutOfTurn"] for move in shown["Moves"]),
            missed=bool(missed_blinds(shown)),
            short=text.startswith("# The big blind was short"),
        )
    assert min(seen["left"], seen["missed"], 4 * seen["short"]) > 20 and seen["refused"] < 10, seen


def test_a_leavers_fold_is_placed_at_their_next_turn():
    assert betting(leaving(three(), 3).play("raise 30, fold")) == "p3 cbr 30, p1 f, p2 f"


def test_a_leaver_who_had_called_folds_on_the_next_street():
    table = leaving(three().play("call"), 1).play("call, check, bet 10, fold")
    assert betting(table) == "p3 cc, p1 cc, p2 cc, d db, p1 cbr 10, p2 f, p3 f"


def test_a_leaver_who_had_checked_on_the_last_street_folds_in_place_of_the_check():
    assert betting(leaving(three().play("fold, call, check, check"), 2)) == "p3 f, p1 cc, p2 cc, d db, p1 f"


def test_a_leaver_who_gets_no_other_turn_mucks():
    table = leaving(three(100, 30, 30).play("raise 30"), 1).finish()
    assert betting(table) == "p3 cbr 30, p1 cc, p2 cc, p3 sm, p1 sm KhKd, p2 sm QhQd, d db, d db, d db"


def test_a_call_that_only_brings_the_leavers_turn_is_marked():
    assert betting(leaving(Holdem(100, 100).deal(), 2)) == "p2 cc # not played, p1 f"


def test_the_first_caller_of_a_short_big_blind_posts_it():
    table = three(100, 100, 6).finish()
    assert betting(table).startswith("p3 cc, p1 cc, d db")
    assert tomllib.loads(exported(table))["blinds_or_straddles"] == [5, 10, -10]
    assert exported(table).startswith("# The big blind was short. p3 paid it in turn")


@pytest.mark.parametrize("plays", ["call, fold", "raise 20, call", "raise 20, raise 30, call", "call, raise 20, fold"])
@pytest.mark.parametrize("stack", [3, 5, 9])
def test_a_short_big_blind_that_is_called_or_raised_is_expressed(stack, plays):
    assert betting(three(100, 100, stack).play(plays).finish())


@pytest.mark.parametrize(("others_out", "blinds"), [((), [-10, 5, 10, 0]), ((1, 3), [-10, 10])])
def test_a_missed_big_blind_is_a_post(others_out, blinds):
    table = Holdem(100, 100, 100, 100).deal().finish("fold")
    table.move(4, "sitOut")
    table.deal().finish("fold").move(4, "sitIn")
    for player in others_out:
        table.move(player, "sitOut")
    text = exported(table.deal().finish())
    assert tomllib.loads(text)["blinds_or_straddles"] == blinds
    assert replayed_stacks(text).items() <= dict(enumerate(table.each("Stack"), 1)).items()


def test_the_date_and_time_are_the_deals_or_else_the_ends():
    table = Holdem(100, 100, turnSeconds=0)
    table.wait(24 * 3600 - 120)
    table.deal().wait(600)
    document = tomllib.loads(exported(table.play("fold")))
    assert (document["day"], document["time"]) == (1, time(23, 58))

    finished = table.rounds[0]
    stored_without_it = msgspec.json.decode(msgspec.json.encode(finished.record))[:13]
    shown = table.round_view(replace(finished, record=msgspec.convert(stored_without_it, Hand)))
    document = tomllib.loads(to_phh(shown))
    assert (document["day"], document["time"], "DealtAt" in shown) == (2, time(0, 8), False)


def reopened_by_three_short_all_ins():
    table = Holdem(70, 84, 200, 200, 62).deal()
    return table.play("raise 40, allIn, allIn, allIn, call, raise 114").finish()


def side_pot_with_no_low():
    table = Holdem(20, 40, 60, 60, variant="omahaHiLo", limit="fixed")
    return (
        table.deal("Ah4dTcTd KhKdKs9c QhQdQs9d 9s9hTsTh", "2c 7d 8h Kc Qc")
        .play("raise 20, call, raise 30, raise 40, call, call, bet 10, call, allIn")
        .finish()
    )


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (lambda: leaving(Holdem(100, 100).deal().play("raise 30"), 1), "out of turn"),
        (side_pot_with_no_low, "no low"),
        (lambda: Holdem(100, 100, variant="omahaHiLo").deal().finish(), "no code for pot-limit Omaha hi-lo"),
        (lambda: Holdem(100, 100, variant="omaha", limit="no").deal().finish(), "no code for no-limit Omaha"),
        (lambda: Holdem(100, 13, 100, limit="fixed").deal().play("call, allIn, raise 20").finish(), "its raises"),
        (reopened_by_three_short_all_ins, "one of its raises"),
        (lambda: Holdem(100, 100, bigBlind=5).deal().finish(), "blinds were equal"),
        (lambda: Holdem(*[100] * 4).deal("2h3d 4h5d 6h7d 2s3s", BROADWAY).play("call, call, fold").finish(), "odd"),
    ],
)
def test_a_hand_that_phh_cannot_express_says_why(scenario, why):
    with pytest.raises(Refusal, match=why) as caught:
        exported(scenario())
    assert caught.value.code == "not_expressible"
