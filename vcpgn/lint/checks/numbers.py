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


def check(subject: Subject) -> None:
    game = subject.game
    if not game.playable:
        return
    wrong_by_line: list[list[tuple[Step, int]]] = []
    numbers_each_turn = game.rules.numbers_each_turn
    pending: list[tuple[Line, int]] = [(game.tree.main, game.start.turn_index())]
    while pending:
        line, first_turn = pending.pop()
        turn: i64 = first_turn - 1
        wrong: list[tuple[Step, int]] = []
        for step in line.steps:
            if not step.joined:
                turn += 1
            if step.number_start >= 0:
                if step.number != (turn >> 1) + 1 or step.ellipsis != (turn & 1 == 1):
                    wrong.append((step, turn))
                numbers_each_turn = numbers_each_turn and step.number == turn + 1
            notes = step.notes
            if notes is not None:
                for variation in notes.variations:
                    pending.append((variation, turn))
        if wrong:
            wrong_by_line.append(wrong)
    if wrong_by_line and not numbers_each_turn:
        has_open_comment = any("{" in each.raw for each in subject.tree.comments())
        for wrong in wrong_by_line:
            _warn(subject, wrong, _doubt(subject, wrong, has_open_comment))


def _label(turn: int) -> str:
    return f"{(turn >> 1) + 1}{'...' if turn & 1 else '.'}"


def _warn(subject: Subject, wrong: list[tuple[Step, int]], doubt: str) -> None:
    """Once for a line, since one slip shifts every number after it."""
    first, turn = wrong[0]
    written = _NUMBER.match(subject.text, first.number_start)
    assert written is not None
    message = f"{first.word.spelling} is numbered {written.group()} but is move {_label(turn)}"
    if len(wrong) > 1:
        message += f" ({len(wrong)} numbers in this line are wrong)"
    fix = [] if doubt else [_renumber(subject.text, step, each) for step, each in wrong]
    subject.warn("move-number", message + doubt, written.start(), written.end(), fix)


def _doubt(subject: Subject, wrong: list[tuple[Step, int]], has_open_comment: bool) -> str:
    """A reason to think that the numbers are right and something else is wrong."""
    fen = subject.tree.values.get("FEN", "").strip()
    shifts = {step.number - (turn >> 1) - 1 for step, turn in wrong}
    if fen and shifts != {0} and subject.game.start.number == 1:
        if not has_counters(fen) or (len(wrong) > 2 and len(shifts) == 1):
            return "; the FEN may lack the right move number"
    if shifts != {0} and has_open_comment:
        return "; an unclosed comment may have swallowed moves"
    return ""


def _renumber(text: str, step: Step, turn: int) -> Edit:
    dots_are_right = step.ellipsis == (turn & 1 == 1)
    written = (_DIGITS if dots_are_right else _NUMBER).match(text, step.number_start)
    assert written is not None
    return Edit(written.start(), written.end(), _label(turn).rstrip("." if dots_are_right else ""))
