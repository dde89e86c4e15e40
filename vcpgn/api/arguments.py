"""Refuse an argument of the wrong type at once, by its name."""

import os
from collections.abc import Iterable, Mapping
from types import UnionType
from typing import Any

from vcpgn.game.options import ReadOptions


def require(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        found = "None" if value is None else type(value).__name__
        raise TypeError(f"{name} must be {wanted}, not {found}")


def require_strings(**values: object) -> None:
    for name, value in values.items():
        require(name, value, str, "a string")


def require_flags(**values: object) -> None:
    for name, value in values.items():
        require(name, value, int | None, "True or False")


def require_tags(tags: object) -> None:
    require("tags", tags, Mapping, 'a mapping such as {"Event": "Club match"}')


def strings(name: str, value: object, *, paths: bool = False) -> list[str]:
    """One, or any number of them."""
    kind = str | os.PathLike if paths else str
    wanted = "a path" if paths else "a string"
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        require(name, value, kind, f"{wanted} or a list of them")
        value = [value]
    items: list[Any] = list(value)
    for item in items:
        require(f"each item of {name}", item, kind, wanted)
    return [os.fspath(item) for item in items]


def rules_named(variant: str, variant_options: str) -> ReadOptions:
    require("variant", variant, str, 'a variant\'s name, or "" for the default')
    require("variant_options", variant_options, str, 'a string of "name=value" pairs')
    return ReadOptions(variant, variant_options)


def checked_fen(fen: str | None) -> str:
    require("fen", fen, str | None, "a string, or None for the start")
    return fen or ""
