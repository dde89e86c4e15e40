"""Comments, escape lines and stray text: what a record holds besides tags and moves."""

import re
from typing import Final

from mypy_extensions import i64

from vcpgn.diagnostics import WARNING, quoted
from vcpgn.syntax.characters import line_end, skip_spaces, starts_line
from vcpgn.syntax.shapes import NUMBERED_MOVE, LazyPattern
from vcpgn.syntax.tree import Comment, Tree

_NUMBERED_MOVE: Final = LazyPattern(NUMBERED_MOVE)
_NOT_PROSE: Final = re.compile(r"\{[^{}]*\}|(?<![^\r\n\ufeff])[%;][^\r\n]*")


def opens_comment(text: str, index: i64) -> bool:
    code = ord(text[index])
    return code == ord("{") or code == ord(";")


def opens_escape_line(text: str, index: i64) -> bool:
    return ord(text[index]) == ord("%") and starts_line(text, index)


def read_comment(tree: Tree, start: i64) -> Comment | None:
    """The comment that opens here, or None after reporting that it is unclosed."""
    text = tree.text
    if ord(text[start]) == ord(";"):
        end = line_end(text, start)
        return Comment(text[start + 1 : end], start, end)
    end = text.find("}", start)
    if end < 0:
        tree.report("syntax", "this comment is never closed: its } is missing", start, start + 1)
        return None
    return Comment(text[start + 1 : end], start, end + 1)


def numbered_move_in(text: str, start: int) -> re.Match[str] | None:
    """The first numbered move from here on that is in no comment or escape line."""
    for aside in _NOT_PROSE.finditer(text, start):
        found = _NUMBERED_MOVE.search(text, start, aside.start())
        if found:
            return found
        start = aside.end()
    return _NUMBERED_MOVE.search(text, start)


def report_stray_text(tree: Tree, start: i64) -> None:
    """Report the rest of the text as prose, which is an error only if it holds a move."""
    text = tree.text
    start = skip_spaces(text, start)
    move = numbered_move_in(text, start)
    if move:
        message = (
            f"the numbered move {quoted(move.group())} belongs to no game: a game starts with "
            "its tags or with move 1, and ends at its result. Put remarks in { }"
        )
        tree.report("syntax", message, move.start(), move.end())
    else:
        shown = quoted(text[start : min(line_end(text, start), start + 60)].strip())
        end = len(text.rstrip())
        tree.report("stray-text", f"the text {shown} belongs to no game", start, end, WARNING)
