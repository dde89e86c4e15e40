"""Read, replay and write games from Python."""

import io
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import BinaryIO

from vcpgn.base.diagnostics import ERROR, Diagnostic, RecordError, listed
from vcpgn.base.languages import language_named
from vcpgn.base.results import UNFINISHED
from vcpgn.formats.document import Document, write_game
from vcpgn.formats.options import FORMATS, WriteOptions
from vcpgn.game.options import ReadOptions
from vcpgn.game.played import DESCRIBED, PlayedGame
from vcpgn.game.reading import errors_of, play_movetext
from vcpgn.game.walk import Walk, walk_with_steps
from vcpgn.io.batches import Batch, stream_batches
from vcpgn.io.placing import placed
from vcpgn.io.records import Record, file_fault, read_records
from vcpgn.io.transcoding import codec_named
from vcpgn.notation import tape
from vcpgn.notation.notes import NOTHING_STRIPPED, STRIPPABLE, notes_between
from vcpgn.registry.rule_sets import find_rule_set, load_sources
from vcpgn.registry.source import read_source
from vcpgn.rules.fen import write_fen
from vcpgn.rules.spelling import NOTATIONS, legal_san, speller_for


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
        turns = []
        walk = walk_with_steps(game)
        while walk.next_turn():
            turns.append(_turn(game, walk))
        return turns


def _turn(game: PlayedGame, walk: Walk) -> Turn:
    san, uci = (
        ",".join(speller_for(game.rules, notation).spell(move) for _, move in walk.steps)
        for notation in ("san", "uci")
    )
    fen = write_fen(game.rules, walk.position)
    end = tape.next_turn(game.parsed.tokens, walk.first + 1)
    notes = notes_between(game.parsed, walk.first, end, NOTHING_STRIPPED)
    if notes is None:
        return Turn(san, uci, fen)
    return Turn(san, uci, fen, tuple(notes.nags), tuple(notes.comments))


def load_variant(path: str | os.PathLike[str]) -> str:
    """Make the variant in a TOML file known, and return its name.

    Raises RecordError for a fault in the file. Loading a path again replaces its variant.
    """
    return load_sources([read_source(os.fspath(path))])[0].name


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
    for batch in placed(batches):
        for record in read_records(batch, options, DESCRIBED):
            errors = tuple(record.locate(record.errors()))
            if record.is_game or errors:
                game = record.playable_game()
                tags = MappingProxyType(record.parsed.values)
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
    written = [write_game(_playable(game), options).encode() for game in games]
    return (document.opening() + document.add(written) + document.closing()).decode()


def _playable(game: Game) -> PlayedGame:
    record = game._record
    replayed = record.playable_game() if record else None
    if replayed is None:
        raise RecordError(game.errors[0].code, str(game.errors[0]))
    return replayed


def _replayed(moves: str, fen: str | None, variant: str, variant_options: str) -> PlayedGame:
    game = play_movetext(fen or "", moves, ReadOptions(variant, variant_options))
    if not game.playable:
        first = errors_of(game)[0]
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
