"""Worker processes on this machine or in a Dask cluster, behind one executor interface."""

import gc
import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from time import monotonic
from typing import Any, TypeVar

from vcpgn.archive.workers import WorkerError

Result = TypeVar("Result")

_POLL_SECONDS = 0.25
_CONNECT_SECONDS = 10
# How long a cluster may have no worker before that is an error.
_IDLE_CLUSTER_SECONDS = 30
_DIED = "a worker process died, perhaps for lack of memory; the results are incomplete"


class Workers:
    executor: Executor
    count: int

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        try:
            return self.executor.submit(function, *arguments)
        except BrokenExecutor:
            raise WorkerError(_DIED) from None

    def result(self, future: Future[Result]) -> Result:
        while not (future.done() or wait([future], _POLL_SECONDS).done):
            self.check_alive()
        try:
            return future.result()
        except (BrokenExecutor, CancelledError):
            raise WorkerError(_DIED) from None

    def check_alive(self) -> None:
        """Raise WorkerError if waiting longer is of no use."""
        raise NotImplementedError

    def stop(self) -> None:
        raise NotImplementedError


class LocalWorkers(Workers):
    """`VCPGN_START_METHOD` chooses between fork, spawn and forkserver."""

    def __init__(self, count: int) -> None:
        self.count = count
        context = multiprocessing.get_context(os.environ.get("VCPGN_START_METHOD") or None)
        self._others = set(multiprocessing.active_children())
        self._processes: set[multiprocessing.process.BaseProcess] = set()
        self.executor = ProcessPoolExecutor(count, context, initializer=_start_worker)

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        # The threads and workers that this may start inherit the mask. A signal must wake the
        # main thread from reading a pipe, and must not catch a worker before it can ignore it.
        _mask_signals(True)
        try:
            future = super().submit(function, *arguments)
        finally:
            _mask_signals(False)
        if len(self._processes) < self.count:
            self._processes |= set(multiprocessing.active_children()) - self._others
        return future

    def check_alive(self) -> None:
        # The executor waits for ever for a worker that died while it was sending a result.
        if not all(process.is_alive() for process in self._processes):
            raise WorkerError(_DIED)

    def stop(self) -> None:
        processes = set(multiprocessing.active_children()) - self._others
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        self.executor.shutdown(wait=False)


def _mask_signals(blocked: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        action = signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK
        signal.pthread_sigmask(action, {signal.SIGINT, signal.SIGTERM})


def _start_worker() -> None:
    # Ctrl-C reaches every process of the group, and the parent does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _mask_signals(False)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(100_000)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


class DaskWorkers(Workers):
    """Dask itself runs a lost worker's batches again on the others."""

    def __init__(self, address: str) -> None:
        try:
            self._dask: Any = importlib.import_module("distributed")
        except ImportError:
            raise WorkerError(
                "--scheduler needs Dask: install vcpgn with its [dask] extra"
            ) from None
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise WorkerError(f"cannot reach the Dask scheduler at {address}: {error}") from None
        self.executor = self._client.get_executor(pure=False)
        self.count = max(2, sum(self._client.nthreads().values()))
        self._last_seen = monotonic()

    def result(self, future: Future[Result]) -> Result:
        try:
            return super().result(future)
        except (self._dask.KilledWorker, OSError) as error:
            raise WorkerError(f"the Dask cluster lost a batch: {error}") from None
        finally:
            self._last_seen = monotonic()

    def check_alive(self) -> None:
        if self._client.status != "running":
            raise WorkerError("the Dask scheduler has gone; the results are incomplete")
        if self._client.nthreads():
            self._last_seen = monotonic()
        elif monotonic() - self._last_seen > _IDLE_CLUSTER_SECONDS:
            raise WorkerError(
                f"the Dask cluster has had no worker for {_IDLE_CLUSTER_SECONDS} seconds"
            )

    def stop(self) -> None:
        self._client.close(timeout=_CONNECT_SECONDS)


def release_resources() -> None:
    """Free multiprocessing's semaphores, for a program that skips the interpreter's exit."""
    # Finalisers below priority 0 wait for threads, which may be stuck on a dead worker's pipe.
    importlib.import_module("multiprocessing.util")._run_finalizers(0)
