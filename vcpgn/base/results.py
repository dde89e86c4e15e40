"""The four results of a game."""

from typing import Final

WHITE_WINS: Final = "1-0"
BLACK_WINS: Final = "0-1"
DRAW: Final = "1/2-1/2"
UNFINISHED: Final = "*"

WINS: Final = (WHITE_WINS, BLACK_WINS)
RESULTS: Final = (WHITE_WINS, BLACK_WINS, DRAW, UNFINISHED)


def is_finished(result: str) -> bool:
    return result != "" and result != UNFINISHED
