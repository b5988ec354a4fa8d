"""The table as one player, or a spectator, sees it."""

from croupier.rules.frozen import Millis, PlayerId
from croupier.rules.game import Viewer
from croupier.rules.games.poker import betting, dealer, moves, pots, shown, stacks
from croupier.rules.games.poker.state import STREETS, Entrant, Hand, PokerTable, Stack
from croupier.rules.table import Seat
from croupier.rules.views import base_player, base_view, base_you
from croupier.wire.poker import PokerPlayer, PokerPlayerState, PokerView, PokerYou


def view(table: PokerTable, viewer: Viewer | None, paused: Millis) -> PokerView:
    hand = table.state.hand
    turn = None if hand is None else hand.turn
    divided = [] if hand is None else hand.pots or pots.divide(hand)
    players, departed = _players(table, None if viewer is None else viewer.player)
    return {
        **base_view(table, dealer.alarm(table), paused),  # type: ignore[typeddict-item]  # The server adds `Events`.
        "Game": "poker",
        "Options": table.options.shown,
        "Phase": "Waiting" if hand is None or turn is None else STREETS[hand.street],
        "Finished": hand is not None and turn is None,
        "Board": [] if hand is None else shown.cards(hand.board),
        "Pot": sum([pot.coins for pot in divided]),
        "Pots": [shown.pot(pot) for pot in divided],
        "Button": None if hand is None else hand.positions.button,
        "SmallBlindSeat": None if hand is None else hand.small_blind_seat,
        "BigBlindSeat": None if hand is None else hand.positions.big_blind,
        "ToAct": None if hand is None or turn is None else hand.entrants[turn].seat.player,
        "CurrentBet": 0 if hand is None else hand.current_bet,
        "Log": [] if hand is None else [shown.log_entry(play) for play in hand.log],
        "Players": players,
        "Departed": departed,
        "You": None if viewer is None else _you(table, viewer),
    }


def _you(table: PokerTable, viewer: Viewer) -> PokerYou:
    hand, entrant = table.state.hand, moves.entrant_of(table.state, viewer.player)
    return {
        **base_you(table, viewer),
        "ToCall": betting.to_call(hand, entrant) if hand and entrant and not entrant.folded else 0,
        "Actions": moves.listed(table, viewer.player, viewer.balance),
    }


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
    live = table.state.live_hand is not None
    seated = []
    for seat, stack in zip(table.seats, table.state.stacks, strict=True):
        player = dealt_in.get(seat.player) or _waiting(seat)
        player["Stack"] += stack.coins
        if (stack.sitting_out or not player["Stack"]) and _is_out(table, stack, player["State"], live):
            player["State"] = "SittingOut"
        seated.append(player)
    return seated, departed


def _is_out(table: PokerTable, stack: Stack, state: PokerPlayerState, live: bool) -> bool:
    """A live hand is played out first, and a bot with no chips is about to rebuy."""
    return not (live and state in ("Active", "AllIn")) and not stacks.is_ready(table.options, stack)


def _dealt_in(hand: Hand, index: int, entrant: Entrant, viewer: PlayerId | None, showdown: bool) -> PokerPlayer:
    settled, behind = hand.turn is None, entrant.behind
    cards, best = shown.seen(hand, index, viewer, showdown)
    return {
        **base_player(entrant.seat),
        "Stack": 0 if settled or entrant.left else behind,
        "Bet": entrant.bet,
        "WinMoney": entrant.win if settled else None,
        "State": "Folded" if entrant.folded else "AllIn" if behind == entrant.returned else "Active",
        "LastAction": entrant.last_play,
        "Cards": cards,
        "Hand": best,
    }


def _waiting(seat: Seat) -> PokerPlayer:
    return {
        **base_player(seat),
        "Stack": 0,
        "Bet": 0,
        "WinMoney": None,
        "State": "Waiting",
        "LastAction": None,
        "Cards": [],
        "Hand": None,
    }
