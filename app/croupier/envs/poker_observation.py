"""A poker view as numbers. Every variant has a place for each of the 52 cards."""

from typing import get_args

import numpy as np

from croupier.envs.common import Array
from croupier.wire.poker import PokerStreet, PokerView

CARDS = {rank + suit: 13 * i + j for i, suit in enumerate("cdhs") for j, rank in enumerate("23456789TJQKA")}
STREETS = get_args(PokerStreet)
HOLE, BOARD, STREET, POT, TO_CALL, SEATS = 0, 52, 104, 108, 109, 110
PER_SEAT = 13


def size(seats: int) -> int:
    return SEATS + PER_SEAT * seats


def observation(view: PokerView, stack: int) -> Array:
    """Coins count in starting stacks. Seats go clockwise from the viewer's own."""
    you = view["You"]
    assert you
    players = view["Players"]
    own = next(index for index, player in enumerate(players) if player["Id"] == you["Id"])
    features = np.zeros(size(len(players)), np.float32)
    features[[HOLE + CARDS[card["Code"]] for card in players[own]["Cards"]]] = 1
    features[[BOARD + CARDS[card["Code"]] for card in view["Board"]]] = 1
    features[STREET:POT] = [view["Phase"] == street for street in STREETS]
    features[POT], features[TO_CALL] = view["Pot"] / stack, you["ToCall"] / stack
    put_in, raised = _betting(view)
    features[SEATS:] = [
        feature
        for player in players[own:] + players[:own]
        for feature in (
            player["Stack"] / stack,
            player["Seat"] == view["Button"],
            player["Id"] == view["ToAct"],
            player["State"] == "Folded",
            player["State"] == "AllIn",
            *(put_in.get((player["Id"], street), 0) / stack for street in STREETS),
            *((player["Id"], street) in raised for street in STREETS),
        )
    ]
    return features


def _betting(view: PokerView) -> tuple[dict[tuple[int, str], int], set[tuple[int, str]]]:
    """By player and street: the coins put in, antes aside, and who bet or raised."""
    put_in: dict[tuple[int, str], int] = {}
    raised: set[tuple[int, str]] = set()
    highest: dict[str, int] = {}
    for entry in view["Log"]:
        street, action, coins = entry["Street"], entry["Action"], entry["Coins"]
        key = entry["PlayerId"], street
        if action in ("bet", "raise", "allIn"):
            put_in[key] = coins
            if coins > highest.get(street, 0):
                raised.add(key)
        elif action != "ante":
            put_in[key] = put_in.get(key, 0) + coins
        highest[street] = max(highest.get(street, 0), put_in.get(key, 0))
    return put_in, raised
