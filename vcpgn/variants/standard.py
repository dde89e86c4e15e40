"""Standard chess, by the FIDE Laws."""

from typing import Final

from mypy_extensions import mypyc_attr

from vcpgn.rules.core import Rules
from vcpgn.rules.features import Variant
from vcpgn.rules.position import Position
from vcpgn.squares import BISHOP, KING, KNIGHT, file_of, kind_of, rank_of


@mypyc_attr(allow_interpreted_subclasses=True)
class Standard(Rules):
    def insufficient_material(self, position: Position) -> bool:
        """Bare kings, one knight, or bishops that all stand on one colour."""
        knights = 0
        bishop_colours = 0
        for square in self.geometry.squares:
            kind = kind_of(position.board[square])
            if kind == KNIGHT:
                knights += 1
            elif kind == BISHOP:
                bishop_colours |= 1 << ((file_of(square) + rank_of(square)) & 1)
            elif kind and kind != KING:
                return False
        return bishop_colours != 3 if knights == 0 else knights == 1 and not bishop_colours


VARIANT: Final = Variant(
    name="Standard",
    summary="Ordinary chess.",
    build=lambda options: Standard(),
    aliases={"Chess": {}, "Normal": {}, "From Position": {}},
)
