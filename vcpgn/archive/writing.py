"""Write a file so that it is either complete or as it was."""

import os
import stat
import tempfile
from contextlib import ExitStack, suppress
from types import TracebackType
from typing import BinaryIO, Self

from vcpgn.archive.compression import compression_of, compressor_for

_MOST_HELD_BYTES = 8 * 1024 * 1024


class SafeFile:
    """Writes beside the file, and takes its place when the `with` block ends without an error.

    A link is followed, and an existing file keeps its permissions and, where possible, its
    owner. A device or a pipe is written directly.
    """

    def __init__(self, path: str, compression: str = "") -> None:
        self._path = os.path.realpath(path)
        self._compressor = compressor_for(compression) if compression else None
        self._temporary = ""
        self._discarded = False
        self._stream: BinaryIO
        if os.path.exists(path) and not os.path.isfile(path):
            self._stream = open(path, "wb")  # noqa: SIM115
            return
        folder, name = os.path.split(self._path)
        try:
            handle, self._temporary = tempfile.mkstemp(".tmp", f".{name[:40]}.", folder)
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None
        self._stream = os.fdopen(handle, "wb")

    def write(self, data: bytes) -> None:
        self._stream.write(self._compressor.compress(data) if self._compressor else data)

    def discard(self) -> None:
        """Leave the file as it was."""
        self._discarded = True

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if kind is None and not self._discarded:
                self._commit()
        finally:
            with suppress(OSError):
                self._stream.close()
            if self._temporary:
                with suppress(OSError):
                    os.unlink(self._temporary)

    def _commit(self) -> None:
        if self._compressor:
            self._stream.write(self._compressor.flush())
        self._stream.flush()
        if not self._temporary:
            return
        os.fsync(self._stream.fileno())
        self._stream.close()
        self._copy_permissions()
        os.replace(self._temporary, self._path)
        self._temporary = ""

    def _copy_permissions(self) -> None:
        try:
            old = os.stat(self._path)
        except FileNotFoundError:
            mask = os.umask(0)
            os.umask(mask)
            os.chmod(self._temporary, 0o666 & ~mask)
            return
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(self._temporary, old.st_uid, old.st_gid)
        os.chmod(self._temporary, stat.S_IMODE(old.st_mode))


class Rewrite:
    """Replaces a file that is being read, compressed as it was, but only if something changes.

    Make it before the reading starts, so that it can tell if another program writes meanwhile.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._stamp = _stamp(path)
        self._changed = False
        self._discarded = False
        # The start is held back, so that a small tidy file needs no temporary twin.
        self._held: list[bytes] = []
        self._file: SafeFile | None = None
        self._cleanup = ExitStack()

    def write(self, data: bytes, changed: bool) -> None:
        self._changed |= changed
        self._held.append(data)
        if self._file is None and (changed or sum(map(len, self._held)) > _MOST_HELD_BYTES):
            with open(self._path, "rb") as original:
                compression = compression_of(original.read(16))
            self._file = self._cleanup.enter_context(SafeFile(self._path, compression))
        if self._file is not None:
            self._file.write(b"".join(self._held))
            self._held.clear()

    def discard(self) -> None:
        self._discarded = True

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        wanted = kind is None and self._changed and not self._discarded
        was_touched = wanted and _stamp(self._path) != self._stamp
        if self._file is not None and (was_touched or not wanted):
            self._file.discard()
        self._cleanup.close()
        if was_touched:
            raise OSError(
                0, "another program changed it meanwhile, so it is left alone", self._path
            )


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
