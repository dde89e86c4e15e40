"""Report the errors of a batch."""

from dataclasses import dataclass, field

from vcpgn.archive.batches import Batch
from vcpgn.archive.records import file_fault, read_records
from vcpgn.diagnostics import ERROR
from vcpgn.replay.options import ReadOptions
from vcpgn.report.diagnostics import DiagnosticStyle
from vcpgn.tasks.outcome import Outcome


@dataclass
class Validated(Outcome):
    # No errors, but worth a word on standard error.
    stray_texts: int = 0
    remarks: list[bytes] = field(default_factory=list)


@dataclass(frozen=True)
class ValidateTask:
    options: ReadOptions
    style: DiagnosticStyle

    def __call__(self, batch: Batch) -> Validated:
        outcome = Validated()
        for record in read_records(batch, self.options, described=False):
            outcome.counts.add_record(record)
            if record.tree.findings:
                errors = record.errors()
                outcome.stray_texts += len(record.tree.findings) - len(errors)
                outcome.add(record.locate(errors), self.style, record.is_game)
        for fault in file_fault(batch):
            if fault.severity == ERROR:
                outcome.add([fault], self.style, False)
            else:
                outcome.remarks.append(DiagnosticStyle("concise").render([fault]))
        return outcome
