"""Keep users' text from acting on a terminal, and measure how wide it is."""

import re

from vcpgn.base.patterns import lazy_pattern

# Control characters, and those that reorder or break a line.
_UNSAFE = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff"
# The bytes of an argument that are not UTF-8.
_UNSAFE += "\udc80-\udcff"
_UNSAFE_IN_A_LINE = lazy_pattern(f"[{_UNSAFE}\r\n]")
_UNSAFE_IN_LINES = lazy_pattern(f"[{_UNSAFE}]|\r(?!\n)")


def _escape(found: re.Match[str]) -> str:
    return found.group().encode("unicode_escape").decode().replace("\\udc", "\\x")


def printable(text: str) -> str:
    """One line, with each unsafe character spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return _UNSAFE_IN_A_LINE.sub(_escape, text).replace("\t", " ")


def printable_lines(text: str) -> str:
    return _UNSAFE_IN_LINES.sub(_escape, text)


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    width: int = wcswidth(text)
    return width if width >= 0 else len(text)


def styled(text: str, style: str, colour: bool) -> str:
    """`style` holds the parameters of an ANSI escape, such as "1;31"."""
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


def pasted_cause(text: str) -> str:
    """Why JSON or TOML breaks off at this text, if a page or a word processor is to blame."""
    if text.startswith("```"):
        return "remove Markdown's ``` lines"
    if text.startswith(("“", "”", "„", "‘", "’")):
        return f'write a straight quote, ", for the curly {text[0]}'
    if not (text[:1].isascii() or text[0].isprintable()):
        return f"write a plain space for the invisible character U+{ord(text[0]):04X}"
    return ""
