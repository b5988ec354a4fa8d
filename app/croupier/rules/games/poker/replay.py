"""Plays a round's moves again by the table's rules, and holds the recorded pots and payouts against the result."""

from itertools import pairwise, zip_longest
from operator import itemgetter

from croupier.rules.cards import Code
from croupier.rules.fairness import Chance
from croupier.rules.games.poker import hand as hands
from croupier.rules.games.poker import shown
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import NO_SEAT, POSTS, STREETS, Entrant, Hand, Play, Positions
from croupier.rules.refusal import Disproof, Refusal
from croupier.rules.table import Seat
from croupier.wire.poker import PokerMove, PokerRound, PokerRoundPlayer

_PLAUSIBLE = range(1, 2**63)
"""Stacks. Far larger numbers could not be put in a sentence."""


def check(recorded: PokerRound, options: PokerOptions, dealt: dict[int, Code]) -> list[str]:
    """`dealt` has the cards that are proved, by their places in the deal."""
    _check_players(recorded, options)
    hand = _play(_post(recorded, options, dealt), recorded["Moves"], options)
    _check_ending(recorded, hand)
    _check_pots(recorded, hand)
    _check_payouts(recorded, hand)
    sealed = tuple(player["Id"] for player in recorded["Players"] if _entrant(player).mucked)
    unproved = f", if the cards mucked by {_seats(hand, sealed)} were beaten" if sealed else ""
    return [
        "The antes and blinds are the table's, and each move is legal and in turn.",
        f"The moves and the hands shown give the recorded pots, winners and payouts{unproved}.",
    ]


def _check_players(recorded: PokerRound, options: PokerOptions) -> None:
    players = recorded["Players"]
    if max(recorded["Button"], *(player["Seat"] for player in players)) > options.seats:
        raise Disproof("options", f"the hand uses a seat that a table of {options.seats} does not have")
    if len({player["Id"] for player in players}) < len(players):
        raise Disproof("stakes", "one player is dealt in at two seats")
    for player in players:
        if player["StartingStack"] not in _PLAUSIBLE:
            raise Disproof("stakes", f"seat {player['Seat']} starts with a stack that no player can have")
        if player.get("Showed") and options.showdown != "muck":
            raise Disproof("hands", f"seat {player['Seat']} shows its cards by choice, which this table does not allow")


def _positions(recorded: PokerRound, options: PokerOptions) -> Positions:
    seats = [player["Seat"] for player in recorded["Players"]]
    button, small, big = recorded["Button"], recorded["SmallBlindSeat"], recorded["BigBlindSeat"]
    if small is not None and not options.small_blind:
        raise Disproof("blinds", "this table has no small blind")
    if options.blind_by == "button":
        if not big == button == seats[-1]:
            raise Disproof("blinds", "at this table the player on the button posts the big blind")
    elif len(seats) == 2:
        if [big, button] != seats or (options.small_blind and small != button):
            raise Disproof("blinds", "heads-up, the button is the small blind and the other player the big blind")
    elif big not in seats or big == button:
        raise Disproof("blinds", "the big blind is not a player of this hand, or has the button")
    elif small is not None and (small, big) not in pairwise(seats):
        raise Disproof("blinds", "the small blind is not the player between the button and the big blind")
    return Positions(button, small or NO_SEAT, big)


def _post(recorded: PokerRound, options: PokerOptions, dealt: dict[int, Code]) -> Hand:
    players, positions = recorded["Players"], _positions(recorded, options)
    # One round cannot show who had missed a big blind, only that they posted it in full.
    posters = {move["PlayerId"] for move in recorded["Moves"] if move["Action"] == "bigBlind"}
    missed = {player["Seat"] for player in players if player["Id"] in posters} - {positions.big_blind}
    # Any cards will do for the sealed ones: a hand in which they count fails at `_check_ending`.
    variant = options.kind
    spare = (code for code in variant.deck if code not in dealt.values())
    hand = Hand(
        id=recorded["Id"],
        chance=Chance("", ""),
        scripted=False,
        cards="".join(dealt.get(place) or next(spare) for place in range(variant.hole_cards * len(players) + 5)),
        positions=positions,
        entrants=tuple(map(_entrant, players)),
        variant=variant.name,
    )
    hand = hands.post_blinds(hand, options, missed, 0)
    for number, (due, move) in enumerate(zip_longest(hand.log, recorded["Moves"][: len(hand.log)]), 1):
        if move != shown.move(due):
            raise Disproof("blinds", f"move {number} should be {_described(hand, due)}")
    return hand


def _entrant(player: PokerRoundPlayer) -> Entrant:
    """A mucked hand whose cards are opened is ranked, and so must really be beaten."""
    is_sealed = player.get("Mucked", False) and not player["Cards"]
    return Entrant(Seat(player["Seat"], player["Id"], ""), player["StartingStack"], mucked=is_sealed)


