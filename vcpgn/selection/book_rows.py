"""Read the table of an opening book, also as a spreadsheet saves it."""

import csv
import io
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

_MOST_TITLE_LINES = 20


def read_rows(path: str, data: bytes) -> list[tuple[int, dict[str, str]]]:
    """Each row that is not empty: its line's number, and its cells by column. Raises ValueError."""
    codec = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    try:
        lines = list(io.StringIO(data.decode(codec), newline=None))
    except UnicodeError:
        raise ValueError(f"{path} is not in UTF-8") from None
    try:
        for number, line in enumerate(lines[:_MOST_TITLE_LINES], 1):
            for delimiter in "\t,;":
                heading = next(csv.reader([line], delimiter=delimiter))
                columns = [each.strip().lower() for each in heading]
                if {"name", "pgn"} <= set(columns):
                    return _rows(lines, number, delimiter, columns)
    except csv.Error as error:
        raise ValueError(f"{path}: {error}") from None
    raise ValueError(f"{path}:1: the first line must name the columns eco, name and pgn")


def _rows(
    lines: list[str], before: int, delimiter: str, columns: list[str]
) -> list[tuple[int, dict[str, str]]]:
    try:
        reader = csv.reader(lines[before:], delimiter=delimiter, strict=True)
        rows = [(before + reader.line_num, row) for row in reader]
    except csv.Error:
        # Nothing is quoted, but a name starts with a quote.
        rows = [(at, line.split(delimiter)) for at, line in enumerate(lines[before:], before + 1)]
    return [
        (number, dict(zip(columns, map(str.strip, row), strict=False)))
        for number, row in rows
        if "".join(row).strip()
    ]
