"""How to write games."""

from typing import NamedTuple

from vcpgn.base.languages import ENGLISH, Language

FORMATS = ("pgn", "json", "jsonl", "csv", "fen")


class WriteOptions(NamedTuple):
    format: str = "pgn"
    notation: str = "san"
    language: Language = ENGLISH
    strip: frozenset[str] = frozenset()
