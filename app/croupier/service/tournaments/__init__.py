"""Creating, entering and reading tournaments."""
