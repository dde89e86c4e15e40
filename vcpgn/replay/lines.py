"""Replay the main line and every variation of a game."""

from typing import final

from mypy_extensions import i64

from vcpgn.diagnostics import Finding
from vcpgn.limits import MAX_ERRORS_PER_GAME
from vcpgn.replay.failures import refused_step, unfinished_turn
from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.describe import describe, edges_of
from vcpgn.rules.move import make_move, with_mark
from vcpgn.rules.position import Position
from vcpgn.rules.resolve import resolve
from vcpgn.rules.shortcut import play_by_shortcut
from vcpgn.rules.turns import end_turn, mark_after_turn, play
from vcpgn.syntax.tree import Line, Notes, Step
from vcpgn.written import NULL_MOVE


def replay_lines(game: ReplayedGame, described: bool) -> list[Finding]:
    """Set each step's `move`, and return the first failure of each line.

    With `described`, moves carry all that their spellings need, which takes longer.
    """
    return _Replay(game, described).run()


@final
class _Replay:
    def __init__(self, game: ReplayedGame, described: bool) -> None:
        self.game = game
        self.rules = game.rules
        self.described = described
        self.failures: list[Finding] = []
        # Lines to go on with, and from which step. Sibling variations share their position.
        self.pending: list[tuple[Line, int, Position]] = [(game.tree.main, 0, game.start)]

    def run(self) -> list[Finding]:
        while self.pending and len(self.failures) < MAX_ERRORS_PER_GAME:
            line, index, position = self.pending.pop()
            self.follow(line, index, position if index else position.copy())
        return self.failures

    def follow(self, line: Line, first: i64, position: Position) -> None:
        """Play a line up to its end, its first failure or its next variations."""
        steps = line.steps
        count: i64 = len(steps)
        multi_move = self.rules.multi_move
        in_main_line = line is self.game.tree.main
        if in_main_line:
            self.game.final = position
        has_shortcut = self.game.rule_set.has_shortcut
        while first < count:
            if has_shortcut:
                first = self.take_shortcuts(steps, first, position)
                if first == count:
                    return
            last = _gather_turn(steps, first) if multi_move else first
            notes = steps[last].notes
            branches = notes is not None and len(notes.variations) > 0
            before = position.copy() if multi_move or branches else position
            played = self.play_turn(steps, first, last, before, position, in_main_line)
            first = last + 1
            if not played and in_main_line:
                self.game.final = before
            if notes is not None and branches:
                if played:
                    self.pending.append((line, first, position))
                self.pending += [(each, 0, before) for each in reversed(notes.variations)]
            if branches or not played:
                return

    def take_shortcuts(self, steps: list[Step], first: i64, position: Position) -> i64:
        """Play turns for as long as the shortcut serves, and return the next step's index."""
        rules = self.rules
        for index in range(first, len(steps)):
            step = steps[index]
            notes = step.notes
            if notes is not None and notes.variations:
                return index
            move = play_by_shortcut(position, step.word)
            if not move:
                return index
            if position.check and self.described:
                move = with_mark(move, mark_after_turn(rules, position))
            step.move = move
            step.joined = False
        return len(steps)

    def play_turn(
        self,
        steps: list[Step],
        first: i64,
        last: i64,
        before: Position,
        position: Position,
        in_main_line: bool,
    ) -> bool:
        rules = self.rules
        steps[first].joined = False
        for index in range(first, last + 1):
            step = steps[index]
            if step.word.form == NULL_MOVE and first == last and not in_main_line:
                move = make_move(0, 0, NULL_MOVE)
            else:
                moves = resolve(rules, position, step.word)
                if len(moves) != 1:
                    self.failures.append(refused_step(self.game, before, position, step))
                    return False
                move = moves[0]
            step.move = move
            if self.described:
                step.move = describe(rules, position, move)
                step.edges = edges_of(rules, position, move)
            play(rules, position, move)
        if rules.multi_move and not (position.passed or rules.may_end_turn(position)):
            failure = unfinished_turn(self.game, before, position, steps[first], steps[last])
            self.failures.append(failure)
            return False
        end_turn(rules, position)
        if self.described and not position.passed:
            steps[last].move = with_mark(steps[last].move, mark_after_turn(rules, position))
        return True


def _gather_turn(steps: list[Step], first: i64) -> i64:
    """Find the turn's last step, and move to it the notes written in the middle of the turn."""
    last = first
    while last + 1 < len(steps) and steps[last + 1].joined:
        last += 1
    if any(steps[index].notes is not None for index in range(first, last)):
        merged = Notes()
        for step in steps[first : last + 1]:
            if step.notes is not None:
                for variation in step.notes.variations:
                    variation.comments_before += len(merged.comments)
                merged.nags += step.notes.nags
                merged.comments += step.notes.comments
                merged.variations += step.notes.variations
                step.notes = None
        steps[last].notes = merged
    return last
