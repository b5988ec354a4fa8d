"""Duplicate matches between bots, and their reports."""
