"""What each character is to the lexer, and the runs that it passes over."""

from typing import Final

from mypy_extensions import i64

# These three can continue a word.
LETTER: Final = 0
DIGIT: Final = 1
DOT: Final = 2
SPACE: Final = 3
PUNCTUATION: Final = 4
# Of a byte that stands for a character beyond ASCII, whose class only the text can tell.
WIDE: Final = 5

# Zero-width characters, direction marks, the soft hyphen and the byte order mark.
INVISIBLE: Final = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
WIDE_SPACE: Final = rf"(?:[{INVISIBLE}]|(?![\x00-\x7f])\s)"


def _ascii_class(character: str) -> int:
    # Ctrl-Z ends a file that DOS wrote.
    if character in " \t\r\n\f\v\x1a":
        return SPACE
    if character in "{}()[];,$*":
        return PUNCTUATION
    return DIGIT if character.isdigit() else DOT if character == "." else LETTER


# By byte.
CLASSES: Final = bytes([_ascii_class(chr(code)) if code < 128 else WIDE for code in range(256)])


def class_at(text: str, index: i64) -> i64:
    code: i64 = ord(text[index])
    if code < 128:
        return CLASSES[code]
    return _class_beyond_ascii(text[index])


def _class_beyond_ascii(character: str) -> i64:
    if character.isspace() or character in INVISIBLE:
        return SPACE
    return DOT if character == "…" else LETTER


def skip_spaces(text: str, index: i64) -> i64:
    size = len(text)
    while index < size and class_at(text, index) == SPACE:
        index += 1
    return index


def word_end(text: str, index: i64) -> i64:
    size: i64 = len(text)
    while index < size:
        code: i64 = ord(text[index])
        if code < 128:
            if CLASSES[code] > DOT:
                break
        elif class_at(text, index) > DOT:
            break
        index += 1
    return index


def line_end(text: str, index: i64) -> i64:
    size: i64 = len(text)
    while index < size:
        code: i64 = ord(text[index])
        if code == 10 or code == 13:
            break
        index += 1
    return index


def starts_line(text: str, index: i64) -> bool:
    return index == 0 or text[index - 1] in "\r\n\ufeff"
