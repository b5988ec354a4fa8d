"""Serves a Python file's `decide` over standard input and output.

It is run by its path and imports nothing of Croupier, so that it starts in a few milliseconds. The first line in is
the seed for `random`, and the others are views. Each line out is `[kind, value]`.
"""

import json
import os
import random
import sys
import traceback
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any, TextIO

_MAX_TRACEBACK = 5000
_VARARGS, _COROUTINE = 0x04, 0x80


def _take_pipes() -> tuple[TextIO, TextIO]:
    """Whatever the bot or its children print goes to standard error, and whatever they read is empty."""
    views, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", errors="backslashreplace")
    return views, answers


def _load(path: str, seed: int) -> Any:
    # Not `__main__`, so that a file's own trial run is left out.
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__, sys.argv = path, [path]
    sys.path.insert(0, os.path.dirname(path))  # noqa: PTH120
    random.seed(seed)
    with open(path, "rb") as file:  # noqa: PTH123
        code = compile(file.read(), path, "exec")
    exec(code, vars(module))
    return getattr(module, "decide", None)


def _why_not_loaded(error: BaseException, path: str) -> str:
    if isinstance(error, SyntaxError):
        where = "" if error.filename in (path, None) else f" in {error.filename}"
        why = "save the file as UTF-8" if "'utf-8' codec" in error.msg or "null bytes" in error.msg else error.msg
        return f"has a syntax error{where}{f' on line {error.lineno}' if error.lineno else ''}: {why}"
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
    why = f"{type(error).__name__}: {error}"
    if isinstance(error, EOFError | SystemExit):
        why = f'{type(error).__name__}; put any input() or exit() under `if __name__ == "__main__":`'
    return f"fails as it loads{f', on line {lines[-1]}' if lines else ''}: {why}"


def _takes_a_view(decide: FunctionType) -> bool:
    """Without `inspect`, whose import takes longer than all else here."""
    code = decide.__code__
    needed = code.co_argcount - len(decide.__defaults__ or ())
    return needed <= 1 and bool(code.co_argcount or code.co_flags & _VARARGS) and not code.co_flags & _COROUTINE


def _plain(value: Any) -> Any:
    """NumPy's numbers become Python's, and any mapping a dict. All else that JSON lacks is named for the log."""
    if isinstance(value, Mapping):
        return dict(value)
    return value.item() if hasattr(value, "item") else f"<{type(value).__name__}>"


def _answer(decide: Any, line: str) -> str:
    try:
        move = decide(json.loads(line))
    except Exception as error:
        lines = traceback.format_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        return json.dumps(["raised", "".join(lines)[-_MAX_TRACEBACK:]])
    try:
        return json.dumps(["move", move], default=_plain)
    except Exception:
        return json.dumps(["garbled", f"returned a value of type {type(move).__name__} that is no move"])


def _start(path: str, seed: int) -> Any:
    """The file's `decide`, or a text that says why it has none."""
    try:
        decide = _load(path, seed)
    except BaseException as error:
        return _why_not_loaded(error, path)
    if not callable(decide):
        return "has no function decide(view)"
    if isinstance(decide, FunctionType) and not _takes_a_view(decide):
        return "must have a plain `def decide(view)`, with one argument and no async"
    return decide


def main(path: str) -> None:
    views, answers = _take_pipes()

    def send(answer: str) -> None:
        sys.stderr.flush()
        answers.write(answer + "\n")

    decide = _start(path, int(views.readline()))
    if not callable(decide):
        send(json.dumps(["failed", decide]))
        return
    send(json.dumps(["ready", None]))
    for line in views:
        send(_answer(decide, line))


if __name__ == "__main__":
    main(sys.argv[1])
