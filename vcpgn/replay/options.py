"""What to assume about a game that does not say."""

from dataclasses import dataclass

from vcpgn.languages import ENGLISH, Language


@dataclass(frozen=True)
class ReadOptions:
    variant: str = ""
    variant_options: str = ""
    language: Language = ENGLISH
    # A codec's name, or "" to decide game by game.
    encoding: str = ""
