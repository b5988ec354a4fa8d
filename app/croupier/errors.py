"""How a start or a command fails."""


class SetupError(Exception):
    """The server cannot start, or a command cannot run. The text is one line, for the operator."""
