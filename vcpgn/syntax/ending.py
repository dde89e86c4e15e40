"""How the text of a game ends: its result marker, and whatever follows that."""

from typing import Final

from mypy_extensions import i64

from vcpgn.results import UNFINISHED, is_finished
from vcpgn.syntax.characters import line_end, skip_spaces, word_end
from vcpgn.syntax.comments import (
    numbered_move_in,
    opens_comment,
    opens_escape_line,
    read_comment,
    report_stray_text,
)
from vcpgn.syntax.shapes import MOVE_SHAPE, RESULT, RESULT_PATTERN, LazyPattern, read_result
from vcpgn.syntax.tree import Tree

_MOVE_SHAPE: Final = LazyPattern(rf"(?<![^\s.]){MOVE_SHAPE}")
_RESULT_AT_END: Final = LazyPattern(rf"(?<!\S){RESULT}\s*\Z")


def read_ending(tree: Tree, start: i64, end: i64) -> None:
    """Take the marker that has this span, and read the rest of the text."""
    text = tree.text
    tree.marker = read_result(text[start:end])
    tree.marker_start = start
    tree.marker_end = end
    index = skip_spaces(text, end)
    while index < len(text):
        if opens_escape_line(text, index):
            index = line_end(text, index)
        elif opens_comment(text, index):
            comment = read_comment(tree, index)
            if comment is None:
                return
            tree.main.add_comment(comment)
            index = comment.end
        else:
            _report_text_after_result(tree, index)
            return
        index = skip_spaces(text, index)


def _report_text_after_result(tree: Tree, start: i64) -> None:
    text = tree.text
    second = RESULT_PATTERN.match(text, start)
    other = read_result(second.group()) if second else ""
    move = numbered_move_in(text, start) or _MOVE_SHAPE.match(text, start)
    if is_finished(other) and is_finished(tree.marker) and other != tree.marker:
        message = f"the game ends with two results, {tree.marker} and {other}"
        tree.report("result-mismatch", message, start, word_end(text, start))
    elif move and not second:
        message = f"the result {tree.marker} has ended the game, but more moves follow it"
        tree.report("syntax", message, move.start(), move.end())
    else:
        report_stray_text(tree, start)


def is_closing_prose(text: str, start: i64) -> bool:
    """Whether a game without a result has ended, and a paragraph of prose starts here."""
    gap = text[len(text[:start].rstrip()) : start].replace("\r\n", "\n")
    return not (
        gap.count("\n") + gap.count("\r") < 2
        or _MOVE_SHAPE.match(text, start)
        or numbered_move_in(text, start)
        or _RESULT_AT_END.search(text[start:].rstrip()[-20:])
    )


def take_double_forfeit(tree: Tree) -> None:
    """Some programs write the result 0-0, which is then no castling."""
    steps = tree.main.steps
    if steps and steps[-1].word.text == "0-0" == tree.values.get("Result"):
        if steps[-1].number_start < 0 and steps[-1].notes is None:
            marker = steps.pop()
            tree.marker = UNFINISHED
            tree.marker_start = marker.start
            tree.marker_end = marker.end()
