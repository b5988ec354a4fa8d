"""A finished hand as the PokerStars text that trackers import. It sees only the round's view, so it cannot leak."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from croupier.rules.games.poker.exports.pokerstars_betting import Betting
from croupier.rules.games.poker.exports.pokerstars_cards import described, listed
from croupier.rules.games.poker.exports.pokerstars_names import player_names, written
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.state import BOARD_SIZES, STREETS
from croupier.rules.games.poker.variant import Limit
from croupier.rules.money import split
from croupier.wire.poker import PokerPot, PokerRound, PokerRoundPlayer, PokerStreet

AFTER_EACH_HAND = "\n\n\n"
"""Three empty lines, as in the files that PokerStars writes."""

_LIMIT_WORDS: dict[Limit, str] = {"no": "No Limit", "pot": "Pot Limit", "fixed": "Limit"}


def to_pokerstars(shown: PokerRound, table_name: str, viewer: int | None) -> str:
    """`viewer` is the player to whom cards are "Dealt". The text ends in one newline."""
    options = PokerOptions.model_validate(shown["Options"])
    names = player_names(shown["Players"])
    betting = Betting(shown, names)
    lines = [
        *_heading(shown, options, table_name),
        *(f"Seat {each['Seat']}: {names[each['Id']]} ({each['StartingStack']} in chips)" for each in _by_seat(shown)),
        *betting.posts(),
        "*** HOLE CARDS ***",
        *(
            f"Dealt to {names[each['Id']]} {listed(each['Cards'])}"
            for each in shown["Players"]
            if each["Id"] == viewer and each["Cards"]
        ),
        *_streets(shown, names, betting),
        *_payouts(shown, options, names),
        *_after_the_hand(shown, names),
        *_summary(shown, options, names, betting.folded_on),
    ]
    return "\n".join(lines) + "\n"


def _heading(shown: PokerRound, options: PokerOptions, table_name: str) -> Iterator[str]:
    """Trackers go by the Eastern time in the brackets. Stakes with no currency are play money."""
    at = datetime.fromisoformat(shown.get("DealtAt", shown["At"]))
    game = f"{options.kind.pokerstars_name} {_LIMIT_WORDS[options.limit]}"
    times = f"{_time(at)} UTC [{_time(at.astimezone(ZoneInfo('America/New_York')))} ET]"
    yield f"PokerStars Hand #{shown['Id']}:  {game} ({_stakes(options)}) - {times}"
    table = written(table_name, shown["TableId"])
    yield f"Table '{table}' {options.seats}-max (Play Money) Seat #{shown['Button']} is the button"


def _stakes(options: PokerOptions) -> str:
    """A fixed limit goes by its bets, not its blinds. Readers expect the space that ends a button blind's stakes."""
    if options.limit == "fixed":
        return f"{options.big_blind}/{2 * options.big_blind}"
    if options.blind_by == "button":
        return f"Button Blind {options.big_blind} - Ante {options.ante} "
    return f"{options.small_blind}/{options.big_blind}"


def _streets(shown: PokerRound, names: Mapping[int, str], betting: Betting) -> Iterator[str]:
    """An uncalled bet goes back when the betting ends, before the rest of the board."""
    board, dealt = shown["Board"], 0
    for street, size in zip(STREETS, BOARD_SIZES, strict=True):
        if size > len(board):
            break
        if size:
            before = f"{listed(board[:dealt])} " if dealt else ""
            yield f"*** {street.upper()} *** {before}{listed(board[dealt:size])}"
        dealt = size
        yield from betting.street(street)
        for player in shown["Players"]:
            if player["Returned"] and street == shown["Moves"][-1]["Street"]:
                yield f"Uncalled bet ({player['Returned']}) returned to {names[player['Id']]}"


