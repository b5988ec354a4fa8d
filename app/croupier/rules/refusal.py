"""How the rules say no."""

from collections.abc import Callable
from typing import Any, TypeVar

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


class Refusal(Exception):
    """A request that changes nothing. `code` is stable; the sentence names the cause."""

    def __init__(self, code: str, sentence: str) -> None:
        if not (code.isascii() and code.isidentifier()):
            raise ValueError(f"a refusal's code is a word such as bad_amount, not {code!r}")
        super().__init__(sentence)
        self.code = code
        self.sentence = sentence


def refuses(*codes: str) -> Callable[[FunctionT], FunctionT]:
    """Declares all the codes of a function's own refusals, for the OpenAPI document."""

    def declare(function: FunctionT) -> FunctionT:
        function.__dict__["refusal_codes"] = codes
        return function

    return declare


def declared_codes(function: Callable[..., Any]) -> tuple[str, ...] | None:
    return getattr(function, "refusal_codes", None)


class Disproof(Exception):
    """A round that does not verify, and the step at which it fails."""

    def __init__(self, step: str, sentence: str) -> None:
        super().__init__(f"{step}: {sentence}")
        self.step = step
        self.sentence = sentence
