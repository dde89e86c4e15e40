"""Cylindrical Chess: the a-file and the h-file are neighbours."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from vcpgn.diagnostics import listed
from vcpgn.rules.core import Rules
from vcpgn.rules.describe import edges_of
from vcpgn.rules.features import Tally, Variant
from vcpgn.rules.geometry import GONE, Geometry
from vcpgn.rules.move import origin_of
from vcpgn.rules.position import Position
from vcpgn.squares import kind_of

WRAP_MECHANICS: Final = {"wraps": "Wraps"}


@mypyc_attr(allow_interpreted_subclasses=True)
class Tube(Geometry):
    def fold(self, coordinate: int, size: int, sideways: bool) -> int:
        return coordinate % size if sideways else GONE

    def describe_edges(self, edges: str) -> str:
        return f"round the board past the {listed(edges, 'and')}-file"


def count_wrap(rules: Rules, position: Position, move: i64, tally: Tally) -> None:
    edges = edges_of(rules, position, move)
    if edges:
        piece = rules.piece_name(kind_of(position.board[origin_of(move)]))
        tally.add("wraps", edge=edges[0], piece=piece)


@mypyc_attr(allow_interpreted_subclasses=True)
class Cylinder(Rules):
    def __init__(self) -> None:
        super().__init__(Tube())

    def count_step(self, position: Position, move: i64, tally: Tally) -> None:
        count_wrap(self, position, move, tally)


VARIANT: Final = Variant(
    name="Cylinder",
    summary="The board wraps from side to side.",
    build=lambda options: Cylinder(),
    aliases={"Cylindrical": {}, "Cylindrical Chess": {}, "Cylinder Chess": {}},
    syntax=("bounce",),
    mechanics=WRAP_MECHANICS,
)
