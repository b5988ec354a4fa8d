"""Replays the 10,000 Pluribus hands (Brown and Sandholm, 2019) from the archive named by CROUPIER_PLURIBUS."""

import os
import tarfile
import tomllib

import pytest

from tests.rules.poker.kit import Holdem

ARCHIVE = os.environ.get("CROUPIER_PLURIBUS")
HALF_CHIPS = {"102/0", "32/23", "41b/204", "60/88", "75b/76", "88/128", "91/43", "91/53"}
PLAYS = {"f": "fold", "cc": "call", "cbr": "raise"}


def recorded_hands():
    with tarfile.open(ARCHIVE) as archive:
        for member in archive:
            if member.name.endswith(".phh"):
                name = "/".join(member.name.removesuffix(".phh").split("/")[-2:])
                yield name, tomllib.load(archive.extractfile(member))


def replay(hand):
    """The stacks from p1, the small blind, to p6, who is player 1 here and has the button."""
    actions = [action.split() for action in hand["actions"]]
    holes = [words[3] for words in actions if words[1] == "dh"]
    board = "".join(words[2] for words in actions if words[1] == "db")
    *others, button = hand["starting_stacks"]
    table = Holdem(button, *others, smallBlind=hand["blinds_or_straddles"][0], bigBlind=hand["min_bet"])
    table.deal(" ".join([holes[-1], *holes[:-1]]), " ".join(board[at : at + 2] for at in range(0, len(board), 2)))
    for who, play, *coins in actions:
        if play in PLAYS:
            table.move(int(who[1:]) % 6 + 1, PLAYS[play], *map(int, coins))
    assert table.view()["Finished"]
    button, *others = table.each("Stack")
    return [*others, button]


@pytest.mark.slow
@pytest.mark.skipif(not ARCHIVE, reason="CROUPIER_PLURIBUS does not name the archive of Pluribus hands")
def test_real_hands_replay_to_their_recorded_stacks():
    count, split = 0, set()
    for name, hand in recorded_hands():
        expected = [int(stack) for stack in hand["finishing_stacks"]]
        if halves := [place for place, stack in enumerate(hand["finishing_stacks"]) if stack % 1]:
            expected[halves[0]] += 1
            split.add(name)
        assert replay(hand) == expected, name
        count += 1
    assert (count, split) == (10_000, HALF_CHIPS)
