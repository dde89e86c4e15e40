"""Resolve, describe and play the commonest kind of turn in one go.

Nine turns in ten are a plain move on a flat board that only one piece can make. For those this
module does what `resolve`, `describe`, `play` and `end_turn` do, with steps along lines in
place of their tables and hooks. It declines everything else, every illegal move included, so
it never has the last word on a record. A property test holds it equal to the long way.
"""

from typing import Final

from mypy_extensions import i64

from vcpgn.rules.core import Rules
from vcpgn.rules.geometry import Geometry
from vcpgn.rules.move import (
    CAPTURES,
    DOUBLE_STEP,
    FORM_SHIFT,
    MOVER_SHIFT,
    NEEDS_FILE,
    STRUCK_SHIFT,
    TARGET_SHIFT,
)
from vcpgn.rules.movement import DIAGONAL, KNIGHT_LEAPS, ORTHODOX_GAITS, STRAIGHT, Direction
from vcpgn.rules.position import Position
from vcpgn.squares import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    PIECE_COUNT,
    QUEEN,
    RANK_STEP,
    ROOK,
    SQUARE_COUNT,
    WHITE,
    square_at,
)
from vcpgn.written import PLAIN, Written

# The hooks that the shortcut passes by.
_BYPASSED: Final = (
    *("movement", "origins", "basic_move", "promotes", "add_fitting", "attacker"),
    *("permits", "apply", "begin_turn", "moves_between"),
)


def suits_shortcut(rules: Rules) -> bool:
    """Whether ordinary moves under these rules are exactly those of the core."""
    return (
        all(getattr(type(rules), name) is getattr(Rules, name) for name in _BYPASSED)
        and rules.geometry.size() == (8, 8)
        and rules.gaits == ORTHODOX_GAITS
        and rules.threats_bind
        and rules.has_en_passant
        and not (rules.has_edges or rules.multi_move or rules.has_preliminary_steps)
    )


def _steps(directions: list[Direction]) -> list[int]:
    return [file + rank * RANK_STEP for file, rank in directions]


