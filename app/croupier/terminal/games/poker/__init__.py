"""Hold'em in the terminal."""
