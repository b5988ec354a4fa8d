"""A match as one HTML file, which has no script and loads nothing."""

import json
import math
from html import escape
from importlib.resources import files

from croupier.arena.match.figures import Figures, Interval, margin, signed
from croupier.arena.match.plot import plot
from croupier.arena.programs.log import printable

_UNITS = {"bb/100": "big blinds per 100 hands", "%": "per cent of the coins bet"}
_MOST_IN_ONE_PLOT = 4
_MOST_WITH_WIDE_CELLS = 8


def report(figures: Figures) -> str:
    count = len(figures.bots)
    title = escape(f"{figures.title}: a match of {count} bot{'s' * (count > 1)}")
    options = ", ".join(f"{name}={json.dumps(value)}" for name, value in figures.options.items())
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{title}</title>",
        f"<style>\n{(files(__package__) / 'report.css').read_text()}</style>",
        f'<body class="{"few" if count <= _MOST_WITH_WIDE_CELLS else "many"}"><main>\n<h1>{title}</h1>',
        f"<p>Seed {_text(str(figures.seed))}. {_method(figures)}{_text(f' Options: {options}.' * bool(options))}</p>",
    ]
    if not figures.is_complete:
        parts.append('<p class="warning">The match was stopped early. These figures are of the rounds so far.</p>')
    if figures.verdict:
        parts.append(f'<p class="verdict">{_text(figures.verdict)}</p>')
    if figures.warnings:
        parts.append(f'<p class="warning">{"<br>".join(map(_text, figures.warnings))}</p>')
    parts += [_ranking(figures), _cross_table(figures) if figures.pairs else "", _winnings(figures)]
    return "\n".join([*parts, "</main></body>\n</html>\n"])


def _text(name: str) -> str:
    return escape(printable(name))


def _name(name: str, rank: int | None = None, tag: str = "th") -> str:
    number = "" if rank is None else f'<span class="quiet">{rank}</span> '
    return f'<{tag} class="name" title="{_text(name)}">{number}<bdi>{_text(name)}</bdi></{tag}>'


def _unit(figures: Figures) -> str:
    return escape(_UNITS.get(figures.unit, figures.unit))


def _method(figures: Figures) -> str:
    if len(figures.bots) == 1:
        return "The bot played alone against the house."
    if figures.seats == 1:
        return "Each bot played alone, on the same deals."
    if figures.seats == 2:
        return "Each pair played every deal twice, with the seats swapped and the stacks reset."
    return f"Tables of {figures.seats} played each deal once for each seat, with the stacks reset."


def _table(kind: str, head: str, rows: list[str]) -> str:
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    table = f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>'
    return f'<div class="scroll" tabindex="0">{table}</div>'


def _lead(figures: Figures, rank: int) -> str:
    """In a large class few bots are clear of the next, so it also says whom a bot is clear of."""
    count, clear_from = len(figures.bots), figures.clear_from(rank)
    if rank + 1 == count:
        return ""
    lead = figures.leads.get((figures.ranking[rank], figures.ranking[rank + 1]))
    if lead and lead.is_significant:
        return "significant"
    ranks = f"{clear_from + 1}–{count}" if clear_from + 1 < count else count
    return "<em>not significant</em>" + f" <small>(clear of {ranks})</small>" * (clear_from < count)


def _ranking(figures: Figures) -> str:
    rows = []
    for rank, bot in enumerate(figures.bots[each] for each in figures.ranking):
        counts = (bot.faults.timeouts, bot.faults.illegal, bot.faults.crashes)
        rows.append(
            f"<td>{rank + 1}</td>{_name(bot.name)}<td><b>{signed(bot.result.mean, 2)}</b></td>"
            f'<td>± {margin(bot.result, 2)}</td><td class="words">{_lead(figures, rank)}</td>'
            f"<td>{bot.rounds:,}</td>"
            + "".join(f'<td class="{"fault" if count else "quiet"}">{count:,}</td>' for count in counts)
        )
    head = (
        '<th>#</th><th class="name">Bot</th><th>Mean</th><th>95%</th>'
        '<th class="words">Lead over the next</th><th>Rounds</th><th>Timeouts</th><th>Illegal</th><th>Crashes</th>'
    )
    intro = f"Means are in {_unit(figures)}, with their 95% intervals."
    if len(figures.bots) > 1:
        intro += " A lead that is not significant may be luck."
    return f"<h2>Ranking</h2><p>{intro}</p>{_table('ranking', head, rows)}"


def _cross_table(figures: Figures) -> str:
    ranking, bots = figures.ranking, figures.bots
    is_dense = len(ranking) > _MOST_WITH_WIDE_CELLS
    largest = max(abs(meeting.result.mean) for meeting in figures.pairs.values())

    def cell(row: int, column: int) -> str:
        if (row, column) not in figures.pairs:
            return '<td class="self"></td>' if row == column else '<td class="unclear">–</td>'
        return _cell(
            figures.pairs[row, column].result, f"{bots[row].name} against {bots[column].name}", largest, is_dense
        )

    head = "<td></td>" + "".join(
        f'<th title="{_text(bots[bot].name)}">{rank}</th>' if len(ranking) > 4 else _name(bots[bot].name, rank)
        for rank, bot in enumerate(ranking, 1)
    )
    rows = [
        _name(bots[row].name, rank) + "".join(cell(row, column) for column in ranking)
        for rank, row in enumerate(ranking, 1)
    ]
    meaning = "What the row’s bot won from the column’s" if figures.seats == 2 else "The row’s mean less the column’s"
    intro = (
        f"{meaning}, in {_unit(figures)}. Blue is significantly above zero, and orange below. "
        f"A figure in italics is not significant.{' Point at a cell for its interval.' * is_dense}"
    )
    return f"<h2>Cross table</h2><p>{intro}</p>{_table('cross dense' if is_dense else 'cross', head, rows)}"


def _cell(result: Interval, who: str, largest: float, is_dense: bool) -> str:
    hint = f"{who}: {signed(result.mean, 2)} ± {margin(result, 2)}"
    if result.is_significant:
        depth = 0.12 + 0.45 * math.sqrt(abs(result.mean) / largest)
        look = f'class="{"win" if result.mean > 0 else "loss"}" style="--depth:{depth:.2f}"'
    else:
        look, hint = 'class="unclear"', f"{hint}, not significant"
    if not is_dense:
        shown = f"{signed(result.mean, 2)}<small>± {margin(result, 2)}</small>"
    elif abs(result.mean) >= 999.5:
        shown = f"{result.mean / 1000:.1f}k"
    else:
        shown = signed(result.mean, 1 if largest < 100 else 0).removeprefix("+")
    return f'<td {look} title="{_text(hint)}">{shown}</td>'


def _winnings(figures: Figures) -> str:
    bots = [figures.bots[each] for each in figures.ranking]
    intro = (
        f"Total {figures.money} won, by rounds played. The band is the 95% interval: "
        "while it covers zero, the result may be luck."
    )
    if len(bots) > _MOST_IN_ONE_PLOT:
        plots = "".join(
            f"<figure>{_name(bot.name, rank, 'figcaption')}{plot([bot], 3)}</figure>"
            for rank, bot in enumerate(bots, 1)
        )
        return f'<h2>Winnings</h2><p>{intro} Each plot has its own scale.</p><div class="plots">{plots}</div>'
    keys = "".join(f'<span><i class="series{n}"></i><bdi>{_text(bot.name)}</bdi></span>' for n, bot in enumerate(bots))
    return f'<h2>Winnings</h2><p>{intro}</p><p class="legend">{keys}</p>{plot(bots, 6)}'
