"""Read, replay and write chess game records, in standard chess and variants.

The names in `__all__` are the public interface. The submodules may change in any release.
"""

from typing import TYPE_CHECKING

from vcpgn.base.version import VERSION as __version__

if TYPE_CHECKING:
    from vcpgn.api.games import (
        Game,
        Turn,
        legal_moves,
        load_variant,
        parse_games,
        play,
        read_games,
        write_games,
    )
    from vcpgn.base.diagnostics import Diagnostic, RecordError
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a command pays only for what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'vcpgn' has no attribute {name!r}")
        from vcpgn.api import games

        return getattr(games, name)


__all__ = [
    "Diagnostic",
    "Game",
    "RecordError",
    "Turn",
    "__version__",
    "legal_moves",
    "load_variant",
    "parse_games",
    "play",
    "read_games",
    "write_games",
]
