"""Accounts, money, tables, clocks and live updates: written once for all games."""
