"""A verifier that follows docs/proof.md, with the standard library alone and nothing from `app`."""

import hashlib
import hmac
from itertools import count, islice, pairwise

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK = [rank + suit for rank in RANKS for suit in SUITS]
VARIANTS = {"holdem": (DECK, 2), "omaha": (DECK, 4), "omahaHiLo": (DECK, 4), "shortDeck": (DECK[16:], 2)}


class Failed(Exception):
    """Its argument is the step."""


def need(condition, step):
    if not condition:
        raise Failed(step)


def encode(*fields):
    texts = [str(field).encode("utf-8") for field in fields]
    return b"".join(len(text).to_bytes(4, "big") + text for text in texts)


def digest(*fields):
    return hashlib.sha256(encode(*fields)).hexdigest()


def mix(secret, seeds):
    message = encode("croupier/1/mix") + b"".join(encode(player, seed) for player, seed in seeds)
    return hmac.new(secret.encode("utf-8"), message, hashlib.sha256).hexdigest()


def stream(key, label):
    for number in count():
        block = hmac.new(key.encode("utf-8"), encode(label, number), hashlib.sha256).digest()
        for start in range(0, 32, 4):
            yield int.from_bytes(block[start : start + 4], "big")


def below(words, bound):
    return next(word for word in words if word < 2**32 - 2**32 % bound) % bound


def shuffle(items, words):
    items = list(items)
    for i in range(len(items)):
        j = i + below(words, len(items) - i)
        items[i], items[j] = items[j], items[i]
    return items


def face(code):
    rank, suit = code
    return {
        "Symbol": {"c": "Club", "d": "Diamond", "h": "Heart", "s": "Spade"}[suit],
        "Color": "Red" if suit in "dh" else "Black",
        "Value": int(rank) if rank.isdigit() else 11 if rank == "A" else 10,
        "Art": {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}.get(rank, "Number"),
    }


def dice(key):
    words = stream(key, "dice")
    return [1 + below(words, 6), 1 + below(words, 6)]


def cards(key, decks, position):
    shoe = shuffle(DECK * decks, stream(key, "cards"))
    yield from shoe[position:]
    yield from shuffle(sorted(shoe[:position], key=DECK.index), stream(key, "discards"))
    for number in count(1):
        yield from shuffle(DECK, stream(key, f"fresh{number}"))


def positions(key, size=52):
    return shuffle(range(size), stream(key, "positions"))


def variant_of(shown):
    """The deck, and the number of hole cards."""
    name = shown["Options"].get("variant", "holdem")
    need(name in VARIANTS, "options")
    return VARIANTS[name]


def verify(shown, commitment=None):
    """Returns if the round's cards or dice are proved, and raises `Failed` if not."""
    proof = shown["Proof"]
    need(shown["Scripted"] is False, "scripted")
    need(proof["Scheme"] == 1, "scheme")
    need(commitment in (None, proof["Commitment"]), "commitment")
    seeds = [(seed["PlayerId"], seed["Seed"]) for seed in proof["PlayerSeeds"]]
    need(all(first[0] < second[0] for first, second in pairwise(seeds)), "seeds")
    if shown["Game"] == "poker":
        sealed, (deck, _) = proof["CardCommitments"], variant_of(shown)
        need(len(sealed) == len(deck) and digest("croupier/1/deck", *sealed) == proof["Commitment"], "commitment")
        need(mix(proof["Commitment"], seeds) == proof["Key"], "seeds")
    else:
        need(proof["ServerSeed"] is not None, "reveal")
        need(digest("croupier/1/seed", proof["ServerSeed"]) == proof["Commitment"], "commitment")
        need(mix(proof["ServerSeed"], seeds) == proof["Key"], "seeds")
    {"blackjack": _blackjack, "craps": _craps, "poker": _poker}[shown["Game"]](shown, proof)


def verify_shoe(rounds):
    """All the rounds of one shoe, oldest first."""
    first, position = rounds[0]["Proof"], 0
    for shown in rounds:
        verify(shown, first["Commitment"])
        need(shown["Proof"]["Key"] == first["Key"], "seeds")
        need(shown["Proof"]["Position"] == position, "cards")
        position += len(shown["Cards"])


def _craps(shown, proof):
    need(shown["Dice"] == dice(proof["Key"]), "dice")


def _blackjack(shown, proof):
    decks, position = shown["Options"]["decks"], proof["Position"]
    need(position == 0 or 0 < position / (52 * decks) < shown["Options"]["penetration"], "cards")
    run = islice(cards(proof["Key"], decks, position), len(shown["Cards"]))
    need(shown["Cards"] == [face(code) for code in run], "cards")

    left = iter(shown["Cards"])
    hands = {move["PlayerId"]: [[]] for move in shown["Moves"] if move["Action"] == "bet"}
    dealer = []
    for _ in range(2):
        for hand in [*(own[0] for own in hands.values()), dealer]:
            hand.extend(islice(left, 1))
    for move in shown["Moves"]:
        due = {"hit": 1, "double": 1, "split": 2}.get(move["Action"], 0)
        taken = list(islice(left, due))
        need(len(taken) == due and move["Cards"] == taken, "moves")
        own, at = hands[move["PlayerId"]], move["Hand"]
        if move["Action"] == "split":
            own[at : at + 1] = [[own[at][0], taken[0]], [own[at][1], taken[1]]]
        else:
            own[at] += taken
    need(shown["Dealer"]["Cards"] == [*dealer, *left], "cards")
    held = [(player["Id"], [hand["Cards"] for hand in player["Hands"]]) for player in shown["Players"]]
    need(held == list(hands.items()), "cards")


def _poker(shown, proof):
    deck, hole = variant_of(shown)
    for opening in proof["Openings"]:
        at = opening["Position"]
        sealed = digest("croupier/1/card", at, opening["Salt"], opening["Card"])
        need(at in range(len(deck)) and sealed == proof["CardCommitments"][at], "openings")

    players, board = shown["Players"], shown["Board"]
    seats = [player["Seat"] for player in players]
    need(seats == sorted(set(seats), key=lambda seat: (seat <= shown["Button"], seat)), "cards")
    need(len(board) in (0, 3, 4, 5) and all(len(player["Cards"]) in (0, hole) for player in players), "cards")
    need(shown.get("HoleCards", hole) == hole, "cards")
    by_place = {hole * len(players) + k: card for k, card in enumerate(board)}
    for j, player in enumerate(players):
        by_place.update(zip(count(j, len(players)), player["Cards"], strict=False))

    order = positions(proof["Key"], len(deck))
    codes = [opening["Card"] for opening in proof["Openings"]]
    need(set(codes) <= set(deck) and len(set(codes)) == len(codes), "cards")
    opened = [(each["Position"], face(each["Card"]) | {"Code": each["Card"]}) for each in proof["Openings"]]
    need(opened == [(order[place], by_place[place]) for place in sorted(by_place)], "cards")

    for player in players:
        for five in (player["Hand"] and player["Hand"]["Cards"], player.get("Low")):
            if five is not None:
                need(len(five) == 5 == sum(card in five for card in player["Cards"] + board), "hands")
