"""A finished hand in the Poker Hand History format. It sees only the round's view, so it cannot leak."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import tomli_w

from croupier.rules.games.poker.exports.phh_actions import Transcript, plays
from croupier.rules.games.poker.exports.phh_reader import Unreadable
from croupier.rules.refusal import Refusal
from croupier.wire.poker import PokerRound


def to_phh(shown: PokerRound) -> str:
    """Players go from the button's left, as PHH has them. Refuses a hand that would replay to other stacks."""
    stacks = [player["StartingStack"] + player["WinMoney"] for player in shown["Players"]]
    for blinds, note in _ways_to_post(shown):
        with suppress(Unreadable):
            transcript = Transcript(shown, blinds)
            if transcript.stacks == stacks:
                return note + _document(shown, blinds, transcript.actions, stacks)
    raise Refusal("not_expressible", f"PHH cannot express this hand: {'; '.join(_obstacles(shown))}")


def _ways_to_post(shown: PokerRound) -> Iterator[tuple[list[int], str]]:
    """Each player's blind, and a comment where that is not what was posted. A missed big blind is a post."""
    players, big_blind = shown["Players"], shown["Options"]["bigBlind"]
    places = {player["Id"]: place for place, player in enumerate(players)}
    due = {shown["SmallBlindSeat"]: shown["Options"]["smallBlind"], shown["BigBlindSeat"]: big_blind}
    blinds = [due.get(player["Seat"], 0) for player in players]
    for move in shown["Moves"]:
        if move["Action"] == "bigBlind" and players[place := places[move["PlayerId"]]]["Seat"] != shown["BigBlindSeat"]:
            blinds[place] = -big_blind
    yield blinds, ""
    if _big_blind_was_short(shown):
        # A reader asks only for the largest amount posted, so one who went on to pay the full blind posts it.
        for play in plays(shown):
            if play["Street"] == "Preflop" and play["Coins"]:
                place = places[play["PlayerId"]]
                note = f"# The big blind was short. p{place + 1} paid it in turn, which is written as a post.\n"
                yield [*blinds[:place], -big_blind, *blinds[place + 1 :]], note
        # Where the antes left nothing for the blinds, only a missed one can tell a reader who acts first.
        yield [abs(blind) for blind in blinds], ""


def _document(shown: PokerRound, blinds: list[int], actions: list[str], stacks: list[int]) -> str:
    players, options = shown["Players"], shown["Options"]
    at = datetime.fromisoformat(shown.get("DealtAt", shown["At"]))
    return tomli_w.dumps(
        {
            "variant": "NT",
            "ante_trimming_status": True,
            "antes": [options["ante"]] * len(players),
            # Heads-up, PHH lists the blinds small first although the big blind is p1.
            "blinds_or_straddles": blinds[::-1] if len(players) == 2 else blinds,
            "min_bet": options["bigBlind"],
            "starting_stacks": [player["StartingStack"] for player in players],
            "actions": actions,
            "hand": shown["Id"],
            "table": shown["TableId"],
            "year": at.year,
            "month": at.month,
            "day": at.day,
            "time": at.time().replace(microsecond=0),
            "time_zone": "UTC",
            "seat_count": options["seats"],
            "seats": [player["Seat"] for player in players],
            "players": [player["Username"] for player in players],
            "finishing_stacks": stacks,
        }
    )


def _big_blind_was_short(shown: PokerRound) -> bool:
    stack = next(player["StartingStack"] for player in shown["Players"] if player["Seat"] == shown["BigBlindSeat"])
    return stack < shown["Options"]["ante"] + shown["Options"]["bigBlind"]


def _obstacles(shown: PokerRound) -> list[str]:
    options, players = shown["Options"], shown["Players"]
    folded = {player["Id"] for player in players if player["Folded"]}
    found = {
        "a player left out of turn, where no fold in turn gives the same stacks": any(
            move["OutOfTurn"] for move in shown["Moves"]
        ),
        "a side pot went to a player who had folded": any(folded.intersection(pot["Winners"]) for pot in shown["Pots"]),
        "the antes left the big blind nothing to post, and PHH tells who acts first by the blinds": any(
            player["Seat"] == shown["BigBlindSeat"] and player["StartingStack"] <= options["ante"] for player in players
        ),
        "the blinds were equal heads-up, and PHH tells who acts first by their size": (
            len(players) == 2 and options["smallBlind"] == options["bigBlind"]
        ),
        "several odd chips were shared out, and PHH has no rule for who gets them": (
            sum(pot["Coins"] % len(pot["Winners"]) for pot in shown["Pots"]) > 1
        ),
    }
    return [why for why, holds in found.items() if holds] or [
        "a reader's rules of betting would not allow one of its raises"
    ]