def _play(hand: Hand, moves: list[PokerMove], options: PokerOptions) -> Hand:
    for number, move in enumerate(moves[len(hand.log) :], len(hand.log) + 1):
        index = _mover(hand, move, number)
        try:
            hand = hands.play(hand, index, move["Action"], move["Coins"], options, 0)
        except Refusal as refusal:
            raise Disproof("moves", f'move {number} would be refused: "{refusal.sentence}"') from None
        if move != shown.move(hand.log[-1]):
            raise Disproof("moves", f"move {number} would be recorded as {_described(hand, hand.log[-1])}")
    if hand.turn is not None:
        raise Disproof("moves", f"the moves end while seat {hand.entrants[hand.turn].seat.number} is to act")
    return hand


def _mover(hand: Hand, move: PokerMove, number: int) -> int:
    if hand.turn is None:
        raise Disproof("moves", f"move {number} comes after the end of the betting")
    if move["Action"] in POSTS:
        raise Disproof("blinds", f"move {number} is an ante or a blind that is not due")
    index = hand.index_of(move["PlayerId"])
    if index is None or not hand.entrants[index].can_bet:
        raise Disproof("moves", f"move {number} is by a player who was not dealt in, has folded or is all-in")
    if index != hand.turn and not (move["Action"] == "fold" and move["OutOfTurn"]):
        raise Disproof("moves", f"move {number} is out of turn; seat {hand.entrants[hand.turn].seat.number} is to act")
    return index


def _described(hand: Hand, play: Play) -> str:
    seat = next(entrant.seat.number for entrant in hand.entrants if entrant.seat.player == play.player)
    coins = f" of {play.coins}" if play.coins else ""
    return f"seat {seat}'s {play.action}{coins} ({STREETS[play.street]}, {'out of' if play.out_of_turn else 'in'} turn)"


def _check_ending(recorded: PokerRound, hand: Hand) -> None:
    """With `Folded` and `Mucked` right, the check of the hands shown has seen to it that no sealed card wins."""
    for player, entrant in zip(recorded["Players"], hand.entrants, strict=True):
        if player["Folded"] != entrant.folded:
            ending = "fold" if entrant.folded else "stay in"
            raise Disproof("moves", f"the moves have seat {player['Seat']} {ending}, which is not what is recorded")
        if player.get("Mucked", False) != entrant.mucked:
            raise Disproof("hands", f"seat {player['Seat']} {'mucks' if entrant.mucked else 'cannot muck'} this hand")
    if len(recorded["Board"]) != len(hand.board):
        raise Disproof("moves", f"the moves lead to a board of {len(hand.board)} cards, not {len(recorded['Board'])}")


def _check_pots(recorded: PokerRound, hand: Hand) -> None:
    for player, entrant in zip(recorded["Players"], hand.entrants, strict=True):
        if (player["Bet"], player["Returned"]) != (entrant.put_in, entrant.returned):
            due = f"a Bet of {entrant.put_in} and {entrant.returned} Returned"
            raise Disproof("stakes", f"the moves give seat {player['Seat']} {due}, not what is recorded")
    if len(recorded["Pots"]) != len(hand.pots):
        raise Disproof("pots", f"the number of pots should be {len(hand.pots)}, not {len(recorded['Pots'])}")
    for number, (pot, due_pot) in enumerate(zip(recorded["Pots"], hand.pots, strict=True), 1):
        if pot["Coins"] != due_pot.coins:
            raise Disproof("pots", f"pot {number} should hold {due_pot.coins}")
        if tuple(pot["Contenders"]) != due_pot.contenders:
            raise Disproof("pots", f"pot {number} should be open to {_seats(hand, due_pot.contenders)}")
        if tuple(pot["Winners"]) != due_pot.winners:
            raise Disproof("pots", f"pot {number} should go to {_seats(hand, due_pot.winners)}")
        if pot != shown.pot(due_pot):
            raise Disproof("pots", f"pot {number} is not split between high and low as the hands shown decide")


def _seats(hand: Hand, players: tuple[int, ...]) -> str:
    return " and ".join(f"seat {entrant.seat.number}" for entrant in hand.entrants if entrant.seat.player in players)


def _check_payouts(recorded: PokerRound, hand: Hand) -> None:
    for player, entrant in zip(recorded["Players"], hand.entrants, strict=True):
        if player["WinMoney"] != entrant.win:
            raise Disproof("payouts", f"the WinMoney of seat {player['Seat']} should be {entrant.win}")
    result = itemgetter("Seat", "Id", "Username", "Bot", "WinMoney")
    if list(map(result, recorded["Results"])) != sorted(map(result, recorded["Players"])):
        raise Disproof("payouts", "the Results are not the players of this hand and their WinMoney, in seat order")
