"""A table from round to round: bets, the deal, moves, clocks and leaving, with the coins that each one moves."""

from msgspec.structs import replace

from croupier.rules import money
from croupier.rules.cards import Code
from croupier.rules.events import Event
from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Context, Outcome, Result, Round
from croupier.rules.games.blackjack import events
from croupier.rules.games.blackjack.legality import (
    ANSWERS,
    CARDS_DRAWN,
    check_bet,
    check_move,
    is_awaited,
    next_bet,
    no_card_after_declining,
    price,
)
from croupier.rules.games.blackjack.options import BlackjackOptions
from croupier.rules.games.blackjack.play import act, all_done, deal, peek, stand_all
from croupier.rules.games.blackjack.settlement import show_down
from croupier.rules.games.blackjack.shoe import new_shoe, reaches_cut
from croupier.rules.games.blackjack.state import Play, Spot, State, spot_of
from croupier.rules.money import Transfer
from croupier.rules.refusal import Refusal
from croupier.rules.table import Table
from croupier.wire.blackjack import BlackjackActionName
from croupier.wire.events import MovedBy

BlackjackTable = Table[State, BlackjackOptions]
Transfers = tuple[Transfer, ...]


def bet(table: BlackjackTable, player: PlayerId, coins: int, context: Context) -> Outcome[State]:
    state = table.state
    check_bet(state, player, coins, table.options, context.balances[player])
    first_bet_at = state.first_bet_at if state.bets else context.now
    state = replace(state, bets=(*state.bets, (player, coins)), first_bet_at=first_bet_at)
    transfers = (money.stake(player, coins, table.coming_round),)
    placed = events.bet(player, table.coming_round, coins)
    if len(state.bets) == len(table.seats):
        return _start(table, state, [placed], transfers, context.now)
    return Outcome(state, transfers, events=(placed,))


def move(table: BlackjackTable, player: PlayerId, action: BlackjackActionName, context: Context) -> Outcome[State]:
    state, play = table.state, table.state.play
    spot = spot_of(play.spots, player) if play else None
    if play is None or spot is None:
        return _move_without_cards(table, player, action)
    if spot.active is None and action == "stand":
        return Outcome(state)
    # Checked before any peek, so that a refusal tells nothing of the hole card.
    check_move(action, play, spot, table.options, context.balances[player])
    told: list[Event] = []
    if spot.deciding and action not in ANSWERS:
        play, told = _decline(table, play, player, "Player", context.now)
        spot = spot_of(play.spots, player)
        assert spot
        if action in CARDS_DRAWN and (refusal := no_card_after_declining(play, spot)):
            return replace(_go_on(table, play, told), refusal=refusal)
        if spot.active is None:
            return _go_on(table, play, told)
    cost = price(action, spot.bet)
    play = act(play, spot, action, table.options, context.now)
    play, told = _peek(play, told + events.move(play, cost), context.now)
    transfers = (money.stake(player, cost, play.round_id),) if cost else ()
    card = play.cards[-2:] if action in ("hit", "double") else None
    return _go_on(table, play, told, transfers, card)


def leave(table: BlackjackTable, player: PlayerId, now: Millis) -> Outcome[State]:
    state = table.state
    if state.play:
        play, declined = _decline(table, state.play, player, "House", now)
        stood = stand_all(play, player, table.options, now)
        return _go_on(table, stood, declined + events.stands(play, stood, "House"))
    bets = tuple(placed for placed in state.bets if placed[0] != player)
    people = table.people
    # Bots only follow a person's bet, so theirs go back with the last of those.
    if not any(bettor in people for bettor, _ in bets):
        bets = ()
    returned = [placed for placed in state.bets if placed not in bets]
    refunds = tuple(money.release(bettor, coins, table.coming_round) for bettor, coins in returned)
    told = [events.refund(bettor, table.coming_round, coins, player) for bettor, coins in returned]
    state = replace(state, bets=bets)
    if bets and len(bets) == len(table.seats) and table.is_open:
        return _start(table, state, told, refunds, now)
    if state.shoe and not people:
        told.append(events.shoe_ended(state.shoe))
        return Outcome(replace(state, shoe=None), refunds, retired=state.shoe.chance, events=tuple(told))
    return Outcome(state, refunds, events=tuple(told))


def retire_shoe(state: State) -> Outcome[State]:
    """At once, or else after the round in play, whose proof needs all its cards to come from one shoe."""
    if play := state.play:
        return Outcome(replace(state, play=replace(play, shoe=replace(play.shoe, last_round=True))))
    return Outcome(replace(state, shoe=None), retired=state.shoe.chance if state.shoe else None)


def deadline(table: BlackjackTable, play: Play, spot: Spot) -> Millis | None:
    """Each player has a clock of their own, since all act at once."""
    if not is_awaited(play, spot):
        return None
    return table.turn_deadline(spot.since, others_wait=len(play.spots) > 1)


