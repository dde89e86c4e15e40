"""Progressive Chess: each turn has one move more than the last, on a flat or a billiards board."""

from typing import Final

from mypy_extensions import mypyc_attr

from vcpgn.diagnostics import counted
from vcpgn.rules.features import Variant
from vcpgn.rules.generate import has_regular_move, turn_is_open
from vcpgn.rules.position import Position
from vcpgn.squares import SIDE_NAMES
from vcpgn.variants.billiards import CUSHION, CYLINDER, EDGES, MECHANICS, Billiards


def _length_of_turn(position: Position) -> str:
    moves = counted(position.allowance, "move")
    return f"{SIDE_NAMES[position.side]}'s turn {position.number} has {moves}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Progressive(Billiards):
    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        self.multi_move = True
        self.numbers_each_turn = True

    def begin_turn(self, position: Position) -> None:
        position.allowance = position.turn_index() + 1

    def may_end_turn(self, position: Position) -> bool:
        if not position.moves_made:
            return False
        return not (turn_is_open(position) and has_regular_move(self, position))

    def why_turn_is_full(self, position: Position) -> str:
        return f"{_length_of_turn(position)}, and none is left"

    def why_turn_is_short(self, position: Position) -> str:
        return (
            f"{_length_of_turn(position)}, but this one stops after {position.moves_made}; "
            "a turn ends early only with a check, or when no legal move is left"
        )


VARIANT: Final = Variant(
    name="Progressive",
    summary="White makes one move, Black two, White three, and so on.",
    build=Progressive,
    aliases={"Progressive Chess": {}},
    options=(
        CUSHION._replace(
            choices=("none", *CUSHION.choices),
            help=f"no cushion (none), or one {CUSHION.help}",
        ),
        EDGES,
        CYLINDER,
    ),
    syntax=("multi-move", "bounce"),
    mechanics=MECHANICS,
)
