"""Spell a described move in any notation and language."""

from typing import Final, final

from mypy_extensions import i64

from vcpgn.languages import ENGLISH, WHITE_FIGURINES, Language
from vcpgn.limits import MAX_CACHED_WORDS
from vcpgn.rules.core import Rules
from vcpgn.rules.describe import describe, edges_of
from vcpgn.rules.generate import legal_steps
from vcpgn.rules.move import (
    CAPTURES,
    NEEDS_FILE,
    NEEDS_RANK,
    ONTO_ROOK,
    follow_of,
    form_of,
    mark_of,
    mover_of,
    origin_of,
    promotion_of,
    pushed_of,
    rook_of,
    target_of,
)
from vcpgn.rules.position import Position
from vcpgn.squares import PAWN, letter_of, square_name
from vcpgn.written import CASTLE_SHORT, MARK_TEXT, NULL_MOVE, PREFIXES, is_castling

NOTATIONS: Final = ("san", "lan", "uci", "figurine")


@final
class Speller:
    """Figurines and coordinates are the same in every language.

    Besides the four notations it takes "figurine-lan", which lint meets in records.
    """

    def __init__(self, notation: str, language: Language) -> None:
        self.notation = notation
        self.language = language if notation in ("san", "lan") else ENGLISH
        self._letters = WHITE_FIGURINES if "figurine" in notation else self.language.letters
        self._cache: dict[int, str] = {}

    def spell(self, move: i64, edges: str) -> str:
        if edges:
            return self._build(move, edges)
        text = self._cache.get(move)
        if text is None:
            if len(self._cache) >= MAX_CACHED_WORDS:
                self._cache.clear()
            text = self._cache[move] = self._build(move, "")
        return text

    def spell_on_board(self, rules: Rules, position: Position, move: i64) -> str:
        """A step that has not been played yet, without `+` or `#`."""
        return self.spell(describe(rules, position, move), edges_of(rules, position, move))

    def _build(self, move: i64, edges: str) -> str:
        form = form_of(move)
        if self.notation == "uci":
            return _coordinates(move)
        mark = MARK_TEXT[mark_of(move)]
        if form == NULL_MOVE:
            return "--"
        if is_castling(form):
            return ("O-O" if form == CASTLE_SHORT else "O-O-O") + mark
        prefix = PREFIXES.get(form, "")
        text = prefix + ("" if mover_of(move) == PAWN else self._letter(mover_of(move)))
        origin = square_name(origin_of(move))
        if prefix or self.notation.endswith("lan"):
            text += origin + ("x" if move & CAPTURES else "-")
        else:
            text += origin[0] if move & NEEDS_FILE else ""
            text += origin[1] if move & NEEDS_RANK else ""
            text += "x" if move & CAPTURES else ""
        text += square_name(target_of(move))
        if promotion_of(move):
            text += "=" + self._letter(promotion_of(move))
        return text + _push(move) + ("~" + edges if edges else "") + mark

    def _letter(self, kind: i64) -> str:
        letter = letter_of(kind)
        return self._letters.get(letter, letter)


def _push(move: i64) -> str:
    if not pushed_of(move):
        return ""
    topspin = "^" + square_name(follow_of(move)) if follow_of(move) else ""
    return ">" + square_name(pushed_of(move)) + topspin


def _coordinates(move: i64) -> str:
    if form_of(move) == NULL_MOVE:
        return "0000"
    prefix = PREFIXES.get(form_of(move), "").lower()
    target = rook_of(move) if move & ONTO_ROOK else target_of(move)
    promotion = letter_of(promotion_of(move)).lower() if promotion_of(move) else ""
    return prefix + square_name(origin_of(move)) + square_name(target) + promotion + _push(move)


_SPELLERS: Final[dict[tuple[str, str], Speller]] = {}


def speller_for(notation: str, language: Language = ENGLISH) -> Speller:
    """The shared speller, whose cache stays warm from game to game."""
    key = (notation, language.code)
    if key not in _SPELLERS:
        _SPELLERS[key] = Speller(notation, language)
    return _SPELLERS[key]


SAN: Final = speller_for("san")
UCI: Final = speller_for("uci")


def legal_san(rules: Rules, position: Position) -> list[str]:
    """The steps that may come next, sorted, without `+` or `#`."""
    return sorted(
        [SAN.spell_on_board(rules, position, move) for move in legal_steps(rules, position)]
    )
