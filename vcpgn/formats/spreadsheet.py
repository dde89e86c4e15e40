"""CSV that a spreadsheet shows as it was written."""

import csv
import io
import re
from collections.abc import Iterable

# A formula; a result or a round that would become a date; a name that would become a number.
# A cell that starts with the guard is guarded too, so that dropping one always restores it.
_REINTERPRETED = re.compile(
    r"[\t\r\n']|\s*[-=+@＝＋－＠]"
    r"|\s*(?:[0-9]{1,2}[-/][0-9][-/0-9]*|0[0-9]+|[0-9.]+[eE][-+]?[0-9]+|[0-9]{12,})\s*\Z"
)


def csv_row(cells: Iterable[object]) -> str:
    """Numbers stay numbers. Text that a spreadsheet would change gets a `'` in front."""
    row = io.StringIO()
    guarded = [
        f"'{cell}" if isinstance(cell, str) and _REINTERPRETED.match(cell) else cell
        for cell in cells
    ]
    csv.writer(row).writerow(guarded)
    return row.getvalue()
