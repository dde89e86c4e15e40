"""Find the move that a written step means, by looking outwards from its target square."""

from mypy_extensions import i64

from vcpgn.rules.core import Rules
from vcpgn.rules.generate import legal_castling, turn_is_open
from vcpgn.rules.move import origin_of, rook_of, target_of, with_promotion
from vcpgn.rules.position import Position
from vcpgn.squares import KING, PAWN, file_of, kind_of, piece_of, rank_of, square_at
from vcpgn.written import (
    CASTLE_LONG,
    CASTLE_SHORT,
    PLAIN,
    Written,
    has_suffix,
    is_castling,
    is_preliminary,
)


def resolve(rules: Rules, position: Position, word: Written) -> list[int]:
    """The legal steps that the word fits: none if it is illegal, several if it is ambiguous."""
    found: list[int] = []
    if not turn_is_open(position):
        return found
    if is_preliminary(word.form):
        return _preliminary_steps(rules, position, word)
    if rules.has_preliminary_steps and rules.owes_preliminary_step(position):
        return found
    if word.form != PLAIN:
        if is_castling(word.form) and not (word.pushed or word.edges):
            move = legal_castling(rules, position, word.form)
            if move:
                found.append(move)
        return found

    target = word.target
    kind = written_kind(position, word)
    occupant: i64 = position.board[target]
    if not occupant or occupant & 1 != position.side:
        for origin in rules.origins(position, piece_of(kind, position.side), target):
            if starts_as_written(word, kind, origin):
                _add_moves(rules, position, origin, word, found)
    if len(found) == 1:
        return found
    if not found:
        return _castling_as_king_move(rules, position, word) if kind == KING else found
    if rules.has_edges and not word.edges:
        direct = [move for move in found if "" in paths_of(rules, position, move)]
        if len(direct) == 1:
            return direct
    return found


def written_kind(position: Position, word: Written) -> i64:
    """The kind of piece that the word names. A full origin with no letter means any piece."""
    if word.piece:
        return word.piece
    if word.from_file and word.from_rank:
        return kind_of(position.board[square_at(word.from_file, word.from_rank)]) or PAWN
    return PAWN


def starts_as_written(word: Written, kind: i64, origin: i64) -> bool:
    if word.from_rank and word.from_rank != rank_of(origin):
        return False
    if word.from_file:
        return word.from_file == file_of(origin)
    return kind != PAWN or file_of(origin) == file_of(word.target)


def paths_of(rules: Rules, position: Position, move: i64) -> list[str]:
    """The edges met by each clear path of a move; "" stands for a direct one."""
    origin = origin_of(move)
    movement = rules.movement(position, position.side)
    board = position.board
    kind = kind_of(board[origin])
    if kind == PAWN and not board[target_of(move)] and file_of(origin) == file_of(target_of(move)):
        return [""]
    return movement.clear_paths(board, kind, origin, target_of(move)) or [""]


def _add_moves(
    rules: Rules, position: Position, origin: i64, word: Written, found: list[int]
) -> None:
    move = rules.basic_move(position, origin, word.target)
    if rules.promotes(position, origin, word.target):
        if word.promotion not in rules.promotions:
            return
        move = with_promotion(move, word.promotion)
    elif word.promotion:
        return
    if word.edges and word.edges not in paths_of(rules, position, move):
        return
    if rules.permits(position, move):
        rules.add_fitting(position, move, word, found)


def _preliminary_steps(rules: Rules, position: Position, word: Written) -> list[int]:
    if has_suffix(word):
        return []
    kind = written_kind(position, word)
    return [
        move
        for move in rules.preliminary_steps(position, word.form, word.target)
        if kind_of(position.board[origin_of(move)]) == kind
        and starts_as_written(word, kind, origin_of(move))
    ]


def _castling_as_king_move(rules: Rules, position: Position, word: Written) -> list[int]:
    """Coordinates write castling as the king's move or, where castling is free, on to the rook."""
    king: i64 = position.kings[position.side]
    if has_suffix(word) or square_at(word.from_file, word.from_rank) != king:
        return []
    for form in (CASTLE_SHORT, CASTLE_LONG):
        move = legal_castling(rules, position, form)
        if not move:
            continue
        leaps_there = word.target == target_of(move) and abs(word.target - king) > 1
        if leaps_there or (rules.free_castling and word.target == rook_of(move)):
            return [move]
    return []
