"""Every diagnostic code, with its explanation and examples. The entries are in the TOML files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vcpgn.base.diagnostics import ERROR, WARNING, quoted

# The groups of warnings, each with a file of its name.
GROUPS = ("moves", "tags", "game", "file")


class Entry(NamedTuple):
    code: str
    severity: str
    group: str
    summary: str
    explanation: str
    # A record that gets this code, and one that does not.
    bad: str
    good: str
    # The examples are shell commands, because no text on a page could show the fault.
    shell: bool = False
    # What --fix does about it, if anything.
    fix: str = ""
    default: bool = True


@cache
def catalogue() -> dict[str, Entry]:
    entries = {}
    for group in ("errors", *GROUPS):
        text = (Path(__file__).parent / f"{group}.toml").read_text("utf-8")
        for code, fields in tomllib.loads(text).items():
            entries[code] = Entry(code, ERROR if group == "errors" else WARNING, group, **fields)
    return entries


def unknown_code(name: str) -> str:
    import difflib

    close = difflib.get_close_matches(name, catalogue(), 1)
    advice = f"did you mean {close[0]}?" if close else "vcpgn explain lists them"
    return f"{quoted(name)} is not a diagnostic code; {advice}"
