"""Count the games of a batch."""

from dataclasses import dataclass, field

from vcpgn.commands.shared.outcome import Outcome
from vcpgn.commands.summarise.facts import facts_of
from vcpgn.commands.summarise.figures import MOST_NAMED_INVALID, LeftOut
from vcpgn.commands.summarise.totals import add_game
from vcpgn.commands.summarise.tree import first_branch
from vcpgn.commands.summarise.values import Facts, Totals
from vcpgn.formats.diagnostics import DiagnosticStyle
from vcpgn.game.options import ReadOptions
from vcpgn.game.played import RECORDED, PlayedGame
from vcpgn.io.batches import Batch
from vcpgn.io.records import Record, read_records
from vcpgn.selection.filters import Filters
from vcpgn.selection.fingerprint import fingerprint


@dataclass
class Summarised(Outcome):
    totals: Totals = field(default_factory=Totals)
    left_out: LeftOut = field(default_factory=LeftOut)
    # With --unique, games cannot be added up until their fingerprints have been compared.
    candidates: list[tuple[bytes, Facts]] = field(default_factory=list)


@dataclass(frozen=True)
class SummariseTask:
    options: ReadOptions
    filters: Filters
    style: DiagnosticStyle
    sections: tuple[str, ...]

    def new_totals(self) -> Totals:
        return Totals(keeps_pairings="standings" in self.sections)

    def __call__(self, batch: Batch) -> Summarised:
        outcome = Summarised(totals=self.new_totals())
        for record in read_records(batch, self.options, RECORDED):
            outcome.add_record(record, self.style)
            game = record.playable_game()
            if game is None:
                if record.is_game:
                    _leave_out(outcome.left_out, record)
            elif not self.filters.accepts(game):
                outcome.left_out.filtered += 1
            elif self.filters.unique:
                outcome.candidates.append((fingerprint(game), self._facts(game)))
            else:
                add_game(outcome.totals, self._facts(game), self.filters)
        outcome.add_file_fault(batch, self.style)
        return outcome

    def _facts(self, game: PlayedGame) -> Facts:
        return facts_of(game, first_branch(game) if "tree" in self.sections else None)


def _leave_out(left_out: LeftOut, record: Record) -> None:
    left_out.invalid += 1
    if len(left_out.named) < MOST_NAMED_INVALID:
        error = record.locate(record.errors())[0]
        left_out.named.append(
            {"file": error.file, "game": error.game, "line": error.line, "code": error.code}
        )
