"""Run a task on each batch, here or in other processes, and give the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from vcpgn.archive.batches import Batch

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

# Starting workers pays only for more input than this.
SMALL_INPUT = 1024 * 1024
# Small files travel together, up to either bound.
_PARCEL_BYTES = 192 * 1024
_PARCEL_BATCHES = 400
_PARCELS_A_WORKER = 3
# However many parcels that allows, huge games are not queued beyond this.
_MOST_QUEUED_BYTES = 64 * 1024 * 1024


class WorkerError(Exception):
    """A worker or a cluster failed, so some games have no result."""


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_in_order(
    task: Callable[[Batch], Result], batches: Iterable[Batch], jobs: int = 1, scheduler: str = ""
) -> Generator[tuple[Batch, Result], None, None]:
    """The task and its results must pickle. Close the iterator to stop the workers early."""
    remaining = iter(batches)
    first: deque[Batch] = deque()
    size = 0
    if jobs > 1 and not scheduler:
        for batch in remaining:
            first.append(batch)
            size += len(batch.data) + 64
            if size > SMALL_INPUT:
                break
    everything = chain((first.popleft() for _ in range(len(first))), remaining)
    if size <= SMALL_INPUT and not scheduler:
        for batch in everything:
            yield batch, task(batch)
    else:
        yield from _run_on_workers(task, everything, jobs, scheduler)


def _run_on_workers(
    task: Callable[[Batch], Result], batches: Iterator[Batch], jobs: int, scheduler: str
) -> Iterator[tuple[Batch, Result]]:
    from vcpgn.archive.executors import DaskWorkers, LocalWorkers

    queue: deque[tuple[list[Batch], int, Future[list[Result]]]] = deque()
    workers = DaskWorkers(scheduler) if scheduler else LocalWorkers(jobs)
    try:
        for parcel, size in _parcels(batches):
            queue.append((parcel, size, workers.submit(_run_parcel, task, parcel)))
            while len(queue) >= workers.count * _PARCELS_A_WORKER or (
                sum(queued for _, queued, _ in queue) > _MOST_QUEUED_BYTES
            ):
                parcel, _, future = queue.popleft()
                yield from zip(parcel, workers.result(future), strict=True)
        while queue:
            parcel, _, future = queue.popleft()
            yield from zip(parcel, workers.result(future), strict=True)
    finally:
        workers.stop()


def _parcels(batches: Iterator[Batch]) -> Iterator[tuple[list[Batch], int]]:
    parcel: list[Batch] = []
    size = 0
    for batch in batches:
        parcel.append(batch)
        size += len(batch.data)
        if size >= _PARCEL_BYTES or len(parcel) >= _PARCEL_BATCHES:
            yield parcel, size
            parcel = []
            size = 0
    if parcel:
        yield parcel, size


def _run_parcel(task: Callable[[Batch], Result], parcel: list[Batch]) -> list[Result]:
    return [task(batch) for batch in parcel]
