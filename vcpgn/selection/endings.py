"""How a game ended, by the names that `summarise` uses."""

from typing import Final

from vcpgn.base.results import DRAW, UNFINISHED
from vcpgn.game.played import PlayedGame
from vcpgn.rules.material import insufficient_material

# Words of a Termination tag, which some sites write as a sentence, and the ending each means.
_TERMINATIONS: Final = (
    ("abandon", "abandoned"),
    ("adjudicat", "adjudication"),
    ("resign", "resignation"),
    ("agree", "agreement"),
    ("repetition", "repetition"),
    ("stalemate", "stalemate"),
    ("checkmate", "checkmate"),
    ("time", "time forfeit"),
    ("insufficient", "insufficient material"),
    ("50", "fifty moves"),
    ("fifty", "fifty moves"),
    ("infraction", "rules infraction"),
    ("death", "death"),
    ("emergency", "emergency"),
    ("unterminated", "unfinished"),
)


def ending_name(game: PlayedGame) -> str:
    if game.ending is not None:
        return game.ending.name
    if game.result == DRAW and insufficient_material(game.rules, game.final):
        return "insufficient material"
    stated = game.parsed.values.get("Termination", "").strip().lower()
    if stated and stated != "normal" and stated != "?":
        # What comes before " won" is a player's name, which could hold any of the words.
        stated = stated.rpartition(" won")[2]
        for word, ending in _TERMINATIONS:
            if word in stated:
                return ending
        return "other, as tagged"
    if game.result == UNFINISHED:
        return "unfinished"
    return "draw, cause not given" if game.result == DRAW else "win, cause not given"


def read_ending(text: str) -> str:
    return " ".join(text.lower().split())
