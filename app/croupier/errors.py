"""How a start or a command fails."""


class SetupError(Exception):
    """The server cannot start, or a command cannot run. The text is one line, for the operator."""


def as_reason(message: str) -> str:
    """A message of pydantic's, worded to follow "X cannot be Y:"."""
    return message.replace("Input", "it").removeprefix("Value error, ")
