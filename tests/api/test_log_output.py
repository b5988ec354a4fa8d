"""A log that cannot be written costs lines, which are counted, and nothing else."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client import REGISTRY

from croupier.service.telemetry import log_output


def dropped():
    return REGISTRY.get_sample_value("croupier_dropped_log_lines_total")


def notice(lines):
    return b"dropped %d\n" % lines


@pytest.mark.parametrize("blocking", [True, False])
def test_a_paused_pipe_drops_whole_lines_and_says_how_many(monkeypatch, blocking):
    monkeypatch.setattr(log_output, "_MAX_QUEUED", 50_000)
    reading, writing = os.pipe()
    os.set_blocking(writing, blocking)
    output, before = log_output.open_output(writing, notice), dropped()
    for number in range(5000):
        output.write(b"%099d\n" % number)
    output.drain(0.05)
    lost = dropped() - before
    with os.fdopen(reading, "rb") as pipe, ThreadPoolExecutor(1) as pool:
        read = pool.submit(pipe.readlines)
        output.drain(20)
        output.write(b"last\n")
        output.drain(20)
        os.close(writing)
        *lines, last = read.result()
    kept = [line for line in lines if not line.startswith(b"dropped")]
    assert sum(int(line.split()[1]) for line in lines if line.startswith(b"dropped")) == lost == 5000 - len(kept) > 0
    assert kept == sorted(kept) and {len(line) for line in kept} == {100}
    assert last == b"last\n"


def test_a_file_that_takes_lines_again_says_how_many_it_missed(tmp_path):
    path, before = tmp_path / "log", dropped()
    with path.open("wb") as writable, path.open("rb") as file:
        output = log_output.open_output(file.fileno(), notice)
        output.write(b"one\n")
        output.write(b"two\n")
        os.dup2(writable.fileno(), file.fileno())
        output.write(b"three\n")
    assert (path.read_bytes(), dropped() - before) == (b"dropped 2\nthree\n", 2)
