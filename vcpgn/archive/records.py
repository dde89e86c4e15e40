"""Decode and replay the pieces of a batch."""

from collections.abc import Iterator
from typing import Final, final

from vcpgn.archive.batches import GAME_END_BYTES, Batch, advance
from vcpgn.archive.cutter import GAME, OVERSIZE, STRAY
from vcpgn.archive.decoding import apply_edits, decode
from vcpgn.archive.locating import Locator
from vcpgn.archive.originals import SourceBytes
from vcpgn.diagnostics import ERROR, WARNING, Diagnostic, Edit, Finding
from vcpgn.languages import find_language
from vcpgn.limits import TOO_LONG
from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.options import ReadOptions
from vcpgn.replay.pipeline import replay_pgn
from vcpgn.syntax.characters import skip_spaces
from vcpgn.syntax.comments import report_stray_text
from vcpgn.syntax.shapes import LazyPattern
from vcpgn.syntax.tree import Tree

_SHOWN_OF_OVERSIZE: Final = 4096
_LANGUAGE_TAG: Final = LazyPattern(rb'\[Language "([A-Za-z-]{2,20})"')


@final
class _Context:
    """What the records of one batch share."""

    def __init__(self, batch: Batch, options: ReadOptions, described: bool) -> None:
        self.batch = batch
        self.options = options
        self.described = described
        self.encoding = batch.encoding(options)
        self.legacy = options.language.legacy_encoding
        self._offset = 0
        self._place = (batch.line, batch.column)

    def place_of(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset in the batch, counting on from the last one."""
        if offset < self._offset:
            self._offset = 0
            self._place = (self.batch.line, self.batch.column)
        passed = self.batch.data[self._offset : offset]
        self._place = advance(self._place[0], self._place[1], passed, self.encoding)
        self._offset = offset
        return self._place


@final
class Record:
    """One piece of a file, decoded and replayed: a game, or whatever lies between games."""

    def __init__(self, context: _Context, start: int, data: bytes, kind: int, number: int) -> None:
        self._context = context
        self._start = start
        self.batch = context.batch
        self.data = data
        self.kind = kind
        self.is_game = kind == GAME or kind == OVERSIZE
        # From 1 in its file. Text between games has the number of the game that follows it.
        self.number = number
        # Where the first character is whose encoding had to be guessed, or -1.
        self.guessed_at = -1
        # The last bytes of the piece before, if that was a game.
        self.previous_game_end = b""
        self.tree = Tree("")
        # None unless the rules and the starting position could be made out.
        self.game: ReplayedGame | None = None
        if kind == GAME or kind == STRAY:
            self._read()
        elif kind == OVERSIZE:
            _refuse_oversize(self, context.encoding, context.legacy)

    def _read(self) -> None:
        context = self._context
        text, first_bad = decode(self.data, context.encoding, self._legacy_encoding())
        tree = self.tree
        tree.text = text
        if not context.encoding:
            self.guessed_at = first_bad
        if self.kind == STRAY:
            report_stray_text(tree, 0)
        elif first_bad >= 0 and context.encoding:
            name = (self.batch.transcoded or context.encoding).replace("_", "-")
            message = f"these bytes are not {name}; check the file's encoding and --encoding"
            tree.report("bad-encoding", message, first_bad, first_bad + 1)
        elif self.batch.is_json:
            from vcpgn.replay.from_json import replay_json

            self.game = replay_json(tree, context.options)
        else:
            self.game = replay_pgn(tree, context.options, context.described)

        if tree.findings and "\x1b[" in text:
            for finding in tree.findings:
                if finding.code == "syntax":
                    finding.message += ". The text holds a terminal's colour codes; remove them"

    def _legacy_encoding(self) -> str:
        """What bytes that are not UTF-8 are taken for, which depends on the game's language."""
        tag = None if self.data.isascii() else _LANGUAGE_TAG.search(self.data)
        language = find_language(tag.group(1).decode()) if tag else None
        return language.legacy_encoding if language else self._context.legacy

    def reread(self, data: bytes) -> "Record":
        """The record that other bytes would be in this one's place."""
        record = Record(self._context, self._start, data, self.kind, self.number)
        record.previous_game_end = self.previous_game_end
        return record

    def playable_game(self) -> ReplayedGame | None:
        """The game, if all its moves replay. Its result may still be wrong."""
        game = self.game
        return game if game is not None and game.playable else None

    def errors(self) -> list[Finding]:
        return [finding for finding in self.tree.findings if finding.severity == ERROR]

    def first_place(self) -> tuple[int, int]:
        """The line and column of the piece's first character that is not white space."""
        indent = len(self.data) - len(self.data.lstrip())
        line, before = self._context.place_of(self._start + indent)
        return line, before + 1

    def locate(self, findings: list[Finding]) -> list[Diagnostic]:
        """Place findings in the file, in the order of the text."""
        if not findings:
            return []
        label = self.game.rule_set.label if self.game is not None else ""
        line, column = self._context.place_of(self._start)
        return Locator(self.tree.text, self.batch.file, self.number, line, column, label).locate(
            findings
        )

    def edited_data(self, edits: list[Edit]) -> bytes:
        """`data` with edits that are in order and do not overlap. May raise UnicodeError."""
        return apply_edits(self.data, edits, self._context.encoding, self._legacy_encoding())


def read_records(batch: Batch, options: ReadOptions, described: bool) -> Iterator[Record]:
    """Every piece of the batch, in order. See `replay_lines` for `described`."""
    context = _Context(batch, options, described)
    games = batch.games_before
    start = 0
    previous_game_end = batch.previous_game_end
    for end, kind in batch.pieces:
        record = Record(context, start, batch.data[start:end], kind, games + 1)
        record.previous_game_end = previous_game_end
        previous_game_end = record.data[-GAME_END_BYTES:] if kind == GAME else b""
        games += record.is_game
        start = end
        yield record


def read_with_sources(batch: Batch, options: ReadOptions) -> Iterator[tuple[Record, bytes]]:
    """Every piece of the batch, described, with the bytes that the file held for it."""
    source = SourceBytes(batch.transcoded, batch.source)
    left = len(batch.data)
    for record in read_records(batch, options, described=True):
        left -= len(record.data)
        yield record, source.take(record.data, left == 0)


def _refuse_oversize(record: Record, encoding: str, legacy: str) -> None:
    text, _ = decode(record.data[:_SHOWN_OF_OVERSIZE], encoding, legacy)
    tree = record.tree = Tree(text)
    opening = text.rfind("{")
    if not record.batch.is_json and opening >= 0 and "}" not in text[opening:]:
        is_unclosed = record.data.count(b"}") == record.data.count(b"}", 0, _SHOWN_OF_OVERSIZE)
        if is_unclosed:
            message = f"{TOO_LONG}, and the comment that opens here is not closed within it"
            tree.report("limit-exceeded", message, opening, opening + 1)
            return
    start = skip_spaces(text, 0)
    tree.report("limit-exceeded", TOO_LONG, start, start + 1)


def file_fault(batch: Batch) -> list[Diagnostic]:
    """The fault of the whole file that this batch ends with, if there is one."""
    if batch.fault is None:
        return []
    code, message = batch.fault
    severity = WARNING if code == "empty-file" else ERROR
    line, column = (batch.line, batch.column) if batch.games_before else (1, 0)
    game = batch.games_before + 1
    return [Diagnostic(batch.file, line, column + 1, game, severity, code, message)]
