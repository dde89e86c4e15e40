"""Read one game of vcpgn's JSON into the same tree that PGN gives."""

import json
import re
from typing import Any

from vcpgn.diagnostics import listed, quoted
from vcpgn.limits import MAX_VARIATION_DEPTH, TOO_DEEP
from vcpgn.results import RESULTS
from vcpgn.syntax.header import tag_name
from vcpgn.syntax.lexicon import Lexicon
from vcpgn.syntax.tree import Comment, Line, Step, Tag, Tree
from vcpgn.written import ANNOTATION, UNKNOWN

JSON_VERSION = 1

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NEXT_BRACE = re.compile(rf'(?:[^"{{}}]++|{_STRING})*+([{{}}])')
_SURROGATE = re.compile("[\ud800-\udfff]")
_TYPE_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


class _Object(dict[str, Any]):
    """A JSON object that knows where it opens."""

    start = 0


class _Fault(Exception):
    def __init__(self, message: str, start: int, code: str = "bad-json") -> None:
        self.message = message
        self.start = start
        self.code = code


class JsonGame:
    """Read in two stages, as PGN is, since the tags decide which piece letters exist."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._root = _Object()
        self._multi_move = False
        # What the record claims about its own moves, for replay to confirm, with its offset.
        self.claimed_uci: list[tuple[list[Step], str, int]] = []
        self.claimed_fen: tuple[str, int] | None = None

    def read_header(self) -> bool:
        try:
            self._root = self._decode()
            self._read_tags()
        except _Fault as fault:
            self.tree.report(fault.code, fault.message, fault.start, fault.start + 1)
            return False
        return True

    def read_moves(self, lexicon: Lexicon, multi_move: bool) -> None:
        self._multi_move = multi_move
        try:
            self._read_ending()
            pending = [(self._root, self.tree.main, 0)]
            while pending:
                source, line, depth = pending.pop()
                if depth > MAX_VARIATION_DEPTH:
                    raise _Fault(TOO_DEEP, source.start, "limit-exceeded")
                if depth:
                    self.tree.variations.append(line)
                inner = self._read_line(source, line, lexicon)
                pending += [(each, variation, depth + 1) for each, variation in reversed(inner)]
        except _Fault as fault:
            self.tree.main.steps.clear()
            self.tree.report(fault.code, fault.message, fault.start, fault.start + 1)

    def _decode(self) -> _Object:
        text = self.tree.text
        start = len(text) - len(text.lstrip("\ufeff \t\r\n[],"))
        closed: list[_Object] = []

        def remember(pairs: list[tuple[str, Any]]) -> _Object:
            closed.append(_Object(pairs))
            if len(closed[-1]) < len(pairs):
                raise _Fault("an object in this game repeats a key", start)
            return closed[-1]

        try:
            root, end = json.JSONDecoder(object_pairs_hook=remember).raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = min(error.pos, len(text.rstrip()) - 1)
            raise _Fault(
                f"this is not JSON: {error.msg.lower().removesuffix(' at')}", place
            ) from None
        except ValueError:
            raise _Fault("a number in this game is too long", start) from None
        except RecursionError:
            raise _Fault(TOO_DEEP, start, "limit-exceeded") from None
        if not isinstance(root, _Object) or not ("turns" in root or _may_lack_turns(root)):
            raise _Fault('a game is an object with "tags" and "turns"', start)
        if "}" in text[end:]:
            raise _Fault("this is only part of a game, whose start is lost", start)
        # The decoder finishes objects in the order of their closing braces.
        finished = iter(closed)
        opened: list[int] = []
        while start < end and (brace := _NEXT_BRACE.match(text, start)):
            start = brace.end()
            if brace.group(1) == "{":
                opened.append(start - 1)
            else:
                next(finished).start = opened.pop()
        return root

    def _place(self, source: _Object, key: str) -> int:
        """Where a key's value starts or, if the key is spelled with escapes, its object."""
        text = self.tree.text
        found = text.find(f'"{key}"', source.start)
        if found < 0:
            return source.start
        found += len(key) + 2
        while found < len(text) - 1 and text[found] in " \t\r\n:":
            found += 1
        return found

    def _get(self, source: _Object, key: str, kind: type, default: Any) -> Any:
        value = source.get(key)
        if value is None:
            return default
        if not _is_a(value, kind):
            raise _Fault(f'"{key}" must be {_TYPE_NAMES[kind]}', self._place(source, key))
        return value

    def _items(self, source: _Object, key: str, kind: type) -> list[Any]:
        items: list[Any] = self._get(source, key, list, [])
        if not all(_is_a(item, kind) for item in items):
            message = f'each item of "{key}" must be {_TYPE_NAMES[kind]}'
            raise _Fault(message, self._place(source, key))
        return items

    def _read_tags(self) -> None:
        root = self._root
        version = self._get(root, "version", int, JSON_VERSION)
        if version != JSON_VERSION:
            message = f"this is version {version} of the format, and vcpgn reads {JSON_VERSION}"
            raise _Fault(message, self._place(root, "version"))
        for source in [*self._items(root, "earlier_tags", dict), self._get(root, "tags", dict, {})]:
            for index, (written, value) in enumerate(source.items()):
                # Searching for each of a great many tags would take quadratic time.
                start = self._place(source, written) if index < 100 else source.start
                if not tag_name(written):
                    raise _Fault(f"{quoted(written)} cannot be a tag's name in PGN", start)
                if not _is_a(value, str) or "\n" in value or "\r" in value:
                    raise _Fault(f"the {written} tag must be a string of one line", start)
                self.tree.add_tag(
                    Tag(tag_name(written), value, start, start + len(value) + 2, True)
                )
        self.tree.values = {tag_name(name): "" for name in source} | self.tree.values

    def _read_ending(self) -> None:
        root = self._root
        tree = self.tree
        tree.marker = self._get(root, "result", str, "")
        tree.marker_start = self._place(root, "result")
        tree.marker_end = tree.marker_start + len(tree.marker) + 2
        if tree.marker and tree.marker not in RESULTS:
            raise _Fault(f'"result" must be {listed(RESULTS)}', tree.marker_start)
        if fen := self._get(root, "final_fen", str, ""):
            self.claimed_fen = (fen, self._place(root, "final_fen"))

    def _comments(self, source: _Object) -> list[Comment]:
        texts = self._items(source, "comments", str)
        return [Comment(text, source.start, source.start + 1) for text in texts]

    def _nags(self, source: _Object) -> list[int]:
        nags = self._items(source, "nags", int)
        if not all(0 <= nag <= 255 for nag in nags):
            raise _Fault("a NAG is a number from 0 to 255", self._place(source, "nags"))
        return nags

    def _read_line(
        self, source: _Object, line: Line, lexicon: Lexicon
    ) -> list[tuple[_Object, Line]]:
        """Fill in one line, and return its variations, which are still empty."""
        line.comments = self._comments(source)
        line.nags = self._nags(source)
        inner = []
        for turn in self._items(source, "turns", dict):
            steps = self._read_steps(turn, lexicon)
            line.steps += steps
            nags = [nag for step in steps for nag in step.word.nags] + self._nags(turn)
            comments = self._comments(turn)
            variations = self._items(turn, "variations", dict)
            if not (nags or comments or variations):
                continue
            notes = steps[-1].annotate()
            notes.nags = nags
            notes.comments = comments
            placed = 0
            for each in variations:
                variation = Line(each.start)
                before = self._get(each, "comments_before", int, len(comments))
                variation.comments_before = placed = max(placed, min(before, len(comments)))
                notes.variations.append(variation)
                inner.append((each, variation))
        return inner

    def _read_steps(self, turn: _Object, lexicon: Lexicon) -> list[Step]:
        uci = self._get(turn, "uci", str, "")
        san = self._get(turn, "san", str, "")
        if not (san or uci):
            raise _Fault('a turn needs a "san" or a "uci"', turn.start)
        start = self._place(turn, "san" if san else "uci") + 1
        if "," in (san or uci) and not self._multi_move:
            raise _Fault("a turn of this variant has one move, and this has several", start)
        steps: list[Step] = []
        for text in (san or uci).split(","):
            word = lexicon.look_up(text.strip())
            if word.form in (UNKNOWN, ANNOTATION):
                raise _Fault(f"cannot read {quoted(text)} as a move", start, "syntax")
            steps.append(Step(word, start))
            steps[-1].joined = len(steps) > 1
            start += len(text) + 1
        if san and uci:
            self.claimed_uci.append((steps, uci, self._place(turn, "uci") + 1))
        return steps


def _may_lack_turns(root: _Object) -> bool:
    """An empty list may be left out, but moves under another key must not pass for none."""
    known = {"version", "tags", "earlier_tags", "variant", "comments", "nags", "result", "ending"}
    return "tags" in root and root.keys() <= known | {"final_fen"}


def _is_a(value: object, kind: type) -> bool:
    if isinstance(value, str):
        # JSON can escape half of a surrogate pair, which is not text.
        return kind is str and (value.isascii() or not _SURROGATE.search(value))
    return isinstance(value, kind) and not isinstance(value, bool)
