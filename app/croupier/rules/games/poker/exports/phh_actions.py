"""A hand's moves as PHH actions, in the order in which a reader asks for them."""

from collections import deque

from croupier.rules.games.poker.exports.phh_reader import Ranks, Reader, Unreadable
from croupier.rules.games.poker.options import PokerOptions
from croupier.rules.games.poker.ranking import UNRANKED, Ranking, numbers_of
from croupier.rules.games.poker.state import BOARD_SIZES, POSTS, STREETS
from croupier.wire.poker import PokerCard, PokerLogAction, PokerMove, PokerRound


def plays(shown: PokerRound) -> list[PokerMove]:
    return [move for move in shown["Moves"] if move["Action"] not in POSTS]


def posted(shown: PokerRound, action: PokerLogAction) -> list[int]:
    """What each player posted of this kind."""
    coins = {move["PlayerId"]: move["Coins"] for move in shown["Moves"] if move["Action"] == action}
    return [coins.get(player["Id"], 0) for player in shown["Players"]]


class Transcript:
    """`actions`, and the `stacks` that a reader reaches from them. Raises `Unreadable` if a reader cannot follow."""

    def __init__(self, shown: PokerRound, options: PokerOptions, antes: list[int], blinds: list[int]) -> None:
        players, variant = shown["Players"], options.kind
        self._shown = shown
        self._places = {player["Id"]: place for place, player in enumerate(players)}
        self._reader = Reader([each["StartingStack"] for each in players], antes, blinds, options)
        self._left: set[int] = set()
        unseen = "??" * variant.hole_cards
        self.actions = [f"d dh p{place + 1} {_codes(each['Cards']) or unseen}" for place, each in enumerate(players)]
        self._end(self._bet())
        # A reader lets nobody show a hand that they have folded or mucked, so this is a commentary.
        self.actions += [
            f"# p{place + 1} showed {_codes(each['Cards'])} after the hand"
            for place, each in enumerate(players)
            if each.get("Showed")
        ]
        highs = self._ranks(variant.high) or {place: 0 for place, each in enumerate(players) if not each["Folded"]}
        self.stacks = self._reader.finishing_stacks(highs, self._ranks(variant.low) if variant.low else {})

    def _ranks(self, ranking: Ranking) -> Ranks:
        """Of the hands that were shown at the showdown, and that qualify."""
        board = numbers_of(card["Code"] for card in self._shown["Board"])
        ranks = {
            place: ranking.of_hand(numbers_of(card["Code"] for card in player["Cards"]), board)
            for place, player in enumerate(self._shown["Players"])
            if player["Hand"]
        }
        return {place: rank for place, rank in ranks.items() if rank != UNRANKED}

    def _bet(self) -> int:
        """Writes the betting, and gives the street on which it ends."""
        reader = self._reader
        for street, name in enumerate(STREETS):
            if street:
                self._deal(street)
            self._bet_street(deque(play for play in plays(self._shown) if play["Street"] == name), street)
            if sum(reader.stacks[player] > 0 for player in reader.live) < 2:
                break
        return street

    def _bet_street(self, moves: deque[PokerMove], street: int) -> None:
        reader = self._reader
        highest = 0 if street else max(self._shown["Options"]["bigBlind"], *posted(self._shown, "straddle"))
        reader.begin_street(street)
        while reader.to_act:
            while moves and not self._is_asked_for(moves[0]):
                self._pass_over(moves.popleft(), highest)
            player = reader.to_act[0]
            if player in self._left:
                word = "f"
                reader.fold()
            elif not moves:
                # A leaver's turn comes only after this player's, who here had no choice left to make.
                word = "cc # not played"
                reader.call()
            elif self._places[(move := moves.popleft())["PlayerId"]] != player:
                raise Unreadable
            elif move["Action"] == "fold" or self._is_last_chance_to_fold(move, moves, highest):
                word = "f"
                reader.fold()
            elif _raises(move, highest):
                highest = move["Coins"]
                word = f"cbr {highest}"
                reader.raise_to(highest)
            else:
                word = "cc"
                reader.call()
            self.actions.append(f"p{player + 1} {word}")
        for move in moves:
            self._pass_over(move, highest)
        reader.end_street()

    def _is_asked_for(self, move: PokerMove) -> bool:
        return not move["OutOfTurn"] and self._places[move["PlayerId"]] in self._reader.to_act

    def _is_last_chance_to_fold(self, move: PokerMove, later: deque[PokerMove], highest: int) -> bool:
        """A player who checked and then left has no further turn, if the hand ends on this street with no bet."""
        return (
            move["Action"] == "check"
            and move["Street"] == self._shown["Moves"][-1]["Street"]
            and self._shown["Players"][self._places[move["PlayerId"]]]["Folded"]
            and not any(player["Hand"] for player in self._shown["Players"])
            and not any(_raises(each, highest) for each in later)
        )

    def _pass_over(self, move: PokerMove, highest: int) -> None:
        """A fold waits for its player's next turn. A call that a reader does not ask for has no action."""
        if _raises(move, highest):
            raise Unreadable
        if move["Action"] == "fold":
            self._left.add(self._places[move["PlayerId"]])

    def _deal(self, street: int) -> None:
        cards = self._shown["Board"][BOARD_SIZES[street - 1] : BOARD_SIZES[street]]
        if not cards:
            raise Unreadable
        self.actions.append(f"d db {_codes(cards)}")

    def _end(self, last_street: int) -> None:
        """Hands are shown when the betting ends, before the rest of the board. A leaver who got no turn mucks."""
        live, players = self._reader.live, self._shown["Players"]
        if len(live) == 1:
            if players[live[0]]["Folded"]:
                raise Unreadable
            return
        self.actions += [f"p{place + 1} sm" for place in live if players[place]["Folded"]]
        self.actions += [
            f"p{place + 1} sm {_codes(players[place]['Cards'])}" for place in live if players[place]["Hand"]
        ]
        self.actions += [f"p{place + 1} sm" for place in live if players[place].get("Mucked")]
        for street in range(last_street + 1, len(STREETS)):
            self._deal(street)


def _raises(move: PokerMove, highest: int) -> bool:
    return move["Action"] in ("bet", "raise", "allIn") and move["Coins"] > highest


def _codes(cards: list[PokerCard]) -> str:
    return "".join(card["Code"] for card in cards)
