"""Winnings over a match as SVG: a line for each bot, in a band that is its 95% interval."""

import math
from collections.abc import Iterable, Sequence
from html import escape

from croupier.arena.match.figures import Point, Standing

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 20, 10, 24


def _ticks(low: float, high: float, about: int) -> list[float]:
    """Round numbers that enclose the range."""
    rough = max(high - low, about) / about
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [n * step for n in (range(first, last + 1) if first < last else (-1, 0, 1))]


def _short(value: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e4, "k")):
        if abs(value) >= size:
            return f"{value / (1e3 if letter == 'k' else size):,g}{letter}"
    return f"{value:,.0f}"


def plot(bots: Sequence[Standing], width: int, height: int) -> str:
    """The bots take the classes `series0`, `series1` and so on."""
    curves = [[Point(0, 0, 0), *bot.curve] for bot in bots]
    points = [point for curve in curves for point in curve]
    most = max(1, *(point.rounds for point in points))
    lowest, highest = min(each.won - each.error for each in points), max(each.won + each.error for each in points)
    levels = _ticks(lowest, highest, height // 50)

    def x(rounds: float) -> str:
        return f"{_LEFT + (width - _LEFT - _RIGHT) * rounds / most:.1f}"

    def y(won: float) -> str:
        return f"{_TOP + (height - _TOP - _BOTTOM) * (levels[-1] - won) / (levels[-1] - levels[0]):.1f}"

    def path(corners: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{x(rounds)},{y(won)}" for rounds, won in corners)

    parts = []
    for level in levels:
        kind = "grid" if level else "zero"
        parts.append(f'<line class="{kind}" x1="{x(0)}" x2="{x(most)}" y1="{y(level)}" y2="{y(level)}"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{y(level)}" dy="4" text-anchor="end">{_short(level)}</text>')
    for rounds in _ticks(0, most, max(width // 110, 3)):
        if rounds <= most:
            parts.append(f'<text x="{x(rounds)}" y="{height - 6}" text-anchor="middle">{_short(rounds)}</text>')
    for series, curve in enumerate(curves):
        upper = path((each.rounds, each.won + each.error) for each in curve)
        lower = path((each.rounds, each.won - each.error) for each in reversed(curve))
        parts.append(f'<polygon class="series{series}" points="{upper} {lower}"/>')
        parts.append(f'<polyline class="series{series}" points="{path(each[:2] for each in curve)}"/>')
    label = escape(f"Winnings of {', '.join(bot.name for bot in bots)}")
    return f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{label}">{"".join(parts)}</svg>'
