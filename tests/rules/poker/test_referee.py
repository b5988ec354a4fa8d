"""Random hands of every variant and limit, played here and in pokerkit at once.

pokerkit's rules differ from ours in the ways named in `DIFFERENCES`. No difference excuses an answer: the raise limits
and the stacks must always be those of the rule, worked out from pokerkit's own state. Only plays that both allow are
made, so each hand goes on to its end. CROUPIER_TEST_HANDS sets the hands a pairing, and `pytest -s` shows the counts.
"""

import os
import random
from collections import Counter

import pytest
from pokerkit import Automation, Mode

from tests.rules.poker.kit import Holdem, random_play
from tests.rules.poker.pairings import GAMES, table_for

HANDS = int(os.environ.get("CROUPIER_TEST_HANDS", "150"))
AUTOMATIC = (Automation.ANTE_POSTING, Automation.BET_COLLECTION, Automation.BLIND_OR_STRADDLE_POSTING)
DIFFERENCES = {
    "short big blind": "A short big blind is called in full; pokerkit asks only for what was posted. Not compared.",
    "blind first": "A short stack covers the big blind before its ante; pokerkit is given the ante that is left.",
    "short straddle": "A player who cannot cover the straddle posts none; pokerkit is given none.",
    "no choice": "The last player with chips is not asked once every all-in is covered; pokerkit wants a check.",
    "straddle": "A straddle sets the least raise (Robert's Rules, no limit, 2); pokerkit keeps to the big blind.",
    "not reopened": "Less than a full raise does not reopen the betting (no limit, 3); in pokerkit it sometimes does.",
    "reopened": "Short all-ins that add up to a full raise reopen it (no limit, 5); in pokerkit they may not.",
    "half a bet": "At a fixed limit half a bet counts as one, and less is completed (betting, 6); not in pokerkit.",
    "cap": "The big blind and a straddle count towards the cap; pokerkit counts only the raises.",
    "odd chips": "Odd chips go one each, pot by pot (TDA 20, 21); pokerkit joins pots and gives the first winner all.",
    "no low": "The high hand takes all of a pot with no low; pokerkit halves it if another pot has one.",
}


class Street:
    """What the rules need to know of a street's betting, which pokerkit does not keep."""

    def __init__(self, size, bet=0, bets=0):
        self.size = size
        self.full_raise = max(size, bet)
        self.counted, self.bets = bet, bets
        """At a fixed limit: the last total that counted as a bet, and how many did."""
        self.acted, self.had_short_all_in = set(), False

    def raised(self, highest, total, is_fixed):
        self.had_short_all_in |= total - highest < (self.size if is_fixed else self.full_raise)
        self.full_raise = max(self.full_raise, total - highest)
        if 2 * (total - self.counted) >= self.size:
            self.counted, self.bets = total, self.bets + 1


