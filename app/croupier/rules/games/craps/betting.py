"""Putting coins on a player's bets, and taking them off."""

from typing import TypeGuard

from msgspec.structs import replace

from croupier.rules.games.craps.kinds import KINDS
from croupier.rules.games.craps.limits import Layout, Room, is_locked, least_that_wins, room_for, title
from croupier.rules.games.craps.state import Bet, Bets
from croupier.rules.refusal import Refusal
from croupier.wire.craps import BetKind


def place(
    layout: Layout,
    bets: Bets,
    coins: int,
    on: str,
    number: int | None,
    working: bool | None,
    balance: int,
    next_id: int,
) -> tuple[Bets, Bet]:
    """The player's bets afterwards, and what was added, under the name that the player gave it.

    `working` is for the whole bet, and None leaves it as it was. It means nothing to a kind that is never off.
    """
    if not _is_kind(on):
        raise Refusal("unknown_bet", f"There is no such bet; the bets are {', '.join(KINDS)}")
    room = room_for(layout, bets, on, number)
    least, most = room.span()
    if not least <= coins <= most:
        raise Refusal("bad_amount", _why_not(on, coins, room, balance))
    if coins > balance:
        instead = _instead(room, balance)
        raise Refusal("insufficient_balance", f"The balance is less than the bet ({balance} < {coins}); {instead}")
    held = room.held
    if working is None or KINDS[on].on_come_out == "works":
        working = held is not None and held.works_on_come_out
    added = Bet(held.id if held else next_id, on, coins, room.number, None, working)
    if held is None:
        return (*bets, replace(added, on=KINDS[on].becomes or on)), added
    grown = replace(held, coins=held.coins + coins, works_on_come_out=working)
    return tuple([grown if bet is held else bet for bet in bets]), added


def take_down(bets: Bets, bet_id: int | None) -> tuple[Bets, Bets]:
    """The bets that stay, and those that come down: the one named, after any odds behind it."""
    bet = next((bet for bet in bets if bet.id == bet_id), None)
    if bet is None:
        free = ", ".join(str(bet.id) for bet in bets if not is_locked(bet))
        raise Refusal("no_such_bet", f"The player has no bet with that id; bets that can be removed: {free or 'none'}")
    if is_locked(bet):
        since = "it has a number" if bet.hits is None else "the dice have rolled"
        raise Refusal("bet_locked", f"The {bet.on} bet cannot be removed once {since}; it stays until it is decided")
    down = (*(odds for odds in bets if KINDS[odds.on].backs == bet.on and odds.number == bet.number), bet)
    return tuple([bet for bet in bets if bet not in down]), down


def take_down_all(bets: Bets, *, willingly: bool = True) -> tuple[Bets, Bets]:
    """As `take_down`, for every bet that is free to go. Newest first, so that odds go before their line bet."""
    # A don't bet with a number is the favourite, which only its owner may give up.
    staying = tuple(bet for bet in bets if is_locked(bet) or (not willingly and KINDS[bet.on].travels and bet.number))
    return staying, tuple(bet for bet in reversed(bets) if bet not in staying)


def _is_kind(name: str) -> TypeGuard[BetKind]:
    return name in KINDS


def _why_not(on: BetKind, coins: int, room: Room, balance: int) -> str:
    name, (least, _) = title(on, room.number), room.span()
    held = room.held.coins if room.held else 0
    if held + coins > room.ceiling:
        limit = "most odds allowed" if KINDS[on].backs else "table's maximum"
        cause = f"The {limit} on {name} is {room.ceiling}" + (f", and {held} is on it already" if held else "")
    elif 0 < coins < least_that_wins(on, room.number) - held:
        cause = f"A win for {coins} on {name} would round to nothing"
    elif 0 < coins < least:
        cause = f"The table's minimum on {name} is {room.floor}"
    else:
        cause = f"That is no amount to bet on {name}"
    return f"{cause}; {_instead(room, balance)}"


def _instead(room: Room, balance: int) -> str:
    """The range that `You.Actions` has for the bet."""
    least, most = room.span()
    if least > most:
        return "there is no room for a bet there"
    if least > balance:
        return f"this bet takes at least {least}"
    most = min(most, balance)
    return f"bet exactly {least}" if least == most else f"bet from {least} to {most}"
