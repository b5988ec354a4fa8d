"""A hand's posts and plays in the words and the order of PokerStars text."""

from collections import Counter
from collections.abc import Iterator, Mapping

from croupier.rules.games.poker.state import POSTS
from croupier.wire.poker import PokerMove, PokerRound, PokerStreet

_POSTED = {"ante": "the ante", "smallBlind": "small blind", "bigBlind": "big blind", "straddle": "straddle"}


class Betting:
    """Take `posts`, then each `street` in order. `folded_on` then has the street where each fold was written."""

    def __init__(self, shown: PokerRound, names: Mapping[int, str]) -> None:
        self._shown = shown
        self._names = names
        self._behind = {player["Id"]: player["StartingStack"] for player in shown["Players"]}
        self._bets: Counter[int] = Counter()
        self._to_match = shown["Options"]["bigBlind"]
        self._acted: set[int] = set()
        self._left: set[int] = set()
        """Those who folded out of turn. PokerStars has no such fold, so each waits for its player's next turn."""
        self._order = list(self._behind)
        """The players, from the one whose turn comes next."""
        self.folded_on: dict[int, PokerStreet] = {}

    def posts(self) -> Iterator[str]:
        last = next(each["Id"] for each in self._shown["Players"] if each["Seat"] == self._shown["BigBlindSeat"])
        button_blind = (last, "bigBlind") if self._shown["Options"].get("blindBy") == "button" else None
        for move in self._shown["Moves"]:
            if move["Action"] in POSTS:
                player, coins = move["PlayerId"], move["Coins"]
                if move["Action"] != "ante":
                    self._bets[player] += coins
                if move["Action"] == "straddle":
                    last, self._to_match = player, coins
                what = "button blind" if (player, move["Action"]) == button_blind else _POSTED[move["Action"]]
                yield self._line(player, f"posts {what} {coins}", coins)
        self._pass_turn(last)

    def street(self, street: PokerStreet) -> Iterator[str]:
        for move in self._shown["Moves"]:
            if move["Street"] != street or move["Action"] in POSTS:
                continue
            player = move["PlayerId"]
            if move["OutOfTurn"]:
                self._left.add(player)
                continue
            for passed in self._order[: self._order.index(player)]:
                if passed in self._left:
                    yield self._fold(passed, street)
            yield self._fold(player, street) if move["Action"] == "fold" else self._play(move)
            self._pass_turn(player)
        is_last = street == self._shown["Moves"][-1]["Street"]
        for player in self._order:
            if player in self._left and (is_last or player not in self._acted):
                yield self._fold(player, street)
        self._bets, self._to_match, self._acted, self._order = Counter(), 0, set(), list(self._behind)

    def _play(self, move: PokerMove) -> str:
        player = move["PlayerId"]
        total = move["Coins"] + (self._bets[player] if move["Action"] in ("check", "call") else 0)
        added = total - self._bets[player]
        if total > self._to_match:
            words = f"raises {total - self._to_match} to {total}" if self._to_match else f"bets {total}"
            self._to_match, self._acted = total, set()
        else:
            words = f"calls {added}" if added else "checks"
        self._bets[player] = total
        self._acted.add(player)
        return self._line(player, words, added)

    def _fold(self, player: int, street: PokerStreet) -> str:
        self._left.discard(player)
        self.folded_on[player] = street
        return self._line(player, "folds", 0)

    def _line(self, player: int, words: str, paid: int) -> str:
        self._behind[player] -= paid
        return f"{self._names[player]}: {words}{'' if self._behind[player] else ' and is all-in'}"

    def _pass_turn(self, player: int) -> None:
        after = self._order.index(player) + 1
        self._order = self._order[after:] + self._order[:after]
