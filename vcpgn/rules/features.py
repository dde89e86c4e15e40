"""The values through which a variant describes itself to the rest of the program."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from vcpgn.diagnostics import RecordError, listed, quoted

if TYPE_CHECKING:
    from vcpgn.rules.core import Rules

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Ending(NamedTuple):
    """How the position on the board ends a game."""

    # A short label for statistics, such as "checkmate".
    name: str
    result: str
    # A clause for messages, such as "Black is checkmated".
    description: str


class Zone(NamedTuple):
    """Squares that a picture of the board marks out. They may lie just outside the board."""

    label: str
    squares: tuple[int, ...]


class Option(NamedTuple):
    """One key of the VariantOptions tag. The first choice is the default."""

    key: str
    choices: tuple[str, ...]
    help: str
    # For values that are not simply one of the choices: returns the canonical spelling.
    parse: Callable[[str], str] | None = None

    def canonical(self, value: str) -> str:
        if self.parse is not None:
            return self.parse(value.lower())
        if value.lower() not in self.choices:
            message = f"{self.key} cannot be {quoted(value)}; choose {listed(self.choices)}"
            raise RecordError("bad-option", message)
        return value.lower()


class Variant(NamedTuple):
    """What a file in `vcpgn.variants` exports, as `VARIANT`."""

    name: str
    summary: str
    build: Callable[[dict[str, str]], "Rules"]
    inventor: str = ""
    # Other accepted names, each with the options that it implies.
    aliases: Mapping[str, dict[str, str]] = _NOTHING
    options: tuple[Option, ...] = ()
    # The additions to PGN that it uses: "push", "bounce", "multi-move", "preliminary-step".
    syntax: tuple[str, ...] = ()
    # The key and title of each total that its `count_step` and `count_turn` add to.
    mechanics: Mapping[str, str] = _NOTHING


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
