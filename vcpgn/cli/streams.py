"""Standard output, standard error and `-o`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from vcpgn.archive.compression import split_suffix
from vcpgn.archive.paths import same_file
from vcpgn.cli.failure import Failure
from vcpgn.report.text import printable_lines

if TYPE_CHECKING:
    from vcpgn.archive.writing import SafeFile


class PipeClosed(Exception):
    """Whoever read the output has seen enough."""


class Stream:
    """Standard output or standard error, as UTF-8 whatever the locale."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_terminal = stream.isatty()
        dumb = os.environ.get("TERM") == "dumb"
        self.colour = self._is_terminal and not (os.environ.get("NO_COLOR") or dumb)

    def write(self, data: bytes) -> None:
        """For text in which anything unsafe has already been spelled out."""
        if not data:
            return
        try:
            self._stream.buffer.write(data)
            self._stream.buffer.flush()
        except BrokenPipeError:
            raise PipeClosed from None

    def write_records(self, data: bytes) -> None:
        """For games, which a file or a pipe gets unchanged but a terminal must not obey."""
        if self._is_terminal:
            data = printable_lines(data.decode("utf-8", "replace")).encode()
        self.write(data)

    def discard(self) -> None:
        """What a stream has taken cannot be taken back."""


class FileOutput:
    colour = False

    def __init__(self, file: "SafeFile") -> None:
        self.write = self.write_records = file.write
        self.discard = file.discard


Output = Stream | FileOutput


@contextmanager
def open_output(path: str | None) -> Iterator[Output]:
    """A file is compressed as its name says, and appears only when it is complete."""
    if path is None or path == "-":
        yield Stream(sys.stdout)
        return
    from vcpgn.archive.writing import SafeFile

    with SafeFile(path, split_suffix(path)[1]) as file:
        yield FileOutput(file)


def refuse_overwriting(flag: str, path: str | None, files: list[str]) -> None:
    if path and os.path.isfile(path) and any(same_file(path, each) for each in files):
        raise Failure(f"{flag}: {path} is also an input, and its games would be lost")


def write_text(path: str | None, text: str) -> None:
    try:
        with open_output(path) as output:
            output.write(text.encode())
    except PipeClosed:
        pass
