"""Find the move that a written step means, by asking the pieces of the kind that it names."""

from mypy_extensions import i64

from vcpgn.rules.castling import rook_of
from vcpgn.rules.core import Rules
from vcpgn.rules.generate import owes_step, turn_is_open
from vcpgn.rules.legality import basic_move, legal_castling, permits, promotes
from vcpgn.rules.mechanic import Found
from vcpgn.rules.move import (
    CASTLE_LONG,
    CASTLE_SHORT,
    PLAIN,
    PRELUDE,
    SPECIAL,
    is_castling,
    target_of,
    with_promotion,
)
from vcpgn.rules.position import Position
from vcpgn.rules.squares import KING, PAWN, RANK_STEP, file_of, kind_of, square_at
from vcpgn.rules.written import Written


def resolve(rules: Rules, position: Position, word: Written, found: Found) -> i64:
    """The one legal step that the word means, or 0. `found` is only somewhere to count."""
    found.count = 0
    _add_fitting(rules, position, word, found)
    if found.count == 1:
        return found.last
    return _preferred(rules, position, word) if found.count else i64(0)


def _preferred(rules: Rules, position: Position, word: Written) -> i64:
    moves = fitting_steps(rules, position, word)
    return moves[0] if len(moves) == 1 else 0


def fitting_steps(rules: Rules, position: Position, word: Written) -> list[int]:
    """The legal steps that the word fits: none if it is illegal, several if it is ambiguous."""
    found = Found(True)
    _add_fitting(rules, position, word, found)
    moves = sorted(found.moves, key=lambda move: (move & 15, move & 255))
    if len(moves) > 1:
        for mechanic in rules.mechanics:
            moves = mechanic.preferred(position, word, moves)
    return moves


def foreign_addition(rules: Rules, word: Written) -> str:
    """Why these rules refuse the first of a word's additions that they lack; or ""."""
    for name in word.addition_names:
        if name not in rules.additions:
            return word.additions[name]
    return ""


def _add_fitting(rules: Rules, position: Position, word: Written, found: Found) -> None:
    if not turn_is_open(position):
        return
    if (word.is_extended or rules.multi_move) and _is_barred(rules, position, word):
        return
    if word.form != PLAIN:
        _add_other_forms(rules, position, word, found)
        return
    kind = written_kind(position, word)
    occupant = position.board[word.target]
    if not occupant or occupant & 1 != position.side:
        start, known = _written_start(word, kind)
        origin = position.first(kind * 2 + position.side)
        while origin:
            if origin & known == start:
                _add_move(rules, position, origin, word, found)
            origin = position.next_like(origin)
    if kind == KING and not found.count:
        _add_castling_as_king_move(rules, position, word, found)


def _is_barred(rules: Rules, position: Position, word: Written) -> bool:
    if word.is_extended and foreign_addition(rules, word):
        return True
    return word.form != PRELUDE and owes_step(rules, position)


def written_kind(position: Position, word: Written) -> i64:
    """The kind of piece that the word names. A full origin with no letter means any piece."""
    if word.piece:
        return word.piece
    if word.from_rank and word.from_file:
        kind = kind_of(position.board[square_at(word.from_file, word.from_rank)])
        if kind:
            return kind
    return PAWN


def starts_as_written(word: Written, kind: i64, origin: i64) -> bool:
    start, known = _written_start(word, kind)
    return origin & known == start


def _written_start(word: Written, kind: i64) -> tuple[i64, i64]:
    """What the word says of its origin, and which of a square's bits those are."""
    start = word.from_file
    if not start and kind == PAWN:
        start = file_of(word.target)
    known: i64 = 0
    if start or kind == PAWN:
        known = RANK_STEP - 1
    if word.from_rank:
        return square_at(start, word.from_rank), known | -RANK_STEP
    return start, known


def _add_move(rules: Rules, position: Position, origin: i64, word: Written, found: Found) -> None:
    move = basic_move(rules, position, origin, word.target)
    if not move:
        return
    if (not word.piece or word.piece == PAWN) and promotes(rules, position, origin, word.target):
        if word.promotion not in rules.promotions:
            return
        move = with_promotion(move, word.promotion)
    elif word.promotion:
        return
    if not permits(rules, position, move):
        return
    if len(rules.fitting):
        rules.fitting[0].add_fitting(position, move, word, found)
    else:
        found.add(move)


def _add_other_forms(rules: Rules, position: Position, word: Written, found: Found) -> None:
    if word.form == SPECIAL or word.form == PRELUDE:
        for mechanic in rules.stepping:
            mechanic.add_written_steps(position, word, found)
    elif is_castling(word.form) and not word.is_extended:
        move = legal_castling(rules, position, word.form)
        if move:
            found.add(move)


def _add_castling_as_king_move(
    rules: Rules, position: Position, word: Written, found: Found
) -> None:
    """Coordinates write castling as the king's move, or as its move on to the rook."""
    king = position.castling_king(position.side)
    if word.promotion or word.is_extended or square_at(word.from_file, word.from_rank) != king:
        return
    for form in (CASTLE_SHORT, CASTLE_LONG):
        move = legal_castling(rules, position, form)
        if not move:
            continue
        leaps_there = word.target == target_of(move) and abs(word.target - king) > 1
        if leaps_there or word.target == rook_of(move):
            found.add(move)
            return
