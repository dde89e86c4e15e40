"""Play steps, end turns, and tell when a game has ended.

Where a turn has several moves, a check ends it, the clock and the move number count turns,
and en passant answers only the last move of one turn with the first of the next.
"""

from typing import Final

from mypy_extensions import i64

from vcpgn.results import DRAW, WINS
from vcpgn.rules.core import Rules
from vcpgn.rules.features import Ending
from vcpgn.rules.generate import has_regular_move, legal_steps
from vcpgn.rules.move import DOUBLE_STEP, form_of, origin_of, target_of
from vcpgn.rules.movement import first_striker
from vcpgn.rules.position import Position
from vcpgn.squares import BLACK, SIDE_NAMES
from vcpgn.written import (
    CHECK,
    MATE,
    NO_MARK,
    NULL_MOVE,
    PLAIN,
    PRELIMINARY_BB,
    PRELIMINARY_SO,
    is_preliminary,
)

STALEMATE: Final = Ending("stalemate", DRAW, "it is stalemate")
# By the side that is mated.
CHECKMATES: Final = [
    Ending("checkmate", WINS[1 - side], f"{SIDE_NAMES[side]} is checkmated") for side in (0, 1)
]


def play(rules: Rules, position: Position, move: i64) -> None:
    """Play one legal step, or a null move, of the turn in progress."""
    form = form_of(move)
    if form != NULL_MOVE:
        rules.apply(position, move)
        if is_preliminary(form):
            return
    origin = origin_of(move)
    target = target_of(move)
    if form == DOUBLE_STEP and rules.has_en_passant:
        position.skipped = (origin + target) >> 1
        position.skipper = target
    else:
        position.skipped = position.skipper = 0
    king: i64 = position.kings[1 - position.side]
    if rules.threats_are_local and (form == PLAIN or form == DOUBLE_STEP) and not position.passed:
        movement = rules.movements[position.side]
        threat = first_striker(movement.through(king, target), position.board)
        if not threat:
            threat = first_striker(movement.through(king, origin), position.board)
        position.gave_check = threat != 0
    else:
        position.gave_check = king != 0 and rules.attacker(position, king, position.side) != 0
    position.passed = form == NULL_MOVE
    position.check = False
    position.moves_made += 1


def end_turn(rules: Rules, position: Position) -> None:
    position.clock += 1
    if position.resets_clock:
        position.clock = 0
    if position.side == BLACK:
        position.number += 1
    position.side = 1 - position.side
    position.check = position.gave_check
    position.gave_check = position.resets_clock = False
    position.moves_made = 0
    rules.begin_turn(position)


def has_complete_turn(rules: Rules, position: Position) -> bool:
    # A preliminary step is legal only if a regular move can follow it.
    return bool(
        has_regular_move(rules, position)
        or rules.preliminary_steps(position, PRELIMINARY_SO, 0)
        or rules.preliminary_steps(position, PRELIMINARY_BB, 0)
    )


def ending_of(rules: Rules, position: Position) -> Ending | None:
    """How a game that stops here, between two turns, has ended; None if it has not."""
    special = rules.special_ending(position)
    if special is not None:
        return special
    if has_complete_turn(rules, position):
        return None
    return CHECKMATES[position.side] if position.check else STALEMATE


def mark_after_turn(rules: Rules, position: Position) -> i64:
    """The `+` or `#` of the turn that led to this position."""
    if not (position.check or position.over):
        return NO_MARK
    ending = ending_of(rules, position)
    if ending is not None and ending.result != DRAW:
        return MATE
    return CHECK if position.check else NO_MARK


def perft(rules: Rules, position: Position, depth: int) -> int:
    """The number of sequences of `depth` complete turns."""
    if depth == 0:
        return 1
    total = 0
    pending = [(position, depth)]
    while pending:
        before, turns_left = pending.pop()
        steps = legal_steps(rules, before)
        if turns_left == 1 and not rules.multi_move:
            total += len(steps)
            continue
        for move in steps:
            after = before.copy()
            play(rules, after, move)
            if rules.multi_move:
                pending.append((after, turns_left))
            if not rules.may_end_turn(after):
                continue
            if turns_left == 1:
                total += 1
            else:
                following = after.copy() if rules.multi_move else after
                end_turn(rules, following)
                pending.append((following, turns_left - 1))
    return total
