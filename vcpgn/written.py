"""A move as it was written: everything the text says, and nothing a board would add."""

from typing import Final, final

from mypy_extensions import i64

# The forms of a step. A played move has one of these too.
PLAIN: Final = 0
CASTLE_SHORT: Final = 1
CASTLE_LONG: Final = 2
NULL_MOVE: Final = 3
PRELIMINARY_SO: Final = 4
PRELIMINARY_BB: Final = 5
# Words that are not steps.
ANNOTATION: Final = 14
UNKNOWN: Final = 15

PREFIXES: Final = {PRELIMINARY_SO: "SO:", PRELIMINARY_BB: "BB:"}

NO_MARK: Final = 0
CHECK: Final = 1
MATE: Final = 2
MARK_TEXT: Final = ("", "+", "#")


@final
class Written:
    """One word of movetext. Equal words share one instance, so it is never changed.

    A field that the word leaves out is 0 or empty.
    """

    def __init__(self, text: str, form: i64) -> None:
        self.text = text
        self.form: i64 = form
        # The text as a number, once the lexicon has filed it under that.
        self.key: i64 = -1
        # The text in two parts: the move with its marks, and any `!`, `?` and evaluations.
        self.spelling = text
        self.glyphs = ""
        self.piece: i64 = 0
        self.from_file: i64 = 0
        self.from_rank: i64 = 0
        self.capture = False
        self.hyphen = False
        self.figurine = False
        self.target: i64 = 0
        self.promotion: i64 = 0
        self.pushed: i64 = 0
        self.follow: i64 = 0
        self.edges = ""
        self.en_passant = False
        # A move between two squares, with no promotion, push or bounce.
        self.is_plain = False
        self.mark: i64 = NO_MARK
        self.nags: list[int] = []


def has_suffix(word: Written) -> bool:
    return word.promotion != 0 or word.pushed != 0 or word.edges != ""


def is_preliminary(form: i64) -> bool:
    return form == PRELIMINARY_SO or form == PRELIMINARY_BB


def is_castling(form: i64) -> bool:
    return form == CASTLE_SHORT or form == CASTLE_LONG
