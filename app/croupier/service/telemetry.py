"""Logs and metrics. Neither is ever given a card, a token, a password or a seed."""

import logging
import os
import sys
from typing import BinaryIO, cast

import msgspec
import structlog
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from structlog.typing import EventDict, FilteringBoundLogger

REQUESTS = Histogram(
    "croupier_request_seconds",
    "Time until an answer starts.",
    ["route", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
BATCHES = Histogram("croupier_batch_commands", "Commands in each transaction.", buckets=(1, 4, 16, 64, 256))
ROUNDS = Counter("croupier_rounds", "Rounds finished.")
STORAGE_FAILURES = Counter("croupier_storage_failures", "Transactions that the database failed.")
QUEUED = Gauge("croupier_queued_commands", "Commands waiting behind the current batch.", multiprocess_mode="livesum")
STREAMS = Gauge("croupier_open_streams", "Open event streams.", multiprocess_mode="livesum")


def metrics() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(workers)  # type: ignore[no-untyped-call]
    return generate_latest(workers)


class _Output:
    """Standard error, where a full disk or a closed pipe costs the line and not the request."""

    def write(self, line: bytes) -> None:
        try:
            os.write(sys.stderr.fileno(), line)
        except OSError:
            return

    def flush(self) -> None:
        pass


_LEVELS = {name.lower(): level for name, level in logging.getLevelNamesMapping().items()}
_least_level = logging.INFO
_encode = msgspec.json.Encoder(enc_hook=repr).encode


def _drop_below_level(_logger: object, method: str, event: EventDict) -> EventDict:
    if _LEVELS[method] < _least_level:
        raise structlog.DropEvent
    return event


# One JSON object a line, so that no text can forge an entry. It leaves an embedder's own use of structlog alone.
log: FilteringBoundLogger = structlog.wrap_logger(
    structlog.BytesLogger(cast(BinaryIO, _Output())),
    processors=[
        _drop_below_level,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="at"),
        structlog.processors.format_exc_info,
        lambda _logger, _name, event: _encode(event),
    ],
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
