"""The tape: a game as a flat row of integers, in the order of its text.

A token holds its kind, a value, and its offset in characters from the start of the game.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# The value of these three is the word's number. The first two start a turn.
STEP: Final = 0
# Its turn has variations.
BRANCHING: Final = 1
# It goes on with the turn of the step before.
JOINED: Final = 2
# Twice the move number, plus one if it has an ellipsis.
NUMBER: Final = 3
# The value of these two is their length.
TAG: Final = 4
COMMENT: Final = 5
NAG: Final = 6
# A word of marks and glyphs that stands apart from its move.
REMARK: Final = 7
# The value is how many tokens further on the variation closes.
OPEN: Final = 8
# The value is its length, which is 0 where the text has no parenthesis.
CLOSE: Final = 9

LARGEST_VALUE: Final = (1 << 28) - 1


def token_of(kind: i64, value: i64, offset: i64) -> i64:
    return kind | value << 4 | offset << 32


def kind_of_token(token: i64) -> i64:
    return token & 15


def value_of(token: i64) -> i64:
    return token >> 4 & LARGEST_VALUE


def offset_of(token: i64) -> i64:
    return token >> 32


def is_step(token: i64) -> bool:
    return token & 15 <= JOINED


def next_in_line(tokens: vec[i64], index: i64) -> i64:
    """The index after this token or, if it opens a variation, after the whole of that."""
    token = tokens[index]
    if token & 15 == OPEN:
        index += value_of(token)
    return index + 1


def next_step(tokens: vec[i64], index: i64) -> i64:
    """From this index on, that of the line's next step, or of the line's end."""
    while index < len(tokens) and not (is_step(tokens[index]) or tokens[index] & 15 == CLOSE):
        index = next_in_line(tokens, index)
    return index


def next_turn(tokens: vec[i64], index: i64) -> i64:
    """From this index on, that of the line's next turn, or of the line's end."""
    while index < len(tokens):
        kind = tokens[index] & 15
        if kind <= BRANCHING or kind == CLOSE:
            break
        index = next_in_line(tokens, index)
    return index


def starts_turn(tokens: vec[i64], index: i64) -> bool:
    return index < len(tokens) and tokens[index] & 15 <= BRANCHING


def has_step_at(tokens: vec[i64], index: i64) -> bool:
    return index < len(tokens) and is_step(tokens[index])
