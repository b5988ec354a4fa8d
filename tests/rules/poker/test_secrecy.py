"""Two tables play the same moves with different hidden cards. Whoever may not see those cannot tell them apart."""

import random
import re
from collections import Counter
from itertools import takewhile
from unittest.mock import patch

import pytest

from croupier.rules.cards import DECK
from croupier.rules.games.poker import deck
from croupier.rules.games.poker.game import POKER
from croupier.rules.refusal import Refusal
from tests.rules.poker.kit import BALANCE, FEATURES, Holdem, features, play_out, random_play, show_some, varied_table

NEWCOMER = 10
HANDS = 100
CARDS_IN_TEXT = re.compile(rf"\b(?:{'|'.join(DECK)})+\b")


def answer(ask, *arguments):
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return refusal.code, refusal.sentence


def exports(shown, viewer):
    return [export.render(shown, "Lounge", viewer) for export in POKER.table_exports.values()]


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
            said += [shown, exports(shown, viewer)]
    return said


def step(table, rng):
    luck, seats = rng.random(), table.table.seats
    if luck < 0.08:
        table.leave(rng.choice(seats).player)
    elif luck < 0.16 and len(seats) < 9 and not table.table.seat_of(NEWCOMER):
        table.sit(NEWCOMER, BALANCE, buy_in=100)
    elif luck < 0.22:
        table.wait(60)
    elif luck < 0.85 and table.table.options.showdown == "muck":
        table.play("call")
    else:
        table.move(table.to_act, *random_play(table.actions(), rng))


def deal_otherwise(table, places, rng):
    """Deals other cards at these places, from the undealt deck, so that the deal's own events are made from them."""
    variant = table.table.options.kind
    cards = deck.deal(table.table.chance, (), variant.hole_cards * len(table.table.seats) + 5, variant.deck)
    spare = rng.sample([code for code in variant.deck if code not in cards], len(places))
    for place, code in zip(places, spare, strict=True):
        cards[place] = code
    with patch.object(deck, "deal", return_value=cards):
        table.deal()


def twins(seed):
    """The first has been dealt, and the second is about to be."""
    (one, one_rng), other = [(varied_table(rng), rng) for rng in (random.Random(seed), random.Random(seed))]
    return (one.deal(), one_rng), other


def before_reveal(events):
    return list(takewhile(lambda event: event["Type"] not in ("Reveal", "Muck"), events))


def before_board_card(events, number):
    places = [place for place, event in enumerate(events) if event.get("To") == "Board"]
    return events[: places[number]] if number < len(places) else events


def is_shown_down(table, index):
    hand = table.rounds[0].record
    return hand.showdown and not (hand.entrants[index].folded or hand.entrants[index].mucked)


@pytest.mark.slow
def test_hole_cards_change_no_answer_to_others_unless_they_are_shown_down():
    hidden_in = Counter()
    for seed in range(HANDS):
        (one, one_rng), (other, other_rng) = twins(seed)
        hand = one.table.state.hand
        index = seed % len(hand.entrants)
        owner = hand.entrants[index].seat.player
        deal_otherwise(other, range(index, len(hand.cards) // 2 - 5, len(hand.entrants)), random.Random(seed))
        assert one.view(owner) != other.view(owner) and one.events(owner) != other.events(owner)
        read = 0
        viewers = [player for player in range(1, NEWCOMER + 1) if player != owner]
        while one.to_act:
            assert answers(one, viewers, read) == answers(other, viewers, read)
            read = one.table.seq
            step(one, one_rng)
            step(other, other_rng)
        assert before_reveal(one.events(None, read)) == before_reveal(other.events(None, read))
        if not (is_shown_down(one, index) or is_shown_down(other, index)):
            for table in (one, other):
                answer(table.move, viewers[0], "show")
            assert answers(one, viewers, read) == answers(other, viewers, read)
            hidden_in.update(features(one.round_view(one.rounds[0])))
            hidden_in["their own muck"] += one.rounds[0].record.entrants[index].mucked
    assert hidden_in.keys() > FEATURES and hidden_in["their own muck"] > 2


@pytest.mark.slow
def test_the_undealt_deck_changes_no_answer_to_anyone():
    for seed in range(HANDS):
        (one, one_rng), (other, other_rng) = twins(seed)
        read, board_card = 0, seed % 5
        deal_otherwise(other, [board_card - 5], random.Random(seed))
        while len(one.view()["Board"]) <= board_card:
            assert answers(one, range(1, NEWCOMER + 1), read) == answers(other, range(1, NEWCOMER + 1), read)
            read = one.table.seq
            if not one.to_act:
                break
            step(one, one_rng)
            step(other, other_rng)
        # An all-in board comes in one step, and even there no event may depend on a later card.
        assert before_board_card(one.events(), board_card) == before_board_card(other.events(), board_card)


def test_no_answer_holds_a_secret_or_the_code_or_salt_of_an_unseen_card():
    met = set()
    for rng in map(random.Random, range(HANDS)):
        table = varied_table(rng).deal()
        play_out(table, rng)
        show_some(table, rng)
        hand, cards = table.rounds[0].record, table.table.options.kind.deck
        secret = hand.chance.secret
        salts = dict(zip(deck.cards_of(secret, cards), deck.salts_of(secret, len(cards)), strict=True))
        for viewer in (None, 1):
            seen = set(hand.board)
            for index, entrant in enumerate(hand.entrants):
                if entrant.seat.player == viewer or entrant.showed or is_shown_down(table, index):
                    seen.update(hand.hole(index))
            shown = table.round_view(table.rounds[0], viewer)
            text = repr([table.view(viewer), shown, table.events(viewer)])
            assert secret not in text and table.table.chance.secret not in text
            assert {code for code in DECK if f"'{code}'" in text} == seen
            assert {code for code in cards if salts[code] in text} == seen
            for exported in exports(shown, viewer):
                assert set(re.findall("..", "".join(CARDS_IN_TEXT.findall(exported)))) <= seen
        met.update(features(shown))
    assert met == FEATURES


def test_a_player_who_has_left_gets_their_own_cards_and_otherwise_what_a_spectator_gets():
    table = Holdem(100, 100, 100).deal("AhAd KhKd QhQd").play("call")
    dealt = table.table.seq
    table.leave(1)
    table.play("fold").deal().finish()
    assert table.events(1, dealt) == table.events(None, dealt)
    for reader, own in ((1, {"Ah", "Ad"}), (2, {"Kh", "Kd"}), (NEWCOMER, set()), (None, set())):
        text = repr([event for event in table.events(reader) if event["RoundId"] == 1])
        assert {code for code in DECK if f"'{code}'" in text} == own
