"""A finished hand as the PokerStars text that trackers import. It sees only the round's view, so it cannot leak."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from croupier.rules.cards import RANKS
from croupier.rules.games.poker.exports.pokerstars_betting import Betting
from croupier.rules.games.poker.exports.pokerstars_names import player_names, written
from croupier.rules.games.poker.pots import shares
from croupier.rules.games.poker.state import BOARD_SIZES, STREETS, Pot
from croupier.wire.poker import PokerCard, PokerHand, PokerHandName, PokerPot, PokerRound, PokerRoundPlayer, PokerStreet

AFTER_EACH_HAND = "\n\n\n"
"""Three empty lines, as in the files that PokerStars writes."""

_RANK_WORDS = ("Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace")
# The numbers are places in the best five cards.
_HAND_WORDS: dict[PokerHandName, str] = {
    "High Card": "high card {one[0]}",
    "Pair": "a pair of {many[0]}",
    "Two Pair": "two pair, {many[0]} and {many[2]}",
    "Three of a Kind": "three of a kind, {many[0]}",
    "Straight": "a straight, {one[4]} to {one[0]}",
    "Flush": "a flush, {one[0]} high",
    "Full House": "a full house, {many[0]} full of {many[3]}",
    "Four of a Kind": "four of a kind, {many[0]}",
    "Straight Flush": "a straight flush, {one[4]} to {one[0]}",
}


def to_pokerstars(shown: PokerRound, table_name: str, viewer: int | None) -> str:
    """`viewer` is the player to whom cards are "Dealt". The text ends in one newline."""
    names = player_names(shown["Players"])
    betting = Betting(shown, names)
    lines = [
        *_heading(shown, table_name),
        *(f"Seat {each['Seat']}: {names[each['Id']]} ({each['StartingStack']} in chips)" for each in _by_seat(shown)),
        *betting.posts(),
        "*** HOLE CARDS ***",
        *(
            f"Dealt to {names[each['Id']]} {_cards(each['Cards'])}"
            for each in shown["Players"]
            if each["Id"] == viewer and each["Cards"]
        ),
        *_streets(shown, names, betting),
        *_payouts(shown, names),
        *_summary(shown, names, betting.folded_on),
    ]
    return "\n".join(lines) + "\n"


def _heading(shown: PokerRound, table_name: str) -> Iterator[str]:
    """Trackers go by the Eastern time in the brackets. Stakes with no currency are play money."""
    options = shown["Options"]
    at = datetime.fromisoformat(shown.get("DealtAt", shown["At"]))
    stakes = f"{options['smallBlind']}/{options['bigBlind']}"
    times = f"{_time(at)} UTC [{_time(at.astimezone(ZoneInfo('America/New_York')))} ET]"
    yield f"PokerStars Hand #{shown['Id']}:  Hold'em No Limit ({stakes}) - {times}"
    table = written(table_name, shown["TableId"])
    yield f"Table '{table}' {options['seats']}-max (Play Money) Seat #{shown['Button']} is the button"


def _streets(shown: PokerRound, names: Mapping[int, str], betting: Betting) -> Iterator[str]:
    """An uncalled bet goes back when the betting ends, before the rest of the board."""
    board, dealt = shown["Board"], 0
    for street, size in zip(STREETS, BOARD_SIZES, strict=True):
        if size > len(board):
            break
        if size:
            before = f"{_cards(board[:dealt])} " if dealt else ""
            yield f"*** {street.upper()} *** {before}{_cards(board[dealt:size])}"
        dealt = size
        yield from betting.street(street)
        for player in shown["Players"]:
            if player["Returned"] and street == shown["Moves"][-1]["Street"]:
                yield f"Uncalled bet ({player['Returned']}) returned to {names[player['Id']]}"


def _payouts(shown: PokerRound, names: Mapping[int, str]) -> Iterator[str]:
    """The last side pot is settled first, and a hand is shown at the first pot for which it contends."""
    to_show = {each["Id"]: (each["Cards"], each["Hand"]) for each in shown["Players"] if each["Hand"]}
    showdown = bool(to_show)
    if showdown:
        yield "*** SHOW DOWN ***"
    for label, pot in reversed(_labelled(shown["Pots"])):
        for player in pot["Contenders"]:
            if player in to_show:
                cards, hand = to_show.pop(player)
                yield f"{names[player]}: shows {_cards(cards)} ({_described(hand)})"
        for winner, coins in _shares(pot).items():
            yield f"{names[winner]} collected {coins} from {label}"
    if not showdown:
        yield from (f"{names[each['Id']]}: doesn't show hand" for each in shown["Players"] if not each["Folded"])


def _summary(shown: PokerRound, names: Mapping[int, str], folded_on: Mapping[int, PokerStreet]) -> Iterator[str]:
    pots = shown["Pots"]
    parts = "".join(f" {label.capitalize()} {pot['Coins']}." for label, pot in _labelled(pots) if len(pots) > 1)
    yield "*** SUMMARY ***"
    yield f"Total pot {sum(pot['Coins'] for pot in pots)}{parts} | Rake 0"
    if shown["Board"]:
        yield f"Board {_cards(shown['Board'])}"
    won = sum((Counter(_shares(pot)) for pot in pots), Counter[int]())
    positions = {"button": shown["Button"], "small blind": shown["SmallBlindSeat"], "big blind": shown["BigBlindSeat"]}
    for player in _by_seat(shown):
        marks = "".join(f" ({position})" for position, seat in positions.items() if seat == player["Seat"])
        result = _result(player, won[player["Id"]], folded_on.get(player["Id"]), shown["Options"]["ante"])
        yield f"Seat {player['Seat']}: {names[player['Id']]}{marks} {result}"


def _result(player: PokerRoundPlayer, won: int, folded_on: PokerStreet | None, ante: int) -> str:
    if player["Hand"]:
        outcome = f"won ({won})" if won else "lost"
        return f"showed {_cards(player['Cards'])} and {outcome} with {_described(player['Hand'])}"
    # Trackers add up the winnings from these lines, so a side pot that went to a folded hand is told in its place.
    if won or not player["Folded"]:
        return f"collected ({won})"
    if folded_on != "Preflop":
        return f"folded on the {folded_on}"
    return "folded before Flop" if player["Bet"] > ante else "folded before Flop (didn't bet)"


def _labelled(pots: list[PokerPot]) -> list[tuple[str, PokerPot]]:
    main, *sides = pots
    if not sides:
        return [("pot", main)]
    numbered = [(f"side pot-{number}" if len(sides) > 1 else "side pot", pot) for number, pot in enumerate(sides, 1)]
    return [("main pot", main), *numbered]


def _shares(pot: PokerPot) -> dict[int, int]:
    settled = Pot(pot["Coins"], tuple(pot["Contenders"]), tuple(pot["Winners"]))
    return dict(zip(settled.winners, shares(settled), strict=True))


def _described(hand: PokerHand) -> str:
    one = [_RANK_WORDS[RANKS.index(card["Code"][0])] for card in hand["Cards"]]
    if hand["Name"] == "Straight Flush" and one[0] == "Ace":
        return "a Royal Flush"
    return _HAND_WORDS[hand["Name"]].format(one=one, many=["Sixes" if word == "Six" else f"{word}s" for word in one])


def _by_seat(shown: PokerRound) -> list[PokerRoundPlayer]:
    return sorted(shown["Players"], key=lambda player: player["Seat"])


def _cards(cards: list[PokerCard]) -> str:
    return f"[{' '.join(card['Code'] for card in cards)}]"


def _time(at: datetime) -> str:
    return f"{at:%Y/%m/%d} {at.hour}:{at:%M:%S}"
