"""Standings, statistics and exports."""

from croupier.service.transactions.queues import Queues


class Records:
    def __init__(self, queues: Queues) -> None:
        self._reader = queues.reader
        self._pages = queues.pages
