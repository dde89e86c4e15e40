"""What follows a turn, or stands before the first of a line."""

import re
from typing import Final, final

from mypy_extensions import i64

from vcpgn.base.patterns import lazy_pattern
from vcpgn.notation import tape
from vcpgn.notation.parsed import ParsedGame, comment_text

STRIPPABLE: Final = ("comments", "variations", "nags", "clocks")
NOTHING_STRIPPED: Final[frozenset[str]] = frozenset()

_CLOCK: Final = lazy_pattern(r"\[%(?:clk|emt|egt|mct)\s[^\[\]]*\]")
# A writer ties two or three words together, and a web page all those of a line.
_TIED_LINE: Final = r"(?<![^\r\n])(?:[^ \xa0\r\n]*+\xa0){3,}+[^ \r\n]*+(?![^\r\n])"


@final
class Notes:
    def __init__(self) -> None:
        self.nags: list[int] = []
        self.comments: list[str] = []
        # For each variation, the index of its token, and how many comments stand before it.
        self.variations: list[tuple[int, int]] = []


def notes_between(parsed: ParsedGame, index: i64, end: i64, strip: frozenset[str]) -> Notes | None:
    """Those of one line from one index up to another, without the STRIPPABLE parts given."""
    tokens = parsed.tokens
    notes: Notes | None = None
    while index < end:
        token = tokens[index]
        kind = tape.kind_of_token(token)
        is_word = kind <= tape.JOINED or kind == tape.REMARK
        if parsed.word_at(index).nags if is_word else kind >= tape.COMMENT:
            if notes is None:
                notes = Notes()
            if kind == tape.COMMENT:
                _add_comment(notes, parsed.raw_comment(index), strip)
            elif kind == tape.OPEN:
                if "variations" not in strip:
                    notes.variations.append((index, len(notes.comments)))
            elif "nags" not in strip:
                notes.nags += parsed.word_at(index).nags if is_word else (tape.value_of(token),)
        index = tape.next_in_line(tokens, index)
    return notes


def _add_comment(notes: Notes, raw: str, strip: frozenset[str]) -> None:
    clocks = 0
    if strip:
        if "comments" in strip:
            return
        if "clocks" in strip:
            raw, clocks = _CLOCK.subn(" ", raw)
    if "\xa0" in raw:
        raw = re.sub(_TIED_LINE, _untied, raw)
    text = comment_text(raw)
    if text or not clocks:
        notes.comments.append(text)


def _untied(line: re.Match[str]) -> str:
    return line.group().replace("\xa0", " ")
