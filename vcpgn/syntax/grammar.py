"""The VCPGN grammar, which is the only definition of what a move's text means.

Running it over a whole file would be slow, so the scanner cuts the text into tags, comments
and words, and the lexicon asks the grammar about each distinct word once.
"""

from functools import cache

import pyparsing as pp

from vcpgn.languages import BLACK_FIGURINES, ENGLISH, WHITE_FIGURINES, Language
from vcpgn.syntax import shapes

GLYPH_NAGS = {
    "!": 1,
    "?": 2,
    "!!": 3,
    "??": 4,
    "!?": 5,
    "?!": 6,
    "‼": 3,
    "⁇": 4,
    "⁉": 5,
    "⁈": 6,
    "□": 7,
    "=": 10,
    "~": 13,
    "∞": 13,
    "+=": 14,
    "+/=": 14,
    "⩲": 14,
    "=+": 15,
    "=/+": 15,
    "⩱": 15,
    "+/-": 16,
    "±": 16,
    "-/+": 17,
    "∓": 17,
    "+-": 18,
    "-+": 19,
    "+--": 20,
    "--+": 21,
    "⨀": 22,
    "⊙": 22,
    "⟳": 32,
    "↑": 36,
    "→": 40,
    "=/∞": 44,
    "=∞": 44,
    "⯹": 44,
    "⇆": 132,
    "⇄": 132,
    "⨁": 138,
    "⊕": 138,
    "∆": 140,
    "Δ": 140,
    "∇": 141,
    "⌓": 142,
}


def _token(pattern: str, name: str) -> pp.ParserElement:
    return pp.Regex(pattern).set_name(name)


def _whole(element: pp.ParserElement) -> pp.ParserElement:
    """An element that must match all of a text, with no white space skipped."""
    return (element + pp.StringEnd()).leave_whitespace(recursive=True).parse_with_tabs()


SQUARE = _token("[a-iz][0-9]", "square")
# One token, since each optional part that is absent would cost pyparsing an exception.
ORIGIN = _token(
    "(?P<file>[a-i])?(?P<rank>[1-9])?(?P<link>[-xX:×])?(?=[a-iz][0-9])", "[file] [rank] [x or -]"
)
# `Bb:` is not among them, so `Bb:c4` is a capture.
PREFIX = pp.one_of("SO: BB: so: bb:").set_name("SO: or BB:")
CASTLING = _token("O-?O(?:-?O)?|[Oo0]-[Oo0](?:-[Oo0])?", "O-O or O-O-O")
NULL_MOVE = pp.one_of("-- Z0 0000 @@@@").set_name("null move")

PUSH = (">" + SQUARE("pushed") + pp.Opt("^" + SQUARE("follow"))).set_name("push")
BOUNCE = ("~" + _token("[a-i1-9]+", "edges")("edges")).set_name("bounce")
GLYPH = pp.one_of(list(GLYPH_NAGS)).set_name("glyph")
# `++-` is a check and then an evaluation.
MARK = _token(r"\+\+(?![-=/])|[+#†‡]", "+ or #")
EN_PASSANT = _token(r"e\.?p\.?", "e.p.")
REMARK = (GLYPH | MARK | EN_PASSANT).set_name("remark")
SUFFIXES = (
    pp.Opt(PUSH)
    + pp.Opt(BOUNCE)
    + pp.Opt(pp.Literal(":")("capture"))
    + pp.Group(pp.ZeroOrMore(REMARK))("remarks")
    + pp.Opt(".")
).set_name("suffixes")

TAG_PAIR = (
    "["
    + _token(shapes.TAG_NAME, "tag name")("name")
    + pp.Combine('"' + _token(shapes.TAG_VALUE, "tag value") + '"')("quoted")
    + "]"
).set_name("tag pair")
# As a word processor leaves it.
CURLY_TAG_PAIR = (
    "["
    + _token(shapes.TAG_NAME, "tag name")("name")
    + _token(r'[“”„«"][^\r\n]*[“”»"]', "value in curly quotes")("quoted")
    + "]"
).set_name("tag pair in curly quotes")


def piece_letters(language: Language, extra_letters: str) -> dict[str, str]:
    """Each way to write a piece, with its English letter."""
    letters = {own: english for english, own in language.letters.items()} | language.lookalikes
    for figurines in (WHITE_FIGURINES, BLACK_FIGURINES):
        letters |= {figurine: english for english, figurine in figurines.items()}
    return letters | {letter: letter for letter in extra_letters}


def promotion_letters(language: Language, extra_letters: str) -> dict[str, str]:
    """As `piece_letters`, and in lower case, where coordinates make English come first."""
    letters = piece_letters(language, extra_letters)
    both = (letters, piece_letters(ENGLISH, extra_letters))
    return {own.lower(): english for each in both for own, english in each.items()} | letters


def move_grammar(language: Language, extra_letters: str) -> pp.ParserElement:
    """A step without its suffixes."""
    piece = pp.one_of(list(piece_letters(language, extra_letters))).set_name("piece")
    new_pieces = sorted(promotion_letters(language, extra_letters), key=len, reverse=True)
    promotion = _token(rf"[=/]?(\()?(?P<promotion>{'|'.join(new_pieces)})(?(1)\))", "=piece")
    ordinary = (
        pp.Opt(PREFIX("prefix"))
        + pp.Opt(piece("piece"))
        + pp.Opt(ORIGIN)
        + SQUARE("target")
        + pp.Opt(promotion)
    )
    return (ordinary | CASTLING("castling") | NULL_MOVE("null")).set_name("move")


@cache
def whole_move(language: Language, extra_letters: str) -> pp.ParserElement:
    return _whole(move_grammar(language, extra_letters))


@cache
def whole_suffixes() -> pp.ParserElement:
    return _whole(SUFFIXES)


@cache
def whole_tag_pair() -> pp.ParserElement:
    return ((TAG_PAIR | CURLY_TAG_PAIR) + pp.StringEnd()).parse_with_tabs()


def game_grammar(language: Language = ENGLISH, extra_letters: str = "") -> pp.ParserElement:
    """A whole game: the outline that the scanner is tested against, and the manual draws.

    Parentheses are flat tokens, since a recursive rule would overflow long before the limit
    on nesting.
    """
    step = pp.Combine(move_grammar(language, extra_letters) + SUFFIXES).set_name("step")
    turn = (step + pp.ZeroOrMore(pp.Suppress(",") + step)).set_name("turn")
    comment = _token(r"\{[^}]*\}", "{ comment }") | _token(r";[^\r\n]*", "; comment")
    result = _token(shapes.RESULT, "result")
    number = _token(r"[1-9][0-9]*[.… ]*", "move number")
    nag = _token(r"\$[0-9]+", "$ and a number")
    annotation = (comment | nag | REMARK).set_name("annotation")
    movetext = pp.ZeroOrMore(~result + (number | turn | annotation | "(" | ")")).set_name(
        "movetext"
    )
    game = pp.ZeroOrMore(pp.Group(TAG_PAIR)) + movetext + pp.Opt(result)
    return game.set_name("game").parse_with_tabs()
