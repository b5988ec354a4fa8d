"""European roulette, as a game that plugs into Croupier."""
