"""Write a game in the chosen format, and join games into one document."""

from typing import final

from vcpgn.convert.json_game import write_json
from vcpgn.convert.options import WriteOptions
from vcpgn.convert.pgn import write_pgn
from vcpgn.convert.rows import CSV_HEADER, write_csv, write_fens
from vcpgn.convert.strip import strip_tree
from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.setup import check_language
from vcpgn.rules.spelling import speller_for


def write_game(game: ReplayedGame, options: WriteOptions) -> str:
    """The game must be playable and described. Stripping changes its tree.

    Raises RecordError if its variant cannot be written in the language.
    """
    if options.strip:
        strip_tree(game.tree, options.strip)
    if options.format == "fen":
        return write_fens(game)
    if options.format.startswith("json"):
        return write_json(game) + ("\n" if options.format == "jsonl" else "")
    speller = speller_for(options.notation, options.language)
    check_language(speller.language, game.rule_set)
    return write_csv(game, speller) if options.format == "csv" else write_pgn(game, speller)


@final
class Document:
    """What a format puts before, between and after its games."""

    def __init__(self, format: str) -> None:
        self._format = format
        self.games = 0

    def opening(self) -> bytes:
        return {"json": b"[", "csv": CSV_HEADER.encode()}.get(self._format, b"")

    def add(self, games: list[bytes]) -> bytes:
        earlier = self.games
        self.games += len(games)
        if self._format != "json" or not games:
            return b"".join(games)
        return (b",\n" if earlier else b"\n") + b",\n".join(games)

    def closing(self) -> bytes:
        if self._format != "json":
            return b""
        return b"\n]\n" if self.games else b"]\n"
