"""`vcpgn validate`."""

from vcpgn.cli.options import (
    DiagnosticFormat,
    OutputOption,
    Source,
    option_groups,
    read_options,
    source_options,
)
from vcpgn.cli.run import Run
from vcpgn.cli.streams import open_output, plan_outputs
from vcpgn.diagnostics import counted
from vcpgn.replay.options import ReadOptions
from vcpgn.report.diagnostics import DiagnosticStyle
from vcpgn.tasks.validate import ValidateTask


@option_groups(options=read_options, source=source_options)
def validate(
    source: Source,
    options: ReadOptions,
    format: DiagnosticFormat = None,
    output: OutputOption = None,
) -> None:
    """Replay every game and variation, and report the errors.

    Exits with 0 if there are none, 1 if there are, and 2 if a file cannot be read.

    \b
    Examples:
      vcpgn validate games.pgn archive/
      vcpgn validate --variant Pool --format jsonl club.vcpgn
    """
    destination = plan_outputs(source.files).add("--output", output, format_is_named=bool(format))
    stray_texts = 0
    with Run(source, options) as run, open_output(destination) as out:
        task = ValidateTask(options, DiagnosticStyle(format or "text", out.colour))
        for _, outcome in run.results(task):
            run.emit(out, outcome.report)
            run.emit(run.stderr, outcome.remarks)
            stray_texts += outcome.stray_texts
        stray = f"{counted(stray_texts, 'passage')} of stray text, which vcpgn lint shows"
        run.close_with_count(run.errors_remark(), stray if stray_texts else "")
