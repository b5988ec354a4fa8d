"""Croupier's games as Gymnasium and PettingZoo environments. Importing this package registers them."""

try:
    import gymnasium
    import pettingzoo
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"croupier.envs needs {missing.name}: install Croupier with its envs extra, as in pip install '.[envs]'",
        name=missing.name,
    ) from None

from croupier.envs.blackjack import BlackjackEnv
from croupier.envs.craps import CrapsEnv
from croupier.envs.poker import PokerEnv

gymnasium.register("croupier/Blackjack-v0", "croupier.envs:BlackjackEnv")
gymnasium.register("croupier/Craps-v0", "croupier.envs:CrapsEnv")
pettingzoo.register("aec", "croupier/Poker-v0", "croupier.envs:PokerEnv")

__all__ = ["BlackjackEnv", "CrapsEnv", "PokerEnv"]
