"""A move as it was written: everything the text says, and nothing a board would add."""

from typing import Final, final

from mypy_extensions import i64

from vcpgn.rules.move import NO_MARK

# The forms of words that are not steps. The others are those of `move`.
ANNOTATION: Final = 14
UNKNOWN: Final = 15


@final
class Written:
    """One word of movetext. Equal words share one instance, so it is never changed.

    A field that the word leaves out is 0 or empty.
    """

    def __init__(self, text: str, form: i64) -> None:
        self.form: i64 = form
        self.piece: i64 = 0
        self.from_file: i64 = 0
        self.from_rank: i64 = 0
        self.target: i64 = 0
        self.promotion: i64 = 0
        # It uses a mechanic's addition to the notation.
        self.is_extended = False
        self.capture = False
        self.hyphen = False
        self.figurine = False
        self.en_passant = False
        self.mark: i64 = NO_MARK
        # What its additions say, as their mechanics pack it into a number or a text.
        self.payload: i64 = 0
        self.label = ""
        # By the name of each addition, why rules that lack it refuse the word.
        self.additions: dict[str, str] = _NO_ADDITIONS
        # Their names again, which are quicker to go through.
        self.addition_names: list[str] = _NO_NAMES
        self.text = text
        # The text in two parts: the move with its marks, and any `!`, `?` and evaluations.
        self.spelling = text
        self.glyphs = ""
        self.nags: tuple[int, ...] = ()


_NO_ADDITIONS: Final[dict[str, str]] = {}
_NO_NAMES: Final[list[str]] = []
