"""How the rules say no."""


class Refusal(Exception):
    """A request that changes nothing. `code` is stable; the sentence names the cause."""

    def __init__(self, code: str, sentence: str) -> None:
        if not (code.isascii() and code.isidentifier()):
            raise ValueError(f"a refusal's code is a word such as bad_amount, not {code!r}")
        super().__init__(sentence)
        self.code = code
        self.sentence = sentence


class Disproof(Exception):
    """A round that does not verify, and the step at which it fails."""

    def __init__(self, step: str, sentence: str) -> None:
        super().__init__(f"{step}: {sentence}")
        self.step = step
        self.sentence = sentence
