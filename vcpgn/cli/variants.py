"""`vcpgn variants`."""

from typing import Annotated

import typer

from vcpgn.cli.failure import blaming
from vcpgn.cli.options import OutputOption, one_of, variant_names
from vcpgn.cli.streams import plan_outputs, write_text
from vcpgn.report.variants import variants_json, variants_text
from vcpgn.variants import all_variants, find_variant


def variants(
    name: Annotated[
        str | None, typer.Argument(help="Describe only this one.", autocompletion=variant_names)
    ] = None,
    format: Annotated[
        str | None, one_of("--format", ("text", "json"), "For people or scripts.  [default: text]")
    ] = None,
    output: OutputOption = None,
) -> None:
    """List the variants, with their other names and their options.

    \b
    Examples:
      vcpgn variants
      vcpgn variants billiards --format json
    """
    with blaming("variants"):
        chosen = [find_variant(name)[0]] if name else all_variants()
    destination = plan_outputs().add("--output", output, format_is_named=bool(format))
    write_text(destination, variants_json(chosen) if format == "json" else variants_text(chosen))
