"""Worker processes on this machine, each at the end of a pipe.

The standard library's executors wait for ever for a worker that dies while it sends a result, and
hold semaphores that only an orderly exit frees.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from vcpgn.io.errors import WorkerError

_DIED = "a worker process died, perhaps for lack of memory; the results are incomplete"
# It cannot wait for more handles at once.
_MOST_ON_WINDOWS = 61


class _Call:
    """Its message is kept in parts, so that a batch's bytes are not copied into it.

    Large copies of ever-changing sizes would also leave the parent's heap full of holes.
    """

    def __init__(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> None:
        self._parts: list[bytes] = []
        self.answer = b""
        pickle.dump((function, arguments), self, pickle.HIGHEST_PROTOCOL)

    def write(self, part: Any) -> None:
        self._parts.append(bytes(part))

    def send(self, pipe: Connection) -> None:
        for part in self._parts:
            if part:
                pipe.send_bytes(part)
        pipe.send_bytes(b"")
        self._parts = []


class _Worker:
    """It has one call at a time, so that it and the parent never both wait to send."""

    def __init__(self, context: Any) -> None:
        self.pipe, far_end = context.Pipe()
        self.process: BaseProcess = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()
        self.call: _Call | None = None


class LocalWorkers:
    """`VCPGN_START_METHOD` chooses between fork, spawn and forkserver."""

    def __init__(self, count: int) -> None:
        self.count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._context = multiprocessing.get_context(os.environ.get("VCPGN_START_METHOD") or None)
        self._workers: list[_Worker] = []
        self._untaken: deque[_Call] = deque()
        self._unsent: deque[_Call] = deque()

    def submit(self, function: Callable[..., Any], *arguments: object) -> None:
        call = _Call(function, arguments)
        self._untaken.append(call)
        self._unsent.append(call)
        if len(self._workers) < self.count and all(each.call for each in self._workers):
            # A signal must not catch a worker before it can ignore it.
            _mask_signals(True)
            try:
                self._workers.append(_Worker(self._context))
            finally:
                _mask_signals(False)
        self._exchange(0)

    def next_result(self) -> Any:
        call = self._untaken.popleft()
        self._exchange(0)
        while not call.answer:
            self._exchange(None)
        result, error = pickle.loads(call.answer)
        if error is not None:
            raise error
        return result

    def _exchange(self, timeout: float | None) -> None:
        """Take the answers that are ready, and give each idle worker a call."""
        try:
            ready = wait([each.pipe for each in self._workers], timeout)
            for worker in self._workers:
                if worker.pipe in ready:
                    answer = worker.pipe.recv_bytes()
                    if worker.call is not None:
                        worker.call.answer, worker.call = answer, None
                if worker.call is None and self._unsent:
                    worker.call = self._unsent.popleft()
                    worker.call.send(worker.pipe)
        except (EOFError, OSError):
            raise WorkerError(_DIED) from None

    def stop(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.process.join()
            worker.pipe.close()


def _mask_signals(blocked: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        action = signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK
        signal.pthread_sigmask(action, {signal.SIGINT, signal.SIGTERM})


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches every process of the group, and the parent does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _mask_signals(False)
    gc.set_threshold(100_000)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send_bytes(_answer(pipe))
    finally:
        os._exit(1)


def _answer(pipe: Connection) -> bytes:
    message = [b"".join(iter(pipe.recv_bytes, b""))]
    try:
        # A huge game is not held twice while it is read.
        function, arguments = pickle.loads(message.pop())
        return pickle.dumps((function(*arguments), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        return pickle.dumps((None, error))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
