"""Intervals do not go by the time of day, which can be stepped."""

import time
from types import SimpleNamespace

import pytest

from croupier.storage import heartbeat
from tests.faults.tools import NO_CLOCKS, keyed, sql, stakes
from tests.kit import InProcess, until

HOUR = 3600


@pytest.fixture
def server(tmp_path):
    with InProcess(tmp_path, sandbox=True) as server:
        yield server


@pytest.fixture
def step(server, monkeypatch):
    def step(seconds):
        monkeypatch.setattr(heartbeat, "time", SimpleNamespace(time_ns=lambda: time.time_ns() + seconds * 10**9))
        until(lambda: abs(sql(server.database, "SELECT paused FROM house")[0][0] / 1000 - seconds) < 60)

    return step


@pytest.mark.parametrize("seconds", [48 * HOUR, -48 * HOUR])
def test_a_key_lasts_a_day_whatever_the_clock_says(server, step, seconds):
    (ann,) = server.table("craps", **NO_CLOCKS["craps"]).players
    first = ann.do("bet/7", keyed("once"), on="field")
    step(seconds)
    assert ann.do("bet/7", keyed("once"), on="field") == first
    assert stakes(ann) == [7]
    server.skip(24 * HOUR + 60)
    ann.do("bet/7", keyed("once"), on="field")
    assert stakes(ann) == [7, 7]


def test_a_clock_set_back_does_not_put_off_a_refill(server, step):
    ann = server.player(balance=0)
    ann.do("refill")
    ann.set_balance(0)
    step(-48 * HOUR)
    server.skip(HOUR)
    assert ann.do("refill")["player"]["Balance"] == 1000
