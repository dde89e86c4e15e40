"""What makes two games the same: their rules, start, main line and players."""

from array import array
from hashlib import blake2b
from typing import Final

from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.fen import write_fen
from vcpgn.rules.move import ACTION_MASK, MOVER_SHIFT

FINGERPRINT_BYTES: Final = 16
_JOINED: Final = 1 << MOVER_SHIFT


def fingerprint(game: ReplayedGame) -> bytes:
    start = ""
    if game.start is not game.rule_set.start:
        start = write_fen(game.rules, game.start)
        if start == game.rule_set.start_fen():
            start = ""
    tags = game.tree.values
    players = [tags.get("White", "").strip() or "?", tags.get("Black", "").strip() or "?"]
    heading = "\n".join([game.rule_set.label, start, *players, ""])
    moves = [
        (step.move & ACTION_MASK) | (_JOINED if step.joined else 0) for step in game.tree.main.steps
    ]
    data = heading.encode() + array("q", moves).tobytes()
    return blake2b(data, digest_size=FINGERPRINT_BYTES).digest()
