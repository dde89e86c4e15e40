"""For a job that looks at each position while a game is replayed."""

from mypy_extensions import i64

from vcpgn.rules.position import Position


class Watcher:
    """A position changes as the walk goes on, so copy it to keep it."""

    def begin(self, start: Position) -> None:
        """A walk starts, and whatever an earlier one showed is to be forgotten."""

    def see(self, position: Position, first: i64, line: i64) -> None:
        """After each turn. The other two are as in `Walk`."""
