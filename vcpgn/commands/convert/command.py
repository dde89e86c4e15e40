"""`vcpgn convert`."""

from contextlib import ExitStack, closing
from typing import Annotated

import typer

from vcpgn.base.diagnostics import counted
from vcpgn.base.languages import language_named
from vcpgn.commands.convert.task import Candidate, ConvertTask
from vcpgn.commands.shared.failure import Failure, blaming
from vcpgn.commands.shared.filters import filter_options
from vcpgn.commands.shared.options import (
    OutputOption,
    Source,
    comma_separated,
    language_codes,
    one_of,
    option_groups,
    read_options,
    source_options,
)
from vcpgn.commands.shared.run import Run
from vcpgn.commands.shared.streams import Output, open_output, plan_outputs, warn
from vcpgn.formats.diagnostics import DiagnosticStyle
from vcpgn.formats.document import Document
from vcpgn.formats.options import FORMATS, WriteOptions
from vcpgn.game.options import ReadOptions
from vcpgn.io.destinations import Destination, Kind
from vcpgn.io.set_aside import Original, SetAside
from vcpgn.notation.notes import STRIPPABLE
from vcpgn.rules.spelling import NOTATIONS
from vcpgn.selection.filters import Filters
from vcpgn.selection.unique import KEEP_CHOICES, KeepFirst, KeepFullest, Verdicts


@option_groups(filters=filter_options, options=read_options, source=source_options)
def convert(
    source: Source,
    options: ReadOptions,
    filters: Filters,
    to: Annotated[
        str | None, one_of("--to", FORMATS, "The format.  [default: as -o is named, or pgn]")
    ] = None,
    notation: Annotated[str, one_of("--notation", NOTATIONS, "How to spell moves.")] = "san",
    language: Annotated[
        str,
        typer.Option(
            metavar="CODE", help="The piece letters to write.", autocompletion=language_codes
        ),
    ] = "en",
    strip: Annotated[
        list[str] | None, typer.Option(metavar=",".join(STRIPPABLE), help="What to leave out.")
    ] = None,
    rejects: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep the original bytes of games that are left out."),
    ] = None,
    keep: Annotated[
        str | None,
        one_of("--keep", KEEP_CHOICES, "With --unique: which copy stays.  [default: first]"),
    ] = None,
    duplicates: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="With --unique: keep the original bytes of the others."),
    ] = None,
    output: OutputOption = None,
) -> None:
    """Write games again, in another notation or format.

    A game that cannot be replayed is reported and left out, and the exit code is then 1.

    \b
    Examples:
      vcpgn convert games.pgn --notation uci
      vcpgn convert archive/ --unique --min-elo 2400 -o strong.jsonl.zst --rejects bad.pgn
      vcpgn convert a.pgn b.pgn --unique --keep fullest --duplicates dropped.pgn -o all.pgn
    """
    if (keep or duplicates is not None) and not filters.unique:
        raise Failure(f"{'--keep' if keep else '--duplicates'} needs --unique")
    plan = plan_outputs(source.files)
    main = plan.add("--output", output, format_is_named=bool(to), may_replace_input=True)
    for_rejects = plan.add("--rejects", rejects) if rejects else None
    for_duplicates = None if duplicates is None else plan.add("--duplicates", duplicates)
    with blaming("--language"):
        parts = frozenset(comma_separated("--strip", strip, STRIPPABLE))
        writing = WriteOptions(
            to or _format_named_by(main), notation, language_named(language), parts
        )
    if main.is_input and writing.format in ("csv", "fen"):
        raise Failure(f"--output: {output} is also an input, and its games would be lost")

    with Run(source, options) as run:
        style = DiagnosticStyle("text", run.stderr.colour)
        task = ConvertTask(
            options, writing, filters, style, main.is_input, keep == "fullest", bool(duplicates)
        )
        # What is set aside is put in place first, so that no game is ever in neither file.
        with ExitStack() as stack:
            has_side_files = _is_apart(for_rejects, main) or _is_apart(for_duplicates, main)
            conversion = _Conversion(
                run,
                task,
                stack.enter_context(open_output(main, dispensable=has_side_files)),
                _SideFile(run, for_rejects, main, stack),
                _SideFile(run, for_duplicates, main, stack),
            )
            conversion.convert_all()
            reason = _reason_to_discard(run, main, conversion.has_lost_text)
            if reason:
                conversion.discard(with_side_files=run.counts.unreadable_files > 0)
        run.close_with_count(*conversion.remarks())
        if reason:
            run.fail_in_part(1, f"{output} is left as it was, because {reason}")


