"""Replays 42 televised hands, of five games, from the archive named by CROUPIER_TELEVISED."""

import os
import re
import tarfile
from collections import Counter

import pytest
from pokerkit import HandHistory

from tests.rules.poker.kit import Holdem
from tests.rules.poker.pairings import CODES

ARCHIVE = os.environ.get("CROUPIER_TELEVISED")
PAIRINGS = {code: pairing for pairing, code in CODES.items()}
PLAYS = {"f": "fold", "cc": "call", "cbr": "raise"}
ODDITIES = {
    # Cards that nothing else in the hand uses stand in for them. Their holders fold.
    "unknown cards": {"FO-8/16", "FO-8/18", "FO-8/76", "FT/35", "FT/36", "NT/dwan-ivey-2009", "PO/28"},
    # The stacks have cents, so the hand is played in them.
    "parts of a chip": {"PO/antonius-blom-2009"},
    # The last big blind has gone out, so a hand is first played after which that player leaves.
    "dead small blind": {"FO-8/76"},
    # pokerkit's result is taken.
    "no finishing stacks": {"NS/phua-xuan-2019", "NT/dwan-ivey-2009", "PO/antonius-blom-2009"},
}


def recorded_hands():
    with tarfile.open(ARCHIVE) as archive:
        for member in archive:
            if member.name.endswith(".phh"):
                name = "/".join(member.name.removesuffix(".phh").split("/")[-2:])
                yield name, HandHistory.load(archive.extractfile(member))


def oddities(hand):
    found = {
        "unknown cards": any("??" in action for action in hand.actions),
        "parts of a chip": any(stack % 1 for stack in hand.starting_stacks),
        "dead small blind": hand.blinds_or_straddles[0] and not any(hand.blinds_or_straddles[1:]),
        "no finishing stacks": not hand.finishing_stacks,
    }
    return {name for name, holds in found.items() if holds}


def options_of(hand, scale):
    variant, limit = PAIRINGS[hand.variant]
    small, *others = hand.blinds_or_straddles
    big = hand.min_bet or hand.small_bet
    return {
        "variant": variant,
        "limit": limit,
        "smallBlind": scale * (small if small < big else big // 2),
        "bigBlind": scale * big,
        "blindBy": "button" if others[-1] and not small else "bigBlind",
        "ante": scale * max(hand.antes),
        "anteBy": "all" if min(hand.antes) else "bigBlind",
        "maxBuyIn": 10**9,
    }


def seated(hand, scale):
    """The table before the deal, and the players from p1 to the button."""
    table = Holdem(**options_of(hand, scale))
    stacks = [int(scale * stack) for stack in hand.starting_stacks]
    count = len(stacks)
    players, buy_ins = [*range(2, count + 1), 1], {}
    if is_dead := "dead small blind" in oddities(hand):
        # Player 3 has the big blind of the hand before, and wins the small blind of player 2, the next button.
        players, buy_ins = [*range(4, count + 2), 1, 2], {3: stacks[0]}
        stacks[-1] += table.table.options.small_blind
    for player, stack in sorted((buy_ins | dict(zip(players, stacks, strict=True))).items()):
        table.sit(player, stack, buy_in=stack)
    if is_dead:
        table.deal().finish("fold").leave(3)
    return table, players


def cards_in_dealing_order(actions, deck):
    holes = [re.findall("..", words[3]) for words in actions if words[1] == "dh"]
    board = re.findall("..", "".join(words[2] for words in actions if words[1] == "db"))
    cards = [card for lap in zip(*holes, strict=True) for card in lap] + board
    unused = (card for card in deck if card not in cards)
    return [next(unused) if card == "??" else card for card in cards]


def replay(hand, scale):
    table, players = seated(hand, scale)
    actions = [action.split() for action in hand.actions]
    table.script(" ".join(cards_in_dealing_order(actions, table.table.options.kind.deck)))
    table.deal()
    for who, play, *coins in actions:
        if play in PLAYS:
            table.move(players[int(who[1:]) - 1], PLAYS[play], *(scale * int(each) for each in coins))
    assert table.view()["Finished"]
    shown = {player["Id"]: player for player in table.view()["Players"]}
    unknown = [players[int(words[2][1:]) - 1] for words in actions if "??" in words[-1]]
    assert all(shown[player]["State"] == "Folded" for player in unknown)
    return [shown[player]["Stack"] for player in players]


@pytest.mark.skipif(not ARCHIVE, reason="CROUPIER_TELEVISED does not name the archive of televised hands")
def test_televised_hands_replay_to_the_right_stacks():
    games, found = Counter(), {}
    for name, hand in recorded_hands():
        scale = 100 if "parts of a chip" in oddities(hand) else 1
        expected = hand.finishing_stacks or list(hand)[-1].stacks
        assert replay(hand, scale) == [scale * stack for stack in expected], name
        games[hand.variant] += 1
        for oddity in oddities(hand):
            found.setdefault(oddity, set()).add(name)
    assert games == {"NT": 12, "PO": 8, "FT": 7, "FO/8": 14, "NS": 1}
    assert found == ODDITIES
