"""Checks a roll from its public account alone. The primitives are those of `croupier.rules.fairness`.

1. `Proof.Commitment` is SHA-256 of encode("croupier/1/seed", ServerSeed), in hex.
2. `Proof.Key` is HMAC-SHA-256, keyed with the text of ServerSeed, of encode("croupier/1/mix", id, seed, id, seed, ...)
   over `PlayerSeeds` in the order given, in hex.
3. Block n, from 0, is HMAC-SHA-256, keyed with the text of Key, of encode("dice", n): eight big-endian 32-bit words.
   Words of 4294967292 or more are skipped. The first two that are left, each modulo 6 plus 1, are `Dice` in order.
4. `Moves`, played on `Before` by the table's rules, give `Shooter` and `Bets`.
5. `Dice`, thrown with `Point` on, give `NextPoint` and each bet's `WinMoney`, whose sums by player are `Results`.

encode writes each field as UTF-8 text (numbers in decimal) after its length in bytes, as four big-endian bytes.
"""

from collections import Counter

from pydantic import ValidationError

from croupier.rules import fairness
from croupier.rules.frozen import PlayerId
from croupier.rules.games.craps import betting
from croupier.rules.games.craps.history import show_move, show_roll
from croupier.rules.games.craps.kinds import BOX_NUMBERS, KINDS, Dice, kinds_at
from croupier.rules.games.craps.limits import Layout, find, layout_of
from croupier.rules.games.craps.options import CrapsOptions
from croupier.rules.games.craps.settlement import is_working, next_point, resolve
from croupier.rules.games.craps.state import MAX_MOVES, Bet, Bets, Handover, Wager
from croupier.rules.refusal import Disproof, Refusal
from croupier.wire.craps import CrapsMove, CrapsRound, CrapsStake

_PLAUSIBLE = range(1, 2**63)
"""Ids and stakes. Far larger numbers would be slow to work with, and could not be put in a sentence."""


def verify(shown: CrapsRound) -> list[str]:
    if shown["Scripted"]:
        raise Disproof("scripted", "the sandbox chose these dice, so nothing proves them")
    dice = _proven_dice(shown)
    try:
        options = CrapsOptions.model_validate(shown["Options"])
    except ValidationError:
        raise Disproof("options", "no craps table has these options") from None
    if shown["Point"] not in (None, *BOX_NUMBERS):
        raise Disproof("point", "the point is no box number")
    _replay(shown, layout_of(options, shown["Point"], shown["FirstRoll"]))
    _check_payouts(shown, options, dice)
    return [
        "The server's seed hashes to the commitment.",
        "The server's and the players' seeds mix to the recorded key.",
        f"The key throws the recorded dice, {dice[0]} and {dice[1]}.",
        "The moves are legal, and leave the recorded bets.",
        "The dice settle those bets to the recorded payouts.",
    ]


def _proven_dice(shown: CrapsRound) -> Dice:
    dice = fairness.throw(fairness.proven_key(shown["Proof"]))
    if list(dice) != shown["Dice"]:
        raise Disproof("dice", f"the key throws {dice[0]} and {dice[1]}, not the recorded dice")
    return dice


def _replay(shown: CrapsRound, layout: Layout) -> None:
    moves, shooter = shown["Moves"], shown["Before"]["Shooter"]
    if not 1 <= len(moves) <= MAX_MOVES + 1 or (shown["MovesOmitted"] and len(moves) <= MAX_MOVES):
        raise Disproof("moves", "no roll is recorded with this number of moves")
    held = _by_player(shown["Before"]["Bets"], layout.point)
    for count, move in enumerate(moves[:-1], 1):
        played: Wager | Handover
        if move["Action"] == "passDice":
            played = Handover(shooter, move.get("To"))
            shooter = played.to
        else:
            try:
                played = _wager(layout, held, move)
            except Refusal as refusal:
                raise Disproof("moves", f"move {count} is not legal: {refusal.sentence}") from None
        if show_move(played) != move:
            raise Disproof("moves", f"move {count} does not follow from those before it")
    thrown = shown["ByHouse"] or shooter is not None
    if not thrown or shooter != shown["Shooter"] or moves[-1] != show_roll(shooter, shown["ByHouse"]):
        raise Disproof("moves", "the last move is not a roll by whoever held the dice")
    if {player: bets for player, bets in held.items() if bets} != _by_player(list(shown["Bets"]), layout.point):
        raise Disproof("stakes", "the moves do not leave the recorded bets")


