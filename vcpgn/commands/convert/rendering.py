"""From a chosen game to the bytes of its format, and to its place in the output."""

from vcpgn.commands.convert.arrangement import Arrangement
from vcpgn.formats.document import write_game
from vcpgn.formats.options import WriteOptions
from vcpgn.game.played import PlayedGame
from vcpgn.selection.keys import groups_of, sort_key
from vcpgn.selection.retagging import retag

# A converted game: its key for --sort, its values for --split-by, and its bytes.
Piece = tuple[bytes, list[str], bytes]
UNSPLIT = [""]


def filed_under(game: PlayedGame, arrangement: Arrangement) -> list[str]:
    return groups_of(game, arrangement.split_by) if arrangement.split_by else UNSPLIT


def render(game: PlayedGame, writing: WriteOptions, arrangement: Arrangement) -> Piece:
    """It is placed by the tags that it came with. Raises RecordError."""
    key = sort_key(game, arrangement.sort) if arrangement.sort else b""
    groups = filed_under(game, arrangement)
    if arrangement.set_tags or arrangement.dropped_tags:
        dropped = [name for name in game.parsed.values if name.lower() in arrangement.dropped_tags]
        retag(game.parsed, {**dict.fromkeys(dropped), **dict(arrangement.set_tags)})
    return key, groups, write_game(game, writing).encode()
