"""Add to a move all that its spellings need from the board."""

from mypy_extensions import i64

from vcpgn.rules.core import Rules
from vcpgn.rules.move import (
    CAPTURES,
    EN_PASSANT,
    MOVER_SHIFT,
    NEEDS_FILE,
    NEEDS_RANK,
    ONTO_ROOK,
    STRUCK_SHIFT,
    form_of,
    origin_of,
    pushed_of,
    target_of,
)
from vcpgn.rules.movement import best_path
from vcpgn.rules.position import Position
from vcpgn.rules.resolve import paths_of
from vcpgn.squares import KING, PAWN, file_of, kind_of, rank_of
from vcpgn.written import NULL_MOVE, PLAIN, is_castling


def describe(rules: Rules, position: Position, move: i64) -> i64:
    """The move with its mover, what it strikes, and how much of its origin SAN needs."""
    form = form_of(move)
    if form == NULL_MOVE:
        return move
    origin = origin_of(move)
    target = target_of(move)
    kind = kind_of(position.board[origin])
    described = move | kind << MOVER_SHIFT
    if is_castling(form):
        return described | ONTO_ROOK if rules.free_castling else described
    struck: i64 = PAWN if form == EN_PASSANT else kind_of(position.board[target])
    if struck:
        described |= struck << STRUCK_SHIFT
        # A pushed piece is captured only if it leaves the board.
        if not rules.geometry.on_board[pushed_of(move)]:
            described |= CAPTURES
    if kind == PAWN:
        return described | NEEDS_FILE if struck or file_of(origin) != file_of(target) else described
    if kind == KING or form != PLAIN:
        return described
    return described | _origin_needed(rules, position, origin, target)


def _origin_needed(rules: Rules, position: Position, origin: i64, target: i64) -> i64:
    has_rival = shares_file = shares_rank = False
    for rival in rules.origins(position, position.board[origin], target):
        if rival == origin:
            continue
        moves = rules.moves_between(position, rival, target)
        if moves and rules.permits(position, moves[0]):
            has_rival = True
            shares_file = shares_file or file_of(rival) == file_of(origin)
            shares_rank = shares_rank or rank_of(rival) == rank_of(origin)
    if not has_rival:
        return 0
    if not shares_file:
        return NEEDS_FILE
    return NEEDS_FILE | NEEDS_RANK if shares_rank else NEEDS_RANK


def edges_of(rules: Rules, position: Position, move: i64) -> str:
    """What canonical SAN writes after `~`; "" for a move that needs no edge."""
    form = form_of(move)
    if not rules.has_edges or not (form == PLAIN or form == EN_PASSANT):
        return ""
    return best_path(paths_of(rules, position, move))
