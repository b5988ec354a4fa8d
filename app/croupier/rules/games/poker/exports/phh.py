"""A finished hand in the Poker Hand History format. It sees only the round's view, so it cannot leak."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import tomli_w

from croupier.rules.games.poker.exports.phh_actions import Transcript, plays, posted
from croupier.rules.games.poker.exports.phh_reader import Unreadable
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.variant import Limit
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerPot, PokerRound

_TIGHTEST_FIRST: tuple[Limit, ...] = ("fixed", "pot", "no")


def to_phh(shown: PokerRound) -> str:
    """Players go from the button's left, as PHH has them. Refuses a hand that would replay to other stacks."""
    played = PokerOptions.model_validate(shown["Options"])
    options = _as_written(played)
    stacks = [player["StartingStack"] + player["WinMoney"] for player in shown["Players"]]
    # A reader takes the ante before the blind, so a big blind's ante is what was left for it.
    antes = posted(shown, "ante") if options.ante_by == "bigBlind" else [options.ante] * len(stacks)
    settled = False
    for blinds, note in _ways_to_post(shown, options):
        with suppress(Unreadable):
            transcript = Transcript(shown, options, antes, blinds)
            settled = True
            if transcript.stacks == stacks:
                fields = _game(options, antes, blinds) | _hand(shown, transcript.actions, stacks)
                if options.limit != played.limit:
                    note += f"# Played at {played.limit} limit, for which PHH has no code in this game.\n"
                    fields["_limit"] = played.limit
                return note + tomli_w.dumps(fields)
    why = "; ".join(_obstacles(shown, options, settled))
    raise Refusal("not_expressible", f"PHH cannot express this hand: {why}")


def _ways_to_post(shown: PokerRound, options: PokerOptions) -> Iterator[tuple[list[int], str]]:
    """Each player's blind, and a comment where that is not what was posted. A missed big blind is a post."""
    players, big_blind = shown["Players"], options.big_blind
    places = {player["Id"]: place for place, player in enumerate(players)}
    due = {shown["SmallBlindSeat"]: options.small_blind, shown["BigBlindSeat"]: big_blind}
    straddles = posted(shown, "straddle")
    blinds = [straddle or due.get(player["Seat"], 0) for player, straddle in zip(players, straddles, strict=True)]
    for place, coins in enumerate(posted(shown, "bigBlind")):
        if coins and players[place]["Seat"] != shown["BigBlindSeat"]:
            blinds[place] = -big_blind
    yield blinds, ""
    if _big_blind_posted(shown) < big_blind and not any(straddles):
        # A reader asks only for the largest amount posted, so one who went on to pay the full blind posts it.
        for play in plays(shown):
            if play["Street"] == "Preflop" and play["Coins"]:
                place = places[play["PlayerId"]]
                note = f"# The big blind was short. p{place + 1} paid it in turn, which is written as a post.\n"
                yield [*blinds[:place], -big_blind, *blinds[place + 1 :]], note
        # Where the antes left nothing for the blinds, only a missed one can tell a reader who acts first.
        yield [abs(blind) for blind in blinds], ""


def _as_written(played: PokerOptions) -> PokerOptions:
    """PHH has few pairings of a variant and a limit. Whatever one limit allows, a looser one allows too."""
    for limit in _TIGHTEST_FIRST[_TIGHTEST_FIRST.index(played.limit) :]:
        if limit in played.kind.phh_codes:
            return played.model_copy(update={"limit": limit})
    game = f"{played.limit}-limit {played.kind.title}"
    raise Refusal("not_expressible", f"PHH has no code for {game}; export the table as pokerstars or jsonl")


def _game(options: PokerOptions, antes: list[int], blinds: list[int]) -> dict[str, object]:
    bet = options.big_blind
    # Heads-up, PHH lists the antes and blinds the other way round.
    step = -1 if len(blinds) == 2 else 1
    return {
        "variant": options.kind.phh_codes[options.limit],
        "ante_trimming_status": options.ante_by == "all",
        "antes": antes[::step],
        "blinds_or_straddles": blinds[::step],
        **({"small_bet": bet, "big_bet": 2 * bet} if options.limit == "fixed" else {"min_bet": bet}),
    }


def _hand(shown: PokerRound, actions: list[str], stacks: list[int]) -> dict[str, object]:
    players = shown["Players"]
    at = datetime.fromisoformat(shown.get("DealtAt", shown["At"]))
    return {
        "starting_stacks": [player["StartingStack"] for player in players],
        "actions": actions,
        "hand": shown["Id"],
        "table": shown["TableId"],
        "year": at.year,
        "month": at.month,
        "day": at.day,
        "time": at.time().replace(microsecond=0),
        "time_zone": "UTC",
        "seat_count": shown["Options"]["seats"],
        "seats": [player["Seat"] for player in players],
        "players": [player["Username"] for player in players],
        "finishing_stacks": stacks,
    }


def _big_blind_posted(shown: PokerRound) -> int:
    seats = [player["Seat"] for player in shown["Players"]]
    return posted(shown, "bigBlind")[seats.index(shown["BigBlindSeat"])]


def _odd_chips(pot: PokerPot) -> int:
    low, odd = divmod(pot["Coins"], 2)
    if "LowWinners" in pot:
        return odd + (low + odd) % len(pot["HighWinners"]) + low % len(pot["LowWinners"])
    return pot["Coins"] % len(pot["Winners"])


def _obstacles(shown: PokerRound, options: PokerOptions, settled: bool) -> list[str]:
    """Unless a reader followed the betting and `settled` the hand, the way it shares pots is not the cause."""
    players, pots = shown["Players"], shown["Pots"]
    folded = {player["Id"] for player in players if player["Folded"]}
    found = {
        "a player left out of turn, where no fold in turn gives the same stacks": any(
            move["OutOfTurn"] for move in shown["Moves"]
        ),
        "a side pot went to a player who had folded": any(folded.intersection(pot["Winners"]) for pot in pots),
        "the antes left the big blind nothing to post, and PHH tells who acts first by the blinds": (
            not _big_blind_posted(shown)
        ),
        "the blinds were equal heads-up, and PHH tells who acts first by their size": (
            len(players) == 2 and options.small_blind == options.big_blind
        ),
        "several odd chips were shared out, and PHH has no rule for who gets them": (
            settled and sum(map(_odd_chips, pots)) > 1
        ),
        "a side pot had no low, and a reader halves every pot once any hand has one": (
            settled
            and "LowWinners" in pots[0]
            and any("LowWinners" not in pot and pot["Contenders"][1:] for pot in pots)
        ),
    }
    return [why for why, holds in found.items() if holds] or [
        "a reader's rules of betting would not allow one of its raises"
    ]
