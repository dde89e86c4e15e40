"""The PGN standard's export format."""

from typing import Final, final

from mypy_extensions import i64

from vcpgn.convert.tags import earlier_values, export_tags
from vcpgn.convert.traversal import TreeWriter, spell_turn
from vcpgn.replay.game import ReplayedGame
from vcpgn.rules.spelling import Speller
from vcpgn.syntax.tree import Comment, Line, Notes, Step, tag_text

WIDTH: Final = 79
_NUMBERS: Final = [f"{number}." for number in range(300)]


def write_pgn(game: ReplayedGame, speller: Speller) -> str:
    """The game, followed by a blank line."""
    tags = export_tags(game, speller.language)
    earlier = earlier_values(game, tags)
    lines: list[str] = []
    for name, value in tags.items():
        if name in earlier:
            lines += [tag_text(name, each) for each in earlier[name]]
        lines.append(tag_text(name, value))
    movetext = _Movetext(speller)
    movetext.write_tree(game.tree.main, game.start.turn_index())
    movetext.add(game.result)
    return "\n".join(lines) + "\n\n" + "".join(movetext.parts) + "\n\n"


@final
class _Movetext(TreeWriter):
    def __init__(self, speller: Speller) -> None:
        self.speller = speller
        self.parts: list[str] = []
        self.column: i64 = 0
        # An opening parenthesis waits to share a line with what follows it.
        self.opening = False
        # Black's move needs its number at the start of a line of play, or after an interruption.
        self.needs_number = True

    def add(self, token: str, spaced: bool = True) -> None:
        if self.opening:
            token = "(" + token
            self.opening = False
            spaced = True
        if self.column:
            if self.column + len(token) + (1 if spaced else 0) > WIDTH:
                self.parts.append("\n")
                self.column = 0
            elif spaced:
                self.parts.append(" ")
                self.column += 1
        self.parts.append(token)
        self.column += len(token)

    def add_comments(self, comments: list[Comment], start: i64, end: i64) -> None:
        for index in range(start, end):
            text = comments[index].text()
            self.needs_number = True
            if "}" in text:
                # Only a rest-of-line comment can hold a closing brace.
                self.add("; " + text)
                self.parts.append("\n")
                self.column = 0
            elif len(text) < 20:
                self.add("{" + text + "}")
            else:
                for token in _unbreakable("{" + text + "}"):
                    self.add(token)

    def add_nags(self, nags: list[int]) -> None:
        for nag in nags:
            self.add(f"${nag}")

    def open_line(self, line: Line) -> None:
        self.add_comments(line.comments, 0, len(line.comments))
        self.add_nags(line.nags)
        self.needs_number = True

    def open_turn(self, steps: list[Step], first: i64, last: i64, turn: i64) -> None:
        number = (turn >> 1) + 1
        if not turn & 1:
            self.add(_NUMBERS[number] if number < len(_NUMBERS) else f"{number}.")
        elif self.needs_number:
            self.add(f"{number}...")
        self.needs_number = False
        text = spell_turn(self.speller, steps, first, last)
        if len(text) <= WIDTH:
            self.add(text)
        else:
            for index, part in enumerate(text.replace(",", ", ").split()):
                self.add(part, index == 0)
        notes = steps[last].notes
        if notes is not None:
            self.add_nags(notes.nags)

    def open_variation(self, notes: Notes, index: i64) -> None:
        written = notes.variations[index - 1].comments_before if index else 0
        self.add_comments(notes.comments, written, notes.variations[index].comments_before)
        self.opening = True

    def close_variation(self, line: Line) -> None:
        self.add(")", False)
        self.needs_number = True

    def close_turn(self, notes: Notes | None) -> None:
        if notes is not None:
            written = notes.variations[-1].comments_before if notes.variations else 0
            self.add_comments(notes.comments, written, len(notes.comments))


def _unbreakable(comment: str) -> list[str]:
    """The parts of a comment between which a line may break.

    No line may start like a tag pair or an escape, and a command stays with its value.
    """
    groups: list[list[str]] = []
    previous = ""
    for word in comment.split(" "):
        is_command = word.startswith("[%")
        starts_badly = word[0] in "%[\ufeff" and not is_command
        if groups and (
            starts_badly or (previous.startswith(("[%", "{[%")) and "]" not in previous)
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
        previous = word
    return [" ".join(group) for group in groups]
