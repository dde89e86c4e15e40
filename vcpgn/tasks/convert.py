"""Convert the games of a batch."""

from dataclasses import dataclass, field

from vcpgn.archive.batches import Batch
from vcpgn.archive.cutter import CUT_OFF, SKIPPED
from vcpgn.archive.records import Record, read_records
from vcpgn.convert.formats import write_game
from vcpgn.convert.options import WriteOptions
from vcpgn.diagnostics import RecordError
from vcpgn.replay.options import ReadOptions
from vcpgn.report.diagnostics import DiagnosticStyle
from vcpgn.selection.filters import Filters
from vcpgn.selection.fingerprint import fingerprint
from vcpgn.tasks.outcome import Outcome


def _stray_text(record: Record) -> list[bytes]:
    spans = [each for each in record.tree.findings if each.code == "stray-text"]
    if spans and not record.is_game:
        return [record.original_bytes()]
    return [f"{record.tree.text[each.start : each.end]}\n\n".encode() for each in spans]


@dataclass
class Converted(Outcome):
    games: list[bytes] = field(default_factory=list)
    # One for each game, if only unique games are wanted.
    fingerprints: list[bytes] = field(default_factory=list)
    # The original bytes of what could not be converted.
    rejects: list[bytes] = field(default_factory=list)
    games_left_out: int = 0


@dataclass(frozen=True)
class ConvertTask:
    options: ReadOptions
    writing: WriteOptions
    filters: Filters
    style: DiagnosticStyle
    # The output replaces an input, so even stray text must be kept somewhere.
    in_place: bool

    def __call__(self, batch: Batch) -> Converted:
        outcome = Converted()
        for record in read_records(batch, self.options, described=True):
            if self._is_rejected(record, outcome):
                outcome.games_left_out += record.is_game
                outcome.rejects.append(record.original_bytes())
            elif self.in_place:
                outcome.rejects += _stray_text(record)
            outcome.add_record(record, self.style)
        outcome.add_file_fault(batch, self.style)
        return outcome

    def _is_rejected(self, record: Record, outcome: Converted) -> bool:
        game = record.playable_game()
        if game is None:
            return record.kind in (SKIPPED, CUT_OFF) or bool(record.errors())
        if not self.filters.accepts(game):
            return False
        try:
            outcome.games.append(write_game(game, self.writing).encode())
        except RecordError as error:
            game.tree.report_at_tag(error.code, error.message, ["Variant"])
            return True
        if self.filters.unique:
            outcome.fingerprints.append(fingerprint(game))
        return False
