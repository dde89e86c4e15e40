"""The clock and evaluation commands that comments carry."""

import re
from typing import Final

_CLOCK: Final = re.compile(
    r"\[%clk (?:([0-9]{1,6}):)?([0-9]{1,4}):([0-9]{1,2}(?:\.[0-9]{1,6})?) ?\]"
)
_EVALUATION: Final = re.compile(
    r"\[%eval (?:#([-+]?[0-9]{1,4})|([-+]?(?:[0-9]{1,6}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})))[ ,\]]"
)


def read_commands(comments: list[str]) -> dict[str, int | float]:
    """`clock` in seconds, and `eval` in pawns or `mate` in moves, both from White's side."""
    values: dict[str, int | float] = {}
    for text in comments:
        if "[%" not in text:
            continue
        clock = _CLOCK.search(text)
        if clock:
            hours, minutes, seconds = clock.groups()
            whole = int(hours or "0") * 3600 + int(minutes) * 60
            values["clock"] = (
                round(whole + float(seconds), 6) if "." in seconds else whole + int(seconds)
            )
        evaluation = _EVALUATION.search(text) if "[%eval" in text else None
        if evaluation and evaluation.group(1):
            values["mate"] = int(evaluation.group(1))
        elif evaluation:
            values["eval"] = float(evaluation.group(2))
    return values
