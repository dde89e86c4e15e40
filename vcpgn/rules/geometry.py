"""The shape of a board, and what happens to a path that meets its edge."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from vcpgn.squares import FILE_LETTERS, SQUARE_COUNT, file_of, rank_of, square_at

# What `fold` returns for a path that has left the board for good.
GONE: Final = -99


@final
class Path:
    """The squares that a piece passes in one direction, on an empty board."""

    def __init__(self, direction: tuple[int, int], squares: bytes, edges: list[str]) -> None:
        self.direction = direction
        self.squares = squares
        # For each square, the edges met on the way to it.
        self.edges = edges


@mypyc_attr(allow_interpreted_subclasses=True)
class Geometry:
    """A flat board, whose edges end every path. Subclasses override `fold`."""

    def __init__(self, width: int = 8, height: int = 8) -> None:
        self.width: i64 = width
        self.height: i64 = height
        # Whether a fold reverses the direction, as a cushion does and a seam does not.
        self.reflects = False
        # Pieces and sides share their paths.
        self._paths: dict[int, Path] = {}
        self.squares = bytes(
            [square_at(file, rank) for rank in range(1, height + 1) for file in range(1, width + 1)]
        )
        self.on_board = bytes([square in self.squares for square in range(SQUARE_COUNT)])

    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def fold(self, coordinate: int, size: int, sideways: bool) -> int:
        """Where a step to a coordinate outside 0 to `size` - 1 ends.

        A result that is still outside is passed through without stopping.
        """
        return GONE

    def describe_edges(self, edges: str) -> str:
        """A phrase for a path that meets these edges, such as "off the h-side cushion"."""
        return ""

    def trace(self, origin: int, direction: tuple[int, int], slides: bool) -> Path:
        """Follow a direction for one step or, if the piece slides, as far as it goes."""
        key = origin << 9 | (direction[0] & 15) << 5 | (direction[1] & 15) << 1 | int(slides)
        path = self._paths.get(key)
        if path is None:
            path = self._paths[key] = self._follow(origin, direction, slides)
        return path

    def _follow(self, origin: int, direction: tuple[int, int], slides: bool) -> Path:
        place = [file_of(origin) - 1, rank_of(origin) - 1]
        heading = [direction[0], direction[1]]
        squares: list[int] = []
        edges: list[str] = []
        met = ""
        while True:
            met += self._advance(place, heading, 0) + self._advance(place, heading, 1)
            if GONE in place:
                break
            if 0 <= place[0] < self.width and 0 <= place[1] < self.height:
                square = square_at(place[0] + 1, place[1] + 1)
                if square == origin:
                    break
                squares.append(square)
                edges.append(met)
            if not slides:
                break
        return Path(direction, bytes(squares), edges)

    def _advance(self, place: list[int], heading: list[int], axis: int) -> str:
        """Step along one axis, and return the name of the edge that the step crosses."""
        size: int = self.height if axis else self.width
        was_inside = 0 <= place[axis] < size
        aim = place[axis] + heading[axis]
        place[axis] = aim
        if 0 <= aim < size:
            return ""
        place[axis] = self.fold(aim, size, axis == 0)
        if self.reflects and place[axis] != aim:
            heading[axis] = -heading[axis]
        if not was_inside:
            return ""
        line = 1 if aim < 0 else size
        return str(line) if axis else FILE_LETTERS[line]
