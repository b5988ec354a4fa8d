import random
import re
from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace
from pokerkit import HandHistory
from pokerkit.notation import PokerStarsParser

from croupier.rules.games.poker.exports.pokerstars import AFTER_EACH_HAND, to_pokerstars
from croupier.rules.games.poker.state import Hand
from tests.rules.poker.kit import Holdem, eventful_hands, missed_blinds, play_out, random_table
from tests.rules.poker.pairings import CODES, EXPORTED_FEATURES, GAMES, exported_features, played_hands

DRY = "2c 7d 9h Js 3c"

pytestmark = pytest.mark.filterwarnings(
    # A leaver folds whether or not there is a bet to answer.
    "ignore:There is no reason for this player to fold",
    # pokerkit says this of a field that its own parser makes.
    "ignore:The field 'time_zone_abbreviation' is an unexpected field",
)


class AnteParser(PokerStarsParser):
    """pokerkit's parser follows antes, but comes with no pattern for their line."""

    ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante (?P<ante>\d+)")


class AnyGameParser(AnteParser):
    """pokerkit's parser knows one game, so a test puts another's cards under that game's code."""

    VARIANT = re.compile(r":  (?P<variant>).+ Limit")
    VARIANTS = {"": "NT"}  # noqa: RUF012


def last_hand(table, viewer=None):
    return table.round_view(table.rounds[-1], viewer)


def exported(table, viewer=None):
    return to_pokerstars(last_hand(table, viewer), "Lounge", viewer)


def final_stacks(shown):
    return {each["Seat"]: each["StartingStack"] + each["WinMoney"] for each in shown["Players"]}


def replayed(text, parse=None):
    """pokerkit finds the winners and their amounts from the cards and the bets. It reads no `collected` line."""
    parse = parse or (AnteParser() if ": posts the ante" in text else HandHistory.from_pokerstars)
    (history,) = parse(text, error_status=True)
    *_, state = history
    assert not state.status
    return history, dict(zip(history.seats, state.stacks, strict=True))


def stated_stacks(text):
    """The stacks by the text's own amounts, which must agree with one another and with each "all-in"."""
    play, summary = text.split("*** SUMMARY ***\n")
    seats, stacks, bets, won, pots = {}, Counter(), Counter(), Counter(), Counter()
    stakes = re.search(r"(?<!No)(?<!Pot) Limit \((\d+)/|Button Blind (\d+)|/(\d+)\)", play)
    to_match = int(stakes[stakes.lastindex])
    for line in play.splitlines()[2:]:
        if found := re.fullmatch(r"Seat (\d+): (.+) \((\d+) in chips\)", line):
            seats[found[2]], stacks[found[2]] = int(found[1]), int(found[3])
        elif found := re.fullmatch(r"(.+): (posts \D+|calls|bets|raises (\d+) to) (\d+)( and is all-in)?", line):
            name, verb, by, coins, all_in = found.groups()
            paid = int(coins) - (bets[name] if by else 0)
            stacks[name] -= paid
            bets[name] += 0 if "ante" in verb else paid
            assert bool(all_in) == (stacks[name] == 0)
            if verb == "calls":
                assert bets[name] == to_match or (all_in and bets[name] < to_match)
            elif verb == "posts straddle":
                to_match = bets[name]
            elif not verb.startswith("posts"):
                assert int(by or coins) == bets[name] - to_match > 0
                to_match = bets[name]
        elif found := re.fullmatch(r"Uncalled bet \((\d+)\) returned to (.+)", line):
            stacks[found[2]] += int(found[1])
        elif found := re.fullmatch(r"(.+) collected (\d+) from (.+)", line):
            won[seats[found[1]]] += int(found[2])
            pots[found[3]] += int(found[2])
        elif re.match(r"\*\*\* (FLOP|TURN|RIVER)", line):
            bets, to_match = Counter(), 0
        else:
            assert re.fullmatch(
                r"\*\*\* [A-Z ]+ \*\*\*|Dealt to .+|No low hand qualified"
                r"|.+: (folds|checks|shows .+|mucks hand|doesn't show hand)",
                line,
            )
    parts = {name.lower(): int(coins) for name, coins in re.findall(r"(\w+ pot(?:-\d)?) (\d+)\.", summary)}
    assert summary.startswith(f"Total pot {won.total()} ") and pots == (parts or {"pot": won.total()})
    assert won == {int(seat): int(coins) for seat, coins in re.findall(r"Seat (\d+):.* \((\d+)\)", summary)}
    return {seat: stacks[name] + won[seat] for name, seat in seats.items()}