def _payouts(shown: PokerRound, options: PokerOptions, names: Mapping[int, str]) -> Iterator[str]:
    """The last side pot is settled first, and a hand is shown or mucked at the first pot for which it contends."""
    to_show = {each["Id"]: each for each in shown["Players"] if each["Hand"] or each.get("Mucked")}
    showdown, hi_lo = bool(to_show), options.kind.low is not None
    if showdown:
        yield "*** SHOW DOWN ***"
    for label, pot in reversed(_labelled(shown["Pots"])):
        for player in [to_show.pop(each) for each in pot["Contenders"] if each in to_show]:
            words = f"shows {listed(player['Cards'])} ({described(player, hi_lo)})" if player["Hand"] else "mucks hand"
            yield f"{names[player['Id']]}: {words}"
        for winner, coins in _shares(pot):
            yield f"{names[winner]} collected {coins} from {label}"
    if showdown and hi_lo and not any("Low" in each for each in shown["Players"]):
        yield "No low hand qualified"


def _after_the_hand(shown: PokerRound, names: Mapping[int, str]) -> Iterator[str]:
    for player in shown["Players"]:
        if player.get("Showed"):
            yield f"{names[player['Id']]}: shows {listed(player['Cards'])}"
        elif not (player["Folded"] or player["Hand"] or player.get("Mucked")):
            yield f"{names[player['Id']]}: doesn't show hand"


def _summary(
    shown: PokerRound, options: PokerOptions, names: Mapping[int, str], folded_on: Mapping[int, PokerStreet]
) -> Iterator[str]:
    pots = shown["Pots"]
    parts = "".join(f" {label.capitalize()} {pot['Coins']}." for label, pot in _labelled(pots) if len(pots) > 1)
    yield "*** SUMMARY ***"
    yield f"Total pot {sum(pot['Coins'] for pot in pots)}{parts} | Rake 0"
    if shown["Board"]:
        yield f"Board {listed(shown['Board'])}"
    positions = {"button": shown["Button"], "small blind": shown["SmallBlindSeat"]}
    if options.blind_by == "bigBlind":
        positions["big blind"] = shown["BigBlindSeat"]
    awards = [award for pot in pots for award in _shares(pot)]
    for player in _by_seat(shown):
        marks = "".join(f" ({position})" for position, seat in positions.items() if seat == player["Seat"])
        won = sum(coins for winner, coins in awards if winner == player["Id"])
        result = _result(player, won, folded_on.get(player["Id"]), options)
        yield f"Seat {player['Seat']}: {names[player['Id']]}{marks} {result}"


def _result(player: PokerRoundPlayer, won: int, folded_on: PokerStreet | None, options: PokerOptions) -> str:
    if player["Hand"]:
        outcome = f"won ({won})" if won else "lost"
        return f"showed {listed(player['Cards'])} and {outcome} with {described(player, options.kind.low is not None)}"
    if player.get("Mucked"):
        return f"mucked {listed(player['Cards'])}" if player["Cards"] else "mucked"
    # Trackers add up the winnings from these lines, so a side pot that went to a folded hand is told in its place.
    if won or not player["Folded"]:
        return f"collected ({won})"
    if folded_on != "Preflop":
        return f"folded on the {folded_on}"
    ante = options.ante if options.ante_by == "all" else 0
    return "folded before Flop" if player["Bet"] > ante else "folded before Flop (didn't bet)"


def _labelled(pots: list[PokerPot]) -> list[tuple[str, PokerPot]]:
    main, *sides = pots
    if not sides:
        return [("pot", main)]
    numbered = [(f"side pot-{number}" if len(sides) > 1 else "side pot", pot) for number, pot in enumerate(sides, 1)]
    return [("main pot", main), *numbered]


def _shares(pot: PokerPot) -> list[tuple[int, int]]:
    """Each winner and their coins. The high half and the low half are collected one after the other."""
    parts = [(pot["Coins"], pot["Winners"])]
    if "LowWinners" in pot:
        high, low = split(pot["Coins"], 2)
        parts = [(high, pot["HighWinners"]), (low, pot["LowWinners"])]
    return [share for coins, winners in parts for share in zip(winners, split(coins, len(winners)), strict=True)]


def _by_seat(shown: PokerRound) -> list[PokerRoundPlayer]:
    return sorted(shown["Players"], key=lambda player: player["Seat"])


def _time(at: datetime) -> str:
    return f"{at:%Y/%m/%d} {at.hour}:{at:%M:%S}"
