"""From the names that a user gives to the files to read."""

import os
import re
from collections.abc import Iterable

STANDARD_INPUT = "-"
_GAME_FILE = re.compile(r"\.(?:vc)?pgn(?:\.(?:gz|bz2|xz|zstd?))?\Z", re.IGNORECASE)


def expand(inputs: Iterable[str]) -> list[str]:
    """Replace each folder by the game files below it, in order of name."""
    files: list[str] = []
    for name in inputs:
        files += _search(name) if name != STANDARD_INPUT and os.path.isdir(name) else [name]
    return files


def _search(folder: str) -> list[str]:
    found: list[str] = []
    faults: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=faults.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # macOS leaves a binary `._` companion beside each file on other systems' disks.
        wanted = [name for name in names if _GAME_FILE.search(name) and not name.startswith("._")]
        paths = [os.path.join(parent, name) for name in wanted]
        # A named pipe would be waited on for ever. A broken link stays, to be reported.
        found += [path for path in paths if os.path.isfile(path) or not os.path.exists(path)]
    # A folder that cannot be listed stays in the list, so that reading it reports the fault.
    return sorted(found + [fault.filename for fault in faults])


def display_name(path: str) -> str:
    if path == STANDARD_INPUT:
        return "<stdin>"
    return os.fsencode(path).decode("utf-8", "replace")


def total_size(files: Iterable[str]) -> int | None:
    """The bytes to read, or None if some of them come from a pipe."""
    sizes = [os.path.getsize(path) if os.path.isfile(path) else None for path in files]
    return None if None in sizes else sum(size or 0 for size in sizes)