def is_beyond_pokerkit(shown):
    """The kinds of hand that docs/poker-exports.md lists, but for those with leavers."""
    options, players = shown["Options"], shown["Players"]
    place = [each["Seat"] for each in players].index(shown["BigBlindSeat"])
    return (
        players[place]["StartingStack"] < options["ante"] + options["bigBlind"]
        or any(each["StartingStack"] < options["ante"] for each in players)
        or any(each["Seat"] != shown["SmallBlindSeat"] for each in players[:place])
        or (place == 0 and players[1]["Id"] in missed_blinds(shown))
        or sum(pot["Coins"] % len(pot["Winners"]) for pot in shown["Pots"]) > 1
    )


def ends_with_a_leavers_fold(shown, text):
    last = re.findall(r"player(\d+): (?:folds|checks|calls|bets|raises)", text)[-1:]
    return any(move["OutOfTurn"] and [str(move["PlayerId"])] == last for move in shown["Moves"])


def kinds(shown):
    return {
        "hands": True,
        "heads_up": len(shown["Players"]) == 2,
        "antes": shown["Options"]["ante"] > 0,
        "side_pots": len(shown["Pots"]) > 1,
        "several_side_pots": len(shown["Pots"]) > 2,
        "split_pots": any(len(pot["Winners"]) > 1 for pot in shown["Pots"]),
        "uncalled": any(each["Returned"] for each in shown["Players"]),
        "dead_button": all(each["Seat"] != shown["Button"] for each in shown["Players"]),
        "dead_small_blind": shown["SmallBlindSeat"] is None,
    }


@pytest.mark.slow
def test_pokerkit_reads_200_exported_hands_to_the_same_winners_and_amounts():
    rng = random.Random(6)
    seen, beyond = Counter(), 0
    while seen["hands"] - seen["antes"] < 200:
        table = random_table(rng)
        if table.table.options.ante and seen["antes"] >= 50:
            continue
        for _ in range(4):
            if "deal" not in table.actions(1):
                break
            play_out(table.deal(), rng)
            viewer = rng.choice([None, 1, 2])
            shown, text = last_hand(table, viewer), exported(table, viewer)
            assert stated_stacks(text) == final_stacks(shown)
            if is_beyond_pokerkit(shown):
                beyond += 1
            else:
                assert replayed(text)[1] == final_stacks(shown)
                seen.update(kinds(shown))
    assert min(seen.values()) >= 5 and seen["side_pots"] > 50 > beyond, (seen, beyond)


@pytest.mark.slow
def test_hands_with_leavers_missed_blinds_and_short_blinds_add_up():
    seen = Counter()
    for table in eventful_hands(random.Random(8), 250):
        shown, text = last_hand(table), exported(table)
        assert stated_stacks(text) == final_stacks(shown)
        folded = sorted(each["Username"] for each in shown["Players"] if each["Folded"])
        assert sorted(re.findall(r"(.+): folds", text)) == folded
        left, missed = any(move["OutOfTurn"] for move in shown["Moves"]), bool(missed_blinds(shown))
        if (left or missed) and not is_beyond_pokerkit(shown) and not ends_with_a_leavers_fold(shown, text):
            assert replayed(text)[1] == final_stacks(shown)
            seen.update(left=left, missed=missed)
        seen.update(short=bool(re.search(r"posts .* all-in", text)))
    assert min(seen.values()) >= 10, seen


def is_beyond_its_parser(shown):
    """It reads no straddle or button blind, takes a later blind for a post, and has its own way with halves."""
    found, pots = exported_features(shown), shown["Pots"]
    return (
        found & {"straddle", "button blind", "left"}
        or ("low" in found and ("side pot" in found or len(pots[0]["HighWinners"] + pots[0]["LowWinners"]) > 3))
        or is_beyond_pokerkit(shown)
    )


@pytest.mark.slow
def test_hands_of_every_variant_limit_and_option_add_up(monkeypatch):
    rng, seen, read = random.Random(4), Counter(), Counter()
    for variant, limit in CODES:
        monkeypatch.setitem(HandHistory.game_types, "NT", GAMES[variant, "no"])
        monkeypatch.setitem(HandHistory.variants, GAMES[variant, "no"], "NT")
        for table in played_hands(variant, limit, rng, 25):
            viewer = rng.choice([None, 1, 2])
            shown, text = last_hand(table, viewer), exported(table, viewer)
            assert stated_stacks(text) == final_stacks(shown)
            seen.update(exported_features(shown))
            # Fixed-limit raises are read here as no-limit ones, which they are unless an all-in is short.
            if not is_beyond_its_parser(shown) and not (limit == "fixed" and "all-in" in text):
                assert replayed(text, AnyGameParser())[1] == final_stacks(shown)
                read[variant] += 1
    assert min(seen[each] for each in EXPORTED_FEATURES) >= 10, seen
    assert min(read[variant] for variant, _ in CODES) >= 10, read


