"""Standings as CSV, in which a name stays text."""

import codecs
import csv
import io
import re

from croupier.wire.records import Standing

HEADER = codecs.BOM_UTF8 + b"Id,Username,Rounds,WinMoney,Bot\r\n"
"""Without the mark, Excel reads the file in the system's own code page."""

# In much of the world a spreadsheet splits cells at semicolons, in quotes or not. Some take full-width signs too.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
# 007 would lose its zeros, and 3/4 would become a date.
_NUMBER_OR_DATE = re.compile(r"[.$(]?\d[\d\W]*(e[-+]?\d+)?", re.IGNORECASE)


def line(standing: Standing) -> bytes:
    name, is_bot = _as_text(standing["Username"]), str(standing["Bot"]).lower()
    text = io.StringIO()
    csv.writer(text).writerow((standing["Id"], name, standing["Rounds"], standing["WinMoney"], is_bot))
    return text.getvalue().encode()


def _as_text(name: str) -> str:
    return _FORMULA_START.sub("'", f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) else name)
