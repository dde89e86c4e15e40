"""One moment of a game: a position, and the turn that led to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.move import ACTION_MASK
from vcpgn.rules.position import Position
from vcpgn.rules.turns import end_turn, play
from vcpgn.syntax.tree import Line, Step


@dataclass(frozen=True)
class Moment:
    position: Position
    # The last turn's steps, each with the position before it. Empty at the start of a line.
    steps: list[tuple[Position, Step]]


def moments(game: ReplayedGame, line: Line) -> Iterator[Moment]:
    """The start of a line, and the moment after each of its turns that could be replayed."""
    parents = {
        id(variation): (each, index)
        for each in [game.tree.main, *game.tree.variations]
        for index, turn in enumerate(each.turns())
        if turn[-1].notes is not None
        for variation in turn[-1].notes.variations
    }
    lead_in: list[list[Step]] = []
    branch = line
    while id(branch) in parents:
        branch, index = parents[id(branch)]
        lead_in[:0] = branch.turns()[:index]
    position = game.start.copy()
    for turn in lead_in:
        if _play_turn(game, position, turn) is None:
            return
    yield Moment(position.copy(), [])
    for turn in line.turns():
        steps = _play_turn(game, position, turn)
        if steps is None:
            return
        yield Moment(position.copy(), steps)


def _play_turn(
    game: ReplayedGame, position: Position, turn: list[Step]
) -> list[tuple[Position, Step]] | None:
    steps = []
    for step in turn:
        if not step.move:
            return None
        steps.append((position.copy(), step))
        play(game.rules, position, step.move & ACTION_MASK)
    if not (position.passed or game.rules.may_end_turn(position)):
        return None
    end_turn(game.rules, position)
    return steps
