"""From offsets in the text of a game to lines and columns in its file."""

import re
from bisect import bisect_left, bisect_right

from vcpgn.diagnostics import Diagnostic, Excerpt, Finding, Replacement
from vcpgn.syntax.shapes import BOM

_LINE_BREAK = re.compile(r"\r\n?|\n")
# How much of a long line is shown on each side of a fault.
_CONTEXT = 44
_LONGEST_SPAN = 100


class Locator:
    def __init__(
        self, text: str, file: str, game: int, line: int, column: int, variant: str
    ) -> None:
        self._text = text
        self._file = file
        self._game = game
        self._line = line
        self._column = column
        self._variant = variant
        self._line_starts = [0, *(found.end() for found in _LINE_BREAK.finditer(text))]
        # An editor shows no byte order mark, so it takes no column.
        self._marks = [found.start() for found in re.finditer(BOM, text)]

    def place(self, offset: int) -> tuple[int, int]:
        row = bisect_right(self._line_starts, offset) - 1
        start = self._line_starts[row]
        hidden = bisect_left(self._marks, offset) - bisect_left(self._marks, start)
        return self._line + row, offset - start - hidden + 1 + (0 if row else self._column)

    def locate(self, finding: Finding) -> Diagnostic:
        line, column = self.place(finding.start)
        fix = tuple(
            Replacement(*self.place(edit.start), *self.place(edit.end), edit.text)
            for edit in finding.fix
        )
        return Diagnostic(
            self._file,
            line,
            column,
            self._game,
            finding.severity,
            finding.code,
            finding.message,
            fen=finding.fen,
            suggestions=tuple(finding.suggestions),
            fix=fix,
            variant=self._variant,
            turn=finding.turn,
            placement=finding.placement,
            excerpt=self._excerpt(finding.start, finding.end),
        )

    def _excerpt(self, start: int, end: int) -> Excerpt:
        line_start = self._line_starts[bisect_right(self._line_starts, start) - 1]
        first = line_start if start - line_start < 2 * _CONTEXT else start - _CONTEXT
        end = min(end, start + _LONGEST_SPAN)
        reach = max(end + _CONTEXT, first + 2 * _CONTEXT + 12)
        line_break = _LINE_BREAK.search(self._text, start, reach)
        last = line_break.start() if line_break else reach
        before = ("…" if first > line_start else "") + self._text[first:start].replace(BOM, "")
        span = self._text[start : min(end, last)]
        after = self._text[min(end, last) : last]
        cut_short = "" if line_break or last >= len(self._text) else "…"
        return Excerpt(before + span + after + cut_short, len(before), len(before) + len(span))
