"""Read the tags of a game, with any comments before and among them."""

import re
from typing import Final

import pyparsing as pp
from mypy_extensions import i64

from vcpgn.syntax import grammar
from vcpgn.syntax.characters import line_end, skip_spaces
from vcpgn.syntax.comments import opens_comment, opens_escape_line, read_comment
from vcpgn.syntax.shapes import TAG_NAME, TAG_OPENER, TAG_PAIR, LazyPattern
from vcpgn.syntax.tree import ROSTER, Tag, Tree, tag_text

_TAG_NAME: Final = re.compile(TAG_NAME)
_TAG_OPENER: Final = LazyPattern(TAG_OPENER)
_TAG_PAIR: Final = LazyPattern(TAG_PAIR)
_ESCAPE: Final = re.compile(r'\\(["\\])')

# A game would be misread if `[fen "…"]` were not its FEN tag.
_MEANINGFUL: Final = {
    name.lower(): name
    for name in (*ROSTER, "FEN", "SetUp", "Variant", "VariantOptions", "Language")
}
_MOST_NAMES: Final = 1000
_NAMES: Final[dict[str, str]] = {}


def tag_name(written: str) -> str:
    """The name in its standard letter case, or "" if a tag cannot have it."""
    name = _NAMES.get(written)
    if name is None:
        if not _TAG_NAME.fullmatch(written):
            return ""
        if len(_NAMES) >= _MOST_NAMES:
            _NAMES.clear()
        name = _NAMES[written] = _MEANINGFUL.get(written.lower(), written)
    return name


def read_header(tree: Tree) -> i64:
    """Fill in the tags. Returns where the movetext starts, or -1 after reporting a fault."""
    text = tree.text
    index: i64 = 0
    while True:
        tree.marker_start = tree.marker_end = index
        index = skip_spaces(text, index)
        if index == len(text):
            return index
        if ord(text[index]) == ord("["):
            tag = _plain_tag(text, index) or _irregular_tag(tree, index)
            if tag is None:
                return -1
            tree.add_tag(tag)
            index = tag.end
        elif opens_comment(text, index):
            comment = read_comment(tree, index)
            if comment is None:
                return -1
            tree.main.comments.append(comment)
            index = comment.end
        elif opens_escape_line(text, index):
            index = line_end(text, index)
        else:
            return index


def _plain_tag(text: str, start: i64) -> Tag | None:
    """Cut out a tag that is spaced as usual and has nothing to unescape."""
    size: i64 = len(text)
    opening: i64 = 0
    for index in range(start + 1, size - 1):
        code: i64 = ord(text[index])
        if code == ord('"'):
            if not opening:
                opening = index
                continue
            if ord(text[index + 1]) != ord("]") or ord(text[opening - 1]) != ord(" "):
                return None
            written = text[start + 1 : opening - 1]
            name = tag_name(written)
            return (
                Tag(name, text[opening + 1 : index], start, index + 2, name == written)
                if name
                else None
            )
        if code == ord("\\") or code == 10 or code == 13:
            break
    return None


def _irregular_tag(tree: Tree, start: i64) -> Tag | None:
    text = tree.text
    whole = _TAG_PAIR.match(text, start)
    opener = _TAG_OPENER.match(text, start)
    written = whole.group() if whole else text[start : line_end(text, start)].rstrip()
    # Only a tag that opens with a curly quote may fall back on the rest of its line.
    if whole or not opener:
        try:
            parts = grammar.whole_tag_pair().parse_string(written)
            name = tag_name(parts["name"])
            value = _ESCAPE.sub(r"\1", parts["quoted"][1:-1])
            return Tag(name, value, start, start + len(written), written == tag_text(name, value))
        except pp.ParseException:
            pass
    if opener:
        message = f'the {opener.group(1)} tag is not closed: it must end with "] on the same line'
    else:
        message = (
            'this is not a tag: a tag is a name and a quoted value, as in [Event "Club match"]'
        )
    tree.report("syntax", message, start, start + len(written))
    return None
