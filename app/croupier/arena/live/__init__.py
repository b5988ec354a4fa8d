"""A bot at a table of a running server."""