class Refereed:
    def __init__(self, table):
        self.table, self.options, self.differences, self.turns = table, table.table.options, set(), Counter()
        options, hand = self.options, table.table.state.hand
        self.players = [entrant.seat.player for entrant in hand.entrants]
        stacks = [entrant.brought for entrant in hand.entrants]
        antes, blinds = self.posts(stacks)
        self.straddled = max(blinds) > options.big_blind
        self.street = Street(options.big_blind, max(blinds), 1 + self.straddled)
        if len(stacks) == 2:
            antes, blinds = antes[::-1], blinds[::-1]
        game, bets = GAMES[options.variant, options.limit], [options.big_blind]
        if options.limit == "fixed":
            game = type("Capped", (game,), {"max_completion_betting_or_raising_count": options.raise_cap})
            bets.append(2 * options.big_blind)
        trimmed = options.ante_by == "all"
        self.kit = game(AUTOMATIC, trimmed, antes, blinds, *bets, mode=Mode.TOURNAMENT)(stacks, len(stacks))
        self.is_short = max(self.kit.bets) < options.big_blind
        for index in range(len(stacks)):
            self.kit.deal_hole("".join(hand.hole(index)), index)
        self.board = hand.cards[-10:]

    def posts(self, stacks):
        """A table's first hand, from the button's left."""
        options, count = self.options, len(stacks)
        small, big = (1, 0) if count == 2 else (0, 1)
        big = count - 1 if options.blind_by == "button" else big
        antes, blinds = [options.ante if options.ante_by == "all" else 0] * count, [0] * count
        blinds[small] = options.small_blind
        blinds[big] = options.big_blind
        if options.ante_by == "bigBlind":
            antes[big] = min(options.ante, max(stacks[big] - options.big_blind, 0))
            if antes[big] < options.ante:
                self.differences.add("blind first")
        if options.straddle and count > 2:
            following = (big + 1) % count
            if stacks[following] - antes[following] >= 2 * options.big_blind:
                blinds[following] = 2 * options.big_blind
            else:
                self.differences.add("short straddle")
        return antes, blinds

    def catch_up(self):
        """To the next choice, or to the pots."""
        kit = self.kit
        while True:
            if kit.can_burn_card("??"):
                kit.burn_card("??")
                size = 2 * kit.board_dealing_count
                self.street = Street(kit.street.min_completion_betting_or_raising_amount)
                kit.deal_board(self.board[:size])
                self.board = self.board[size:]
            elif kit.showdown_indices:
                kit.show_or_muck_hole_cards(True)
            elif self.has_no_choice():
                self.differences.add("no choice")
                kit.check_or_call()
            else:
                return

    def has_no_choice(self):
        kit = self.kit
        with_chips = [index for index in kit.player_indices if kit.statuses[index] and kit.stacks[index]]
        return with_chips == [kit.actor_index] and not kit.checking_or_calling_amount

    def limits_by_the_rules(self):
        kit, street, index = self.kit, self.street, self.kit.actor_index
        totals = {each: kit.bets[each] + kit.stacks[each] for each in kit.player_indices if kit.statuses[each]}
        stack, highest = totals.pop(index), max(kit.bets)
        faced = highest - kit.bets[index]
        if min(stack, max(totals.values())) <= highest:
            return None
        if self.options.limit == "fixed":
            if street.bets >= self.options.raise_cap or (index in street.acted and 2 * faced < street.size):
                return None
            return (min(stack, street.counted + street.size),) * 2
        if index in street.acted and faced < street.full_raise:
            return None
        least = highest + street.full_raise
        most = max(least, highest + faced + kit.total_pot_amount) if self.options.limit == "pot" else stack
        return min(least, stack), min(most, stack)

    def why_limits_differ(self, ours, theirs):
        street, preflop = self.street, self.kit.street_index == 0
        if self.options.limit == "fixed":
            if preflop and not ours and street.bets == self.options.raise_cap:
                return "cap"
            assert street.had_short_all_in
            return "half a bet"
        if ours and theirs:
            assert preflop and self.straddled and theirs[0] < ours[0] and theirs[1] == ours[1]
            return "straddle"
        assert street.had_short_all_in
        return "reopened" if ours else "not reopened"

    def compare_turn(self):
        """Gives the plays that both allow."""
        kit, view = self.kit, self.table.view(self.players[self.kit.actor_index])
        assert view["ToAct"] == self.players[kit.actor_index]
        assert view["You"]["ToCall"] == kit.checking_or_calling_amount
        actions = {action["Action"]: (action["Min"], action["Max"]) for action in view["You"]["Actions"]}
        ours = actions.get("bet") or actions.get("raise")
        assert ours == self.limits_by_the_rules()
        stack = kit.bets[kit.actor_index] + kit.stacks[kit.actor_index]
        assert ("allIn" in actions) == (stack <= max(kit.bets) or (bool(ours) and ours[1] == stack))
        least = kit.min_completion_betting_or_raising_to_amount
        theirs = least and (least, kit.max_completion_betting_or_raising_to_amount)
        self.turns.update(turns=1, same_turns=ours == theirs)
        if ours != theirs:
            self.differences.add(why := self.why_limits_differ(ours, theirs))
            if ours and why != "straddle":
                return {name: actions[name] for name in actions if name not in ("bet", "raise", "allIn")}
        return actions

    def play(self, action, coins):
        kit, index = self.kit, self.kit.actor_index
        self.table.move(self.players[index], action, coins)
        self.street.acted.add(index)
        total = kit.bets[index] + kit.stacks[index] if action == "allIn" else coins or 0
        if total > max(kit.bets):
            self.street.raised(max(kit.bets), total, self.options.limit == "fixed")
            kit.complete_bet_or_raise_to(total)
        elif action == "fold":
            kit.fold()
        else:
            kit.check_or_call()

    def winners(self, pot):
        """Of the high, and of the low if there is one, as pokerkit ranks the hands."""
        if len(pot.player_indices) == 1:
            yield pot.player_indices
            return
        for kind in self.kit.hand_type_indices:
            if hands := {each: hand for each in pot.player_indices if (hand := self.kit.get_up_hand(each, 0, kind))}:
                yield [each for each in hands if hands[each] == max(hands.values())]

    def compare_stacks(self):
        kit, view = self.kit, self.table.view()
        assert view["Finished"]
        expected = [stack + bet for stack, bet in zip(kit.stacks, kit.bets, strict=True)]
        odd_chips, halves_of_contested = 0, set()
        for pot in kit.pots:
            halves = list(self.winners(pot))
            if len(pot.player_indices) > 1:
                halves_of_contested.add(len(halves))
            for half, winners in zip(shared(pot.amount, len(halves)), halves, strict=True):
                odd_chips += pot.amount % len(halves) + half % len(winners)
                for winner, share in zip(winners, shared(half, len(winners)), strict=True):
                    expected[winner] += share
        stacks = {player["Id"]: player["Stack"] for player in view["Players"]}
        assert [stacks[player] for player in self.players] == expected
        while kit.status:
            (kit.kill_hand if kit.can_kill_hand() else kit.push_chips if kit.can_push_chips() else kit.pull_chips)()
        gap = max(abs(ours - theirs) for ours, theirs in zip(expected, kit.stacks, strict=True))
        self.turns.update(same_stacks=not gap)
        if gap >= max(odd_chips, 1):
            assert halves_of_contested == {1, 2}
            self.differences.add("no low")
        elif gap:
            self.differences.add("odd chips")

    def run(self, rng):
        self.catch_up()
        while self.kit.actor_indices:
            self.play(*random_play(self.compare_turn(), rng))
            self.catch_up()
        self.compare_stacks()


