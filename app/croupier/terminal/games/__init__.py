"""The games that have a terminal table of their own."""
