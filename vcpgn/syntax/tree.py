"""A game as it was written. Offsets count characters from the start of the game's text."""

import re
from typing import Final, final

from mypy_extensions import i64

from vcpgn.diagnostics import ERROR, Finding
from vcpgn.syntax.characters import skip_spaces
from vcpgn.written import Written

ROSTER: Final = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_BLANKS: Final = re.compile(r"[ \t\r\n]+")


@final
class Tag:
    def __init__(self, name: str, value: str, start: i64, end: i64, tidy: bool) -> None:
        self.name = name
        self.value = value
        self.start: i64 = start
        self.end: i64 = end
        # Written just as `tag_text` would write it.
        self.tidy = tidy


def tag_text(name: str, value: str) -> str:
    if "\\" in value or '"' in value:
        value = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]'


@final
class Comment:
    def __init__(self, raw: str, start: i64, end: i64) -> None:
        self.raw = raw
        self.start: i64 = start
        self.end: i64 = end

    def text(self) -> str:
        """The words, one space apart: where a file's lines were wrapped means nothing."""
        text = self.raw.strip(" \t\r\n")
        if "\n" in text or "  " in text or "\r" in text or "\t" in text:
            return _BLANKS.sub(" ", text)
        return text


@final
class Notes:
    """What follows a turn."""

    def __init__(self) -> None:
        self.nags: list[int] = []
        self.comments: list[Comment] = []
        self.variations: list[Line] = []


@final
class Step:
    """One move's word. Replay fills in `move` and `edges`."""

    def __init__(self, word: Written, start: i64) -> None:
        self.word = word
        self.start: i64 = start
        # The move number before it, which starts at `number_start`; that is -1 if there is none.
        self.number: i64 = 0
        self.number_start: i64 = -1
        # The number has an ellipsis, as Black's should.
        self.ellipsis = False
        # It belongs to the turn of the step before. Replay clears this where turns have one move.
        self.joined = False
        # After replay, only the last step of a turn has notes.
        self.notes: Notes | None = None
        self.move: i64 = 0
        self.edges = ""

    def end(self) -> i64:
        return self.start + len(self.word.text)

    def annotate(self) -> Notes:
        notes = self.notes
        if notes is None:
            notes = self.notes = Notes()
        return notes


@final
class Line:
    """The main line or a variation."""

    def __init__(self, start: i64) -> None:
        # A variation's span includes its parentheses.
        self.start: i64 = start
        self.end: i64 = start
        # What stands before the first move.
        self.comments: list[Comment] = []
        self.nags: list[int] = []
        self.steps: list[Step] = []
        # How many of its turn's comments stand before this variation.
        self.comments_before: i64 = 0

    def add_comment(self, comment: Comment) -> None:
        (self.steps[-1].annotate().comments if self.steps else self.comments).append(comment)

    def turns(self) -> list[list[Step]]:
        turns: list[list[Step]] = []
        for step in self.steps:
            if step.joined:
                turns[-1].append(step)
            else:
                turns.append([step])
        return turns


@final
class Tree:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tags: list[Tag] = []
        # By name. Of repeated tags the last one counts.
        self.values: dict[str, str] = {}
        self.main = Line(0)
        # Every variation, in the order in which they open.
        self.variations: list[Line] = []
        # The result marker in its standard spelling, or "". Without one, both offsets are at
        # the end of the movetext.
        self.marker = ""
        self.marker_start: i64 = 0
        self.marker_end: i64 = 0
        # With no marker, the last thing is a move number, as in a file that was cut short.
        self.ends_in_number = False
        # Words such as `e.p.` or `+` that stand apart, each with the step that it belongs to.
        self.detached: list[tuple[Step, Step]] = []
        # The first few words that the grammar does not accept.
        self.unknown: list[Step] = []
        # A comma joins two moves somewhere, whatever that means in this variant.
        self.has_joins = False
        self.findings: list[Finding] = []

    def add_tag(self, tag: Tag) -> None:
        self.tags.append(tag)
        self.values[tag.name] = tag.value

    def tag(self, name: str) -> Tag | None:
        for tag in reversed(self.tags):
            if tag.name == name:
                return tag
        return None

    def comments(self) -> list[Comment]:
        """Every comment, line by line."""
        found: list[Comment] = []
        for line in [self.main, *self.variations]:
            found += line.comments
            for step in line.steps:
                notes = step.notes
                if notes is not None:
                    found += notes.comments
        return found

    def report(self, code: str, message: str, start: int, end: int, severity: str = ERROR) -> None:
        self.findings.append(Finding(code, message, start, end, severity))

    def report_at_tag(self, code: str, message: str, names: list[str]) -> None:
        """Report an error at the first of these tags that the game has, or else at its start."""
        for name in names:
            tag = self.tag(name)
            if tag is not None:
                self.report(code, message, tag.start, tag.end)
                return
        start = skip_spaces(self.text, 0)
        self.report(code, message, start, start + 1)
