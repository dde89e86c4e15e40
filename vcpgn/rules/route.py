"""The line that a move traces over the board, for pictures."""

from vcpgn.rules.core import Rules
from vcpgn.rules.describe import edges_of
from vcpgn.rules.geometry import Geometry, Path
from vcpgn.rules.move import origin_of, target_of
from vcpgn.rules.position import Position
from vcpgn.squares import file_of, kind_of, rank_of

# A file and a rank. The middle of a1 is (1, 1).
Point = tuple[float, float]

# A leap meets an edge only at a quarter, a half or three quarters of its way.
_SAMPLES_A_STEP = 4


def centre(square: int) -> Point:
    return float(file_of(square)), float(rank_of(square))


def route(rules: Rules, position: Position, move: int) -> list[list[Point]]:
    """The strokes from origin to target. A bounce bends a stroke, and a wrap starts another."""
    origin, target = origin_of(move), target_of(move)
    edges = edges_of(rules, position, move)
    if not edges:
        return [[centre(origin), centre(target)]]
    movement = rules.movement(position, position.side)
    paths = movement.reach[kind_of(position.board[origin])][origin].paths
    path = next(each for each in paths if _arrives(each, position.board, target, edges))
    return _strokes(movement.geometry, centre(origin), path.direction, centre(target))


def _arrives(path: Path, board: list[int], target: int, edges: str) -> bool:
    for square, met in zip(path.squares, path.edges, strict=True):
        if square == target:
            return met == edges
        if board[square]:
            break
    return False


def _strokes(
    geometry: Geometry, start: Point, direction: tuple[int, int], end: Point
) -> list[list[Point]]:
    place = list(start)
    heading = [each / _SAMPLES_A_STEP for each in direction]
    strokes = [[start]]
    while True:
        for _ in range(_SAMPLES_A_STEP):
            for axis, size in enumerate(geometry.size()):
                here = (place[0], place[1])
                if place[axis] != _edge(geometry, size, heading[axis] > 0) or not heading[axis]:
                    continue
                if here != strokes[-1][-1]:
                    strokes[-1].append(here)
                if geometry.reflects:
                    heading[axis] = -heading[axis]
                else:
                    place[axis] = size + 1 - place[axis]
                    strokes.append([(place[0], place[1])])
            place = [place[0] + heading[0], place[1] + heading[1]]
        if (place[0], place[1]) == end:
            strokes[-1].append(end)
            return strokes


def _edge(geometry: Geometry, size: int, upper: bool) -> float:
    """Where a path turns or wraps. A mirror lies halfway between a square and its fold."""
    last = (size + geometry.fold(size, size, True)) / 2 + 1 if geometry.reflects else size + 0.5
    return last if upper else size + 1 - last
