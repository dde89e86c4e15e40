"""Cut movetext into words, numbers, comments and parentheses, and build the tree from them."""

import re
from typing import Final, final

from mypy_extensions import i64

from vcpgn.diagnostics import quoted
from vcpgn.limits import MAX_VARIATION_DEPTH, TOO_DEEP
from vcpgn.syntax.characters import (
    CLASSES,
    DIGIT,
    DOT,
    LETTER,
    SPACE,
    class_at,
    line_end,
    skip_spaces,
    word_end,
)
from vcpgn.syntax.comments import (
    opens_comment,
    opens_escape_line,
    read_comment,
    report_stray_text,
)
from vcpgn.syntax.ending import is_closing_prose, read_ending, take_double_forfeit
from vcpgn.syntax.lexicon import KEY_CHARACTERS, KEY_SLOTS, Lexicon
from vcpgn.syntax.shapes import DASHES, RESULT, RESULT_PATTERN, LazyPattern
from vcpgn.syntax.tree import Comment, Line, Step, Tree
from vcpgn.written import ANNOTATION, UNKNOWN, Written

_GLUED_RESULT: Final = LazyPattern(rf"(?<=[+#!?]){RESULT}\Z")
_BRACKETED_PIECE: Final = LazyPattern(r"\([^\s()0-9!?=+~-]{1,2}\)")
_BRACKETED_REMARK: Final = re.compile(r"\(([^\s()0-9{};]{1,4})\)")
_SPACED_EN_PASSANT: Final = re.compile(r"e\. p\.")
_SIDE_LETTER: Final = re.compile(r"([wb])\.")
_DECIMAL: Final = LazyPattern(r"[0-9]+\.[0-9]+(?![0-9]*[^\s,;(){}])(?<!0000)")
_NAG: Final = re.compile(r"\$([0-9]{1,3})(?![0-9])")

_HIGHEST_NAG: Final = 255
# Past this many unknown words the text is not movetext, and reading on would only cost time.
_MOST_UNKNOWN_WORDS: Final = 30
_STOP: Final = -1

_LINE_FEED: Final = 10
_RETURN: Final = 13
_BLANK: Final = 32
_FULL_STOP: Final = 46
_ZERO: Final = 48
_ONE: Final = 49
_NINE: Final = 57

_MISPLACED: Final = {
    "}": "this } closes no comment; comments do not nest",
    "[": "a [ cannot stand among the moves; put commands such as [%clk] inside { }",
    "]": "this ] closes no tag",
}


def read_movetext(tree: Tree, start: i64, lexicon: Lexicon) -> None:
    """Fill in the moves and the result. Reading stops at the first fault in the structure."""
    _Scanner(tree, lexicon).run(start)


