"""Spreads work over the cores, and leaves no process behind."""

import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import TypeVar

from rehint.errors import RehintError
from rehint.logs import Detail, current_detail, start_logging
from rehint.project.cache import Cache, encode

_ATTEMPTS = 3
_PARTS_OF_A_BATCH = 5
_RESULTS_PER_WRITE = 2000

_log = logging.getLogger(__name__)

Task = TypeVar("Task")
Result = TypeVar("Result")

# What is being done, how many are done, and how many there are.
Progress = Callable[[str, int, int], None]


def _no_progress(activity: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True, slots=True)
class Effort:
    """How to do long work. None of it changes a result."""

    jobs: int | None = None  # every core
    use_cache: bool = True
    progress: Progress = _no_progress

    def workers(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.jobs or min(cores or 1, 60)  # Windows allows no more


def compute_missing(
    activity: str,
    tasks: Mapping[str, Task],
    work: Callable[[list[Task]], list[Result]],
    cache: Cache[Result],
    effort: Effort,
    *,
    batch_size: int,
    worth_keeping: Callable[[Result], bool] = lambda _: True,
) -> dict[str, Result]:
    """The result of each task, by its cache key. What is done when a run is interrupted is kept."""
    results = cache.get_many(tasks)
    missing = [key for key in tasks if key not in results]
    _log.debug("%s: %d of %d are not in the cache", activity, len(missing), len(tasks))
    if _can_fork():  # a worker then costs so little that a short job is worth sharing too
        batch_size = min(
            batch_size, max(ceil(batch_size / _PARTS_OF_A_BATCH), ceil(len(missing) / (4 * effort.workers())))
        )
    batches = [missing[start : start + batch_size] for start in range(0, len(missing), batch_size)]
    unsaved: dict[str, bytes] = {}
    done = 0
    try:
        for index, computed in _run(
            partial(_encoded, work), [[tasks[key] for key in batch] for batch in batches], effort
        ):
            for key, encoded in zip(batches[index], computed, strict=True):
                results[key] = cache.decode(encoded)
                if worth_keeping(results[key]):
                    unsaved[key] = encoded
            if len(unsaved) >= _RESULTS_PER_WRITE:
                cache.put_encoded(unsaved)
                unsaved = {}
            done += len(computed)
            effort.progress(activity, done, len(missing))
    finally:
        cache.put_encoded(unsaved)
    return results


def _encoded(work: Callable[[list[Task]], list[Result]], tasks: list[Task]) -> list[bytes]:
    """The cache's own form, which also crosses between processes much faster than a pickle."""
    return list(map(encode, work(tasks)))


def _run(work: Callable[[Task], Result], tasks: Sequence[Task], effort: Effort) -> Iterator[tuple[int, Result]]:
    workers = min(effort.workers(), len(tasks))
    if workers <= 1:
        yield from enumerate(map(work, tasks))
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import get_context

    context = get_context("fork" if _can_fork() else "spawn")
    unfinished = dict(enumerate(tasks))
    for _ in range(_ATTEMPTS):
        pool = ProcessPoolExecutor(workers, context, _start_worker, (current_detail(),))
        try:
            with _interrupts_held():
                futures = {pool.submit(work, task): index for index, task in unfinished.items()}
            for future in as_completed(futures):
                yield futures[future], future.result()
                del unfinished[futures[future]]
            return
        except BrokenExecutor:
            _log.debug("a worker was killed", exc_info=True)
        finally:
            pool.shutdown(cancel_futures=True)
    raise RehintError("worker processes keep being killed, perhaps for want of memory; try --jobs 1")


def _can_fork() -> bool:
    """Forking spares each worker its imports, but is only safe on Linux and without threads."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot reach one before it has begun to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(detail: Detail) -> None:
    start_logging(detail)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent winds the pool down
    gc.freeze()
    gc.set_threshold(100_000)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
