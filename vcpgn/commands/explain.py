"""`vcpgn explain`."""

from typing import Annotated

import typer

from vcpgn.base.catalogue import catalogue, unknown_code
from vcpgn.commands.shared.codes import code_list, explanation
from vcpgn.commands.shared.failure import Failure
from vcpgn.commands.shared.options import OutputOption, option_groups
from vcpgn.commands.shared.streams import plan_outputs, write_text


@option_groups()
def explain(
    code: Annotated[
        str | None,
        typer.Argument(
            help="Leave it out to list them all.", autocompletion=lambda: list(catalogue())
        ),
    ] = None,
    output: OutputOption = None,
) -> None:
    """Describe an error or a warning, with a bad and a good example.

    \b
    Examples:
      vcpgn explain
      vcpgn explain missing-pocket
    """
    if code is not None and code.lower() not in catalogue():
        raise Failure(unknown_code(code))
    destination = plan_outputs().add("--output", output)
    write_text(destination, code_list() if code is None else explanation(catalogue()[code.lower()]))