def _format_named_by(output: Destination) -> str:
    extension = output.extension
    return extension if extension in FORMATS else "jsonl" if extension == "ndjson" else "pgn"


def _reason_to_discard(run: Run, output: Destination, has_lost_text: bool) -> str:
    if output.kind is Kind.FILE and run.counts.unreadable_files:
        return "an input cannot be read"
    if output.is_input and has_lost_text:
        return "it is an input, and what could not be converted would be lost (see --rejects)"
    return ""


def _is_apart(side: Destination | None, main: Destination) -> bool:
    """Whether a side file is wanted, and goes anywhere but down the main output's descriptor."""
    return side is not None and not (
        side.kind is main.kind is Kind.DESCRIPTOR and side.descriptor == main.descriptor
    )


class _SideFile:
    """`--rejects` or `--duplicates`. With no destination it takes nothing."""

    def __init__(
        self, run: Run, destination: Destination | None, main: Destination, stack: ExitStack
    ) -> None:
        self._run = run
        self._label = destination.label if destination else ""
        self._games = SetAside()
        self.output: Output | None = None
        if destination is not None:
            essential = _is_apart(destination, main)
            self.output = stack.enter_context(open_output(destination, essential=essential))

    def add(self, games: list[Original]) -> None:
        if self.output is not None:
            self._run.emit(self.output, [self._games.add(game) for game in games], records=True)

    def finish(self) -> None:
        if self.output is not None:
            self._run.emit(self.output, [self._games.close()], records=True)
        if self._games.is_mixed:
            warn(f"{self._label} holds both PGN and JSON; part them before reading it back")


class _Conversion:
    def __init__(
        self, run: Run, task: ConvertTask, out: Output, rejects: _SideFile, duplicates: _SideFile
    ) -> None:
        self._run = run
        self._task = task
        self._out = out
        self._rejects = rejects
        self._duplicates = duplicates
        self._document = Document(task.writing.format)
        self._left_out = 0
        self._dropped = 0
        # Some of the input is in no output, and not because that was asked for.
        self.has_lost_text = False

    def convert_all(self) -> None:
        run = self._run
        chooser: KeepFirst[Candidate] | KeepFullest[Candidate]
        chooser = KeepFullest() if self._task.keeps_fullest else KeepFirst()
        run.emit(self._out, [self._document.opening()])
        with closing(chooser):
            for batch, outcome in run.results(self._task):
                self._write(outcome.games)
                self._carry_out(chooser.add(outcome.copies))
                run.emit(run.stderr, outcome.report)
                self._left_out += outcome.games_left_out
                self._rejects.add(outcome.rejects)
                self.has_lost_text |= bool(outcome.rejects) and self._rejects.output is None
                self.has_lost_text |= batch.fault is not None and batch.fault[0] != "empty-file"
            for verdicts in chooser.finish():
                self._carry_out(verdicts)
        run.emit(self._out, [self._document.closing()])
        self._rejects.finish()
        self._duplicates.finish()

    def _write(self, games: list[bytes]) -> None:
        self._run.emit(self._out, [self._document.add(games)], records=True)

    def _carry_out(self, verdicts: Verdicts[Candidate]) -> None:
        self._write([each.written for each in verdicts.kept])
        self._duplicates.add([each.original for each in verdicts.dropped if each.original])
        self._dropped += len(verdicts.dropped)

    def discard(self, with_side_files: bool) -> None:
        self._out.discard()
        for side in (self._rejects, self._duplicates):
            if with_side_files and side.output is not None:
                side.output.discard()

    def remarks(self) -> list[str]:
        return [
            f"{self._document.games:,} written",
            f"{counted(self._dropped, 'duplicate')} dropped" if self._task.filters.unique else "",
            f"{self._left_out:,} left out" if self._left_out else "",
            self._run.errors_remark() if self._run.counts.errors else "",
        ]
