"""Patterns for the outline of a record, shared by the cutter, the lexer and the grammar.

They find where things begin and end. What a word means is the grammar's business alone.
Each pattern is plain ASCII, so that it can be compiled for bytes as well as for text.
"""

import re
import sys
from typing import AnyStr, Final, Generic

from vcpgn.base.results import BLACK_WINS, DRAW, UNFINISHED, WHITE_WINS

DASHES: Final = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
BOM: Final = "\ufeff"

TAG_NAME: Final = r"[A-Za-z0-9_][A-Za-z0-9_+#=:-]{0,254}"
TAG_OPENER: Final = rf'\[[ \t]*({TAG_NAME})[ \t]*"'
_TAG_CLOSER: Final = r'"[ \t]*\]'
_ESCAPED_VALUE: Final = r'(?:[^"\\\r\n]++|\\[^\r\n])*+'
# With quotes unescaped, only the context tells where a value ends. It never spans another tag.
_LOOSE_VALUE: Final = rf'(?:(?!\[{TAG_NAME} "(?![ \t]*\]))[^\r\n]){{0,2000}}?'
_AFTER_TAG: Final = r"[ \t]*(?:[\r\n\[{;*0-9]|\Z)"
TAG_VALUE: Final = rf"{_ESCAPED_VALUE}(?={_TAG_CLOSER})|{_LOOSE_VALUE}(?={_TAG_CLOSER}{_AFTER_TAG})"
TAG_PAIR: Final = rf"{TAG_OPENER}(?:{TAG_VALUE}){_TAG_CLOSER}"

# Enough of a move, in any language, to tell it from a word of prose such as `Round1`.
_WIDE: Final = r"[^\x00-\x7f]"
MOVE_SHAPE: Final = (
    rf"(?:(?:[A-Z]{{2}}:|[a-z]{{2}}:)?(?:[A-Za-z]p?|{_WIDE}{{1,6}}p?)?[a-l]?(?:10|[1-9])?"
    rf"(?:[x:@-]|{_WIDE}{{1,3}})?(?:[a-l]|{_WIDE}{{1,2}})(?:10|[1-9])(?![0-9])"
    rf"|[O0](?:-|{_WIDE}{{1,3}})[O0])"
)
# Descriptive notation and moves in capitals are not read, but must not pass for prose.
_FOREIGN_MOVE: Final = r"(?:[PNBRQK]t?[-x][PNBRQK]|[NBRQK]?[A-H][1-8]\b)"
_GAP: Final = rf"(?:[ \t\r\n.]|{_WIDE}){{0,12}}?"
NUMBERED_MOVE: Final = (
    rf"(?<![0-9A-Za-z])[0-9]{{1,4}}(?:(?:[.)]|{_WIDE}){_GAP}(?:{MOVE_SHAPE}|{_FOREIGN_MOVE})"
    rf"| {MOVE_SHAPE}\S{{0,12}} {MOVE_SHAPE})"
)
FIRST_MOVE: Final = rf"0{{0,2}}1(?![0-9])[ \t]?(?:w?[.):])?+(?![ \t]*\.){_GAP}(?:{MOVE_SHAPE}|\{{)"

# A promotion, or a remark, in parentheses; and a number such as an evaluation.
BRACKETED_PIECE: Final = r"\([^\s()0-9!?=+~-]{1,2}\)"
BRACKETED_REMARK: Final = r"\([^\s()0-9{};]{1,4}\)"
DECIMAL: Final = r"[0-9]+\.[0-9]+(?![0-9]*[^\s,;(){}])(?<!0000)"


class LazyPattern(Generic[AnyStr]):
    """A pattern for rare input. Compiling all of them would lengthen every start."""

    def __init__(self, source: AnyStr) -> None:
        self._source: AnyStr = source

    def match(
        self, text: AnyStr, start: int = 0, end: int = sys.maxsize
    ) -> re.Match[AnyStr] | None:
        return re.compile(self._source).match(text, start, end)

    def search(
        self, text: AnyStr, start: int = 0, end: int = sys.maxsize
    ) -> re.Match[AnyStr] | None:
        return re.compile(self._source).search(text, start, end)


def result_pattern(dash: str, half: str) -> str:
    """A result marker, given how a dash and the sign for one half are encoded."""
    between = rf" ?(?:[-:]|{dash}) ?"
    draw = rf"(?:1/2|{half}|0[.,]5)"
    return rf"(?:\*|(?:1{between}0|0{between}1|{draw}{between}{draw}|1/2|{half})(?![0-9A-Za-z/-]))"


RESULT: Final = result_pattern(f"[{DASHES}]", "½")
RESULT_PATTERN: Final = re.compile(RESULT)
_CANONICAL: Final = {each: each for each in (WHITE_WINS, BLACK_WINS, DRAW, UNFINISHED)}


def read_result(text: str) -> str:
    """The standard spelling of a result, or "" if the text is not one."""
    known = _CANONICAL.get(text)
    if known is not None:
        return known
    text = text.strip()
    if not RESULT_PATTERN.fullmatch(text):
        return ""
    return {"*": UNFINISHED, "0": WHITE_WINS, "1": BLACK_WINS}.get(text[-1], DRAW)
