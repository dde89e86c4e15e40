"""The `--fix` and `--diff` passes of `vcpgn lint`."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from vcpgn.archive.batches import Batch
from vcpgn.archive.paths import STANDARD_INPUT
from vcpgn.archive.transcoding import original_bytes
from vcpgn.archive.writing import Rewrite
from vcpgn.cli.failure import Failure
from vcpgn.cli.run import Run
from vcpgn.cli.streams import Output
from vcpgn.diagnostics import counted
from vcpgn.report.diff import StreamedDiff
from vcpgn.report.text import printable
from vcpgn.tasks.lint import Fixed, FixTask, with_notation

Results = Iterator[tuple[Batch, Fixed]]


def _by_file(run: Run, task: FixTask) -> Iterator[tuple[Batch, Results]]:
    """Each file's first batch, and all its results, which the caller must use up."""
    results = run.results(task, partial(with_notation, options=run.options))

    def until_last(batch: Batch, outcome: Fixed) -> Results:
        for each in chain([(batch, outcome)], results):
            yield each
            if each[0].last:
                return

    for batch, outcome in results:
        yield batch, until_last(batch, outcome)


def _versions(batch: Batch, outcome: Fixed) -> Iterator[tuple[bytes, bytes]]:
    """Each piece as it was and as it should be."""
    start = 0
    for index, (end, _) in enumerate(batch.pieces):
        old = batch.data[start:end]
        yield old, outcome.changes.get(index, old)
        start = end


def _fixed_bytes(batch: Batch, outcome: Fixed) -> bytes:
    return original_bytes(b"".join(new for _, new in _versions(batch, outcome)), batch.transcoded)


def show_diff(run: Run, task: FixTask, out: Output) -> None:
    mended = 0
    for first, results in _by_file(run, task):
        diff = StreamedDiff(printable(first.file))
        for batch, outcome in results:
            run.emit(out, [diff.add(*each) for each in _versions(batch, outcome)], records=True)
            run.emit(run.stderr, outcome.report)
            mended += outcome.mended
        run.emit(out, [diff.close()], records=True)
    remaining = run.counts.warnings + run.counts.errors
    run.close_with_count(
        f"--fix would mend {counted(mended, 'warning')}",
        f"{remaining:,} more {'needs' if remaining == 1 else 'need'} a person" if remaining else "",
    )
    run.counts.warnings += mended


def fix_files(run: Run, task: FixTask, out: Output) -> int:
    """Returns how many warnings were mended. Afterwards the run reads the fixed files."""
    if run.source.files == [STANDARD_INPUT]:
        return _fix_stream(run, task, out)
    files = list({os.path.realpath(path): path for path in run.source.files}.values())
    for path in files:
        if os.path.exists(path) and not os.path.isfile(path):
            raise Failure(f"--fix cannot rewrite {path}, which is not a regular file")
    run.source = replace(run.source, files=files)
    rewrites = {path: Rewrite(path) for path in files}
    total = 0
    for first, results in _by_file(run, task):
        mended = 0
        with rewrites.pop(first.path) as rewrite:
            for batch, outcome in results:
                rewrite.write(_fixed_bytes(batch, outcome), changed=bool(outcome.changes))
                mended += outcome.mended
                if batch.fault is not None:
                    # What lies past the damage was never read, and must not be lost.
                    rewrite.discard()
                    mended = 0
        total += mended
    return total


def _fix_stream(run: Run, task: FixTask, out: Output) -> int:
    """Write the fixed games out, and keep a copy in which to look for what remains."""
    folder = run.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="vcpgn-"))
    copy = os.path.join(folder, "fixed.pgn")
    mended = 0
    with open(copy, "wb") as file:
        for batch, outcome in run.results(task, partial(with_notation, options=run.options)):
            if batch.fault is not None and batch.fault[0] in ("damaged-file", "not-text"):
                raise Failure(f"{batch.file}: {batch.fault[1]}")
            data = _fixed_bytes(batch, outcome)
            run.emit(out, [data], records=True)
            file.write(data)
            mended += outcome.mended
    run.source = replace(run.source, files=[copy])
    run.shown_name = batch.file
    return mended
