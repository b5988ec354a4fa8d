"""Winnings over a match as SVG: a line for each bot, in a band that is its 95% interval.

Places are in per cent, so that a plot fills any width while its labels keep their size.
"""

import math
from collections.abc import Iterable, Sequence
from html import escape

from croupier.arena.match.figures import Point, Standing


def _ticks(low: float, high: float, about: int) -> list[float]:
    """Round numbers that enclose the range."""
    rough = max(high - low, about) / about
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [n * step for n in (range(first, last + 1) if first < last else (-1, 0, 1))]


def _short(value: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:,g}{letter}"
    return f"{value:.0f}"


def plot(bots: Sequence[Standing], ticks: int) -> str:
    """Each axis has about `ticks` steps. The bots take the classes `series0`, `series1` and so on."""
    curves = [[Point(0, 0, 0), *bot.curve] for bot in bots]
    points = [point for curve in curves for point in curve]
    most = max(1, *(point.rounds for point in points))
    lowest, highest = min(each.won - each.error for each in points), max(each.won + each.error for each in points)
    levels = _ticks(lowest, highest, ticks)

    def x(rounds: float) -> str:
        return f"{100 * rounds / most:.1f}"

    def y(won: float) -> str:
        return f"{100 * (levels[-1] - won) / (levels[-1] - levels[0]):.1f}"

    def path(corners: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{x(rounds)},{y(won)}" for rounds, won in corners)

    parts = []
    for level in levels:
        parts.append(f'<line class="{"grid" if level else "zero"}" x2="100%" y1="{y(level)}%" y2="{y(level)}%"/>')
        parts.append(f'<text x="-6" y="{y(level)}%" dy="4" text-anchor="end">{_short(level)}</text>')
    for rounds in _ticks(0, most, ticks):
        if rounds <= most:
            parts.append(f'<text x="{x(rounds)}%" y="100%" dy="18" text-anchor="middle">{_short(rounds)}</text>')
    parts.append('<svg viewBox="0 0 100 100" preserveAspectRatio="none">')
    for series, curve in enumerate(curves):
        upper = path((each.rounds, each.won + each.error) for each in curve)
        lower = path((each.rounds, each.won - each.error) for each in reversed(curve))
        parts.append(f'<polygon class="series{series}" points="{upper} {lower}"/>')
        parts.append(f'<polyline class="series{series}" points="{path(each[:2] for each in curve)}"/>')
    label = escape(f"Winnings of {', '.join(bot.name for bot in bots)}")
    return f'<svg class="plot" role="img" aria-label="{label}">{"".join(parts)}</svg></svg>'