@pytest.mark.parametrize(
    ("options", "game", "posts"),
    [
        ({"limit": "fixed"}, "Hold'em Limit (10/20)", "2: posts small blind 5, 3: posts big blind 10"),
        (
            {"variant": "omaha", "straddle": True},
            "Omaha Pot Limit (5/10)",
            "2: posts small blind 5, 3: posts big blind 10, 1: posts straddle 20",
        ),
        (
            {"variant": "omahaHiLo", "smallBlind": 0, "bigBlind": 10, "ante": 10, "anteBy": "bigBlind"},
            "Omaha Hi/Lo Pot Limit (0/10)",
            "3: posts the ante 10, 3: posts big blind 10",
        ),
        (
            {"variant": "shortDeck", "smallBlind": 0, "bigBlind": 10, "blindBy": "button"},
            "6+ Hold'em No Limit (Button Blind 10 - Ante 0 )",
            "1: posts button blind 10",
        ),
    ],
)
def test_the_game_and_its_posts_are_named(options, game, posts):
    text = exported(Holdem(100, 100, 100, **options).deal().finish())
    assert text.startswith(f"PokerStars Hand #1:  {game} - ")
    assert ", ".join(re.findall(r"player(\d: posts .*)", text)) == posts


def test_a_small_blind_that_folds_has_bet_whatever_the_big_blinds_ante():
    text = exported(Holdem(100, 100, 100, ante=10, anteBy="bigBlind").deal().finish("fold"))
    assert "(button) folded before Flop (didn't bet)\n" in text and "(small blind) folded before Flop\n" in text


def from_the_showdown(table, viewer=None):
    return exported(table, viewer).split("*** SHOW DOWN ***\n")[1].splitlines()


def test_each_half_of_a_hi_lo_pot_is_collected():
    table = Holdem(100, 100, 100, variant="omahaHiLo")
    table.deal("KhKdQhQd 5s5h6s6h AhAd4s4h", "2c 7d 8h Kc Qc").play("call, fold").finish()
    assert from_the_showdown(table)[:5] == [
        "player3: shows [Ah Ad 4s 4h] (HI: a pair of Aces; LO: 8,7,4,2,A)",
        "player1: shows [Kh Kd Qh Qd] (HI: three of a kind, Kings)",
        *("player1 collected 13 from pot", "player3 collected 12 from pot", "*** SUMMARY ***"),
    ]
    table = Holdem(100, 100, variant="omahaHiLo").deal("KhKdQhQd AhAd4s4h", "2c 7d 9h Kc Qc").finish()
    assert from_the_showdown(table)[2:4] == ["player1 collected 20 from pot", "No low hand qualified"]


def test_a_mucked_hand_is_known_only_to_its_holder_until_it_is_shown():
    table = Holdem(100, 100, showdown="muck").deal("AhAd 5s5h", DRY).finish()
    lines = from_the_showdown(table, 1)
    assert (lines[0], lines[-1]) == ("player2: mucks hand", "Seat 2: player2 (big blind) mucked")
    assert "5s" not in exported(table, 1) and from_the_showdown(table, 2)[-1].endswith(" mucked [5s 5h]")
    table.move(2, "show")
    assert from_the_showdown(table)[2:4] == ["player1 collected 20 from pot", "player2: shows [5s 5h]"]


def test_a_winner_who_shows_by_choice_is_not_said_to_hide():
    table = Holdem(100, 100, showdown="muck").deal("AhAd 5s5h").play("fold")
    table.move(2, "show")
    assert "player2 collected 10 from pot\nplayer2: shows [5s 5h]\n*** SUMMARY" in exported(table)


