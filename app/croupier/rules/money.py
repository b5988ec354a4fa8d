"""The ways in which a game moves coins between a player, the table and the house."""

from croupier.rules.frozen import Frozen, PlayerId, RoundId
from croupier.wire.accounts import Reason


class Transfer(Frozen, frozen=True):
    """One ledger entry. The table's leg is whatever makes the three sum to zero."""

    player: PlayerId
    to_player: int
    from_house: int
    reason: Reason
    round_id: RoundId | None = None

    @property
    def to_table(self) -> int:
        return self.from_house - self.to_player


def stake(player: PlayerId, coins: int, round_id: RoundId | None, reason: Reason = "Bet") -> Transfer:
    """From the balance to the table."""
    return Transfer(player, -coins, 0, reason, round_id)


def release(player: PlayerId, coins: int, round_id: RoundId | None, reason: Reason = "Refund") -> Transfer:
    """From the table to the balance."""
    return Transfer(player, coins, 0, reason, round_id)


def settle(player: PlayerId, taken_down: int, win: int, round_id: RoundId) -> Transfer:
    """`taken_down` coins leave the table; the house adds the net `win`, or keeps the loss."""
    return Transfer(player, taken_down + win, win, "Payout" if taken_down + win else "Loss", round_id)


def split(coins: int, ways: int) -> list[int]:
    """Equal shares. The first get the odd coins, one each."""
    each, odd = divmod(coins, ways)
    return [each + (place < odd) for place in range(ways)]
