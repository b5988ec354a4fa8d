"""Players: their passwords, tokens and coins, and the actions that they ask for."""
