"""The metrics, and their page."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

REQUESTS = Histogram(
    "croupier_request_seconds",
    "Time until an answer starts.",
    ["route", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
)
BATCHES = Histogram("croupier_batch_commands", "Commands in each transaction.", buckets=(1, 4, 16, 64, 256))
ROUNDS = Counter("croupier_rounds", "Rounds finished.")
STORAGE_FAILURES = Counter("croupier_storage_failures", "Transactions that the database failed.")
DROPPED_LOG_LINES = Counter("croupier_dropped_log_lines", "Log lines that standard error did not take.")
DROPPED_CONNECTIONS = Counter("croupier_dropped_connections", "Connections closed at a limit.", ["reason"])
QUEUED = Gauge("croupier_queued_commands", "Commands waiting behind the current batch.", multiprocess_mode="livesum")
STREAMS = Gauge("croupier_open_streams", "Open event streams and sockets.", multiprocess_mode="livesum")


def metrics() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(workers)  # type: ignore[no-untyped-call]
    return generate_latest(workers)
