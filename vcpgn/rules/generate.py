"""List the legal steps of a position."""

from mypy_extensions import i64

from vcpgn.rules.castling import (
    castling_move,
    crossed_squares,
    obstacle,
    place_castled,
    undo_castled,
)
from vcpgn.rules.core import Rules
from vcpgn.rules.move import target_of
from vcpgn.rules.position import Position
from vcpgn.written import CASTLE_LONG, CASTLE_SHORT, PRELIMINARY_BB, PRELIMINARY_SO


def turn_is_open(position: Position) -> bool:
    """Whether the turn in progress has room for another step."""
    return position.moves_made < position.allowance and not (position.gave_check or position.over)


def legal_steps(rules: Rules, position: Position) -> list[int]:
    """Every step that may come next in this turn."""
    if not turn_is_open(position):
        return []
    steps = rules.preliminary_steps(position, PRELIMINARY_SO, 0)
    steps += rules.preliminary_steps(position, PRELIMINARY_BB, 0)
    if not rules.owes_preliminary_step(position):
        steps += regular_moves(rules, position, False)
    return steps


def regular_moves(rules: Rules, position: Position, first_only: bool) -> list[int]:
    """The moves that the board allows, whatever the state of the turn."""
    found: list[int] = []
    board = position.board
    king: i64 = position.kings[position.side]
    # The king goes first, since it is the likeliest to have a way out of check.
    if king and _add_moves(rules, position, king, first_only, found):
        return found
    for origin in rules.geometry.squares:
        piece: i64 = board[origin]
        if piece and piece & 1 == position.side and origin != king:
            if _add_moves(rules, position, origin, first_only, found):
                return found
    for form in (CASTLE_SHORT, CASTLE_LONG):
        move = legal_castling(rules, position, form)
        if move:
            found.append(move)
    return found


def _add_moves(
    rules: Rules, position: Position, origin: i64, first_only: bool, found: list[int]
) -> bool:
    """Add one piece's moves, and return whether the search can stop."""
    for target in rules.targets(position, origin):
        for move in rules.moves_between(position, origin, target):
            if rules.permits(position, move):
                found.append(move)
                if first_only:
                    return True
    return False


def has_regular_move(rules: Rules, position: Position) -> bool:
    return len(regular_moves(rules, position, True)) > 0


def legal_castling(rules: Rules, position: Position, form: i64) -> i64:
    move = castling_move(position, form, rules.king_file)
    if not move or obstacle(position.board, move):
        return 0
    if not rules.threats_bind:
        return move
    if position.check:
        return 0
    enemy = 1 - position.side
    for square in crossed_squares(move):
        if rules.attacker(position, square, enemy):
            return 0
    # The rook may have been shielding the king's new square.
    place_castled(position.board, move, position.side)
    threat = rules.attacker(position, target_of(move), enemy)
    undo_castled(position.board, move, position.side)
    return 0 if threat else move
