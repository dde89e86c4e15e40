"""Move numbers agree with the position."""

import re
from typing import Final, final

from mypy_extensions import i64

from vcpgn.base.diagnostics import Edit
from vcpgn.commands.lint.subject import Subject
from vcpgn.notation import tape
from vcpgn.notation.parsed import MoveNumber, ParsedGame
from vcpgn.rules.fen import has_counters

_DIGITS: Final = re.compile(r"[0-9]+")
_NUMBER: Final = re.compile(r"[0-9]+(?:[wb]\.|[):]|(?: *[.…])*)")
_COMMENT: Final = re.compile(r"\{[^}]*\}|;[^\r\n]*")


@final
class _Line:
    """The numbers of the main line or of one variation."""

    def __init__(self, first_turn: i64, is_variation: bool) -> None:
        self.turn: i64 = first_turn - 1
        self.has_no_step = is_variation
        self.last_step: i64 = -1
        # How far the latest number is ahead of the position, and the least that any has been.
        self.shift: i64 = 0
        self.least_shift: i64 = 0
        # For each wrong number: the index of its step, and the turn that this is.
        self.wrong: list[tuple[int, int]] = []

    def add_number(self, value: i64, ellipsis: bool, step: i64) -> None:
        self.shift = value - (self.turn >> 1) - 1
        # Nothing can be missing before a variation's first move, whose place is given.
        if self.has_no_step or self.shift < self.least_shift:
            self.least_shift = self.shift
        if self.shift != 0 or ellipsis != (self.turn & 1 == 1):
            self.wrong.append((step, self.turn))

    def skips(self, parsed: ParsedGame) -> bool:
        # A later number that is right shows a jump to have been only a slip.
        if self.shift != 0 and self.shift > self.least_shift:
            return True
        # White's last move has Black's number. After other wrong numbers, that proves nothing.
        step, turn = self.wrong[0]
        number = _number(parsed, step)
        is_next = number.ellipsis and turn & 1 == 0 and number.value == (turn >> 1) + 1
        return is_next and step == self.last_step


def check(subject: Subject) -> None:
    game = subject.game
    if not game.playable:
        return
    tokens = game.parsed.tokens
    numbers_each_turn = game.rules.numbers_each_turn
    line = _Line(game.start.turn_index(), False)
    outer: list[_Line] = []
    faulty: list[_Line] = []
    number: i64 = -1
    for index in range(len(tokens)):
        kind = tape.kind_of_token(tokens[index])
        if kind == tape.NUMBER:
            number = tape.value_of(tokens[index])
        elif kind <= tape.JOINED:
            if kind != tape.JOINED:
                line.turn += 1
            if number >= 0:
                line.add_number(number >> 1, number & 1 == 1, index)
                numbers_each_turn = numbers_each_turn and number >> 1 == line.turn + 1
            line.has_no_step = False
            line.last_step = index
            number = -1
        elif kind == tape.OPEN:
            outer.append(line)
            line = _Line(line.turn, True)
            number = -1
        elif kind == tape.CLOSE:
            faulty += [line] if line.wrong else []
            line = outer.pop()
            number = -1
    faulty += [line] if line.wrong else []
    if faulty and not numbers_each_turn:
        has_open_comment = any("{" in each.raw for each in game.parsed.comments())
        skips = any(each.skips(game.parsed) for each in faulty)
        for each in faulty:
            _warn(subject, each.wrong, _doubt(subject, each.wrong, has_open_comment, skips))


def _number(parsed: ParsedGame, step: int) -> MoveNumber:
    number = parsed.number_before(step)
    assert number is not None
    return number


def _label(turn: int) -> str:
    return f"{(turn >> 1) + 1}{'...' if turn & 1 else '.'}"


def _warn(subject: Subject, wrong: list[tuple[int, int]], doubt: str) -> None:
    """Once for a line, since one slip shifts every number after it."""
    parsed = subject.parsed
    first, turn = wrong[0]
    number = _number(parsed, first)
    written = _NUMBER.match(subject.text, number.start)
    assert written is not None
    shown = f"{number.value}..." if _has_loose_dots(parsed, first, turn) else written.group()
    message = f"{parsed.word_at(first).spelling} is numbered {shown} but is move {_label(turn)}"
    if len(wrong) > 1:
        message += f" ({len(wrong)} numbers in this line are wrong)"
    fix = [] if doubt else [_renumber(parsed, step, each) for step, each in wrong]
    subject.warn("move-number", message + doubt, written.start(), written.end(), fix)


def _doubt(
    subject: Subject, wrong: list[tuple[int, int]], has_open_comment: bool, skips: bool
) -> str:
    """A reason to think that the numbers are right and something else is wrong."""
    parsed = subject.parsed
    fen = parsed.values.get("FEN", "").strip()
    shifts = {_number(parsed, step).value - (turn >> 1) - 1 for step, turn in wrong}
    if fen and shifts != {0} and subject.game.start.number == 1:
        if not has_counters(fen) or (len(wrong) > 2 and len(shifts) == 1):
            return "; the FEN may lack the right move number"
    if shifts != {0} and has_open_comment:
        return "; an unclosed comment may have swallowed moves"
    if skips:
        return "; the game's numbers jump ahead, so moves may be missing"
    if any(_has_loose_dots(parsed, step, turn) for step, turn in wrong):
        return "; the dots before it make it Black's, so a move may be missing"
    return ""


def _has_loose_dots(parsed: ParsedGame, step: int, turn: int) -> bool:
    """Whether White's move has an ellipsis apart from its number, as in `1. {note} ... e4`."""
    number = _number(parsed, step)
    written = _NUMBER.match(parsed.text, number.start)
    assert written is not None
    if turn & 1 or not number.ellipsis:
        return False
    between = _COMMENT.sub("", parsed.text[written.end() : parsed.start_of(step)])
    return "." in between or "…" in between


def _renumber(parsed: ParsedGame, step: int, turn: int) -> Edit:
    number = _number(parsed, step)
    dots_are_right = number.ellipsis == (turn & 1 == 1)
    written = (_DIGITS if dots_are_right else _NUMBER).match(parsed.text, number.start)
    assert written is not None
    return Edit(written.start(), written.end(), _label(turn).rstrip("." if dots_are_right else ""))
