"""The table as one player, or a spectator, sees it."""

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Viewer
from croupier.rules.games.poker import betting, clocks, moves, pots, shown, stacks
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import STREETS, Entrant, Hand, PokerTable, Stack
from croupier.rules.table import Seat
from croupier.rules.views import base_player, base_view, base_you
from croupier.wire.poker import PokerPlayer, PokerPlayerState, PokerView, PokerYou


def view(table: PokerTable, viewer: Viewer | None, paused: Millis) -> PokerView:
    """Every move makes one, so it is filled in place: merging dicts would take twice as long. It shares no part."""
    view: PokerView = base_view(table, clocks.alarm(table), paused)  # type: ignore[assignment]
    view["Game"] = "poker"
    view["Options"] = table.options.shown.copy()
    view["HoleCards"] = table.options.kind.hole_cards
    _add_hand(view, table.state.hand, table.options)
    view["Players"], view["Departed"] = _players(table, None if viewer is None else viewer.player)
    view["You"] = None if viewer is None else _you(table, viewer)
    return view


def _add_hand(view: PokerView, hand: Hand | None, options: PokerOptions) -> None:
    if hand is None:
        view["Phase"], view["Finished"], view["Board"], view["Pot"], view["Pots"] = "Waiting", False, [], 0, []
        view["Button"] = view["SmallBlindSeat"] = view["BigBlindSeat"] = view["ToAct"] = None
        view["CurrentBet"], view["Log"] = 0, []
        return
    turn = hand.turn
    view["Phase"] = "Waiting" if turn is None else STREETS[hand.street]
    view["Finished"] = turn is None
    view["Board"] = shown.cards(hand.board) if hand.street else []
    view["Pot"], view["Pots"] = 0, []
    for pot in hand.pots or pots.divide(hand):
        view["Pot"] += pot.coins
        view["Pots"].append(shown.pot(pot))
    view["Button"] = hand.positions.button
    view["SmallBlindSeat"] = hand.small_blind_seat(options)
    view["BigBlindSeat"] = hand.positions.big_blind
    view["ToAct"] = None if turn is None else hand.entrants[turn].seat.player
    view["CurrentBet"] = hand.current_bet
    view["Log"] = shown.log(hand.log)


def _you(table: PokerTable, viewer: Viewer) -> PokerYou:
    hand, entrant = table.state.hand, moves.entrant_of(table.state, viewer.player)
    you: PokerYou = base_you(table, viewer)  # type: ignore[assignment]
    you["ToCall"] = betting.to_call(hand, entrant) if hand and entrant and not entrant.folded else 0
    you["Actions"] = moves.listed(table, viewer.player, viewer.balance)
    return you


def _players(table: PokerTable, viewer: PlayerId | None) -> tuple[list[PokerPlayer], list[PokerPlayer]]:
    """Those seated, and those of this hand who have left."""
    hand = table.state.hand
    dealt_in: dict[PlayerId, PokerPlayer] = {}
    departed: list[PokerPlayer] = []
    if hand is not None:
        showdown = hand.showdown
        for index, entrant in enumerate(hand.entrants):
            player = _dealt_in(hand, index, entrant, viewer, showdown)
            if entrant.left:
                departed.append(player)
            else:
                dealt_in[entrant.seat.player] = player
    seated: list[PokerPlayer] = []
    has_banks = table.options.time_bank_seconds > 0
    for stack in table.state.stacks:
        player = dealt_in.get(stack.player) or _waiting(table.seats[len(seated)])
        player["Stack"] += stack.coins
        if (stack.is_out or not player["Stack"]) and _is_out(table, stack, player["State"]):
            player["State"] = "SittingOut"
        if has_banks:
            player["TimeBank"] = stacks.bank_left(table.options, stack)
        seated.append(player)
    return seated, departed


def _is_out(table: PokerTable, stack: Stack, state: PokerPlayerState) -> bool:
    """A live hand is played out first, and a bot with no chips is about to rebuy."""
    if table.state.live_hand and state in ("Active", "AllIn"):
        return False
    return stack.away or not stacks.is_ready(table.options, stack)


def _dealt_in(hand: Hand, index: int, entrant: Entrant, viewer: PlayerId | None, showdown: bool) -> PokerPlayer:
    settled, behind, seat = hand.turn is None, entrant.behind, entrant.seat
    return {
        "Id": seat.player,
        "Username": seat.username,
        "Seat": seat.number,
        "Bot": seat.bot_style is not None,
        "Stack": 0 if settled or entrant.left else behind,
        "Bet": entrant.bet,
        "WinMoney": entrant.win if settled else None,
        "State": "Folded" if entrant.folded else "AllIn" if behind == entrant.returned else "Active",
        "LastAction": entrant.last_play,
        **shown.seen(hand, index, viewer, showdown),  # type: ignore[typeddict-item]
    }


def _waiting(seat: Seat) -> PokerPlayer:
    return {
        **base_player(seat),  # type: ignore[typeddict-item]
        "Stack": 0,
        "Bet": 0,
        "WinMoney": None,
        "State": "Waiting",
        "LastAction": None,
        "Cards": [],
        "Hand": None,
    }
