"""How the text of a game ends: its result marker, and whatever follows that."""

from typing import Final

from mypy_extensions import i64

from vcpgn.base.results import UNFINISHED, is_finished
from vcpgn.notation import tape
from vcpgn.notation.builder import STOP, Builder
from vcpgn.notation.characters import line_end, skip_spaces, word_end
from vcpgn.notation.comments import (
    numbered_move_in,
    opens_comment,
    opens_escape_line,
    read_comment,
    report_stray_text,
)
from vcpgn.notation.parsed import ParsedGame
from vcpgn.notation.shapes import MOVE_SHAPE, RESULT, RESULT_PATTERN, LazyPattern, read_result

_MOVE_SHAPE: Final = LazyPattern(rf"(?<![^\s.]){MOVE_SHAPE}")
_RESULT_AT_END: Final = LazyPattern(rf"(?<!\S){RESULT}\s*\Z")


def read_after_result(builder: Builder) -> None:
    text = builder.parsed.text
    index = skip_spaces(text, builder.parsed.marker_end)
    while index < len(text):
        if opens_escape_line(text, index):
            index = line_end(text, index)
        elif opens_comment(text, index):
            index = read_comment(builder, index)
            if index == STOP:
                return
        else:
            _report_text_after_result(builder.parsed, index)
            return
        index = skip_spaces(text, index)


def _report_text_after_result(parsed: ParsedGame, start: i64) -> None:
    text = parsed.text
    second = RESULT_PATTERN.match(text, start)
    other = read_result(second.group()) if second else ""
    move = numbered_move_in(text, start) or _MOVE_SHAPE.match(text, start)
    if is_finished(other) and is_finished(parsed.marker) and other != parsed.marker:
        message = f"the game ends with two results, {parsed.marker} and {other}"
        parsed.report("result-mismatch", message, start, word_end(text, start))
    elif move and not second:
        message = f"the result {parsed.marker} has ended the game, but more moves follow it"
        parsed.report("syntax", message, move.start(), move.end())
    else:
        report_stray_text(parsed, start)


def is_closing_prose(text: str, start: i64) -> bool:
    """Whether a game without a result has ended, and a paragraph of prose starts here."""
    gap = text[len(text[:start].rstrip()) : start].replace("\r\n", "\n")
    return not (
        gap.count("\n") + gap.count("\r") < 2
        or _MOVE_SHAPE.match(text, start)
        or numbered_move_in(text, start)
        or _RESULT_AT_END.search(text[start:].rstrip()[-20:])
    )


def take_double_forfeit(builder: Builder) -> None:
    """Some programs write the result 0-0, which is then no castling."""
    parsed = builder.parsed
    last = builder.size - 1
    if parsed.settings.get("Result") != "0-0" or last < 0 or not tape.is_step(parsed.tokens[last]):
        return
    if parsed.word_at(last).text == "0-0" and not (builder.outer or parsed.number_before(last)):
        builder.set_marker(UNFINISHED, parsed.start_of(last), parsed.end_of(last))
        builder.size = last
