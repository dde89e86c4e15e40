"""The plain values that statistics are made of. They travel between processes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from vcpgn.rules.squares import SQUARE_COUNT

MULTI_MOVE_TURNS = "multi_move_turns"

# Counts of games in the order of RESULTS: White wins, Black wins, drawn, unfinished.
Results = list[int]

# A player's row holds the Results as White, then as Black, and then three sums over the
# finished games against rated opponents.
RATED_GAMES = 8
OPPONENT_RATINGS = 9
RATED_HALF_POINTS = 10
PLAYER_ROW = 11


class Facts(NamedTuple):
    variant: str
    options: str
    result: str
    turns: int
    ending: str
    # 0 if unknown, as is a rating. An unknown name is empty.
    year: int
    players: tuple[str, str]
    ratings: tuple[int, int]
    opening: str
    squares: bytes
    mechanics: dict[tuple[str, str, str], int]


@dataclass
class Totals:
    """Apart from the players and the openings, nothing here grows with the archive."""

    # By variant and options.
    results: dict[tuple[str, str], Results] = field(default_factory=dict)
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    years: Counter[int] = field(default_factory=Counter)
    players: dict[str, list[int]] = field(default_factory=dict)
    # By variant and opening.
    openings: dict[tuple[str, str], Results] = field(default_factory=dict)
    # For the chosen players: Results as White and then as Black.
    own_openings: dict[tuple[str, str], list[int]] = field(default_factory=dict)
    opponents: dict[str, list[int]] = field(default_factory=dict)
    # By variant: how many moves land on each square, and the keys of its Tally.
    squares: dict[str, list[int]] = field(default_factory=dict)
    mechanics: dict[str, Counter[tuple[str, str, str]]] = field(default_factory=dict)

    def squares_of(self, variant: str) -> list[int]:
        if variant not in self.squares:
            self.squares[variant] = [0] * SQUARE_COUNT
        return self.squares[variant]
