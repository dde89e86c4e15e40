"""Spare typer's import of pydantic, which would take as long as all the rest of a short run.

Typer hands every value to pydantic to convert. Ours are only text, flags and whole numbers, and
each whole number has a minimum.
"""

from functools import partial
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup


def _process_value(param: Any, ctx: Any, value: Any) -> Any:
    least = getattr(param, "min", None)
    if value is None:
        value = () if param.multiple or param.nargs == -1 else None
    elif least is not None:
        text = str(value)
        if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= least):
            message = f"{text!r} is not a whole number from {least}"
            raise typer.BadParameter(message, ctx=ctx, param=param)
        value = int(text)
    return param.callback(ctx, param, value) if param.callback else value


def _with_plain_values(params: list[Any]) -> list[Any]:
    for param in params:
        if not param.required:
            param.process_value = partial(_process_value, param)
    return params


class QuickCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_plain_values(super().get_params(ctx))


class QuickGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_plain_values(super().get_params(ctx))
