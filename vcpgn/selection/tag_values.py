"""Read ratings and dates out of tags, as leniently as is safe."""

import re
from functools import lru_cache

_DATE = re.compile(r"([0-9]{4})(?:[-./]([0-9]{1,2}|\?\??)(?:[-./]([0-9]{1,2}|\?\??))?)?(?![0-9])")
PACKED_DATE = re.compile(r"((?:1[5-9]|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")

# The year, month and day, each 0 if it is unknown.
Date = tuple[int, int, int]
NO_DATE: Date = (0, 0, 0)


def rating(value: str) -> int:
    """A rating, or 0 for none."""
    value = value.strip()
    return int(value) if len(value) < 5 and value.isascii() and value.isdigit() else 0


def date_of(tags: dict[str, str]) -> Date:
    date = _lenient_date(tags.get("Date", "")[:40])
    return date if date[0] else _lenient_date(tags.get("UTCDate", "")[:40])


def exact_date(text: str) -> Date | None:
    """A year, with or without its month and day, if the text is nothing else."""
    found = _DATE.fullmatch(text.strip())
    return _parts(found) if found else None


@lru_cache(maxsize=4096)
def _lenient_date(text: str) -> Date:
    found = PACKED_DATE.fullmatch(text.strip()) or _DATE.match(text.strip())
    if found:
        return _parts(found)
    # Whatever the order of its day and month, a date's year is plain to see.
    year = _YEAR.search(text)
    return (int(year.group()), 0, 0) if year else NO_DATE


def _parts(found: re.Match[str]) -> Date:
    year, month, day = (int(part) if part and part.isdigit() else 0 for part in found.groups())
    return year, month, day
