"""Spare typer's import of pydantic, which would take as long as all the rest of a short run.

Typer hands every value to pydantic to convert. Ours are only text, flags and whole numbers.
"""

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup


class _PlainValues:
    def __init__(self, is_number: bool, least: int | None) -> None:
        self._is_number = is_number
        self._least = least or 0

    def coerce(self, value: Any, param: Any, ctx: Any) -> Any:
        if value is None:
            return () if param.multiple or param.nargs == -1 else None
        if not self._is_number:
            return value
        text = str(value)
        if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= self._least):
            message = f"{text!r} is not a whole number from {self._least}"
            raise typer.BadParameter(message, ctx=ctx, param=param)
        return int(text)


def _with_plain_values(params: list[Any]) -> list[Any]:
    """If a later typer no longer asks for `get_runtime_param`, this only stops saving time."""
    for param in params:
        kind = getattr(param, "type_descriptor", None)
        if kind is not None:
            values = _PlainValues(kind.annotation is int, kind.parameter_info.min)
            param.get_runtime_param = lambda values=values: values
    return params


class QuickCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_plain_values(super().get_params(ctx))


class QuickGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_plain_values(super().get_params(ctx))
