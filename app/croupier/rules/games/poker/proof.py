"""The proof of a deal, which opens the cards that the caller saw and no others.

`digest`, `mix`, `Stream` and `shuffled` are those of `croupier.rules.fairness`; positions and places count from 0.

Before the hand, from a secret that is never shown:

    deck               = shuffled(DECK, Stream(secret, "deck"))
    salt[i]            = the first 32 hex digits of digest("croupier/1/salt", secret, i)
    CardCommitments[i] = digest("croupier/1/card", i, salt[i], deck[i])
    Commitment         = digest("croupier/1/deck", CardCommitments[0], ..., CardCommitments[51])

At the deal, from public values alone:

    Key       = mix(Commitment, PlayerSeeds)
    positions = shuffled(0..51, Stream(Key, "positions"))

The card dealt at place n is deck[positions[n]]. `Players` are in the order of the deal, from the first seat
after `Button`. With p of them, player j has the cards at places j and p + j, and board card k is at place 2p + k.

A verifier needs neither the deck's shuffle nor the salts' derivation. It checks `Commitment`, `Key`, each opening
against its card commitment, that `Openings` are exactly the cards shown in order of place, that none repeats,
and that each `Hand` is the best five of its player's seven cards. Nothing is proved of cards that stay sealed.
`replay` then checks the betting.
"""

from croupier.rules.fairness import SCHEME, Chance, check_scheme, checked_key, digest, mix, show_seeds
from croupier.rules.games.poker import deck, replay, shown
from croupier.rules.games.poker.button import steps
from croupier.rules.games.poker.options import MAX_SEATS
from croupier.rules.games.poker.state import BOARD_SIZES
from croupier.rules.refusal import Disproof
from croupier.wire.poker import PokerCard, PokerProof, PokerRound, PokerRoundPlayer


def places_shown(players: list[PokerRoundPlayer], board: list[PokerCard]) -> dict[int, PokerCard]:
    """Each card of a round by its place in the deal, in that order."""
    count = len(players)
    places = {lap * count + j: card for j, player in enumerate(players) for lap, card in enumerate(player["Cards"])}
    return dict(sorted(places.items())) | dict(enumerate(board, 2 * count))


def prove(chance: Chance, places: list[int]) -> PokerProof:
    cards, salts = deck.cards_of(chance.secret), deck.salts_of(chance.secret)
    key = mix(chance.commitment, chance.seeds)
    positions = deck.positions_dealt(key, max(places, default=-1) + 1)
    opened = [positions[place] for place in places]
    return {
        "Scheme": SCHEME,
        "Commitment": chance.commitment,
        "PlayerSeeds": show_seeds(chance.seeds),
        "Key": key,
        "CardCommitments": deck.seal(cards, salts),
        "Openings": [{"Position": position, "Card": cards[position], "Salt": salts[position]} for position in opened],
    }


def verify(hand: PokerRound) -> list[str]:
    proof = hand["Proof"]
    if hand["Scripted"]:
        raise Disproof("scripted", "the sandbox chose this hand's cards, so there is nothing to prove")
    check_scheme(proof["Scheme"])
    try:
        key = _check_deck(proof)
        _check_openings(proof)
    except ValueError:
        raise Disproof("encoding", "the proof holds a value that cannot be written as UTF-8 text") from None
    _check_table(hand)
    _check_deal(hand, key)
    _check_best_hands(hand)
    places = places_shown(hand["Players"], hand["Board"])
    replayed = replay.check(hand, {place: card["Code"] for place, card in places.items()})
    count = len(proof["Openings"])
    return [
        "The 52 card commitments hash to the commitment.",
        "The commitment and the players' seeds mix to the key.",
        f"Each of the {count} opened cards matches its commitment.",
        f"The {count} cards shown were dealt from the positions that the key gives, and none repeats.",
        *replayed,
    ]


def _check_deck(proof: PokerProof) -> str:
    sealed = proof["CardCommitments"]
    if len(sealed) != deck.SIZE or digest("croupier/1/deck", *sealed) != proof["Commitment"]:
        raise Disproof("commitment", "the commitment is not the hash of 52 card commitments as given")
    return checked_key(proof["Commitment"], proof["PlayerSeeds"], proof["Key"])


def _check_openings(proof: PokerProof) -> None:
    if len(proof["Openings"]) > deck.SIZE:
        raise Disproof("openings", "there are more openings than cards")
    for opening in proof["Openings"]:
        position = opening["Position"]
        if not 0 <= position < deck.SIZE:
            raise Disproof("openings", "an opening's position is outside the deck")
        if digest("croupier/1/card", position, opening["Salt"], opening["Card"]) != proof["CardCommitments"][position]:
            raise Disproof("openings", f"the card and salt at position {position} do not hash to its commitment")


def _check_table(hand: PokerRound) -> None:
    players, button = hand["Players"], hand["Button"]
    seats = [player["Seat"] for player in players]
    if len(seats) < 2 or not all(1 <= seat <= MAX_SEATS for seat in (button, *seats)):
        raise Disproof("cards", f"a hand has at least two players, in seats 1 to {MAX_SEATS}")
    if seats != sorted(set(seats), key=lambda seat: steps(button, seat)):
        raise Disproof("cards", "the players are not in the order of the deal, from the button's left")
    if len(hand["Board"]) not in BOARD_SIZES or any(len(player["Cards"]) not in (0, 2) for player in players):
        raise Disproof("cards", "a player shows two cards or none, and the board has three to five or none")


def _check_deal(hand: PokerRound, key: str) -> None:
    places, positions = places_shown(hand["Players"], hand["Board"]), deck.positions_dealt(key, deck.SIZE)
    opened = [(opening["Position"], opening["Card"]) for opening in hand["Proof"]["Openings"]]
    if opened != [(positions[place], card["Code"]) for place, card in places.items()]:
        raise Disproof("cards", "the cards shown are not those opened at their places in the deal")
    if any(card != shown.CARDS.get(card["Code"]) for card in places.values()):
        raise Disproof("cards", "a card's face does not match its code")
    if len({code for _, code in opened}) < len(opened):
        raise Disproof("cards", "the same card was dealt twice")


def _check_best_hands(hand: PokerRound) -> None:
    live = sum(not player["Folded"] for player in hand["Players"])
    for player in hand["Players"]:
        seven = tuple(card["Code"] for card in (*player["Cards"], *hand["Board"]))
        if live > 1 and not player["Folded"]:
            holds = len(seven) == 7 and player["Hand"] == shown.best_hand(seven)
        else:
            holds = player["Hand"] is None
        if not holds:
            raise Disproof("hands", f"the hand shown for seat {player['Seat']} is not what the cards dealt make")
