"""Offline play for bots, on the server's own rules and views. It loads no server library."""
