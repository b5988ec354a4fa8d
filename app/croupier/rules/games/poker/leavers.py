"""What a table remembers of those who have left, so that nobody gains by leaving and coming back."""

from msgspec.structs import replace

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.pots import may_yet_win
from croupier.rules.games.poker.state import Hand, Leaver, PokerState, Stack
from croupier.rules.refusal import Refusal
from croupier.rules.table import Seat

REMEMBERED_FOR: Millis = 60 * 60 * 1000
# The state is written at every move, so it must stay small however many players pass through.
MOST_REMEMBERED = 32


def recent(options: PokerOptions, state: PokerState, now: Millis) -> list[Leaver]:
    kept_for = max(REMEMBERED_FOR, options.rejoin_seconds * 1000)
    return [leaver for leaver in state.leavers if now - leaver.left_at <= kept_for]


def with_leaver(options: PokerOptions, state: PokerState, seat: Seat, coins: int, now: Millis) -> tuple[Leaver, ...]:
    """Once this seat's player has left with `coins`. Bots do not choose when to go, so they are left out."""
    if seat.bot_style is not None or (state.hand is None and not options.rejoin_seconds):
        return state.leavers
    stack = state.stack_of(seat.player)
    leaver = Leaver(seat.player, stack.former_seat or seat.number, now, stack.owes_blind, coins, stack.bank_used)
    return (*recent(options, state, now), leaver)[-MOST_REMEMBERED:]


def with_winnings(leavers: tuple[Leaver, ...], hand: Hand) -> tuple[Leaver, ...]:
    """What a settled hand pays someone who has left is part of the stack that they left with."""
    paid = {entrant.seat.player: entrant.won + entrant.returned for entrant in hand.entrants if entrant.left}
    return tuple([replace(leaver, coins=leaver.coins + paid.get(leaver.player, 0)) for leaver in leavers])


def find(options: PokerOptions, state: PokerState, player: PlayerId, now: Millis) -> Leaver | None:
    return next((leaver for leaver in recent(options, state, now) if leaver.player == player), None)


def must_bring(options: PokerOptions, state: PokerState, leaver: Leaver | None, now: Millis) -> int:
    if leaver is None or now - leaver.left_at >= options.rejoin_seconds * 1000:
        return 0
    hand = state.live_hand
    if hand and any(each.seat.player == leaver.player and may_yet_win(hand, each) for each in hand.entrants):
        raise Refusal("hand_in_play", "The hand that you left may still pay you; join again once it has ended")
    return leaver.coins


def recalled(stack: Stack, seat: Seat, leaver: Leaver, now: Millis) -> Stack:
    """A new stack with what its player left behind."""
    if now - leaver.left_at > REMEMBERED_FOR:
        return stack
    former_seat = None if leaver.seat == seat.number else leaver.seat
    return replace(stack, owes_blind=leaver.owes_blind, former_seat=former_seat, bank_used=leaver.bank_used)
