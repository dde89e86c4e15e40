"""What makes two games the same: their rules, start, main line and players.

Games without moves, such as the chapters of a study, are the same only if all their text is.
"""

import re
import unicodedata
from array import array
from hashlib import blake2b
from typing import Final

from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.fen import write_fen
from vcpgn.rules.move import ACTION_MASK, MOVER_SHIFT
from vcpgn.syntax.tree import Tree

FINGERPRINT_BYTES: Final = 16
_JOINED: Final = 1 << MOVER_SHIFT
_NAME_SEPARATORS: Final = re.compile(r"[\s,.]+")


def fingerprint(game: ReplayedGame) -> bytes:
    start = ""
    if game.start is not game.rule_set.start:
        start = write_fen(game.rules, game.start)
        if start == game.rule_set.start_fen():
            start = ""
    tags = game.tree.values
    players = [_plain_name(tags.get("White", "")), _plain_name(tags.get("Black", ""))]
    text = "" if game.tree.main.steps else _all_text(game.tree)
    heading = "\n".join([game.rule_set.label, start, *players, text, ""])
    moves = [
        (step.move & ACTION_MASK) | (_JOINED if step.joined else 0) for step in game.tree.main.steps
    ]
    data = heading.encode() + array("q", moves).tobytes()
    return blake2b(data, digest_size=FINGERPRINT_BYTES).digest()


def _plain_name(name: str) -> str:
    """The same whatever its letter case, spacing, commas and full stops."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return _NAME_SEPARATORS.sub(" ", folded).strip() or "?"


def _all_text(tree: Tree) -> str:
    tags = sorted([(tag.name, tag.value) for tag in tree.tags])
    comments = [comment.text() for comment in tree.comments()]
    return repr((tags, comments, tree.main.nags, tree.marker))
