"""How well annotated a copy of a game is."""

from itertools import chain

from vcpgn.notation import tape
from vcpgn.notation.parsed import ParsedGame

_MOST_NAGS = 255


def fullness(parsed: ParsedGame) -> int:
    """By comments and variations that are not empty, and then by NAGs. It fits in 32 bits."""
    tokens = parsed.tokens
    comments = sum(1 for comment in parsed.comments() if comment.raw.strip())
    openings = parsed.indexes_of(tape.OPEN)
    variations = sum(tape.has_step_at(tokens, tape.next_step(tokens, at + 1)) for at in openings)
    words = chain(parsed.steps(), parsed.indexes_of(tape.REMARK))
    nags = sum(len(parsed.word_at(index).nags) for index in words)
    nags += sum(1 for _ in parsed.indexes_of(tape.NAG))
    return min(comments + variations, (1 << 24) - 1) << 8 | min(nags, _MOST_NAGS)
