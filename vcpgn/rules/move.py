"""A move, packed into one integer so that replaying allocates nothing for it.

The low fields say what to do on the board. `Rules.describe` adds the high ones, after which
the move can be spelled in any notation without a board.
"""

from typing import Final

from mypy_extensions import i64

# Forms that only a board can tell, after those in `written`.
DOUBLE_STEP: Final = 6
EN_PASSANT: Final = 7

TARGET_SHIFT: Final = 8
FORM_SHIFT: Final = 16
PROMOTION_SHIFT: Final = 20
PUSHED_SHIFT: Final = 25
FOLLOW_SHIFT: Final = 33
MOVER_SHIFT: Final = 41
STRUCK_SHIFT: Final = 46
MARK_SHIFT: Final = 51

# What to do on the board, without the description.
ACTION_MASK: Final = (1 << MOVER_SHIFT) - 1
CAPTURES: Final = 1 << 53
NEEDS_FILE: Final = 1 << 54
NEEDS_RANK: Final = 1 << 55
ONTO_ROOK: Final = 1 << 56


def make_move(origin: i64, target: i64, form: i64) -> i64:
    return origin | target << TARGET_SHIFT | form << FORM_SHIFT


def with_promotion(move: i64, kind: i64) -> i64:
    return move | kind << PROMOTION_SHIFT


def with_push(move: i64, pushed: i64, follow: i64) -> i64:
    return move | pushed << PUSHED_SHIFT | follow << FOLLOW_SHIFT


def without_push(move: i64) -> i64:
    return move & ~(0xFFFF << PUSHED_SHIFT)


def with_rook(move: i64, rook: i64) -> i64:
    return move | rook << FOLLOW_SHIFT


def with_mark(move: i64, mark: i64) -> i64:
    return move & ~(3 << MARK_SHIFT) | mark << MARK_SHIFT


def origin_of(move: i64) -> i64:
    return move & 255


def target_of(move: i64) -> i64:
    """Where the mover lands or collides. In castling, where the king lands."""
    return move >> TARGET_SHIFT & 255


def form_of(move: i64) -> i64:
    return move >> FORM_SHIFT & 15


def promotion_of(move: i64) -> i64:
    return move >> PROMOTION_SHIFT & 31


def pushed_of(move: i64) -> i64:
    """Where the struck piece is pushed to."""
    return move >> PUSHED_SHIFT & 255


def follow_of(move: i64) -> i64:
    """Where topspin carries the mover of a push."""
    return move >> FOLLOW_SHIFT & 255


def rook_of(move: i64) -> i64:
    """Where the castling rook starts. Castling has no topspin, so they share a field."""
    return move >> FOLLOW_SHIFT & 255


def mover_of(move: i64) -> i64:
    """The kind of piece that moves."""
    return move >> MOVER_SHIFT & 31


def struck_of(move: i64) -> i64:
    """The kind of piece that is captured or pushed."""
    return move >> STRUCK_SHIFT & 31


def mark_of(move: i64) -> i64:
    return move >> MARK_SHIFT & 3
