"""The state of a game, between turns or in the middle of one."""

from typing import final

from mypy_extensions import i64

from vcpgn.squares import KING, ROOK, WHITE, kind_of


@final
class Position:
    def __init__(self, board: list[int]) -> None:
        self.board = board
        self.side: i64 = WHITE
        self.kings: list[int] = [0, 0]
        # The squares of the rooks that may still castle: White's short and long, then Black's.
        # Empty when none may. Copies share the list, so it is replaced and never changed.
        self.rooks: list[int] = []
        # The square that the last move's double step skipped, and where that pawn stands.
        self.skipped: i64 = 0
        self.skipper: i64 = 0
        self.clock: i64 = 0
        self.number: i64 = 1
        self.check = False
        # No move may follow, although the pieces could still move.
        self.over = False
        # After a null move the side that is not to move may be in check.
        self.passed = False
        # Whatever else the variant remembers from turn to turn.
        self.extra: list[int] = []

        # The turn in progress.
        self.allowance: i64 = 1
        self.moves_made: i64 = 0
        self.gave_check = False
        self.resets_clock = False
        # Whatever else the variant fixes when a turn begins.
        self.phase: i64 = 0

    def copy(self) -> "Position":
        twin = Position(self.board.copy())
        twin.side = self.side
        twin.kings = self.kings.copy()
        twin.rooks = self.rooks
        twin.skipped = self.skipped
        twin.skipper = self.skipper
        twin.clock = self.clock
        twin.number = self.number
        twin.check = self.check
        twin.over = self.over
        twin.passed = self.passed
        twin.extra = self.extra.copy()
        twin.allowance = self.allowance
        twin.moves_made = self.moves_made
        twin.gave_check = self.gave_check
        twin.resets_clock = self.resets_clock
        twin.phase = self.phase
        return twin

    def turn_index(self) -> i64:
        """How many turns lie before this one, by the move number: 0 for White's first."""
        return (self.number - 1) * 2 + self.side

    def forfeit_castling(self, square: i64) -> None:
        """Drop the rights that depend on the king or rook on this square. Call it before a move."""
        kind = kind_of(self.board[square])
        if kind != KING and kind != ROOK:
            return
        rooks = self.rooks
        for right in range(len(rooks)):
            if rooks[right] and (rooks[right] == square or self.kings[right >> 1] == square):
                remaining = self.rooks.copy()
                remaining[right] = 0
                self.rooks = remaining if any(remaining) else []
