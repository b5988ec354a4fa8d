"""Verifies a blackjack round from its public JSON alone.

With `key = mix(Proof.ServerSeed, Proof.PlayerSeeds)`, and `DECK`, `Stream` and `shuffled` as in `cards` and `fairness`:

1. `shoe = shuffled(DECK * Options.decks, Stream(key, "cards"))`, where `DECK * 2` is one whole deck after another.
2. The round's `Cards` are the first of these, in order:
   - `shoe[Proof.Position:]`, where `Position` is the number of cards dealt in the shoe's earlier rounds;
   - `shuffled(discards, Stream(key, "discards"))`, where `discards` is `shoe[:Position]` sorted in the order of `DECK`;
   - `shuffled(DECK, Stream(key, "fresh1"))`, then the same with `"fresh2"`, and so on.
3. `Position` is 0, or `Position / (52 * decks)` is less than `Options.penetration`.
4. `Moves` starts with one `bet` for each player, in seat order. The cards go one to each of them, one to the dealer
   (the up card), a second to each, and one to the dealer (the hole card). Then each later move takes its cards in turn:
   one for `hit` and `double`, two for `split`. The dealer takes the rest.
5. Playing the moves by the table's rules gives `Moves`, `Dealer`, `Players` and each `WinMoney` in `Results`.
"""

from itertools import takewhile

from msgspec.structs import replace
from pydantic import ValidationError

from croupier.rules.cards import FACES
from croupier.rules.fairness import Chance, proven_key
from croupier.rules.games.blackjack.history import show_moves, show_spot
from croupier.rules.games.blackjack.legality import ANSWERS, HAND_MOVES, check_move
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.play import act, all_done, deal, peek
from croupier.rules.games.blackjack.settlement import show_down
from croupier.rules.games.blackjack.shoe import Dealing, new_shoe, reaches_cut, shoe_size
from croupier.rules.games.blackjack.state import Record, Shoe, spot_of
from croupier.rules.games.blackjack.view import show_cards, show_dealer
from croupier.rules.refusal import Disproof, Refusal
from croupier.rules.table import Seat
from croupier.wire.blackjack import BlackjackRound
from croupier.wire.common import SeedProof

# More cards than any round can use.
MAX_CARDS = 500


def verify(shown: BlackjackRound) -> list[str]:
    if shown["Scripted"]:
        raise Disproof("scripted", "the sandbox chose cards in this round or its shoe, so it proves nothing")
    try:
        options = BlackjackOptions.model_validate(shown["Options"])
    except ValidationError:
        raise Disproof("options", "no blackjack table has these options") from None
    shoe = _proven_shoe(shown["Proof"], options)
    _check_cards(shown, shoe, options)
    record = _replay(shown, shoe, options)
    _check_results(shown, record)
    return [
        "The server's seed hashes to the commitment.",
        "The seeds mix to the recorded key.",
        f"The key deals the round's {len(shown['Cards'])} cards, in order.",
        f"The {len(shown['Moves'])} moves are legal and lead to the recorded hands.",
        "The hands pay what was paid.",
    ]


def _proven_shoe(proof: SeedProof, options: BlackjackOptions) -> Shoe:
    """The shoe as the round found it."""
    key = proven_key(proof)
    position = proof.get("Position", 0)
    if position and (not 0 < position < shoe_size(options) or reaches_cut(position, options)):
        raise Disproof("cards", "no round starts at this position in the shoe")
    earlier = Dealing(replace(new_shoe(Chance("", ""), options), key=key), "", options)
    for _ in range(position):
        earlier.draw()
    return replace(earlier.shoe(), position=position)


def _check_cards(shown: BlackjackRound, shoe: Shoe, options: BlackjackOptions) -> None:
    if len(shown["Cards"]) > MAX_CARDS:
        raise Disproof("cards", "no round has so many cards")
    dealing = Dealing(shoe, "", options)
    for number, card in enumerate(shown["Cards"], 1):
        code = dealing.draw()
        if card != FACES[code]:
            raise Disproof("cards", f"the seeds deal {code} as card {number}, and the round shows another")


def _bets(shown: BlackjackRound, options: BlackjackOptions) -> list[tuple[Seat, int]]:
    moves = list(takewhile(lambda move: move["Action"] == "bet", shown["Moves"]))
    if not 1 <= len(moves) == len({move["PlayerId"] for move in moves}) <= options.seats:
        raise Disproof("moves", "a round starts with one bet from each of its players")
    bets = [(Seat(number, move["PlayerId"], ""), move["Coins"] or 0) for number, move in enumerate(moves, 1)]
    if not all(options.min_bet <= coins <= options.max_bet for _, coins in bets):
        raise Disproof("moves", "a bet is outside the table's limits")
    return bets


def _replay(shown: BlackjackRound, shoe: Shoe, options: BlackjackOptions) -> Record:
    bets = _bets(shown, options)
    play = peek(deal(shown["Id"], bets, shoe, options, 0), 0)
    for number, move in enumerate(shown["Moves"][len(bets) :], len(bets) + 1):
        spot, action = spot_of(play.spots, move["PlayerId"]), HAND_MOVES.get(move["Action"])
        if spot is None or action is None:
            raise Disproof("moves", f"move {number} is no move on a hand of this round")
        if spot.deciding and action not in ANSWERS:
            raise Disproof("moves", f"move {number} comes before the player's answer for insurance")
        try:
            # Balances are not public; no move costs more than the bet.
            check_move(action, play, spot, options, spot.bet)
        except Refusal as refusal:
            raise Disproof("moves", f"move {number} is not legal: {refusal.sentence}") from None
        play = peek(act(play, spot, action, options, 0), 0)
    if not all_done(play):
        raise Disproof("moves", "the moves leave a hand unfinished")
    return show_down(play, options).record


def _check_results(shown: BlackjackRound, record: Record) -> None:
    spots = record.showdown.spots
    if shown["Moves"] != show_moves(record):
        raise Disproof("moves", "a move's hand, stake or cards differ from the replay")
    if shown["Cards"] != show_cards(record.cards):
        raise Disproof("cards", "the moves use more or fewer cards than the round shows")
    if shown["Dealer"] != show_dealer(record.showdown.dealer):
        raise Disproof("cards", "the dealer's hand differs from the replay")
    players = [show_spot(spot) for spot in spots]
    held = [[[hand["Cards"] for hand in player["Hands"]] for player in side] for side in (shown["Players"], players)]
    if held[0] != held[1]:
        raise Disproof("cards", "a player's cards differ from the replay")
    paid = [(result["Id"], result["WinMoney"]) for result in shown["Results"]]
    if shown["Players"] != players or paid != [(spot.player, spot.win) for spot in spots]:
        raise Disproof("payouts", "a stake, outcome or payout differs from the replay")
