"""Two tables play the same moves with different hidden cards. Whoever may not see those cannot tell them apart."""

import random
from itertools import takewhile
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.rules.cards import DECK
from croupier.rules.games.poker import deck
from croupier.rules.games.poker.exports.phh import to_phh
from croupier.rules.refusal import Refusal
from tests.rules.poker.kit import BALANCE, Holdem, play_out, random_play, random_table

NEWCOMER = 10
PROPERTY = settings(max_examples=120, derandomize=True, deadline=None)


def answer(ask, *arguments):
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return refusal.code, refusal.sentence


def answers(table, viewers, after=0):
    """Everything that the rules will say to these players, whether seated, watching or gone, and to a spectator."""
    said = []
    for viewer in (None, *viewers):
        said.append(table.events(viewer, after))
        if viewer is None or table.table.seat_of(viewer):
            said.append(table.view(viewer))
        if viewer is not None:
            said += [answer(table.move, viewer, action, 10**9) for action in ("raise", "topUp")]
        for finished in table.rounds:
            shown = table.round_view(finished, viewer)
            said += [shown, answer(to_phh, shown)]
    return said


def step(table, rng):
    luck, seats = rng.random(), table.table.seats
    if luck < 0.08:
        table.leave(rng.choice(seats).player)
    elif luck < 0.16 and len(seats) < 9 and not table.table.seat_of(NEWCOMER):
        table.sit(NEWCOMER, BALANCE, buy_in=100)
    elif luck < 0.22:
        table.wait(60)
    else:
        table.move(table.to_act, *random_play(table.actions(), rng))


def deal_otherwise(table, places, rng):
    """Deals other cards at these places, from the undealt deck, so that the deal's own events are made from them."""
    cards = list(deck.deal(table.table.chance, table.table.script, 2 * len(table.table.seats) + 5, DECK))
    spare = rng.sample([code for code in DECK if code not in cards], len(places))
    for place, code in zip(places, spare, strict=True):
        cards[place] = code
    with patch.object(deck, "deal", return_value=cards):
        table.deal()


def twins(seed):
    """The first has been dealt, and the second is about to be."""
    (one, one_rng), other = [(random_table(rng), rng) for rng in (random.Random(seed), random.Random(seed))]
    return (one.deal(), one_rng), other


def before_reveal(events):
    return list(takewhile(lambda event: event["Type"] != "Reveal", events))


def before_board_card(events, number):
    places = [place for place, event in enumerate(events) if event.get("To") == "Board"]
    return events[: places[number]] if number < len(places) else events


@pytest.mark.slow
@PROPERTY
@given(st.integers(0, 10**9), st.integers(0, 8))
def test_hole_cards_change_no_answer_to_others_unless_they_are_shown_down(seed, pick):
    (one, one_rng), (other, other_rng) = twins(seed)
    entrants = one.table.state.hand.entrants
    index = pick % len(entrants)
    owner = entrants[index].seat.player
    deal_otherwise(other, [index, index + len(entrants)], random.Random(seed))
    assert one.view(owner) != other.view(owner) and one.events(owner) != other.events(owner)
    read = 0
    viewers = [player for player in range(1, NEWCOMER + 1) if player != owner]
    while one.to_act:
        assert answers(one, viewers, read) == answers(other, viewers, read)
        read = one.table.seq
        step(one, one_rng)
        step(other, other_rng)
    hand = one.rounds[0].record
    if hand.entrants[index].folded or not hand.showdown:
        assert answers(one, viewers, read) == answers(other, viewers, read)
    assert before_reveal(one.events(None, read)) == before_reveal(other.events(None, read))


@pytest.mark.slow
@PROPERTY
@given(st.integers(0, 10**9), st.integers(0, 4))
def test_the_undealt_deck_changes_no_answer_to_anyone(seed, board_card):
    (one, one_rng), (other, other_rng) = twins(seed)
    read = 0
    deal_otherwise(other, [2 * len(one.table.seats) + board_card], random.Random(seed))
    while len(one.view()["Board"]) <= board_card:
        assert answers(one, range(1, NEWCOMER + 1), read) == answers(other, range(1, NEWCOMER + 1), read)
        read = one.table.seq
        if not one.to_act:
            break
        step(one, one_rng)
        step(other, other_rng)
    # An all-in board comes in one step, and even there no event may depend on a later card.
    assert before_board_card(one.events(), board_card) == before_board_card(other.events(), board_card)


@PROPERTY
@given(st.integers(0, 10**9))
def test_no_answer_holds_a_secret_or_the_code_or_salt_of_an_unseen_card(seed):
    rng = random.Random(seed)
    table = random_table(rng).deal()
    hand = play_out(table, rng).record
    salts = dict(zip(deck.cards_of(hand.chance.secret, DECK), deck.salts_of(hand.chance.secret, 52), strict=True))
    for viewer in (None, 1):
        seen = set(hand.board)
        for index, entrant in enumerate(hand.entrants):
            if entrant.seat.player == viewer or (hand.showdown and not entrant.folded):
                seen.update(hand.hole(index))
        text = repr([table.view(viewer), table.round_view(table.rounds[0], viewer), table.events(viewer)])
        assert hand.chance.secret not in text and table.table.chance.secret not in text
        assert {code for code in DECK if f"'{code}'" in text} == {code for code in DECK if salts[code] in text} == seen


def test_a_player_who_has_left_gets_their_own_cards_and_otherwise_what_a_spectator_gets():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd").play("call")
    dealt = table.table.seq
    table.leave(1)
    table.play("fold").deal().finish()
    assert table.events(1, dealt) == table.events(None, dealt)
    for reader, own in ((1, {"Ah", "Ad"}), (2, {"Kh", "Kd"}), (NEWCOMER, set()), (None, set())):
        text = repr([event for event in table.events(reader) if event["RoundId"] == 1])
        assert {code for code in DECK if f"'{code}'" in text} == own
