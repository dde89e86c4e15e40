"""Play stops where the Laws draw the game without a claim."""

from typing import Final

from mypy_extensions import i64

from vcpgn.lint.subject import Subject
from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.core import Rules
from vcpgn.rules.generate import regular_moves
from vcpgn.rules.move import CAPTURES, EN_PASSANT, form_of, mover_of, origin_of, target_of
from vcpgn.rules.position import Position
from vcpgn.squares import PAWN
from vcpgn.syntax.tree import Step

_REPETITIONS: Final = 5
# A position can recur no sooner than four turns later.
_TURNS_TO_REPEAT: Final = 4 * (_REPETITIONS - 1)
_QUIET_TURNS: Final = 150

_MESSAGES: Final = {
    "fivefold-repetition": "the same position has occurred five times",
    "seventy-five-moves": "each side has made 75 moves with no capture or pawn move",
    "insufficient-material": "neither side has the material to mate",
}


def check(subject: Subject) -> None:
    game = subject.game
    if not game.playable:
        return
    is_dead = game.rules.insufficient_material(game.final)
    if not (is_dead or _may_repeat(game) or _longest_quiet_run(game) >= _QUIET_TURNS):
        return
    seen: dict[bytes, int] = {}
    reasons = _reasons(game.rules, game.start, seen, is_dead)
    reported: set[str] = set()
    for turn, position in game.walk():
        for code in reasons:
            if code not in reported:
                reported.add(code)
                message = f"play goes on although {_MESSAGES[code]}, which draws the game"
                subject.warn(code, message, turn[0].start, turn[-1].end())
        reasons = _reasons(game.rules, position, seen, is_dead)


def _is_irreversible(step: Step) -> bool:
    return mover_of(step.move) == PAWN or step.move & CAPTURES != 0


def _longest_quiet_run(game: ReplayedGame) -> i64:
    """In steps, so never less than the halfmove clock."""
    run = longest = game.start.clock
    for step in game.tree.main.steps:
        run += 1
        if _is_irreversible(step):
            run = 0
        longest = max(longest, run)
    return longest


def _may_repeat(game: ReplayedGame) -> bool:
    """A cheap test that spares most games the walk: each repetition undoes all its moves."""
    if game.rules.has_pushes or game.rules.multi_move:
        return len(game.tree.main.steps) >= _TURNS_TO_REPEAT
    # The sum changes as the board does, so equal boards have equal sums.
    total: i64 = 0
    totals: list[int] = [0]
    for step in game.tree.main.steps:
        if _is_irreversible(step):
            total = 0
            totals = [0]
            continue
        total += mover_of(step.move) * (
            _weight(target_of(step.move)) - _weight(origin_of(step.move))
        )
        totals.append(total)
        if len(totals) > _TURNS_TO_REPEAT and (
            len(totals) > _QUIET_TURNS or totals.count(total) >= _REPETITIONS
        ):
            return True
    return False


def _weight(square: i64) -> i64:
    return square * square * square


def _reasons(rules: Rules, position: Position, seen: dict[bytes, int], is_dead: bool) -> list[str]:
    """The codes of the rules that draw the game in this position."""
    en_passant = position.skipped != 0 and any(
        form_of(move) == EN_PASSANT for move in regular_moves(rules, position, False)
    )
    state = [position.side, position.skipped if en_passant else 0, *position.rooks, *position.extra]
    key = bytes(position.board) + bytes(state)
    seen[key] = seen.get(key, 0) + 1
    reasons = []
    if seen[key] >= _REPETITIONS:
        reasons.append("fivefold-repetition")
    if position.clock >= _QUIET_TURNS:
        reasons.append("seventy-five-moves")
    if is_dead and rules.insufficient_material(position):
        reasons.append("insufficient-material")
    return reasons
