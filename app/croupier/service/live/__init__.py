"""Encoded views and events, and waiting for the next ones."""
