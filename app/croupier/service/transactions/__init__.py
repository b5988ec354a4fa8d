"""Batched writes and current reads: the only way from a service to the database."""
