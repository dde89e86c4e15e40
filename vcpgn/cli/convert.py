"""`vcpgn convert`."""

import os
from contextlib import ExitStack
from typing import Annotated

import typer

from vcpgn.archive.compression import split_suffix
from vcpgn.archive.paths import same_file
from vcpgn.cli.failure import Failure, blaming
from vcpgn.cli.filters import filter_options
from vcpgn.cli.options import (
    OutputOption,
    Source,
    comma_separated,
    language_codes,
    one_of,
    option_groups,
    read_options,
    source_options,
)
from vcpgn.cli.run import Run
from vcpgn.cli.streams import Output, open_output, refuse_overwriting
from vcpgn.convert.formats import Document
from vcpgn.convert.options import FORMATS, STRIPPABLE, WriteOptions
from vcpgn.languages import language_named
from vcpgn.replay.options import ReadOptions
from vcpgn.report.diagnostics import DiagnosticStyle
from vcpgn.rules.spelling import NOTATIONS
from vcpgn.selection.filters import Filters
from vcpgn.selection.seen import Seen
from vcpgn.tasks.convert import ConvertTask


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
    output: OutputOption = None,
) -> None:
    """Write games again, in another notation or format.

    A game that cannot be replayed is reported and left out, and the exit code is then 1.

    \b
    Examples:
      vcpgn convert games.pgn --notation uci
      vcpgn convert archive/ --unique --min-elo 2400 -o strong.jsonl.zst --rejects bad.pgn
    """
    with blaming("--language"):
        parts = frozenset(comma_separated("--strip", strip, STRIPPABLE))
        writing = WriteOptions(
            to or _format_named_by(output), notation, language_named(language), parts
        )
    refuse_overwriting("--rejects", rejects, source.files)
    if rejects and output and same_file(rejects, output) and rejects != os.devnull:
        raise Failure("--rejects and --output name the same file")
    if writing.format in ("csv", "fen"):
        refuse_overwriting("--output", output, source.files)
    in_place = bool(output) and any(same_file(output or "", each) for each in source.files)

    # The rejects are put in place first, so that no game is ever in neither file.
    with Run(source, options) as run, open_output(output) as out, ExitStack() as stack:
        rejected = stack.enter_context(open_output(rejects)) if rejects else None
        task = ConvertTask(
            options, writing, filters, DiagnosticStyle("text", run.stderr.colour), in_place
        )
        has_lost_text = _convert_all(run, task, out, rejected)
        if output and (run.counts.unreadable_files or (in_place and has_lost_text)):
            out.discard()
            reason = (
                "an input cannot be read"
                if run.counts.unreadable_files
                else (
                    "it is an input, and what could not be converted would be lost (see --rejects)"
                )
            )
            run.say(f"{output} is left as it was, because {reason}")


def _format_named_by(output: str | None) -> str:
    extension = os.path.splitext(split_suffix(output or "")[0])[1][1:].lower()
    return extension if extension in FORMATS else "jsonl" if extension == "ndjson" else "pgn"


def _convert_all(run: Run, task: ConvertTask, out: Output, rejected: Output | None) -> bool:
    """Returns whether some of the input is now in neither output."""
    document = Document(task.writing.format)
    seen = Seen()
    left_out = 0
    has_lost_text = False
    # Goes between the rejects of two files, if the first ends in the middle of a line.
    separator = ending = b""
    run.emit(out, [document.opening()])
    for batch, outcome in run.results(task):
        games = outcome.games
        if task.filters.unique:
            pairs = zip(games, outcome.fingerprints, strict=True)
            games = [game for game, mark in pairs if seen.earlier(mark) is None]
        run.emit(out, [document.add(games)], records=True)
        run.emit(run.stderr, outcome.report)
        left_out += outcome.games_left_out
        if rejected is not None and outcome.rejects:
            run.emit(rejected, [separator, *outcome.rejects], records=True)
            separator = b""
            is_open = not outcome.rejects[-1].rstrip(b"\0").endswith((b"\n", b"\r"))
            ending = "\n\n".encode(batch.transcoded or "ascii") if is_open else b""
        if batch.last:
            separator = ending
        has_lost_text |= bool(outcome.rejects and rejected is None)
        has_lost_text |= batch.fault is not None and batch.fault[0] != "empty-file"
    run.emit(out, [document.closing()])
    run.close_with_count(
        f"{document.games:,} written",
        f"{left_out:,} left out" if left_out else "",
        run.errors_remark() if run.counts.errors else "",
    )
    return has_lost_text
