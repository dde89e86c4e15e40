"""Why a game ended, as far as its moves, its result and its tags tell."""

from typing import Final

from vcpgn.base.results import DRAW, UNFINISHED
from vcpgn.game.draws import (
    QUIET_TURNS_TO_CLAIM,
    REPETITIONS_TO_CLAIM,
    ends_in_repetition,
    is_quiet_for,
)
from vcpgn.game.played import PlayedGame
from vcpgn.rules.material import insufficient_material

REPETITION: Final = "repetition"
FIFTY_MOVES: Final = "fifty moves"
DEAD_POSITION: Final = "insufficient material"
_AGREEMENT: Final = "agreement"
_ADJUDICATION: Final = "adjudication"
_TIME_FORFEIT: Final = "time forfeit"
_DRAWN_ON_TIME: Final = "timeout vs insufficient material"
_UNFINISHED: Final = "unfinished"
_OTHER: Final = "other, as tagged"
_PLAIN_DRAW: Final = "draw, cause not given"
_PLAIN_WIN: Final = "win, cause not given"
_DRAWS: Final = (REPETITION, FIFTY_MOVES, DEAD_POSITION, _AGREEMENT, "stalemate")

# Words of a Termination tag, which some sites write as a sentence, and the ending each means.
_TERMINATIONS: Final = (
    ("abandon", "abandoned"),
    ("repetition", REPETITION),
    ("fold", REPETITION),
    ("three times", REPETITION),
    ("adjudicat", _ADJUDICATION),
    ("resign", "resignation"),
    ("agree", _AGREEMENT),
    ("stalemate", "stalemate"),
    ("checkmate", "checkmate"),
    ("time", _TIME_FORFEIT),
    ("insufficient", DEAD_POSITION),
    ("50", FIFTY_MOVES),
    ("fifty", FIFTY_MOVES),
    ("75", FIFTY_MOVES),
    ("seventy", FIFTY_MOVES),
    ("infraction", "rules infraction"),
    ("death", "death"),
    ("emergency", "emergency"),
)
_SILENT: Final = ("", "?", "-", "normal", "unterminated")

# Those that need no final position of a variant's own.
ENDING_NAMES: Final = tuple(
    sorted(
        {name for _, name in _TERMINATIONS}
        | {_DRAWN_ON_TIME, _UNFINISHED, _OTHER, _PLAIN_DRAW, _PLAIN_WIN}
    )
)


def ended_by(game: PlayedGame) -> str:
    """The game must be playable. Exactly the games whose result is `*` are unfinished."""
    if game.result == UNFINISHED:
        return _UNFINISHED
    if game.ending is not None:
        return game.ending.name
    tags = game.parsed.values
    stated = _stated(tags.get("Termination", ""))
    if not stated or stated == _OTHER or stated == _ADJUDICATION:
        detail = _stated(tags.get("TerminationDetails", ""))
        # The number in an engine's winning score is no count of quiet moves.
        is_unfit = stated == _ADJUDICATION and game.result != DRAW and detail in _DRAWS
        stated = stated if is_unfit or detail in ("", _OTHER) else detail
    if game.result != DRAW:
        return stated or _PLAIN_WIN
    if insufficient_material(game.rules, game.final):
        return DEAD_POSITION
    if stated == _TIME_FORFEIT:
        # A fallen flag draws only against a side that could not mate.
        return _DRAWN_ON_TIME
    if stated not in (_AGREEMENT, REPETITION, FIFTY_MOVES):
        if ends_in_repetition(game, REPETITIONS_TO_CLAIM):
            return REPETITION
        if is_quiet_for(game.rules, game.final, QUIET_TURNS_TO_CLAIM):
            return FIFTY_MOVES
    return stated or _PLAIN_DRAW


def _stated(value: str) -> str:
    text = value.strip().lower()
    if text in _SILENT:
        return ""
    # What comes before " won" is a player's name, which could hold any of the words.
    text = text.rpartition(" won")[2]
    for word, ending in _TERMINATIONS:
        if word in text:
            return ending
    return _OTHER
