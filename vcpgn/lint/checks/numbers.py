"""Move numbers agree with the position."""

import re
from typing import Final

from mypy_extensions import i64

from vcpgn.diagnostics import Edit
from vcpgn.lint.subject import Subject
from vcpgn.rules.fen import has_counters
from vcpgn.syntax.tree import Line, Step

_DIGITS: Final = re.compile(r"[0-9]+")
_NUMBER: Final = re.compile(r"[0-9]+(?:[wb]\.|[):]|(?: *[.…])*)")
_COMMENT: Final = re.compile(r"\{[^}]*\}|;[^\r\n]*")


def check(subject: Subject) -> None:
    game = subject.game
    if not game.playable:
        return
    wrong_by_line: list[list[tuple[Step, int]]] = []
    numbers_each_turn = game.rules.numbers_each_turn
    skips = False
    pending: list[tuple[Line, int]] = [(game.tree.main, game.start.turn_index())]
    while pending:
        line, first_turn = pending.pop()
        turn: i64 = first_turn - 1
        wrong: list[tuple[Step, int]] = []
        # How far the latest number is ahead of the position, and the least that any has been.
        shift: i64 = 0
        least_shift: i64 = 0
        if line is not game.tree.main and line.steps and line.steps[0].number_start >= 0:
            # Nothing can be missing before a variation's first move, whose place is given.
            least_shift = line.steps[0].number - (first_turn >> 1) - 1
        for step in line.steps:
            if not step.joined:
                turn += 1
            if step.number_start >= 0:
                shift = step.number - (turn >> 1) - 1
                least_shift = min(least_shift, shift)
                if shift != 0 or step.ellipsis != (turn & 1 == 1):
                    wrong.append((step, turn))
                numbers_each_turn = numbers_each_turn and step.number == turn + 1
            notes = step.notes
            if notes is not None:
                for variation in notes.variations:
                    pending.append((variation, turn))
        # A later number that is right shows a jump to have been only a slip.
        skips = skips or (shift != 0 and shift > least_shift)
        if wrong:
            # After other wrong numbers, the dots prove nothing.
            skips = skips or _ends_half_a_move_ahead(line, wrong[0][0], wrong[0][1])
            wrong_by_line.append(wrong)
    if wrong_by_line and not numbers_each_turn:
        has_open_comment = any("{" in each.raw for each in subject.tree.comments())
        for wrong in wrong_by_line:
            _warn(subject, wrong, _doubt(subject, wrong, has_open_comment, skips))


def _ends_half_a_move_ahead(line: Line, step: Step, turn: int) -> bool:
    """Whether White's move has Black's number, with no move after it to show whose it is."""
    is_next = step.ellipsis and turn & 1 == 0 and step.number == (turn >> 1) + 1
    return is_next and step is line.steps[-1]


def _label(turn: int) -> str:
    return f"{(turn >> 1) + 1}{'...' if turn & 1 else '.'}"


def _warn(subject: Subject, wrong: list[tuple[Step, int]], doubt: str) -> None:
    """Once for a line, since one slip shifts every number after it."""
    first, turn = wrong[0]
    written = _NUMBER.match(subject.text, first.number_start)
    assert written is not None
    number = f"{first.number}..." if _has_loose_dots(subject.text, first, turn) else written.group()
    message = f"{first.word.spelling} is numbered {number} but is move {_label(turn)}"
    if len(wrong) > 1:
        message += f" ({len(wrong)} numbers in this line are wrong)"
    fix = [] if doubt else [_renumber(subject.text, step, each) for step, each in wrong]
    subject.warn("move-number", message + doubt, written.start(), written.end(), fix)


def _doubt(
    subject: Subject, wrong: list[tuple[Step, int]], has_open_comment: bool, skips: bool
) -> str:
    """A reason to think that the numbers are right and something else is wrong."""
    fen = subject.tree.values.get("FEN", "").strip()
    shifts = {step.number - (turn >> 1) - 1 for step, turn in wrong}
    if fen and shifts != {0} and subject.game.start.number == 1:
        if not has_counters(fen) or (len(wrong) > 2 and len(shifts) == 1):
            return "; the FEN may lack the right move number"
    if shifts != {0} and has_open_comment:
        return "; an unclosed comment may have swallowed moves"
    if skips:
        return "; the game's numbers jump ahead, so moves may be missing"
    if any(_has_loose_dots(subject.text, step, turn) for step, turn in wrong):
        return "; the dots before it make it Black's, so a move may be missing"
    return ""


def _has_loose_dots(text: str, step: Step, turn: int) -> bool:
    """Whether White's move has an ellipsis apart from its number, as in `1. {note} ... e4`."""
    written = _NUMBER.match(text, step.number_start)
    assert written is not None
    if turn & 1 or not step.ellipsis:
        return False
    between = _COMMENT.sub("", text[written.end() : step.start])
    return "." in between or "…" in between


def _renumber(text: str, step: Step, turn: int) -> Edit:
    dots_are_right = step.ellipsis == (turn & 1 == 1)
    written = (_DIGITS if dots_are_right else _NUMBER).match(text, step.number_start)
    assert written is not None
    return Edit(written.start(), written.end(), _label(turn).rstrip("." if dots_are_right else ""))
