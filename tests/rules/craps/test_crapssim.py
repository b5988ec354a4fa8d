"""Random bets, played here and in crapssim on the same dice.

crapssim is set to our house rules: commission is exact and paid on a win only, and lay bets and don't come odds work
on a come-out. What still differs, and why:

- It pays fractions of a coin and we round down, so each fraction is taken off its bankroll.
- Its put bet is a bet of its own and ours becomes a come bet, so it is given a come bet with a number.
- It takes all, tall and small only just after a 7, and we on any come-out, so they are bet and removed only then.
- It leaves odds up when their don't bet is removed, so they are removed there one by one.
- Our `working` is for the whole bet on a spot, so its `always_working` is set on the sum.
- It pays fire at once on a sixth point, and we at the seven-out. These dice make no sixth point.
"""

import math
import random
from collections import Counter

import pytest
from crapssim import bet as theirs
from crapssim.strategy.tools import NullStrategy
from crapssim.table import Table, TableUpdate

from croupier.rules.games.craps.kinds import KINDS
from tests.rules.craps.kit import Craps

ROLLS = 10_000
BANKROLL = 1_000_000
PLAIN = {
    "pass": theirs.PassLine,
    "dontPass": theirs.DontPass,
    "field": theirs.Field,
    "big6": theirs.Big6,
    "big8": theirs.Big8,
    "anySeven": theirs.Any7,
    "anyCraps": theirs.AnyCraps,
    "two": theirs.Two,
    "three": theirs.Three,
    "eleven": theirs.Yo,
    "twelve": theirs.Boxcars,
    "horn": theirs.Horn,
    "world": theirs.World,
    "crapsEleven": theirs.CAndE,
    "all": theirs.All,
    "tall": theirs.Tall,
    "small": theirs.Small,
    "fire": theirs.Fire,
}
NUMBERED = {
    "come": lambda number, coins: theirs.Come(coins, number),
    "put": lambda number, coins: theirs.Come(coins, number),
    "dontCome": lambda number, coins: theirs.DontCome(coins, number),
    "passOdds": lambda number, coins: theirs.Odds(theirs.PassLine, number, coins),
    "dontPassOdds": lambda number, coins: theirs.Odds(theirs.DontPass, number, coins),
    "comeOdds": lambda number, coins: theirs.Odds(theirs.Come, number, coins),
    "dontComeOdds": lambda number, coins: theirs.Odds(theirs.DontCome, number, coins, always_working=True),
    "place": theirs.Place,
    "buy": theirs.Buy,
    "lay": lambda number, coins: theirs.Lay(number, coins, always_working=True),
    "hard": theirs.HardWay,
    "hop": lambda number, coins: theirs.Hop(divmod(number, 10), coins),
}


def their_bet(on, number, coins):
    return PLAIN[on](coins) if on in PLAIN else NUMBERED[on](number, coins)


class WholeCoins(TableUpdate):
    @staticmethod
    def after_roll(table):
        for player, bet in table.yield_player_bets():
            paid = bet.get_result(table).bankroll_change
            player.bankroll -= paid - math.floor(paid + 1e-6)


class SideBySide:
    def __init__(self, seed, options, settings):
        self.rng = random.Random(seed)
        self.ours = Craps(2, seed, BANKROLL, maxBet=200, **options)
        self.theirs = Table()
        self.theirs.settings.update(vig_paid_on_win=True, vig_rounding="none", **settings)
        self.twins = {player: self.theirs.add_player(BANKROLL, NullStrategy()) for player in (1, 2)}
        self.decided = Counter()

    def both_allow(self, on):
        return on not in ("all", "tall", "small") or self.theirs.last_roll == 7

    def bet(self, player, on, number, coins):
        working = self.rng.random() < 0.5
        self.ours.bet(coins, on, number, by=player, working=working)
        if on in ("passOdds", "dontPassOdds"):
            number = self.theirs.point.number
        twin, bet = self.twins[player], their_bet(on, number, coins)
        twin.add_bet(bet)
        if on in ("place", "buy", "comeOdds"):
            (standing,) = twin.already_placed_bets(bet)
            standing.always_working = working

    def bet_at_random(self, player):
        offer = self.rng.choice(self.ours.offers("bet", player))
        if self.both_allow(offer["On"]):
            coins = self.rng.choice([offer["Min"], offer["Max"], self.rng.randint(offer["Min"], offer["Max"])])
            self.bet(player, offer["On"], self.rng.choice(offer["Numbers"] or [None]), coins)

    def remove_at_random(self, player):
        before = {bet["Id"]: bet for bet in self.ours.player(player)["Bets"]}
        free = [offer["BetId"] for offer in self.ours.offers("remove", player)]
        if free and self.both_allow(before[chosen := self.rng.choice(free)]["On"]):
            self.ours.move(player, "remove", betid=chosen)
            for gone in before.keys() - {bet["Id"] for bet in self.ours.player(player)["Bets"]}:
                self.twins[player].remove_bet(their_bet(*(before[gone][key] for key in ("On", "Number", "Coins"))))

    def roll(self):
        ours = self.ours
        if not ours.offers("roll", ours.shooter):
            self.bet(ours.shooter, self.rng.choice(["pass", "dontPass"]), None, self.rng.randint(1, 200))
        ours.move(ours.shooter, "roll")
        view = ours.view()
        WholeCoins().run(self.theirs, tuple(view["Dice"]))
        assert view["Point"] == self.theirs.point.number
        for player in view["Players"]:
            twin = self.twins[player["Id"]]
            assert ours.balances[player["Id"]] == pytest.approx(twin.bankroll, abs=1e-3, rel=0), ours.shown()
            assert player["Bet"] == twin.total_bet_amount
            self.decided.update(result["On"] for result in player["Results"])


TEN_TIMES = {
    "max_odds": dict.fromkeys((4, 5, 6, 8, 9, 10), 10),
    "max_dont_odds": {4: 20, 5: 15, 6: 12, 8: 12, 9: 15, 10: 20},
    "field_payouts": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 3},
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "options", "settings"), [(1, {}, {}), (2, {"odds": 10, "fieldTwelve": 3}, TEN_TIMES)], ids=["345", "10x"]
)
def test_balances_agree_with_crapssim_after_each_roll(seed, options, settings):
    tables = SideBySide(seed, options, settings)
    for _ in range(ROLLS):
        for player in (1, 2):
            tables.bet_at_random(player)
        if tables.rng.random() < 0.1:
            tables.remove_at_random(tables.rng.choice((1, 2)))
        tables.roll()
    assert len(tables.ours.rounds) == ROLLS
    assert {on for on, count in tables.decided.items() if count >= 10} == set(KINDS) - {"put"}
