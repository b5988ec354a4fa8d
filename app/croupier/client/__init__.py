"""A typed client of the public API, and the terminal tables on top of it."""
