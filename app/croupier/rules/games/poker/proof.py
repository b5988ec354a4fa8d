"""The proof of a deal, which opens the cards that the caller saw and no others.

`digest`, `mix`, `Stream` and `shuffled` are those of `croupier.rules.fairness`; positions and places count from 0.

Before the hand, from a secret that is never shown, and the d cards of the variant's DECK:

    deck               = shuffled(DECK, Stream(secret, "deck"))
    salt[i]            = the first 32 hex digits of digest("croupier/1/salt", secret, i)
    CardCommitments[i] = digest("croupier/1/card", i, salt[i], deck[i])
    Commitment         = digest("croupier/1/deck", CardCommitments[0], ..., CardCommitments[d - 1])

At the deal, from public values alone:

    Key       = mix(Commitment, PlayerSeeds)
    positions = shuffled(0..d - 1, Stream(Key, "positions"))

The card dealt at place n is deck[positions[n]]. `Players` are in the order of the deal, from the first seat
after `Button`. With p of them and h hole cards each, player j has the cards at places j, p + j and so on, and board
card k is at place hp + k.

A verifier needs neither the deck's shuffle nor the salts' derivation. It checks `Commitment`, `Key`, each opening
against its card commitment, that `Openings` are exactly the cards shown in order of place, that none repeats,
and that each `Hand` is the best five that its player's cards make. Nothing is proved of cards that stay sealed.
`replay` then checks the betting.
"""

from pydantic import ValidationError

from croupier.rules.fairness import SCHEME, Chance, check_scheme, checked_key, digest, mix, show_seeds
from croupier.rules.games.poker import deck, replay, shown
from croupier.rules.games.poker.button import steps
from croupier.rules.games.poker.options import MAX_SEATS, PokerOptions
from croupier.rules.games.poker.state import BOARD_SIZES
from croupier.rules.games.poker.variant import Variant
from croupier.rules.refusal import Disproof
from croupier.wire.poker import PokerCard, PokerProof, PokerRound, PokerRoundPlayer


def places_shown(players: list[PokerRoundPlayer], board: list[PokerCard], variant: Variant) -> dict[int, PokerCard]:
    """Each card of a round by its place in the deal, in that order."""
    count = len(players)
    places = {lap * count + j: card for j, player in enumerate(players) for lap, card in enumerate(player["Cards"])}
    return dict(sorted(places.items())) | dict(enumerate(board, variant.hole_cards * count))


def prove(chance: Chance, places: list[int], variant: Variant) -> PokerProof:
    cards, salts = deck.cards_of(chance.secret, variant.deck), deck.salts_of(chance.secret, len(variant.deck))
    key = mix(chance.commitment, chance.seeds)
    positions = deck.positions_dealt(key, max(places, default=-1) + 1, len(cards))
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
        options = PokerOptions.model_validate(hand["Options"])
    except ValidationError:
        raise Disproof("options", "no poker table has these options") from None
    variant = options.kind
    try:
        key = _check_deck(proof, len(variant.deck))
        _check_openings(proof)
    except ValueError:
        raise Disproof("encoding", "the proof holds a value that cannot be written as UTF-8 text") from None
    _check_table(hand, variant)
    places = places_shown(hand["Players"], hand["Board"], variant)
    _check_deal(proof, places, key, variant)
    _check_best_hands(hand, variant)
    replayed = replay.check(hand, options, {place: card["Code"] for place, card in places.items()})
    count = len(proof["Openings"])
    return [
        f"The {len(variant.deck)} card commitments hash to the commitment.",
        "The commitment and the players' seeds mix to the key.",
        f"Each of the {count} opened cards matches its commitment.",
        f"The {count} cards shown were dealt from the positions that the key gives, and none repeats.",
        *replayed,
    ]


def _check_deck(proof: PokerProof, size: int) -> str:
    sealed = proof["CardCommitments"]
    if len(sealed) != size or digest("croupier/1/deck", *sealed) != proof["Commitment"]:
        raise Disproof("commitment", f"the commitment is not the hash of {size} card commitments as given")
    return checked_key(proof["Commitment"], proof["PlayerSeeds"], proof["Key"])


def _check_openings(proof: PokerProof) -> None:
    size = len(proof["CardCommitments"])
    if len(proof["Openings"]) > size:
        raise Disproof("openings", "there are more openings than cards")
    for opening in proof["Openings"]:
        position = opening["Position"]
        if not 0 <= position < size:
            raise Disproof("openings", "an opening's position is outside the deck")
        if digest("croupier/1/card", position, opening["Salt"], opening["Card"]) != proof["CardCommitments"][position]:
            raise Disproof("openings", f"the card and salt at position {position} do not hash to its commitment")


def _check_table(hand: PokerRound, variant: Variant) -> None:
    players, button = hand["Players"], hand["Button"]
    seats = [player["Seat"] for player in players]
    if len(seats) < 2 or not all(1 <= seat <= MAX_SEATS for seat in (button, *seats)):
        raise Disproof("cards", f"a hand has at least two players, in seats 1 to {MAX_SEATS}")
    if seats != sorted(set(seats), key=lambda seat: steps(button, seat)):
        raise Disproof("cards", "the players are not in the order of the deal, from the button's left")
    hole = variant.hole_cards
    if hand.get("HoleCards", hole) != hole or any(len(player["Cards"]) not in (0, hole) for player in players):
        raise Disproof("cards", f"a player of this variant shows {hole} cards or none")
    if len(hand["Board"]) not in BOARD_SIZES:
        raise Disproof("cards", "the board has three to five cards or none")


def _check_deal(proof: PokerProof, places: dict[int, PokerCard], key: str, variant: Variant) -> None:
    positions = deck.positions_dealt(key, len(variant.deck), len(variant.deck))
    opened = [(opening["Position"], opening["Card"]) for opening in proof["Openings"]]
    if opened != [(positions[place], card["Code"]) for place, card in places.items()]:
        raise Disproof("cards", "the cards shown are not those opened at their places in the deal")
    if any(card != shown.CARDS.get(card["Code"]) for card in places.values()):
        raise Disproof("cards", "a card's face does not match its code")
    if any(code not in variant.deck for _, code in opened):
        raise Disproof("cards", "a card is not in this variant's deck")
    if len({code for _, code in opened}) < len(opened):
        raise Disproof("cards", "the same card was dealt twice")


def _check_best_hands(hand: PokerRound, variant: Variant) -> None:
    live = sum(not player["Folded"] for player in hand["Players"])
    board = tuple(card["Code"] for card in hand["Board"])
    for player in hand["Players"]:
        hole, claimed = tuple(card["Code"] for card in player["Cards"]), (player["Hand"], player.get("Low"))
        if live > 1 and not (player["Folded"] or player.get("Mucked")):
            made = shown.at_showdown(variant, hole, board) if hole and len(board) == 5 else None
            holds = made is not None and claimed == (made["Hand"], made.get("Low"))
        else:
            holds = claimed == (None, None) and bool(hole or not player.get("Showed"))
        if not holds:
            raise Disproof("hands", f"the hand shown for seat {player['Seat']} is not what the cards dealt make")
