"""Billiards Chess, after Ralph Betza: pieces bounce off the edges of the board."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from vcpgn.diagnostics import listed
from vcpgn.rules.core import Rules
from vcpgn.rules.describe import edges_of
from vcpgn.rules.features import Option, Tally, Variant
from vcpgn.rules.geometry import GONE, Geometry
from vcpgn.rules.move import origin_of, target_of
from vcpgn.rules.position import Position
from vcpgn.squares import kind_of
from vcpgn.variants.cylinder import WRAP_MECHANICS, Tube, count_wrap

# How many half squares lie between the middle of an edge square and the cushion.
_SETBACKS: Final = {"00": 1, "halb": 0, "half-past": 2}

CUSHION: Final = Option(
    "cushion",
    tuple(_SETBACKS),
    "at the edge of the board (00), in the middle of the edge square (halb), "
    "or half a square outside (half-past)",
)
EDGES: Final = Option("edges", ("sides", "all"), "cushions along the a- and h-files, or all round")
CYLINDER: Final = Option("cylinder", ("none", "white", "black"), "a side that wraps instead")

MECHANICS: Final = {
    "bounces": "Bounces",
    "cushion_captures": "Captures off a cushion",
    "cushion_checks": "Checks off a cushion",
} | WRAP_MECHANICS


@mypyc_attr(allow_interpreted_subclasses=True)
class Cushions(Geometry):
    def __init__(self, cushion: str, all_round: bool) -> None:
        super().__init__()
        self.reflects = True
        self.setback = _SETBACKS[cushion]
        self.all_round = all_round

    def fold(self, coordinate: int, size: int, sideways: bool) -> int:
        if not (sideways or self.all_round):
            return GONE
        if coordinate < 0:
            return -self.setback - coordinate
        return 2 * (size - 1) + self.setback - coordinate

    def describe_edges(self, edges: str) -> str:
        names = [f"rank-{edge}" if edge.isdigit() else f"{edge}-side" for edge in edges]
        return f"off the {listed(names, 'and')} cushion" + ("s" if len(names) > 1 else "")


def _geometry(options: dict[str, str], colour: str) -> Geometry:
    if options["cylinder"] == colour:
        return Tube()
    if options["cushion"] not in _SETBACKS:
        return Geometry()
    return Cushions(options["cushion"], options["edges"] == "all")


@mypyc_attr(allow_interpreted_subclasses=True)
class Billiards(Rules):
    """Takes the three options above. Any other `cushion` leaves the board flat."""

    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(_geometry(options, "white"), _geometry(options, "black"))

    def count_step(self, position: Position, move: i64, tally: Tally) -> None:
        if not self.movements[position.side].geometry.reflects:
            count_wrap(self, position, move, tally)
            return
        edges = edges_of(self, position, move)
        if edges:
            piece = self.piece_name(kind_of(position.board[origin_of(move)]))
            tally.add("bounces", first_cushion=edges[0], cushions_met=str(len(edges)), piece=piece)
            if position.board[target_of(move)]:
                tally.add("cushion_captures", piece=piece)

    def count_turn(self, before: Position, after: Position, moves: list[int], tally: Tally) -> None:
        movement = self.movements[before.side]
        if not (after.check and movement.geometry.reflects):
            return
        king = after.kings[after.side]
        for line in movement.lines[king]:
            checker = line.striker(after.board)
            kind = kind_of(after.board[checker])
            if checker and "" not in movement.clear_paths(after.board, kind, checker, king):
                tally.add("cushion_checks", piece=self.piece_name(kind))
                return


VARIANT: Final = Variant(
    name="Billiards",
    summary="Pieces bounce off the edges of the board.",
    inventor="Ralph Betza",
    build=Billiards,
    aliases={
        "Billiards Chess": {},
        "Billiards:00": {"cushion": "00"},
        "Halb-Billiards": {"cushion": "halb"},
        "Half-Past Billiards": {"cushion": "half-past"},
    },
    options=(CUSHION, EDGES, CYLINDER),
    syntax=("bounce",),
    mechanics=MECHANICS,
)
