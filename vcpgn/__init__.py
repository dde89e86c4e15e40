"""Read, replay and write chess game records, in standard chess and variants.

The names in `__all__` are the public interface. The submodules may change in any release.
"""

from typing import TYPE_CHECKING

from vcpgn.base.version import VERSION as __version__

if TYPE_CHECKING:
    from vcpgn.api.board import Board
    from vcpgn.api.files import arrow_table, load_variant, parse_games, read_games, write_games
    from vcpgn.api.game import Game
    from vcpgn.api.positions import legal_moves, play
    from vcpgn.api.turns import Turn, Variation
    from vcpgn.base.diagnostics import Diagnostic, RecordError
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a command pays only for what it needs.
        if name not in _HOMES:
            raise AttributeError(f"module 'vcpgn' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"vcpgn.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_HOMES = {
    "Board": "api.board",
    "Game": "api.game",
    **dict.fromkeys(["Diagnostic", "RecordError"], "base.diagnostics"),
    **dict.fromkeys(["Turn", "Variation"], "api.turns"),
    **dict.fromkeys(["legal_moves", "play"], "api.positions"),
    **dict.fromkeys(
        ["arrow_table", "load_variant", "parse_games", "read_games", "write_games"], "api.files"
    ),
}


__all__ = [
    "Board",
    "Diagnostic",
    "Game",
    "RecordError",
    "Turn",
    "Variation",
    "__version__",
    "arrow_table",
    "legal_moves",
    "load_variant",
    "parse_games",
    "play",
    "read_games",
    "write_games",
]
