"""The files that receive the original bytes of games which are not converted."""

from contextlib import ExitStack

from vcpgn.commands.shared.run import Run
from vcpgn.commands.shared.streams import Output, open_output, warn
from vcpgn.io.destinations import Destination, Kind
from vcpgn.io.set_aside import Original, SetAside


def is_apart(side: Destination | None, main: Destination | None) -> bool:
    """Whether a side file is wanted, and goes anywhere but down the main output's descriptor."""
    if side is None or main is None:
        return side is not None
    return not (side.kind is main.kind is Kind.DESCRIPTOR and side.descriptor == main.descriptor)


class SideFile:
    """`--rejects` or `--duplicates`. With no destination it takes nothing."""

    def __init__(
        self, run: Run, destination: Destination | None, main: Destination | None, stack: ExitStack
    ) -> None:
        self._run = run
        self._label = destination.label if destination else ""
        self._games = SetAside()
        self.output: Output | None = None
        if destination is not None:
            essential = is_apart(destination, main)
            self.output = stack.enter_context(open_output(destination, essential=essential))

    def add(self, games: list[Original]) -> None:
        if self.output is not None:
            self._run.emit(self.output, [self._games.add(game) for game in games], records=True)

    def finish(self) -> None:
        if self.output is not None:
            self._run.emit(self.output, [self._games.close()], records=True)
        if self._games.is_mixed:
            warn(f"{self._label} holds both PGN and JSON; part them before reading it back")

    def discard(self) -> None:
        if self.output is not None:
            self.output.discard()
