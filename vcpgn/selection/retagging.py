"""Change the tags of a game that has been read."""

from collections.abc import Mapping

from vcpgn.notation.parsed import ParsedGame
from vcpgn.notation.tags import Tag


def retag(parsed: ParsedGame, changes: Mapping[str, str | None]) -> None:
    """None drops a tag. One that is there already keeps its place, and loses any repeats."""
    values = parsed.values
    tags = parsed.tags
    for name, value in changes.items():
        if values.get(name) == value and len(tags) == len(values):
            continue
        if name in values:
            tags[:] = [tag for tag in tags if tag.name != name]
        if value is None:
            values.pop(name, None)
        else:
            values[name] = value
            tags.append(Tag(name, value, 0, 0, True))


def name_opening(parsed: ParsedGame, eco: str, name: str) -> None:
    """What is left of an earlier naming would contradict this one, so it goes."""
    retag(
        parsed,
        {"ECO": eco or None, "Opening": name or None, "Variation": None, "SubVariation": None},
    )
