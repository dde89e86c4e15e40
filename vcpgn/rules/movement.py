"""Where each of one side's pieces can go, worked out once for a geometry.

Every path can be walked backwards, so the same tables say where a piece can have come from.
A bounce or a wrap is just a longer path.
"""

from typing import Final, final

from mypy_extensions import i64

from vcpgn.rules.geometry import Geometry, Path
from vcpgn.squares import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    PIECE_COUNT,
    QUEEN,
    ROOK,
    SQUARE_COUNT,
    WHITE,
    forward,
    piece_of,
    rank_of,
)

Direction = tuple[int, int]

STRAIGHT: Final[list[Direction]] = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL: Final[list[Direction]] = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
KNIGHT_LEAPS: Final[list[Direction]] = [
    (file, rank) for file in (-2, -1, 1, 2) for rank in (-2, -1, 1, 2) if abs(file) != abs(rank)
]


@final
class Gait:
    """A kind of piece: its name and its directions, each listed together with its opposite."""

    def __init__(self, name: str, leaps: list[Direction], slides: list[Direction]) -> None:
        self.name = name
        self.leaps = leaps
        self.slides = slides


ORTHODOX_GAITS: Final[dict[int, Gait]] = {
    KING: Gait("king", STRAIGHT + DIAGONAL, []),
    QUEEN: Gait("queen", [], STRAIGHT + DIAGONAL),
    ROOK: Gait("rook", [], STRAIGHT),
    BISHOP: Gait("bishop", [], DIAGONAL),
    KNIGHT: Gait("knight", KNIGHT_LEAPS, []),
    PAWN: Gait("pawn", [], []),
}


@final
class Reach:
    """The paths of one kind of piece from one square."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = [path for path in paths if path.squares]
        self.rays = list(dict.fromkeys([path.squares for path in self.paths]))


@final
class Line:
    """Squares leading away from a target, and the pieces that would strike along them."""

    def __init__(self, squares: bytes, strikers: i64) -> None:
        self.squares = squares
        # A bit for each piece.
        self.strikers: i64 = strikers

    def striker(self, board: list[int]) -> i64:
        """The square of the piece that strikes along this line, or 0."""
        for square in self.squares:
            piece: i64 = board[square]
            if piece:
                return square if self.strikers >> piece & 1 else 0
        return 0

    def strikes_after(self, board: list[int], vacated: i64, filled: i64) -> bool:
        """Whether a piece would strike once a defender had moved between these squares."""
        for square in self.squares:
            if square == filled:
                return False
            piece: i64 = board[square]
            if piece and square != vacated:
                return self.strikers >> piece & 1 == 1
        return False


def _reach(geometry: Geometry, gait: Gait, square: int) -> Reach:
    leaps = [geometry.trace(square, direction, False) for direction in gait.leaps]
    return Reach(leaps + [geometry.trace(square, direction, True) for direction in gait.slides])


_NO_LINES: Final[list[Line]] = []


@final
class Movement:
    """One side's tables. Pawns step and capture towards the given changes of file."""

    def __init__(
        self,
        geometry: Geometry,
        gaits: dict[int, Gait],
        side: int,
        step_files: tuple[int, ...] = (0,),
        capture_files: tuple[int, ...] = (-1, 1),
    ) -> None:
        self.geometry = geometry
        self.step_files = step_files
        nowhere = Reach([])
        # By kind and square. A pawn's entry holds its captures.
        self.reach: list[list[Reach]] = [[nowhere] * SQUARE_COUNT for _ in range(PIECE_COUNT // 2)]
        self.pawn_steps: list[list[bytes]] = [[] for _ in range(SQUARE_COUNT)]
        self.pawn_step_sources: list[list[bytes]] = [[] for _ in range(SQUARE_COUNT)]
        self.pawn_capture_sources: list[bytes] = [b""] * SQUARE_COUNT
        # By square, the lines along which this side can attack it.
        self.lines: list[list[Line]] = [[] for _ in range(SQUARE_COUNT)]
        self._through: list[list[list[Line]]] = [[] for _ in range(SQUARE_COUNT)]
        for square in geometry.squares:
            for kind, gait in gaits.items():
                self.reach[kind][square] = _reach(geometry, gait, square)
            self._add_pawn(square, side, capture_files)
        for square in geometry.squares:
            self._add_lines(square, side, list(gaits))

    def _add_pawn(self, square: int, side: int, capture_files: tuple[int, ...]) -> None:
        geometry = self.geometry
        ahead = forward(side)
        second_rank = 2 if side == WHITE else geometry.height - 1
        captures = Reach([geometry.trace(square, (file, ahead), False) for file in capture_files])
        self.reach[PAWN][square] = captures
        for ray in captures.rays:
            self.pawn_capture_sources[ray[0]] += bytes([square])
        for file in self.step_files:
            onward = geometry.trace(square, (file, ahead), True).squares
            self.pawn_steps[square].append(onward[: 2 if rank_of(square) == second_rank else 1])
            back = geometry.trace(square, (-file, -ahead), True).squares
            # A cushion behind the first rank would send the search forwards again.
            if back and rank_of(back[0]) != rank_of(square) - ahead:
                continue
            double = len(back) > 1 and rank_of(back[1]) == second_rank
            self.pawn_step_sources[square].append(back[: 2 if double else 1])

    def _add_lines(self, square: int, side: int, kinds: list[int]) -> None:
        strikers: dict[bytes, int] = {}
        for kind in kinds:
            rays = self.reach[kind][square].rays
            if kind == PAWN:
                rays = [bytes([source]) for source in self.pawn_capture_sources[square]]
            for ray in rays:
                strikers[ray] = strikers.get(ray, 0) | 1 << piece_of(kind, side)
        self.lines[square] = [Line(ray, pieces) for ray, pieces in strikers.items()]

    def through(self, target: i64, square: i64) -> list[Line]:
        """The lines of attack on `target` that a change on `square` can open or close."""
        by_square = self._through[target]
        if not by_square:
            # Most squares are on no line, and one shared list keeps them in the processor's cache.
            by_square = [_NO_LINES] * SQUARE_COUNT
            for line in self.lines[target]:
                for passed in set(line.squares):
                    by_square[passed] = [*by_square[passed], line]
            self._through[target] = by_square
        return by_square[square]

    def clear_paths(self, board: list[int], kind: i64, origin: i64, target: i64) -> list[str]:
        """The edges met by each clear path between two squares; "" for a direct one."""
        found: list[str] = []
        for path in self.reach[kind][origin].paths:
            for index, square in enumerate(path.squares):
                if square == target:
                    found.append(path.edges[index])
                if board[square]:
                    break
        return found


def first_striker(lines: list[Line], board: list[int]) -> i64:
    for line in lines:
        square = line.striker(board)
        if square:
            return square
    return 0


def best_path(paths: list[str]) -> str:
    """The path that canonical SAN names: the fewest edges, then ASCII order."""
    best = paths[0] if paths else ""
    for edges in paths:
        if len(edges) < len(best) or (len(edges) == len(best) and edges < best):
            best = edges
    return best
