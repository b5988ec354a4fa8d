"""Poker, in each of its variants and limits."""
