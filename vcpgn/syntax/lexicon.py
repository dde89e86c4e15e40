"""Remember what the grammar says each word means."""

import re
from typing import Any, Final, final

import pyparsing as pp
from mypy_extensions import i64

from vcpgn.languages import Language
from vcpgn.limits import MAX_CACHED_WORDS, MAX_WORD_LENGTH
from vcpgn.squares import FILE_LETTERS, kind_lettered, square_named
from vcpgn.syntax import grammar
from vcpgn.syntax.shapes import DASHES
from vcpgn.written import (
    ANNOTATION,
    CASTLE_LONG,
    CASTLE_SHORT,
    CHECK,
    MATE,
    NULL_MOVE,
    PLAIN,
    PRELIMINARY_BB,
    PRELIMINARY_SO,
    UNKNOWN,
    Written,
    has_suffix,
)

# Characters that only look like the ones the grammar wants, and the selectors that tell a
# phone how to draw a figurine.
LOOKALIKES: Final = str.maketrans(DASHES + "асехО", "-" * len(DASHES) + "acexO", "\ufe0e\ufe0f")
# A move and its suffixes are parsed and cached apart, or the many ways to end one push
# would each cost a parse. The cut follows the last square, with any promotion.
_SUFFIXES_START: Final = re.compile(
    r"(?<=.)(?:[>~+#!?†‡.]|e\.?p|[^\w\s()♔-♟×:/=-]|[=:/-](?![\w(♔-♟-])|Δ)"
)

# A key holds seven bits for each character of a short ASCII word. The slots are a prime.
KEY_CHARACTERS: Final = 8
KEY_SLOTS: Final = 16381

Fields = dict[str, Any]


@final
class _Memo:
    """The named parts of each text that one element of the grammar matches."""

    def __init__(self, element: pp.ParserElement) -> None:
        self._element = element
        self._known: dict[str, Fields | None] = {}

    def parse(self, text: str) -> Fields | None:
        if text not in self._known:
            if len(self._known) >= MAX_CACHED_WORDS:
                self._known.clear()
            try:
                parts: Any = self._element.parse_string(text)
                self._known[text] = {key: part for key, part in parts.items() if part is not None}
            except pp.ParseException:
                self._known[text] = None
        return self._known[text]


@final
class Lexicon:
    """The words of one language, with any piece letters that a variant adds."""

    def __init__(self, language: Language, extra_letters: str) -> None:
        self.language = language
        self._pieces = grammar.promotion_letters(language, extra_letters)
        self._moves = _Memo(grammar.whole_move(language, extra_letters))
        self._suffixes = _Memo(grammar.whole_suffixes())
        self._words: dict[str, Written] = {}

        # Bare moves again, each in the slot of its key. The scanner makes the key as it goes,
        # which spares it cutting out and hashing a string for nearly every move.
        self.by_key: list[Written] = [Written("", UNKNOWN)] * KEY_SLOTS

    def remember_by_key(self, text: str, key: i64) -> Written | None:
        """Returns None unless the word is a move with no glyph."""
        word = self.look_up(text)
        if word.form >= ANNOTATION or word.nags:
            return None
        word.key = key
        self.by_key[key % KEY_SLOTS] = word
        return word

    def look_up(self, text: str) -> Written:
        """What a word means. Its form is UNKNOWN if the grammar does not accept it."""
        word = self._words.get(text)
        if word is None:
            if len(text) > MAX_WORD_LENGTH:
                return Written(text, UNKNOWN)
            if len(self._words) >= MAX_CACHED_WORDS:
                self._words.clear()
            word = self._words[text] = self._read(text)
        return word

    def _read(self, text: str) -> Written:
        plain = text if text.isascii() else text.translate(LOOKALIKES)
        start = _SUFFIXES_START.search(plain)
        cut = start.start() if start else len(plain)
        word = self._combine(text, plain[:cut], plain[cut:])
        if word is None and cut < len(plain):
            word = self._combine(text, plain, "")
        return word or self._combine(text, "", plain) or Written(text, UNKNOWN)

    def _combine(self, text: str, head: str, tail: str) -> Written | None:
        move: Fields | None = self._moves.parse(head) if head else {}
        suffixes = self._suffixes.parse(tail) if move is not None else None
        if move is None or suffixes is None:
            return None
        if not head and ("pushed" in suffixes or "edges" in suffixes or not suffixes["remarks"]):
            return None
        word = Written(text, _form_of(move))
        if "target" in move:
            self._fill_move(word, move)
        _fill_suffixes(word, suffixes)
        word.is_plain = word.form == PLAIN and not has_suffix(word)
        return word

    def _fill_move(self, word: Written, move: Fields) -> None:
        word.target = square_named(move["target"])
        if "piece" in move:
            word.piece = kind_lettered(self._pieces[move["piece"]])
        if "promotion" in move:
            word.promotion = kind_lettered(self._pieces[move["promotion"]])
        word.figurine = any("♔" <= move.get(part, "") <= "♟" for part in ("piece", "promotion"))
        word.from_file = FILE_LETTERS.index(move["file"]) if "file" in move else 0
        word.from_rank = int(move.get("rank", "0"))
        word.hyphen = move.get("link") == "-"
        word.capture = "link" in move and not word.hyphen


def _form_of(move: Fields) -> int:
    if "prefix" in move:
        return PRELIMINARY_SO if move["prefix"].upper() == "SO:" else PRELIMINARY_BB
    if "castling" in move:
        return CASTLE_LONG if len(move["castling"].replace("-", "")) == 3 else CASTLE_SHORT
    return PLAIN if "target" in move else NULL_MOVE if "null" in move else ANNOTATION


def _fill_suffixes(word: Written, suffixes: Fields) -> None:
    word.pushed = square_named(suffixes.get("pushed", ""))
    word.follow = square_named(suffixes.get("follow", ""))
    word.edges = suffixes.get("edges", "")
    word.capture = word.capture or "capture" in suffixes
    # Look-alikes are replaced one for one, so the remarks can be found from the text's end.
    remarks: list[str] = list(suffixes["remarks"])
    full_stop = word.text.endswith(".") and not (remarks and remarks[-1].endswith("."))
    place = len(word.text) - int(full_stop) - sum([len(remark) for remark in remarks])
    word.spelling = word.text[:place]
    for remark in remarks:
        as_written = word.text[place : place + len(remark)]
        place += len(remark)
        if remark in grammar.GLYPH_NAGS:
            word.nags.append(grammar.GLYPH_NAGS[remark])
            word.glyphs += as_written
            continue
        word.spelling += as_written
        if remark.startswith("e"):
            word.en_passant = True
        else:
            word.mark = MATE if remark in "#‡" else CHECK
    word.spelling += word.text[place:]


_LEXICONS: Final[dict[tuple[str, str], Lexicon]] = {}


def lexicon_for(language: Language, extra_letters: str = "") -> Lexicon:
    """The shared lexicon, whose cache stays warm from game to game."""
    key = (language.code, extra_letters)
    lexicon = _LEXICONS.get(key)
    if lexicon is None:
        lexicon = _LEXICONS[key] = Lexicon(language, extra_letters)
    return lexicon
