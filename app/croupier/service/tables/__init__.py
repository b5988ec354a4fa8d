"""Tables of any game: seats, moves, bots, clocks, and the lobby and history."""
