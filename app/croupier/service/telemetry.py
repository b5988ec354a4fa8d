"""Logs and metrics. Neither is ever given a card, a token, a password or a seed."""

import logging
import os
import sys
from typing import Any

import msgspec
import structlog
from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

log = structlog.get_logger()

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


class _Forward(logging.Handler):
    """Gives the libraries' logs the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        log.log(record.levelno, "library", logger=record.name, message=record.getMessage(), exc_info=record.exc_info)


def configure_logs(level: str) -> None:
    """One JSON object a line, so that no text can forge an entry."""
    encode = msgspec.json.Encoder(enc_hook=repr).encode
    output: Any = _Output()
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso", key="at"),
            structlog.processors.format_exc_info,
            lambda _logger, _name, event: encode(event),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory(output),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(handlers=[_Forward()], level=logging.WARNING, force=True)