def shared(coins, ways):
    return [coins // ways + (place < coins % ways) for place in range(ways)]


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "limit"), GAMES)
def test_random_hands_agree_with_pokerkit(variant, limit):
    rng = random.Random(f"{variant} {limit}")
    seen, differences = Counter(), Counter()
    while seen["hands"] < HANDS:
        table = table_for(variant, limit, rng).deal()
        game = Refereed(table)
        if game.is_short and table.to_act:
            assert table.view()["CurrentBet"] == game.options.big_blind
            differences["short big blind"] += 1
            continue
        game.run(rng)
        differences.update(game.differences)
        seen.update(game.turns, hands=1, side_pots=len(table.pots) > 1, straddles=game.straddled)
        seen.update([f"ante by {game.options.ante_by}"] if game.options.ante else [])
    print(f"\n{variant}, {limit} limit: {dict(seen)}\n{dict(differences)}")
    assert differences.keys() <= DIFFERENCES.keys() and differences["short big blind"] < 0.2 * HANDS
    assert seen["same_turns"] > 0.85 * seen["turns"] and seen["same_stacks"] > 0.9 * HANDS
    assert min(seen[kind] for kind in ("side_pots", "straddles", "ante by all", "ante by bigBlind")) > 0.1 * HANDS


def test_short_all_ins_that_add_up_reopen_the_betting_only_here():
    """Random hands do not meet this difference."""
    game = Refereed(Holdem(70, 84, 200, 200, 62).deal())
    for play in [("raise", 40), ("allIn", None), ("allIn", None), ("allIn", None), ("call", None)]:
        game.compare_turn()
        game.play(*play)
    game.run(random.Random(0))
    assert game.differences == {"reopened"}
