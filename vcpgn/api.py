"""The public Python interface. Everything here is also exported by `vcpgn` itself."""

import io
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import BinaryIO

from vcpgn.archive.batches import Batch, stream_batches
from vcpgn.archive.records import Record, file_fault, read_records
from vcpgn.archive.transcoding import codec_named
from vcpgn.convert.formats import Document, write_game
from vcpgn.convert.options import FORMATS, STRIPPABLE, WriteOptions
from vcpgn.diagnostics import ERROR, Diagnostic, RecordError, listed
from vcpgn.languages import language_named
from vcpgn.replay.game import ReplayedGame
from vcpgn.replay.options import ReadOptions
from vcpgn.replay.pipeline import replay_moves
from vcpgn.results import UNFINISHED
from vcpgn.rules.fen import write_fen
from vcpgn.rules.spelling import NOTATIONS, SAN, UCI, legal_san
from vcpgn.syntax.tree import Step
from vcpgn.variants import find_rule_set


@dataclass(frozen=True)
class Turn:
    """One side's turn in the main line."""

    san: str
    uci: str
    # The position after the turn.
    fen: str
    nags: tuple[int, ...] = ()
    comments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Game:
    """A game that was read, whether or not it is valid. Only the readers make these."""

    tags: Mapping[str, str]
    result: str
    errors: tuple[Diagnostic, ...]
    # Every move replays, so the game can be written. Its result may still be among the errors.
    playable: bool
    _record: Record | None = field(default=None, repr=False, compare=False)

    def turns(self) -> list[Turn]:
        """The main line, up to its first error."""
        game = self._record.game if self._record else None
        if game is None:
            return []
        return [_turn(steps, write_fen(game.rules, position)) for steps, position in game.walk()]


def _turn(steps: list[Step], fen: str) -> Turn:
    san, uci = (
        ",".join(speller.spell(step.move, step.edges) for step in steps) for speller in (SAN, UCI)
    )
    notes = steps[-1].notes
    if notes is None:
        return Turn(san, uci, fen)
    return Turn(san, uci, fen, tuple(notes.nags), tuple(each.text() for each in notes.comments))


def read_games(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    variant: str = "",
    variant_options: str = "",
    language: str = "en",
    encoding: str | None = None,
) -> Iterator[Game]:
    """Read a file's games one at a time, as the commands do.

    A fault outside any game, such as a cut-off stream, comes as a game with only its error.
    """
    find_rule_set(variant, variant_options)
    options = ReadOptions(
        variant,
        variant_options,
        language_named(language),
        codec_named(encoding) if encoding else "",
    )
    return _read(source, options)


def _read(source: str | os.PathLike[str] | BinaryIO, options: ReadOptions) -> Iterator[Game]:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as stream:
            yield from _games(stream_batches(stream, os.fspath(source), options), options)
    else:
        yield from _games(stream_batches(source, "<stream>", options), options)


def _games(batches: Iterable[Batch], options: ReadOptions) -> Iterator[Game]:
    for batch in batches:
        for record in read_records(batch, options, described=True):
            errors = tuple(record.locate(record.errors()))
            if record.is_game or errors:
                game = record.playable_game()
                tags = MappingProxyType(record.tree.values)
                yield Game(
                    tags, game.result if game else UNFINISHED, errors, game is not None, record
                )
        for fault in file_fault(batch):
            if fault.severity == ERROR:
                yield Game(MappingProxyType({}), UNFINISHED, (fault,), False)


def parse_games(
    text: str, *, variant: str = "", variant_options: str = "", language: str = "en"
) -> list[Game]:
    """Read the games in a string of PGN or JSON."""
    stream = io.BytesIO(text.encode("utf-8", "surrogatepass"))
    return list(
        read_games(
            stream,
            variant=variant,
            variant_options=variant_options,
            language=language,
            encoding="utf-8",
        )
    )


def write_games(
    games: Iterable[Game],
    *,
    to: str = "pgn",
    notation: str = "san",
    language: str = "en",
    strip: Collection[str] = (),
) -> str:
    """What `vcpgn convert` would write. Raises RecordError for a game that is not playable."""
    for value, choices in [
        (to, FORMATS),
        (notation, NOTATIONS),
        *((each, STRIPPABLE) for each in strip),
    ]:
        if value not in choices:
            raise ValueError(f"{value!r} is not {listed(choices)}")
    options = WriteOptions(to, notation, language_named(language), frozenset(strip))
    document = Document(to)
    written = [write_game(_playable(game, bool(strip)), options).encode() for game in games]
    return (document.opening() + document.add(written) + document.closing()).decode()


def _playable(game: Game, fresh: bool) -> ReplayedGame:
    """Stripping changes a tree, so it asks for a `fresh` one."""
    record = game._record
    if record is not None and fresh and game.playable:
        record = record.reread(record.data)
    replayed = record.playable_game() if record else None
    if replayed is None:
        raise RecordError(game.errors[0].code, str(game.errors[0]))
    return replayed


def _replayed(moves: str, fen: str | None, variant: str, variant_options: str) -> ReplayedGame:
    game = replay_moves(fen or "", moves, ReadOptions(variant, variant_options))
    if not game.playable:
        first = min(
            (each for each in game.tree.findings if each.severity == ERROR),
            key=lambda each: each.start,
        )
        raise RecordError(first.code, first.message)
    return game


def play(
    moves: str, fen: str | None = None, *, variant: str = "", variant_options: str = ""
) -> str:
    """The FEN after some movetext, from `fen` or the start. Raises RecordError."""
    game = _replayed(moves, fen, variant, variant_options)
    return write_fen(game.rules, game.final)


def legal_moves(
    fen: str | None = None, *, variant: str = "", variant_options: str = ""
) -> list[str]:
    """The legal first steps of a turn, sorted, in SAN without `+` or `#`. Raises RecordError."""
    game = _replayed("", fen, variant, variant_options)
    return legal_san(game.rules, game.final)
