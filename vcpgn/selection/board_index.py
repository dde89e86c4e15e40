"""Look a position up among many, usually after reading only a few of its squares."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from vcpgn.base.int_table import MISSING, IntTable
from vcpgn.rules.core import Rules
from vcpgn.rules.position import Position
from vcpgn.rules.squares import rank_of

_SQUARES_A_STAGE: Final = 6
_BITS_A_SQUARE: Final = 6


def board_bytes(rules: Rules, position: Position) -> bytes:
    """The side to move, and then what each square holds."""
    return bytes([position.side, *[position.board[each] for each in rules.geometry.squares]])


@final
class BoardIndex:
    """A trie, each of whose stages takes several squares at once."""

    def __init__(self, rules: Rules, boards: list[bytes]) -> None:
        squares = list(rules.geometry.squares)
        height: int = rules.geometry.height
        # The home ranks come first, since they tell soonest that a game has left its opening.
        depths = [min(rank_of(each), height + 1 - rank_of(each)) for each in squares]
        places = [place for _, place in sorted([(depths[at], at) for at in range(len(squares))])]
        places += places[: -len(places) % _SQUARES_A_STAGE]
        self._squares = vec[i64]([squares[place] for place in places])
        self._nodes = IntTable()
        # By the last node of each board, its place in the list.
        self._places = IntTable()
        for number, board in enumerate(boards):
            node: i64 = board[0] + 1
            for start in range(0, len(places), _SQUARES_A_STAGE):
                key = node
                for index in range(start, start + _SQUARES_A_STAGE):
                    key = key << _BITS_A_SQUARE | i64(board[places[index] + 1])
                node = self._nodes.get(key)
                if node == MISSING:
                    node = self._nodes.size + 3
                    self._nodes.put(key, node)
            self._places.put(node, number)

    def find(self, position: Position) -> i64:
        """The place of its board in the list, or MISSING."""
        cells = position.board
        squares = self._squares
        node = position.side + 1
        index: i64 = 0
        while index < len(squares):
            end = index + _SQUARES_A_STAGE
            while index < end:
                square = squares[index]
                node = node << _BITS_A_SQUARE | cells[square]
                index += 1
            node = self._nodes.get(node)
            if node == MISSING:
                return MISSING
        return self._places.get(node)
