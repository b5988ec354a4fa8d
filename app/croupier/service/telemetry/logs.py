"""The log: one JSON object a line on standard error, so that no text can forge an entry."""

import atexit
import logging
import os
import sys
from datetime import UTC, datetime
from typing import BinaryIO, TextIO, cast

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger, Processor

from croupier.service.telemetry.log_output import DirectOutput, open_output

_FLUSH_SECONDS = 1
_LEVELS = {name.lower(): level for name, level in logging.getLevelNamesMapping().items()}
_least_level = logging.INFO
_encode = msgspec.json.Encoder(enc_hook=repr).encode


def _add_time(_logger: object, _method: str, event: EventDict) -> EventDict:
    # msgspec formats it much faster than structlog's TimeStamper does.
    event["at"] = datetime.now(UTC)
    return event


_FORMAT: list[Processor] = [
    structlog.processors.add_log_level,
    _add_time,
    structlog.processors.format_exc_info,
    lambda _logger, _name, event: _encode(event),
]
_formatter = structlog.wrap_logger(structlog.ReturnLogger(), _FORMAT, structlog.BoundLogger, dict)


def _dropped_notice(lines: int) -> bytes:
    return b"%b\n" % _formatter.warning("log_lines_dropped", lines=lines)


class _StandardError:
    """Follows `sys.stderr`, which an embedder may replace."""

    def __init__(self) -> None:
        self.outputs: dict[TextIO, DirectOutput] = {}

    def write(self, line: bytes) -> None:
        stream = sys.stderr
        if (output := self.outputs.get(stream)) is None:
            try:
                output = self.outputs[stream] = open_output(stream.fileno(), _dropped_notice)
            except (AttributeError, OSError, ValueError):
                # It is missing, closed or not a real file.
                return
        if not stream.closed:
            output.write(line)

    def flush(self) -> None:
        pass


_standard_error = _StandardError()


def flush_log() -> None:
    """Gives lines that are still queued a second to go out. Call it before the process ends."""
    for output in list(_standard_error.outputs.values()):
        output.drain(_FLUSH_SECONDS)


atexit.register(flush_log)
if sys.platform != "win32":
    # A forked child has none of its parent's threads.
    os.register_at_fork(after_in_child=_standard_error.outputs.clear)


def _drop_below_level(_logger: object, method: str, event: EventDict) -> EventDict:
    if _LEVELS[method] < _least_level:
        raise structlog.DropEvent
    return event


# It leaves an embedder's own use of structlog alone.
log: FilteringBoundLogger = structlog.wrap_logger(
    structlog.BytesLogger(cast(BinaryIO, _standard_error)),
    processors=[_drop_below_level, *_FORMAT],
    wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG),
    context_class=dict,
).bind()


def set_log_level(level: str) -> None:
    global _least_level
    _least_level = _LEVELS[level]


class _Forward(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log.log(record.levelno, "library", logger=record.name, message=record.getMessage(), exc_info=record.exc_info)


def forward_library_logs() -> None:
    """Gives the libraries' logs the same form. Only for a process that is Croupier's own."""
    logging.basicConfig(handlers=[_Forward()], level=logging.WARNING, force=True)
