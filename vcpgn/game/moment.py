"""One moment of a game: a position, and the turn that led to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from vcpgn.game.played import PlayedGame
from vcpgn.game.walk import MAIN_LINE, walk_with_steps
from vcpgn.rules.position import Position


@dataclass(frozen=True)
class Moment:
    position: Position
    # The last turn's described moves, each with the position before it. Empty at its start.
    steps: list[tuple[Position, int]]


def moments(game: PlayedGame, line: int = MAIN_LINE) -> Iterator[Moment]:
    """The start of a line, and the moment after each of its turns that could be replayed.

    A variation is known by the index of the token that opens it.
    """
    walk = walk_with_steps(game)
    if line != MAIN_LINE:
        walk.enters_variations = True
        walk.most_refusals = len(game.parsed.tokens)
        walk.pauses_at = line
        while walk.line != line:
            if not walk.next_turn():
                return
    yield Moment(walk.position.copy(), [])
    while walk.next_turn():
        if walk.line == line:
            yield Moment(walk.position.copy(), walk.steps)