def alarm(table: BlackjackTable) -> Millis | None:
    state = table.state
    if state.play is None:
        # After a pause, whoever has yet to bet gets the whole time.
        since = max(state.first_bet_at, table.company_since if len(state.bets) < len(table.seats) else 0)
        return since + table.options.bet_seconds * 1000 if state.bets else None
    soonest = None
    for spot in state.play.spots:
        if is_awaited(state.play, spot) and (soonest is None or spot.since < soonest.since):
            soonest = spot
    return deadline(table, state.play, soonest) if soonest else None


def tick(table: BlackjackTable, now: Millis) -> Outcome[State]:
    play = table.state.play
    if play is None:
        return _start(table, table.state, [], (), now)
    told = []
    late = [spot for spot in play.spots if (due := deadline(table, play, spot)) is not None and due <= now]
    for spot in late:
        if spot.deciding:
            play, declined = _decline(table, play, spot.player, "Clock", now)
            told += declined
        else:
            stood = stand_all(play, spot.player, table.options, now)
            told += events.stands(play, stood, "Clock")
            play = stood
    return _go_on(table, play, told)


def _decline(table: BlackjackTable, play: Play, player: PlayerId, by: MovedBy, now: Millis) -> tuple[Play, list[Event]]:
    """Answers `noInsurance` for a player who has yet to answer."""
    spot = spot_of(play.spots, player)
    if spot is None or not spot.deciding:
        return play, []
    play = act(play, spot, "noInsurance", table.options, now)
    return _peek(play, events.move(play, 0, by), now)


def _peek(play: Play, told: list[Event], now: Millis) -> tuple[Play, list[Event]]:
    peeked = peek(play, now)
    return peeked, told if peeked is play else [*told, events.peeked(peeked)]


def _move_without_cards(table: BlackjackTable, player: PlayerId, action: BlackjackActionName) -> Outcome[State]:
    state = table.state
    if next_bet(state, player):
        raise Refusal("not_dealt", "The cards are not dealt yet; they come when all have bet or the betting time ends")
    when = "when the cards in play are settled" if state.play else "to be dealt in"
    if not _has_played(table, player):
        raise Refusal("no_hand", f"Player has no hand; bet {when}")
    if action != "stand":
        raise Refusal("round_over", f"The round is over for this player; bet again {when}")
    return Outcome(state)


def _has_played(table: BlackjackTable, player: PlayerId) -> bool:
    """Others may have gone on to new rounds before a slow client learns that its own has ended."""
    settled = table.state.settled
    return any(last[0] == player for last in table.last_results) or bool(settled and spot_of(settled.spots, player))


def _start(table: BlackjackTable, state: State, told: list[Event], transfers: Transfers, now: Millis) -> Outcome[State]:
    shoe = state.shoe or new_shoe(table.chance, table.options)
    if state.shoe is None and table.options.penetration:
        told = [*told, events.shoe_started(shoe)]
    if table.script:
        shoe = replace(shoe, script="".join(table.script), scripted=True)
    placed = dict(state.bets)
    bets = [(seat, placed[seat.player]) for seat in table.seats if seat.player in placed]
    play = deal(table.coming_round, bets, shoe, table.options, now)
    play, told = _peek(play, told + events.deal(play), now)
    return replace(_go_on(table, play, told, transfers), started=True, drew=state.shoe is None)


def _go_on(
    table: BlackjackTable, play: Play, told: list[Event], transfers: Transfers = (), card: Code | None = None
) -> Outcome[State]:
    """Waits for the other players, or ends the round. `told` is what has happened in the step so far."""
    if not all_done(play):
        return Outcome(State(play), transfers, card=card, events=tuple(told))
    settlement = show_down(play, table.options)
    record, shoe = settlement.record, settlement.shoe
    told = told + events.showdown(play.round_id, settlement)
    results = []
    for seat, spot in zip(play.seats, record.showdown.spots, strict=True):
        assert spot.win is not None
        results.append(Result(seat, spot.win))
        transfers += (money.settle(spot.player, spot.staked, spot.win, play.round_id),)
    sealed_by = record.chance if isinstance(record.chance, str) else None
    finished = Round(play.round_id, tuple(results), record, sealed_by)
    dealt = shoe.position + len(record.cards) // 2
    kept = retired = None
    # A shoe that no person is left to play would keep its rounds from being verified.
    if not (reaches_cut(dealt, table.options) or shoe.last_round) and table.people:
        kept = replace(shoe, position=dealt, script="")
    elif sealed_by:
        retired = shoe.chance
        told.append(events.shoe_ended(shoe))
    state = State(None, record.showdown, kept)
    return Outcome(state, transfers, finished=finished, retired=retired, card=card, events=tuple(told))
