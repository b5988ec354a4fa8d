"""Croupier: a play-money casino server."""
