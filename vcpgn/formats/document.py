"""Write a game in the chosen format, and join games into one document."""

from typing import final

from vcpgn.formats.json_game import write_json
from vcpgn.formats.options import WriteOptions
from vcpgn.formats.pgn import write_pgn
from vcpgn.formats.rows import CSV_HEADER, write_csv, write_fens
from vcpgn.game.played import PlayedGame
from vcpgn.game.setup import check_language
from vcpgn.rules.spelling import speller_for


def write_game(game: PlayedGame, options: WriteOptions) -> str:
    """The game must be playable and described.

    Raises RecordError if its variant cannot be written in the language.
    """
    if options.format == "fen":
        return write_fens(game)
    if options.format.startswith("json"):
        return write_json(game, options.strip) + ("\n" if options.format == "jsonl" else "")
    speller = speller_for(game.rules, options.notation, options.language)
    check_language(speller.language, game.rule_set)
    return (
        write_csv(game, speller)
        if options.format == "csv"
        else write_pgn(game, speller, options.strip)
    )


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
