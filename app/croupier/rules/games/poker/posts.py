"""What is put in before the cards are dealt: antes, blinds and a straddle."""

from collections.abc import Collection

from msgspec.structs import replace

from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import Hand, Play
from croupier.wire.poker import PokerLogAction


def posted(hand: Hand, options: PokerOptions, missed: Collection[int]) -> tuple[Hand, int]:
    """The hand after them, and the index of who acts last. `missed` has the other seats that owe a big blind."""
    entrants, positions = list(hand.entrants), hand.positions
    numbers = [entrant.seat.number for entrant in entrants]
    log: list[Play] = []

    def post(index: int, action: PokerLogAction, due: int) -> None:
        entrant = entrants[index]
        if (coins := min(due, entrant.behind)) > 0:
            entrants[index] = replace(entrant, put_in=entrant.put_in + coins, bet=0 if action == "ante" else coins)
            log.append(Play(0, entrant.seat.player, action, coins))

    last, bet = numbers.index(positions.big_blind), options.big_blind
    if options.ante_by == "bigBlind":
        # A short stack covers the blind first, or it could win nothing but its own ante.
        post(last, "ante", min(options.ante, entrants[last].behind - bet))
        entrants[last] = replace(entrants[last], table_ante=entrants[last].put_in)
    elif options.ante:
        for index in range(len(entrants)):
            post(index, "ante", options.ante)
    if positions.small_blind in numbers and positions.small_blind not in missed:
        post(numbers.index(positions.small_blind), "smallBlind", options.small_blind)
    post(last, "bigBlind", bet)
    following = (last + 1) % len(entrants)
    straddles = options.straddle and len(entrants) > 2 and entrants[following].behind >= 2 * bet
    for index in sorted(map(numbers.index, missed)):
        if not (straddles and index == following):
            post(index, "bigBlind", bet)
    if straddles:
        last, bet = following, 2 * bet
        post(last, "straddle", bet)
    return replace(hand, entrants=tuple(entrants), log=tuple(log), current_bet=bet, least_raise=bet), last