def _wager(layout: Layout, held: dict[PlayerId, Bets], move: CrapsMove) -> Wager:
    """Plays a bet or a removal on `held`. Balances are not public, so any is taken to be enough."""
    player, bet_id, coins = move["PlayerId"], move.get("BetId", 0), move.get("Coins", 0)
    if player is None or bet_id not in _PLAUSIBLE or coins not in _PLAUSIBLE:
        raise Refusal("bad_move", "it needs a player, a bet and an amount")
    bets = held.get(player, ())
    if move["Action"] == "bet":
        on, number, working = move.get("On", "pass"), move.get("Number"), move.get("WorksOnComeOut", False)
        held[player], added = betting.place(layout, bets, coins, on, number, working, coins, bet_id)
        return Wager("bet", player, added)
    held[player], down = betting.take_down(bets, bet_id)
    # Odds are listed as coming down first, so only one bet can be left to go.
    return Wager("remove", player, down[0])


def _by_player(stakes: list[CrapsStake], point: int | None) -> dict[PlayerId, Bets]:
    held: dict[PlayerId, Bets] = {}
    for stake in stakes:
        bet, bets = _bet_of(stake), held.get(stake["PlayerId"], ())
        if not _can_stand(bet, point) or find(bets, bet.on, bet.number):
            raise Disproof("stakes", f"a recorded {bet.on} bet cannot stand on the table")
        # Rounds saved before bets showed `Working` have none.
        if "Working" in stake and stake["Working"] != is_working(bet, point):
            raise Disproof("stakes", f"a recorded {bet.on} bet is wrongly marked as working or off")
        held[stake["PlayerId"]] = (*bets, bet)
    return held


def _bet_of(stake: CrapsStake) -> Bet:
    hits = tuple(stake["Hits"]) if "Hits" in stake else None
    return Bet(stake["Id"], stake["On"], stake["Coins"], stake["Number"], hits, stake.get("WorksOnComeOut", False))


def _can_stand(bet: Bet, point: int | None) -> bool:
    kind = KINDS[bet.on]
    if kind.becomes or bet.id not in _PLAUSIBLE or bet.coins not in _PLAUSIBLE:
        return False
    if bet.works_on_come_out and kind.on_come_out == "works":
        return False
    if kind.bonus:
        hits = list(bet.hits or ())
        return bet.number is None and hits == sorted(set(hits) & set(kind.bonus.numbers))
    on_the_line = (kind.backs or bet.on) in ("pass", "dontPass")
    return bet.hits is None and bet.number in kind.terms and (bet.number == point or not on_the_line)


def _check_payouts(shown: CrapsRound, options: CrapsOptions, dice: Dice) -> None:
    if next_point(shown["Point"], dice) != shown["NextPoint"]:
        raise Disproof("point", "the dice do not leave the recorded point")
    wins: Counter[PlayerId] = Counter()
    for stake in shown["Bets"]:
        win, _ = resolve(_bet_of(stake), shown["Point"], dice, kinds_at(options.field_twelve))
        if win != stake["WinMoney"]:
            due = "is not decided" if win is None else f"comes to {win:+}"
            raise Disproof("payouts", f"a {stake['On']} bet of {stake['Coins']} {due}, which is not what is recorded")
        if win is not None:
            wins[stake["PlayerId"]] += win
    if sorted(wins.items()) != sorted((result["Id"], result["WinMoney"]) for result in shown["Results"]):
        raise Disproof("payouts", "the players' results are not the sums of their bets")
