"""Logs and metrics. Neither is ever given a card, a token, a password or a seed."""

from croupier.service.telemetry.logs import flush_log, forward_library_logs, log, set_log_level
from croupier.service.telemetry.prometheus import (
    BATCHES,
    DROPPED_CONNECTIONS,
    QUEUED,
    REQUESTS,
    ROUNDS,
    STORAGE_FAILURES,
    STREAMS,
    metrics,
)

__all__ = [
    "BATCHES",
    "DROPPED_CONNECTIONS",
    "QUEUED",
    "REQUESTS",
    "ROUNDS",
    "STORAGE_FAILURES",
    "STREAMS",
    "flush_log",
    "forward_library_logs",
    "log",
    "metrics",
    "set_log_level",
]
