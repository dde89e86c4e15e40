"""What makes two games the same: their rules, start, main line and players.

Games without moves, such as the chapters of a study, are the same only if all their text is.
"""

import re
import unicodedata
from hashlib import blake2b
from typing import Final

from mypy_extensions import i64

from vcpgn.game.played import PlayedGame
from vcpgn.notation import tape
from vcpgn.notation.notes import NOTHING_STRIPPED, notes_between
from vcpgn.notation.parsed import ParsedGame
from vcpgn.rules.fen import write_fen
from vcpgn.rules.move import ACTION_MASK, MOVER_SHIFT

FINGERPRINT_BYTES: Final = 16
_NAME_SEPARATORS: Final = re.compile(r"[\s,.]+")


def fingerprint(game: PlayedGame) -> bytes:
    """The moves must be recorded, and all games that are compared in the same detail."""
    start = ""
    if game.start is not game.rule_set.start:
        start = write_fen(game.rules, game.start)
        if start == game.rule_set.start_fen():
            start = ""
    tags = game.parsed.values
    players = [_plain_name(tags.get("White", "")), _plain_name(tags.get("Black", ""))]
    moves = game.parsed.main_steps()
    text = "" if len(moves) else _all_text(game.parsed)
    heading = "\n".join([game.rule_set.label, start, *players, text, ""])
    for place in range(len(moves)):
        is_joined = tape.kind_of_token(game.parsed.tokens[moves[place]]) == tape.JOINED
        moves[place] = game.moves[moves[place]] & ACTION_MASK | i64(is_joined) << MOVER_SHIFT
    digest = blake2b(heading.encode(), digest_size=FINGERPRINT_BYTES)
    digest.update(memoryview(moves))
    return digest.digest()


def _plain_name(name: str) -> str:
    """The same whatever its letter case, spacing, commas and full stops."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return _NAME_SEPARATORS.sub(" ", folded).strip() or "?"


def _all_text(parsed: ParsedGame) -> str:
    tags = sorted([(tag.name, tag.value) for tag in parsed.tags])
    notes = notes_between(parsed, 0, len(parsed.tokens), NOTHING_STRIPPED)
    return repr((tags, notes and (notes.comments, notes.nags), parsed.marker))