def test_a_whole_hand():
    table = Holdem(200, 31, 61, 200, 1, ante=1)
    table.deal("AhKd QhQd QsQc 5d4d 8s8h", DRY).play("call, raise 80, allIn, allIn, fold")
    assert (
        exported(table, 4)
        == """\
PokerStars Hand #1:  Hold'em No Limit (5/10) - 1970/01/01 0:00:00 UTC [1969/12/31 19:00:00 ET]
Table 'Lounge' 9-max (Play Money) Seat #1 is the button
Seat 1: player1 (200 in chips)
Seat 2: player2 (31 in chips)
Seat 3: player3 (61 in chips)
Seat 4: player4 (200 in chips)
Seat 5: player5 (1 in chips)
player2: posts the ante 1
player3: posts the ante 1
player4: posts the ante 1
player5: posts the ante 1 and is all-in
player1: posts the ante 1
player2: posts small blind 5
player3: posts big blind 10
*** HOLE CARDS ***
Dealt to player4 [5d 4d]
player4: calls 10
player1: raises 70 to 80
player2: calls 25 and is all-in
player3: calls 50 and is all-in
player4: folds
Uncalled bet (20) returned to player1
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3c]
*** SHOW DOWN ***
player3: shows [Qs Qc] (a pair of Queens)
player1: shows [Ah Kd] (high card Ace)
player3 collected 60 from side pot-2
player2: shows [Qh Qd] (a pair of Queens)
player2 collected 50 from side pot-1
player3 collected 50 from side pot-1
player5: shows [8s 8h] (a pair of Eights)
player2 collected 3 from main pot
player3 collected 2 from main pot
*** SUMMARY ***
Total pot 165 Main pot 5. Side pot-1 100. Side pot-2 60. | Rake 0
Board [2c 7d 9h Js 3c]
Seat 1: player1 (button) showed [Ah Kd] and lost with high card Ace
Seat 2: player2 (small blind) showed [Qh Qd] and won (53) with a pair of Queens
Seat 3: player3 (big blind) showed [Qs Qc] and won (112) with a pair of Queens
Seat 4: player4 folded before Flop
Seat 5: player5 showed [8s 8h] and lost with a pair of Eights
"""
    )


def test_only_the_viewer_is_dealt_to_and_no_unseen_card_is_written():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd").play("fold, fold")
    assert re.findall(r".*\[.. ..\]", exported(table, 2)) == ["Dealt to player2 [Kh Kd]"]
    for text in (exported(table), exported(table, 99), to_pokerstars(last_hand(table), "Lounge", 2)):
        assert text.split("*** HOLE CARDS ***\n")[1].splitlines() == [
            *("player1: folds", "player2: folds", "Uncalled bet (5) returned to player3"),
            *("player3 collected 10 from pot", "player3: doesn't show hand"),
            *("*** SUMMARY ***", "Total pot 10 | Rake 0"),
            "Seat 1: player1 (button) folded before Flop (didn't bet)",
            "Seat 2: player2 (small blind) folded before Flop",
            "Seat 3: player3 (big blind) collected (10)",
        ]


@pytest.mark.parametrize(
    ("hole", "board", "words"),
    [
        ("6s2s", "2h 3h 6h 5d Jc", "two pair, Sixes and Deuces"),
        ("6s6c", "2h 3h 6h 5d Jc", "three of a kind, Sixes"),
        ("As4s", "2h 3h Qh 5d Jc", "a straight, Ace to Five"),
        ("Kh9h", "2h 3h 6h 5d Jc", "a flush, King high"),
        ("2s2c", "2h 3h 6h 5d 6d", "a full house, Deuces full of Sixes"),
        ("6s6c", "2h 3h 6h 5d 6d", "four of a kind, Sixes"),
        ("4h5h", "2h 3h 6h 5d Jc", "a straight flush, Deuce to Six"),
        ("AhKh", "Qh Jh Th 2d 3d", "a Royal Flush"),
    ],
)
def test_hands_have_the_names_that_pokerstars_gives_them(hole, board, words):
    assert f"] ({words})\n" in exported(Holdem(100, 100).deal(f"{hole} 8c9d", board).finish())


def three(*stacks):
    return Holdem(*stacks or (100, 100, 100)).deal("AhAd KhKd QhQd", DRY)


def leaving(table, *players):
    for player in players:
        table.leave(player)
    return table


@pytest.mark.parametrize(
    ("scenario", "plays"),
    [
        (lambda: leaving(three(), 3).play("raise 30, fold"), "1: raises, 2: folds, 3: folds"),
        (
            lambda: leaving(three().play("call"), 1).play("call, check, bet 10, fold"),
            "1: calls, 2: calls, 3: checks, 2: bets, 3: folds, 1: folds",
        ),
        (
            lambda: leaving(three().play("call"), 3).play("raise 30, fold"),
            "1: calls, 2: raises, 3: folds, 1: folds",
        ),
    ],
)
def test_a_leaver_folds_at_their_next_turn(scenario, plays):
    table = scenario()
    text = exported(table)
    assert ", ".join(re.findall(r"player(\d: (?:folds|checks|calls|bets|raises))", text)) == plays
    assert replayed(text)[1] == final_stacks(last_hand(table))


