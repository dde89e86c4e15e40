"""Where the king and rook go when they castle, and what can stand in their way."""

from mypy_extensions import i64

from vcpgn.rules.move import form_of, make_move, origin_of, rook_of, target_of, with_rook
from vcpgn.rules.position import Position
from vcpgn.squares import EMPTY, KING, ROOK, piece_of, rank_of, square_at
from vcpgn.written import CASTLE_SHORT


def castling_move(position: Position, form: i64, home_file: i64) -> i64:
    """The castling that the side to move has the right to, or 0.

    The king ends two files from `home_file`, wherever it starts.
    """
    if not position.rooks:
        return 0
    short = form == CASTLE_SHORT
    rook: i64 = position.rooks[position.side * 2 + (0 if short else 1)]
    if not rook:
        return 0
    target = square_at(home_file + (2 if short else -2), rank_of(rook))
    return with_rook(make_move(position.kings[position.side], target, form), rook)


def rook_target(move: i64) -> i64:
    return target_of(move) + (-1 if form_of(move) == CASTLE_SHORT else 1)


def obstacle(board: list[int], move: i64) -> i64:
    """The square of a piece in the way of the king or the rook, or 0."""
    king = origin_of(move)
    rook = rook_of(move)
    low = min(min(king, rook), min(target_of(move), rook_target(move)))
    high = max(max(king, rook), max(target_of(move), rook_target(move)))
    for square in range(low, high + 1):
        if board[square] and square != king and square != rook:
            return square
    return 0


def crossed_squares(move: i64) -> list[int]:
    """The squares strictly between the king's start and its end."""
    origin = origin_of(move)
    target = target_of(move)
    return list(range(min(origin, target) + 1, max(origin, target)))


def place_castled(board: list[int], move: i64, side: i64) -> None:
    board[origin_of(move)] = EMPTY
    board[rook_of(move)] = EMPTY
    board[target_of(move)] = piece_of(KING, side)
    board[rook_target(move)] = piece_of(ROOK, side)


def undo_castled(board: list[int], move: i64, side: i64) -> None:
    board[target_of(move)] = EMPTY
    board[rook_target(move)] = EMPTY
    board[origin_of(move)] = piece_of(KING, side)
    board[rook_of(move)] = piece_of(ROOK, side)
