"""Every variant at every limit: as a game of pokerkit's, and as random tables here."""

from functools import lru_cache

from pokerkit import HandHistory

from tests.rules.poker.kit import FEATURES, Holdem, come_and_go, features, random_options, random_play, show_some

_LIKE_LIMIT = {"no": "NT", "pot": "PO", "fixed": "FT"}
_LIKE_VARIANT = {"holdem": "NT", "shortDeck": "NS", "omaha": "PO", "omahaHiLo": "FO/8"}
CODES = {
    (variant, limit): betting[0] + cards[1:]
    for variant, cards in _LIKE_VARIANT.items()
    for limit, betting in _LIKE_LIMIT.items()
}


def _remembering(hand_type):
    """pokerkit ranks each hand again for every pot and every rival, which takes most of its time in Omaha."""

    class Remembered(hand_type):
        @classmethod
        def from_game(cls, hole_cards, board_cards=()):
            return ranked(tuple(hole_cards), tuple(board_cards))

    ranked = lru_cache(maxsize=32)(hand_type.from_game)
    return Remembered


def _composed(variant, limit):
    """The betting of one of pokerkit's games, with the cards of another. Its own FO/8 bets by the pot limit."""
    betting, cards = (HandHistory.game_types[code] for code in (_LIKE_LIMIT[limit], _LIKE_VARIANT[variant]))
    hand_types = tuple(map(_remembering, cards.hand_types))
    parts = {"deck": cards.deck, "hole_dealing_count": cards.hole_dealing_count, "hand_types": hand_types}
    return type(CODES[variant, limit], (betting,), parts)


EXPORTED_FEATURES = {*FEATURES, "heads-up", "tenth seat", "antes", "no small blind", "left"}
GAMES = {pairing: _composed(*pairing) for pairing in CODES}


def table_for(variant, limit, rng):
    """Two to ten unequal stacks, some shorter than the blinds, under random rules."""
    options = random_options(rng) | {"variant": variant, "limit": limit, "seats": 10}
    options["raiseCap"] = rng.choice([2, 3, 4, 4, 4]) if limit == "fixed" else 4
    stacks = [rng.randint(1, rng.choice([25, 150, 150, 600, 600])) for _ in range(rng.randint(2, 10))]
    return Holdem(*stacks, seed=rng.random(), **options)


def played_hands(variant, limit, rng, count):
    """Gives the table after each hand, which may have had missed blinds, a leaver, and cards shown after it."""
    while count:
        # Only a calm table has many showdowns with nobody all-in, at which hands are mucked.
        table, calls = table_for(variant, limit, rng), rng.choice([0, 0.9])
        for _ in range(3):
            if count and table.table.seats and "deal" in table.actions(table.table.seats[0].player):
                table.deal()
                while table.to_act:
                    if rng.random() < 0.01:
                        table.leave(rng.choice(table.table.seats).player)
                    elif rng.random() < calls:
                        table.play("call")
                    else:
                        table.move(table.to_act, *random_play(table.actions(), rng))
                show_some(table, rng)
                count -= 1
                yield table
            come_and_go(table, rng)


def exported_features(shown):
    """Which a round has of the things that an export must express."""
    options, players = shown["Options"], shown["Players"]
    found = {
        "heads-up": len(players) == 2,
        "tenth seat": any(player["Seat"] == 10 for player in players),
        "antes": options["ante"] and options["anteBy"] == "all",
        "no small blind": not options["smallBlind"] and options["blindBy"] == "bigBlind",
        "left": any(move["OutOfTurn"] for move in shown["Moves"]),
    }
    return {*features(shown), *(name for name, is_there in found.items() if is_there)}