def test_a_big_blind_that_nobody_meets_collects_an_empty_pot():
    table = Holdem(100, 100, 100, 100).deal().finish("fold")
    text = exported(leaving(table, 3).deal().finish("fold"))
    assert "posts small blind" not in text and "Seat 4: player4 (big blind) collected (0)\n" in text
    assert stated_stacks(text) == replayed(text)[1] == final_stacks(last_hand(table))


def test_a_side_pot_that_goes_to_a_leaver_is_collected():
    table = Holdem(20, 100, 100, 20).deal("AhAd KhKd QhQd 5s5h", DRY).play("allIn, allIn, raise 50")
    text = exported(leaving(table, 2).play("fold"))
    assert stated_stacks(text) == final_stacks(last_hand(table)) == {1: 70, 2: 80, 3: 90, 4: 0}
    assert "player2 collected 30 from side pot\n" in text and "player2 (small blind) collected (30)\n" in text


def test_the_time_is_the_deals_or_else_the_ends():
    table = Holdem(100, 100, turnSeconds=0)
    table.wait(181 * 24 * 3600 - 120)
    table.deal().wait(600)
    assert " - 1970/06/30 23:58:00 UTC [1970/06/30 19:58:00 ET]\n" in exported(table.play("fold"))

    finished = table.rounds[0]
    stored_without_it = msgspec.json.decode(msgspec.json.encode(finished.record))[:13]
    shown = table.round_view(replace(finished, record=msgspec.convert(stored_without_it, Hand)))
    assert " - 1970/07/01 0:08:00 UTC [1970/06/30 20:08:00 ET]\n" in to_pokerstars(shown, "Lounge", None)


def test_a_file_of_hands_is_read_as_so_many_hands():
    table = Holdem(100, 100)
    text = "".join(exported(table.deal().finish()) + AFTER_EACH_HAND for _ in range(3))
    assert [each.hand for each in HandHistory.from_pokerstars(text)] == [each.id for each in table.rounds]


def renamed(usernames, table_name):
    """The names that pokerkit finds, once it has read the same hand from as many lines."""
    table = three(100, 50, 100).play("raise 60, call, fold")
    shown = last_hand(table, 1)
    for player, username in zip(shown["Players"], usernames, strict=True):
        player["Username"] = username
    text = to_pokerstars(shown, table_name, 1)
    (history, stacks), (plain, _) = replayed(text), replayed(exported(table, 1))
    assert stacks == stated_stacks(text) == final_stacks(shown)
    assert (history.actions, history.seat_count, history.hand) == (plain.actions, 9, shown["Id"])
    for mark in ("\n", ":", "(", "[", "*", "Seat 1", "folds", "collected", "PokerStars", "Dealt to", "Hand cancelled"):
        assert text.count(mark) == exported(table, 1).count(mark)
    assert len(text.splitlines()) == text.count("\n")
    return history.players, history.table


@pytest.mark.parametrize(
    "name", ["O'Brien", "Ji Won", "山田　太郎", "علی\u200cرضا", "Ca$h_100%", "Seattle #1", "Big Hand 6-max"]
)
def test_an_ordinary_name_stays_as_it_is(name):
    assert renamed([name, "second", "third"], name) == ([name, "second", "third"], name)


@pytest.mark.parametrize(
    "name",
    [
        *("folds", "third: folds", "Seat 1", "Seat 1: x (9 in chips)", "*** FLOP *** [2c 2d 2h]", "*** SUMMARY ***"),
        *("x collected 99 from pot", "Dealt to x [As Ks]", "PokerStars Hand #9:", "Hand cancelled", "x (button)"),
        *("No low hand qualified", "x 10-max y"),
        *("x' 2-max Seat #3 is the button", 'x said, "hi"', "x\n\n\nthird\u2028: bets 5", "second~3", " x", ":" * 64),
    ],
)
def test_a_name_cannot_forge_a_line(name):
    players, table = renamed([name, name, "third"], name)
    assert [player.rpartition("~")[2] for player in players] == ["2", "3", "third"] and table != name


@pytest.mark.parametrize(
    ("usernames", "names"),
    [
        (["a:b", "a(b", "a_b"], ["a_b~2", "a_b~3", "a_b"]),
        (["a:b", "a_b~2", "folds"], ["a_b~2", "a_b_2~3", "f_olds~1"]),
        (["Same", "same", "other"], ["Same~2", "same~3", "other"]),
    ],
)
def test_two_players_never_get_the_same_name(usernames, names):
    assert renamed(usernames, "Lounge")[0] == names
