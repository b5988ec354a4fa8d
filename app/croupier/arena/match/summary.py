"""A match's ranking as lines of plain text."""

from rich.cells import cell_len

from croupier.arena.match.figures import Figures, margin, signed
from croupier.arena.programs.log import printable


def summary(figures: Figures) -> list[str]:
    rows = [["", "Bot", figures.unit, "95%", "Rounds", "Timeouts", "Illegal", "Crashes"]]
    for rank, bot in enumerate((figures.bots[each] for each in figures.ranking), 1):
        counts = (bot.rounds, bot.faults.timeouts, bot.faults.illegal, bot.faults.crashes)
        result = [signed(bot.result.mean, 2), f"+/- {margin(bot.result, 2)}"]
        rows.append([str(rank), printable(bot.name), *result, *(f"{count:,}" for count in counts)])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        room = " " * (widths[column] - cell_len(text))
        return text + room if column == 1 else room + text

    lines = ["  ".join(padded(*cell) for cell in enumerate(row)) for row in rows]
    return [*lines, *filter(None, [figures.verdict]), *figures.warnings]