_ON_BOARD: Final = Geometry().on_board
_SLIDES: Final = [
    _steps(ORTHODOX_GAITS[kind].slides) if kind in ORTHODOX_GAITS else []
    for kind in range(PIECE_COUNT // 2)
]
_LEAPS: Final = _steps(KNIGHT_LEAPS)
_KNIGHT_SOURCES: Final = [
    [each for each in Geometry().squares if each - square in _LEAPS] if _ON_BOARD[square] else []
    for square in range(SQUARE_COUNT)
]


def _step_along(difference: int) -> int:
    for step in _steps(STRAIGHT + DIAGONAL):
        if difference % step == 0 and 0 < difference // step < 8:
            return step
    return 0


# These are indexed by the difference of two squares, plus _MIDDLE.
_MIDDLE: Final = 128
_STEP: Final = [_step_along(index - _MIDDLE) for index in range(2 * _MIDDLE)]
_IS_LEAP: Final = bytes([index - _MIDDLE in _LEAPS for index in range(2 * _MIDDLE)])

_FIRST_RANK: Final = square_at(0, 1) >> 4
_LAST_RANK: Final = square_at(0, 8) >> 4


def _is_struck(board: list[int], king: i64, step: i64, side: i64) -> bool:
    """Whether the first piece from the king in this direction is a slider of `side` that hits."""
    square = king + step
    while _ON_BOARD[square]:
        piece: i64 = board[square]
        if piece:
            if piece == QUEEN * 2 + side:
                return True
            if step == 1 or step == -1 or step == RANK_STEP or step == -RANK_STEP:
                return piece == ROOK * 2 + side
            return piece == BISHOP * 2 + side
        square += step
    return False


def _is_attacked(position: Position, king: i64, side: i64) -> bool:
    board = position.board
    step: i64
    for step in _SLIDES[QUEEN]:
        if _is_struck(board, king, step, side):
            return True
    for square in _KNIGHT_SOURCES[king]:
        piece: i64 = board[square]
        if piece == KNIGHT * 2 + side:
            return True
    behind: i64 = king - RANK_STEP if side == WHITE else king + RANK_STEP
    if board[behind - 1] == PAWN * 2 + side or board[behind + 1] == PAWN * 2 + side:
        return True
    other_king: i64 = position.kings[side]
    return _STEP[other_king - king + _MIDDLE] == other_king - king


def _only_origin(board: list[int], piece: i64, target: i64) -> i64:
    """The square of the one such knight or slider that reaches the target, or else 0."""
    origin: i64 = 0
    square: i64
    if piece >> 1 == KNIGHT:
        for square in _KNIGHT_SOURCES[target]:
            occupant: i64 = board[square]
            if occupant == piece:
                if origin:
                    return 0
                origin = square
        return origin
    step: i64
    for step in _SLIDES[piece >> 1]:
        square = target + step
        while _ON_BOARD[square]:
            occupant = board[square]
            if occupant:
                if occupant == piece:
                    if origin:
                        return 0
                    origin = square
                break
            square += step
    return origin


def play_by_shortcut(position: Position, word: Written) -> i64:
    """Play a whole turn and return its described move, or change nothing and return 0."""
    target = word.target
    if not word.is_plain or not _ON_BOARD[target] or position.passed:
        return 0
    board = position.board
    side = position.side
    enemy = 1 - side
    struck: i64 = board[target]
    if struck and struck & 1 == side:
        return 0
    king: i64 = position.kings[side]
    ahead: i64 = RANK_STEP if side == WHITE else -RANK_STEP
    file = word.from_file
    kind = word.piece
    if not kind:
        kind = PAWN
        if file and word.from_rank:
            kind = board[(word.from_rank + 1) * RANK_STEP + file]
            kind >>= 1
    piece = kind * 2 + side
    details: i64 = PLAIN

    if kind == PAWN:
        if target >> 4 == _FIRST_RANK or target >> 4 == _LAST_RANK:
            return 0
        origin = target - ahead
        if struck:
            if file - (target & 15) != 1 and file - (target & 15) != -1:
                return 0
            origin = origin & ~15 | file
            details = NEEDS_FILE
        elif not board[origin] and target >> 4 == _FIRST_RANK + 3 + side:
            origin -= ahead
            details = DOUBLE_STEP << FORM_SHIFT
        if board[origin] != piece:
            return 0
    elif kind == KING:
        origin = king
        if _STEP[target - king + _MIDDLE] != target - king:
            return 0
    else:
        origin = _only_origin(board, piece, target)
    if not origin or (file and file != origin & 15):
        return 0
    if word.from_rank and word.from_rank + 1 != origin >> 4:
        return 0

    board[origin] = 0
    board[target] = piece
    if kind == KING:
        is_unsafe = _is_attacked(position, target, enemy)
    elif position.check:
        is_unsafe = _is_attacked(position, king, enemy)
    else:
        step: i64 = _STEP[origin - king + _MIDDLE]
        is_unsafe = step != 0 and _is_struck(board, king, step, enemy)
    if is_unsafe or (position.rooks and (kind == KING or kind == ROOK or struck >> 1 == ROOK)):
        board[origin] = piece
        board[target] = struck
        if is_unsafe:
            return 0
        position.forfeit_castling(origin)
        position.forfeit_castling(target)
        board[origin] = 0
        board[target] = piece
    if kind == KING:
        position.kings[side] = target

    king = position.kings[enemy]
    step = _STEP[origin - king + _MIDDLE]
    check = step != 0 and _is_struck(board, king, step, side)
    if kind == PAWN:
        check = check or king == target + ahead - 1 or king == target + ahead + 1
    elif kind == KNIGHT:
        check = check or _IS_LEAP[target - king + _MIDDLE] == 1
    elif not check:
        step = _STEP[target - king + _MIDDLE]
        check = step != 0 and _is_struck(board, king, step, side)

    position.skipped = position.skipper = 0
    if details == DOUBLE_STEP << FORM_SHIFT:
        position.skipped = target - ahead
        position.skipper = target
    position.clock += 1
    if struck or kind == PAWN:
        position.clock = 0
    if struck:
        details |= CAPTURES | (struck >> 1) << STRUCK_SHIFT
    position.number += side
    position.side = enemy
    position.check = check
    return origin | target << TARGET_SHIFT | kind << MOVER_SHIFT | details
