import pytest
from pydantic import ValidationError

from croupier.rules.games.blackjack.options import BlackjackOptions


def test_defaults():
    assert BlackjackOptions().shown == {
        "seats": 5,
        "turnSeconds": 60,
        "access": "public",
        "decks": 6,
        "hitSoft17": False,
        "payout": "3:2",
        "surrender": True,
        "resplitAces": False,
        "peek": False,
        "doubleOn": "any",
        "doubleAfterSplit": True,
        "minBet": 1,
        "maxBet": 1_000_000,
        "betSeconds": 15,
        "penetration": 0,
    }


def test_options_arrive_as_text_and_survive_being_shown():
    options = BlackjackOptions.model_validate({"decks": "2.0", "hitSoft17": "true", "penetration": "0.85"})
    assert (options.decks, options.hit_soft17, options.penetration) == (2, True, 0.85)
    assert BlackjackOptions.model_validate(options.shown) == options


@pytest.mark.parametrize(
    "query",
    [
        "seats=0",
        "seats=6",
        "decks=0",
        "decks=9",
        "decks=1.5",
        "payout=2:1",
        "surrender=maybe",
        "peek=maybe",
        "doubleOn=8-11",
        "doubleAfterSplit=2",
        "minBet=0",
        "maxBet=1e13",
        "betSeconds=-1",
        "penetration=-0.1",
        "penetration=0.86",
        "penetration=nan",
        "dekcs=2",
    ],
)
def test_bad_option_is_refused_by_name(query):
    name, value = query.split("=")
    with pytest.raises(ValidationError) as refused:
        BlackjackOptions.model_validate({name: value})
    assert refused.value.errors()[0]["loc"] == (name,)


def test_a_peek_leaves_a_table_on_the_leaderboard_and_a_limit_on_doubling_does_not():
    rules = ({"peek": True}, {"doubleOn": "9-11"}, {"doubleAfterSplit": False})
    assert [BlackjackOptions.model_validate(each).has_default_rules for each in rules] == [True, False, False]


def test_limits_must_not_cross():
    with pytest.raises(ValidationError, match=r"minBet \(20\) cannot be more than maxBet \(10\)"):
        BlackjackOptions.model_validate({"minBet": 20, "maxBet": 10})
