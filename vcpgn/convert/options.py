"""How to write games."""

from dataclasses import dataclass

from vcpgn.languages import ENGLISH, Language

FORMATS = ("pgn", "json", "jsonl", "csv", "fen")
STRIPPABLE = ("comments", "variations", "nags", "clocks")


@dataclass(frozen=True)
class WriteOptions:
    format: str = "pgn"
    notation: str = "san"
    language: Language = ENGLISH
    strip: frozenset[str] = frozenset()
