"""Visit a tree in the order of its text, with a stack in place of recursion."""

from mypy_extensions import i64

from vcpgn.rules.spelling import Speller
from vcpgn.syntax.tree import Line, Notes, Step


class TreeWriter:
    """Subclasses write each part as `write_tree` comes to it."""

    def write_tree(self, main: Line, first_turn: i64) -> None:
        """`first_turn` is the index of the first turn, as `Position.turn_index` counts."""
        # The lines that wait for a variation to end: each with the step to go on from, its
        # turn's index, and the notes that hold the variation and its place among them.
        outer: list[tuple[Line, int, int, Notes, int]] = []
        line = main
        index: i64 = 0
        turn = first_turn
        self.open_line(line)
        while True:
            steps = line.steps
            if index < len(steps):
                last = index
                while last + 1 < len(steps) and steps[last + 1].joined:
                    last += 1
                self.open_turn(steps, index, last, turn)
                index = last + 1
                notes = steps[last].notes
                written: i64 = 0
            elif outer:
                self.close_variation(line)
                line, index, turn, notes, written = outer.pop()
            else:
                return
            if notes is not None and written < len(notes.variations):
                self.open_variation(notes, written)
                outer.append((line, index, turn, notes, written + 1))
                line = notes.variations[written]
                index = 0
                self.open_line(line)
            else:
                self.close_turn(notes)
                turn += 1

    def open_line(self, line: Line) -> None:
        raise NotImplementedError

    def open_turn(self, steps: list[Step], first: i64, last: i64, turn: i64) -> None:
        raise NotImplementedError

    def open_variation(self, notes: Notes, index: i64) -> None:
        raise NotImplementedError

    def close_variation(self, line: Line) -> None:
        raise NotImplementedError

    def close_turn(self, notes: Notes | None) -> None:
        raise NotImplementedError


def spell_turn(speller: Speller, steps: list[Step], first: i64, last: i64) -> str:
    if first == last:
        return speller.spell(steps[first].move, steps[first].edges)
    return ",".join([speller.spell(step.move, step.edges) for step in steps[first : last + 1]])
