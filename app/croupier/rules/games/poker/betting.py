"""One street's betting: whose turn it is, what is open to them, and what a play does."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from croupier.rules.games.poker.limits import LIMITS
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import Entrant, Hand, Play
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerPlay

# Two very deep stacks could otherwise grow one hand's log for ever, a least raise at a time.
LONGEST_LOG = 500


class Choices(Struct, frozen=True, gc=False):
    """What the player to act may do. Both the list of actions and every refusal come from this."""

    to_call: int
    raise_name: PokerPlay
    least: int
    most: int
    no_raise: str | None
    """Why no bet or raise is open."""
    all_in: bool

    @property
    def instead(self) -> str:
        return f"call {self.to_call} or fold" if self.to_call else "check or fold"


def to_call(hand: Hand, entrant: Entrant) -> int:
    owed, behind = hand.current_bet - entrant.bet, entrant.brought - entrant.put_in
    return owed if owed < behind else behind


def choices(hand: Hand, entrant: Entrant, options: PokerOptions) -> Choices:
    current, stack = hand.current_bet, entrant.bet + entrant.behind
    raises = LIMITS[options.limit](hand, entrant, options)
    least, most, reopening = raises or (current, current, 0)
    no_raise = None
    if stack <= current:
        no_raise = "Your stack does not cover more than a call"
    elif raises is None:
        no_raise = f"The betting is capped at {options.raise_cap} bets a street"
    elif entrant.acted and current - entrant.bet < reopening:
        no_raise = "An all-in of less than a full raise does not reopen the betting"
    elif not _could_answer(hand, entrant):
        no_raise = "No opponent has the chips to answer a raise"
    most = stack if stack < most else most
    least = least if least < most and len(hand.log) < LONGEST_LOG else most
    name: PokerPlay = "raise" if current else "bet"
    all_in = stack <= current or (no_raise is None and stack == most)
    return Choices(to_call(hand, entrant), name, least, most, no_raise, all_in)


def _could_answer(hand: Hand, raiser: Entrant) -> bool:
    for other in hand.entrants:
        if other is not raiser and not other.folded and other.bet + other.behind > hand.current_bet:
            return True
    return False


def play(hand: Hand, index: int, action: str, coins: int | None, options: PokerOptions) -> Hand:
    """The hand after one play, with the turn not yet passed on. Only a fold may come out of turn."""
    entrant = hand.entrants[index]
    name, added = _checked(hand, entrant, action, coins, options)
    bet = entrant.bet + added
    played = replace(entrant, put_in=entrant.put_in + added, bet=bet, acted=True, last_play=name, folded=name == "fold")
    logged = bet if name in ("bet", "raise", "allIn") else added
    entrants = list(hand.entrants)
    entrants[index] = played
    log = (*hand.log, Play(hand.street, entrant.seat.player, name, logged, index != hand.turn))
    if bet > hand.current_bet:
        hand = replace(hand, current_bet=bet, least_raise=max(hand.least_raise, bet - hand.current_bet))
    return replace(hand, entrants=tuple(entrants), log=log)


def _checked(
    hand: Hand, entrant: Entrant, action: str, coins: int | None, options: PokerOptions
) -> tuple[PokerPlay, int]:
    """The play's proper name, and the chips that it adds."""
    if action == "fold":
        return "fold", 0
    owed = to_call(hand, entrant)
    if action == "call" or (action == "check" and not owed):
        return ("call" if owed else "check"), owed
    open_ = choices(hand, entrant, options)
    if action == "check":
        raise Refusal("cannot_check", f"There is a bet to answer; you may {open_.instead}")
    if action == "allIn" and open_.all_in:
        return "allIn", entrant.behind
    if open_.no_raise:
        raise Refusal("cannot_raise", f"{open_.no_raise}; you may {open_.instead}")
    limits = f"from {open_.least} to {open_.most}" if open_.least < open_.most else f"exactly {open_.most}"
    if action == "allIn":
        raise Refusal("cannot_raise", f"Your stack is over the limit; a {open_.raise_name} must total {limits}")
    if coins is None or not open_.least <= coins <= open_.most:
        raise Refusal("bad_amount", f"A {open_.raise_name} must make your total for this street {limits}")
    return open_.raise_name, coins - entrant.bet


def next_to_act(entrants: Sequence[Entrant], current_bet: int, start: int) -> int | None:
    """The first player from `start` on with a choice to make, or None when the street's betting is over."""
    able, due = [], []
    for index, entrant in enumerate(entrants):
        if entrant.can_bet:
            able.append(index)
            if not entrant.acted or entrant.bet < current_bet:
                due.append(index)
    if len(able) == 1:
        highest = max(entrant.bet for entrant in entrants if not entrant.folded)
        return able[0] if entrants[able[0]].bet < highest else None
    for index in due:
        if index >= start:
            return index
    return due[0] if due else None