@final
class _Scanner:
    """Each method reads the token at an offset, and returns the offset after it or _STOP."""

    def __init__(self, tree: Tree, lexicon: Lexicon) -> None:
        self.tree = tree
        self.text = tree.text
        self.size: i64 = len(tree.text)
        self.lexicon = lexicon
        self.line = tree.main
        self.outer: list[Line] = []
        # A variation that follows no move, which is reported unless a worse fault is inside.
        self.orphan: Line | None = None
        # What has been read since the last move, and will belong to the next.
        self.number: i64 = 0
        self.number_start: i64 = -1
        self.ellipsis = False
        # The number has no dot, so only a move can show it to be a move number.
        self.is_bare = False
        self.comma = False

    def run(self, index: i64) -> None:
        text = self.text
        last_end = self.tree.marker_end
        while 0 <= index < self.size:
            plain_end = self.plain_run(index)
            if plain_end != index:
                last_end = plain_end
            index = skip_spaces(text, plain_end)
            if index == self.size:
                break
            kind = class_at(text, index)
            if kind == LETTER:
                if opens_escape_line(text, index):
                    index = line_end(text, index)
                    continue
                index = self.word(index)
            elif kind == DIGIT:
                index = self.digits(index)
            elif kind == DOT:
                self.ellipsis = True
                index += 1
            else:
                index = self.punctuation(index)
            if index != _STOP:
                last_end = index
        if not self.tree.marker:
            self.tree.marker_start = self.tree.marker_end = last_end
            self.tree.ends_in_number = self.number_start >= 0
            take_double_forfeit(self.tree)
        if not self.tree.findings:
            self.drop_number()
        if self.outer and index != _STOP:
            opening = self.outer[1].start if len(self.outer) > 1 else self.line.start
            self.fail("this variation is never closed: its ) is missing", opening)

    def plain_run(self, index: i64) -> i64:
        """Read on while there are only ASCII numbers such as `12.` and moves, as is usual.

        This is the rest of the class in brief. It returns the end of the last token it took.
        """
        text = self.text
        size = self.size
        classes = CLASSES
        by_key = self.lexicon.by_key
        steps = self.line.steps
        done = index
        while index < size and not self.comma:
            code: i64 = ord(text[index])
            if code <= _BLANK:
                if classes[code] != SPACE:
                    break
                index += 1
                continue
            start = index
            if _ONE <= code <= _NINE:
                number: i64 = 0
                while _ZERO <= code <= _NINE and index + 1 < size and index - start < 9:
                    number = number * 10 + code - _ZERO
                    index += 1
                    code = ord(text[index])
                if code != _FULL_STOP or self.number_start >= 0 or index + 1 == size:
                    break
                if _ZERO <= ord(text[index + 1]) <= _NINE:
                    break
                self.is_bare = False
                self.number = number
                self.number_start = start
                self.ellipsis = False
                done = index = index + 1
            elif code == _FULL_STOP:
                self.ellipsis = True
                done = index = index + 1
            else:
                key: i64 = 0
                stop = start + KEY_CHARACTERS
                while code < 128 and classes[code] <= DOT and index < stop and index + 1 < size:
                    key = key << 7 | code
                    index += 1
                    code = ord(text[index])
                if code != _BLANK and code != _RETURN and code != _LINE_FEED:
                    break
                word = by_key[key % KEY_SLOTS]
                if word.key != key:
                    found = self.lexicon.remember_by_key(text[start:index], key)
                    if found is None:
                        break
                    word = found
                step = Step(word, start)
                if self.number_start >= 0:
                    step.number = self.number
                    step.number_start = self.number_start
                    step.ellipsis = self.ellipsis
                    self.number_start = -1
                steps.append(step)
                done = index
        return done

    def fail(self, message: str, start: i64, length: i64 = 1) -> i64:
        self.tree.report("syntax", message, start, start + length)
        return _STOP

    def word(self, start: i64) -> i64:
        text = self.text
        end = word_end(text, start)
        if end < self.size and ord(text[end]) == ord("(") and text[end - 1] in "123456789=":
            promotion = _BRACKETED_PIECE.match(text, end)
            if promotion:
                end = word_end(text, promotion.end())
        word = self.lexicon.look_up(text[start:end])
        if word.form == UNKNOWN:
            return self.unknown_word(word, start)
        if word.form == ANNOTATION:
            return self.annotation(word, start)
        self.add_step(word, start)
        return end

    def add_step(self, word: Written, start: i64) -> Step:
        step = Step(word, start)
        if self.number_start >= 0:
            step.number = self.number
            step.number_start = self.number_start
            step.ellipsis = self.ellipsis
        elif self.comma and self.line.steps:
            step.joined = self.tree.has_joins = True
        if word.nags:
            step.annotate().nags.extend(word.nags)
        self.line.steps.append(step)
        self.forget_prefix()
        return step

    def forget_prefix(self) -> None:
        self.number_start = -1
        self.ellipsis = self.comma = False

    def annotation(self, word: Written, start: i64) -> i64:
        if word.spelling:
            if not self.line.steps:
                return self.fail(f"{quoted(word.text)} follows no move", start, len(word.text))
            self.tree.detached.append((self.line.steps[-1], Step(word, start)))
        self.add_nags(word.nags)
        return start + len(word.text)

    def add_nags(self, nags: list[int]) -> None:
        if nags:
            line = self.line
            (line.steps[-1].annotate().nags if line.steps else line.nags).extend(nags)

    def unknown_word(self, word: Written, start: i64) -> i64:
        """Try what else a word can be than a move, and then leave it for replay to explain."""
        text = self.text
        end: i64 = start + len(word.text)
        if RESULT_PATTERN.match(text, start):
            return self.result(start)
        if self.number_start >= 0 and word.text in "-" + DASHES:
            return end
        if _SPACED_EN_PASSANT.match(text, start):
            self.annotation(Written("e. p.", ANNOTATION), start)
            return start + len("e. p.") if self.line.steps else _STOP
        glued = _GLUED_RESULT.search(word.text[-12:])
        if glued:
            word = self.lexicon.look_up(word.text[: -len(glued.group())])
            end = start + len(word.text)
            if word.form == ANNOTATION:
                return self.annotation(word, start)
            if word.form != UNKNOWN:
                self.add_step(word, start)
                return end
        if not (self.outer or self.tree.unknown or self.number_start >= 0) and is_closing_prose(
            text, start
        ):
            report_stray_text(self.tree, start)
            return _STOP
        self.tree.unknown.append(self.add_step(word, start))
        return end if len(self.tree.unknown) < _MOST_UNKNOWN_WORDS else _STOP

    def digits(self, start: i64) -> i64:
        """A move number, or else a result, a castling or a null move spelled in digits."""
        text = self.text
        size = self.size
        index = start
        number: i64 = 0
        while index < size and index - start < 10 and class_at(text, index) == DIGIT:
            number = number * 10 + ord(text[index]) - ord("0")
            index += 1
        after: i64 = SPACE
        if index < size:
            after = class_at(text, index)
        if after != DOT or number == 0:
            if number < 2 and RESULT_PATTERN.match(text, start):
                return self.result(start)
            if after == DIGIT or (number == 0 and after != DOT):
                return self.word(start)
            if after == LETTER and text[index] != ":" and not text[index].isalpha():
                if not "♔" <= text[index] <= "♟":
                    return self.word(start)
        if after == DOT and _DECIMAL.match(text, start):
            return self.word(start)
        if not self.drop_number():
            return _STOP
        self.is_bare = after != DOT
        self.number = number
        self.number_start = start
        self.ellipsis = False
        if after == DOT:
            self.ellipsis = ord(text[index]) != ord(".")
            return index + 1
        return self.number_without_dot(index)

    def drop_number(self) -> bool:
        """Forget a number that no move follows. Returns False after reporting a bare one."""
        start = self.number_start
        self.number_start = -1
        if start < 0 or not self.is_bare or self.ellipsis:
            return True
        digits = str(self.number)
        self.fail(f"{digits} numbers no move; a remark must stand inside {{ }}", start, len(digits))
        return False

    def number_without_dot(self, index: i64) -> i64:
        """The styles `1 e4`, `1 . e4`, `1) e4`, `1: e4` and `1w. e4`."""
        text = self.text
        side = _SIDE_LETTER.match(text, index)
        if side:
            self.ellipsis = side.group(1) == "b"
            return side.end()
        if text.startswith(" .", index):
            return index + 2
        if text.startswith(":", index) or (text.startswith(")", index) and not self.outer):
            return index + 1
        return index

    def punctuation(self, index: i64) -> i64:
        text = self.text
        if opens_comment(text, index):
            comment = read_comment(self.tree, index)
            if comment is None:
                return _STOP
            self.line.add_comment(comment)
            return comment.end
        symbol = text[index]
        if symbol == "(":
            return self.bracketed_remark(index) or self.open_variation(index)
        if symbol == ")":
            return self.close_variation(index)
        if symbol == ",":
            self.comma = True
            return index + 1
        if symbol == "*":
            return self.result(index)
        if symbol != "$":
            return self.fail(_MISPLACED[symbol], index)
        nag = _NAG.match(text, index)
        if not nag or int(nag.group(1)) > _HIGHEST_NAG:
            return self.fail(f"a NAG is $ and a number from 0 to {_HIGHEST_NAG}", index)
        self.add_nags([int(nag.group(1))])
        return nag.end()

    def bracketed_remark(self, index: i64) -> i64:
        """Read `(!)` or `(e.p.)`, which are no variations; return 0 for anything else."""
        remark = _BRACKETED_REMARK.match(self.text, index)
        if remark is None:
            return 0
        inner = self.lexicon.look_up(remark.group(1))
        if inner.form != ANNOTATION or inner.mark:
            return 0
        word = Written(remark.group(), ANNOTATION)
        word.nags = inner.nags
        word.glyphs = inner.glyphs
        word.spelling = inner.spelling
        return self.annotation(word, index)

    def open_variation(self, index: i64) -> i64:
        if len(self.outer) == MAX_VARIATION_DEPTH:
            self.tree.report("limit-exceeded", TOO_DEEP, index, index + 1)
            return _STOP
        if not self.drop_number():
            return _STOP
        variation = Line(index)
        if self.line.steps:
            notes = self.line.steps[-1].annotate()
            variation.comments_before = len(notes.comments)
            notes.variations.append(variation)
            self.tree.variations.append(variation)
        elif self.orphan is None:
            self.orphan = variation
        self.outer.append(self.line)
        self.line = variation
        self.forget_prefix()
        return index + 1

    def close_variation(self, index: i64) -> i64:
        if not self.outer:
            return self.fail("this ) closes no variation", index)
        if self.line is self.orphan:
            message = "a variation must follow the move that it replaces, and none comes before it"
            return self.fail(message, self.line.start)
        if not self.drop_number():
            return _STOP
        self.line.end = index + 1
        self.line = self.outer.pop()
        self.forget_prefix()
        return index + 1

    def result(self, start: i64) -> i64:
        marker = RESULT_PATTERN.match(self.text, start)
        assert marker is not None
        if self.outer:
            # Only the game has a result. One that ends a variation is a remark about it.
            self.line.add_comment(Comment(marker.group(), start, marker.end()))
            return marker.end()
        read_ending(self.tree, start, marker.end())
        return _STOP
