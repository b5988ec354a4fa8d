"""The game: what it declares, its two moves and its proof."""

from collections import Counter
from types import MappingProxyType
from typing import Annotated

from pydantic import Field

from croupier.plugin import (
    WHOLE,
    BaseRound,
    Chance,
    Coins,
    Context,
    Disproof,
    Game,
    Millis,
    Move,
    Outcome,
    PlayerId,
    Refusal,
    Result,
    Round,
    ScriptFormat,
    Seat,
    Stream,
    Viewer,
    mix,
    move,
    proven_key,
    release,
    replace,
    seed_proof,
    settle,
    stake,
)
from croupier_roulette import events
from croupier_roulette.state import Bet, Record, RouletteTable, State, bet_range
from croupier_roulette.views import show_bets, show_table
from croupier_roulette.wheel import COVERS, POCKETS, Kind, net_win, pocket_of
from croupier_roulette.wire import RouletteOptions, RouletteRound, RouletteView

Pocket = Annotated[int, Field(ge=0, le=POCKETS - 1), WHOLE]
On = Annotated[Kind, Field(description="The kind of bet.")]
Number = Annotated[Pocket | None, Field(description="A dozen or column, or the lowest number covered, zero aside.")]


def on_red(view: RouletteView, _rng: Stream) -> Move | None:
    """The house bot puts the least bet on red once another player has bet. It leaves the spin to people."""
    you = view["You"]
    if you is None or not view["Bets"] or any(bet["PlayerId"] == you["Id"] for bet in view["Bets"]):
        return None
    return next((Move("bet", each["Min"], on="red") for each in you["Actions"] if each.get("On") == "red"), None)


class Roulette(Game[State, RouletteOptions, Record]):
    name = "roulette"
    title = "Roulette"
    description = "A European wheel with a single zero. Place your bets, then spin."
    options_type = RouletteOptions
    state_type = State
    record_type = Record
    view_type = RouletteView
    round_type = RouletteRound
    opening_moves = ("spin",)
    script = ScriptFormat("Pockets", Pocket)
    bots = MappingProxyType({"red": on_red})
    page = ("croupier_roulette", "web")
    example = ((1, Move("bet", 10, on="red")), (1, Move("spin")))

    @move("bet/{coins}")
    def bet(
        self, table: RouletteTable, seat: Seat, context: Context, coins: Coins, on: On, number: Number = None
    ) -> Outcome[State]:
        """Places a bet, or adds to the same one."""
        state, player, balance = table.state, seat.player, context.balances[seat.player]
        if number not in COVERS[on]:
            wanted = "no number" if None in COVERS[on] else f"?number= with one of {', '.join(map(str, COVERS[on]))}"
            raise Refusal("bad_number", f"A bet on {on} takes {wanted}")
        if coins > balance:
            raise Refusal("insufficient_balance", f"A balance of {balance} does not cover a bet of {coins}")
        if coins not in bet_range(table, player, on, number, balance):
            raise Refusal(
                "bad_amount", f"A bet must come to between {table.options.min_bet} and {table.options.max_bet}"
            )
        totals = Counter({(bet.player, bet.on, bet.number): bet.coins for bet in state.bets})
        totals[player, on, number] += coins
        bets = tuple(Bet(*place, total) for place, total in totals.items())
        told = events.placed(table.coming_round, Bet(player, on, number, coins))
        return Outcome(replace(state, bets=bets), (stake(player, coins, table.coming_round),), events=told)

    @move("spin")
    def spin(self, table: RouletteTable, seat: Seat, context: Context) -> Outcome[State]:
        """Spins the wheel, and settles everyone's bets. For any player who has a bet."""
        bets, stakes, round_id = table.state.bets, self.stakes(table.state), table.coming_round
        if seat.player not in stakes:
            raise Refusal("no_bet", "Place a bet before you spin")
        chance, script = table.chance, table.script
        pocket = int(script[0]) if script else pocket_of(mix(chance.secret, chance.seeds))
        paid = {bet: net_win(bet.on, bet.number, bet.coins, pocket) for bet in bets}
        wins = Counter[PlayerId]()
        for bet, win in paid.items():
            wins[bet.player] += win
        results = tuple(Result(each, wins[each.player]) for each in table.seats if each.player in stakes)
        transfers = tuple(settle(player, stakes[player], win, round_id) for player, win in wins.items())
        finished = Round(round_id, results, Record(pocket, bets, chance, bool(script)))
        told = events.spun(round_id, seat.player, pocket, paid)
        return Outcome(State((), pocket, results), transfers, started=True, drew=True, finished=finished, events=told)

    def open(self, options: RouletteOptions) -> State:
        return State()

    def leave(self, table: RouletteTable, seat: Seat, context: Context) -> Outcome[State]:
        state = table.state
        staying = tuple(bet for bet in state.bets if bet.player != seat.player)
        refund = release(seat.player, self.stakes(state).get(seat.player, 0), table.coming_round)
        told = events.returned(table.coming_round, [bet for bet in state.bets if bet.player == seat.player])
        return Outcome(replace(state, bets=staying), (refund,), events=told)

    def stakes(self, state: State) -> dict[PlayerId, int]:
        stakes = Counter[PlayerId]()
        for bet in state.bets:
            stakes[bet.player] += bet.coins
        return stakes

    def can_afford(self, table: RouletteTable, player: PlayerId, balance: int) -> bool:
        return balance >= table.options.min_bet

    def view(self, table: RouletteTable, viewer: Viewer | None, paused: Millis) -> RouletteView:
        return show_table(table, viewer, paused)

    def round_view(
        self, base: BaseRound, options: RouletteOptions, record: Record, viewer: PlayerId | None, shoe: Chance | None
    ) -> RouletteRound:
        return {
            **base,
            "Game": "roulette",
            "Options": options.shown,
            "Pocket": record.pocket,
            "Bets": show_bets(record.bets),
            "Scripted": record.scripted,
            "Proof": seed_proof(record.chance.commitment, record.chance),
        }

    def verify(self, shown: RouletteRound) -> list[str]:
        pocket = pocket_of(proven_key(shown["Proof"]))
        if pocket != shown["Pocket"]:
            raise Disproof("pocket", f"the seeds give {pocket}, and the round shows another")
        wins = Counter[PlayerId]()
        for bet in shown["Bets"]:
            if bet["Number"] not in COVERS[bet["On"]]:
                raise Disproof("bets", "the layout has no such bet")
            wins[bet["PlayerId"]] += net_win(bet["On"], bet["Number"], bet["Coins"], pocket)
        if sorted(wins.items()) != sorted((result["Id"], result["WinMoney"]) for result in shown["Results"]):
            raise Disproof("payouts", "the bets do not pay what was paid")
        return [
            "The server's seed hashes to the commitment.",
            f"The seeds give {pocket}.",
            "The bets pay what was paid.",
        ]
