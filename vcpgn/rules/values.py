"""The values through which mechanics report to the rest of the program."""

from typing import NamedTuple


class Ending(NamedTuple):
    """How the position on the board ends a game."""

    # A short label for statistics, such as "checkmate".
    name: str
    result: str
    # A clause for messages, such as "Black is checkmated".
    description: str
    # It is a variant's own goal, for which a record may write `+` as well as `#`.
    is_goal: bool = False


class Zone(NamedTuple):
    """Squares that a picture of the board marks out. They may lie just outside the board."""

    label: str
    squares: tuple[int, ...]
    # What to call such a zone, and what a count of moves there means.
    kind: str = "zone"
    note: str = ""


class Arrow(NamedTuple):
    """One line of a move in a picture, through the middles of these squares."""

    kind: str
    squares: tuple[int, ...]
    colour: str = ""
    dashed: bool = False


class Verb(NamedTuple):
    plain: str
    present: str
    past: str


class Tally:
    """Counts of a variant's mechanics, which merge by addition.

    A key is (mechanic, "", "") for a total, and (mechanic, facet, label) for a part of it,
    such as ("captures", "piece", "rook").
    """

    def __init__(self) -> None:
        self.counts: dict[tuple[str, str, str], int] = {}

    def add(self, mechanic: str, **facets: str) -> None:
        for key in [(mechanic, "", ""), *((mechanic, *facet) for facet in facets.items())]:
            self.counts[key] = self.counts.get(key, 0) + 1
