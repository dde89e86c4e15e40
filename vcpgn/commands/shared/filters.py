"""The filter options of `convert` and `summarise`."""

from datetime import date
from typing import Annotated

import typer

from vcpgn.base.diagnostics import listed, quoted
from vcpgn.base.results import RESULTS
from vcpgn.commands.shared.failure import Failure, blaming
from vcpgn.commands.shared.options import variant_names
from vcpgn.notation.shapes import read_result
from vcpgn.notation.tags import tag_name
from vcpgn.registry.rule_sets import find_variant
from vcpgn.selection.filters import Filters
from vcpgn.selection.tag_values import Date, exact_date

Texts = list[str] | None


def filter_options(
    player: Annotated[
        Texts,
        typer.Option(metavar="NAME", help="Only games of this player: whole words, any case."),
    ] = None,
    white: Annotated[Texts, typer.Option(metavar="NAME", help="Only with this White.")] = None,
    black: Annotated[Texts, typer.Option(metavar="NAME", help="Only with this Black.")] = None,
    result: Annotated[
        Texts, typer.Option(metavar="|".join(RESULTS), help="Only games with this result.")
    ] = None,
    min_elo: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Only if both players are rated N or more."),
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="From this year, month or day: 2020-05.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Up to and including this one.")
    ] = None,
    only_variant: Annotated[
        Texts, typer.Option(metavar="NAME", help="Only this variant.", autocompletion=variant_names)
    ] = None,
    tag: Annotated[
        Texts, typer.Option(metavar="NAME=VALUE", help="Only with exactly this tag.")
    ] = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Drop repeats of the same rules, moves and players.")
    ] = False,
) -> Filters:
    with blaming("--only-variant"):
        for name in only_variant or []:
            find_variant(name)
    return Filters(
        players=tuple(player or ()),
        whites=tuple(white or ()),
        blacks=tuple(black or ()),
        results=tuple(_result(each) for each in result or ()),
        min_elo=min_elo or 0,
        since=_date("--since", since),
        until=_date("--until", until),
        variants=tuple(only_variant or ()),
        tags=tuple(_tag(each) for each in tag or ()),
        unique=unique,
    )


def _result(text: str) -> str:
    result = read_result(text)
    if not result:
        raise Failure(f"--result: {quoted(text)} is not {listed(RESULTS)}")
    return result


def _date(flag: str, text: str | None) -> Date | None:
    if text is None:
        return None
    parts = exact_date(text)
    with blaming(flag):
        if parts is None:
            raise ValueError(f"{quoted(text)} is not a date such as 2020, 2020-05 or 2020-05-17")
        date(parts[0], parts[1] or 1, parts[2] or 1)
    return parts


def _tag(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and tag_name(name)):
        raise Failure(f"--tag: {quoted(text)} is not NAME=VALUE")
    return tag_name(name), value
