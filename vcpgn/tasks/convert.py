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

    def __call__(self, batch: Batch) -> Converted:
        outcome = Converted()
        for record in read_records(batch, self.options, described=True):
            if self._is_rejected(record, outcome):
                outcome.games_left_out += record.is_game
                outcome.rejects.append(record.original_bytes())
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
