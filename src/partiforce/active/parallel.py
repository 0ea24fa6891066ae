"""A stream of tasks on all cores, with their answers in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import TypeVar

from threadpoolctl import threadpool_limits

from partiforce.errors import InputError
from partiforce.numerics.workers import WorkerDiedError, Workers, max_workers

_Answer = TypeVar("_Answer")

_ALONE_SECONDS = 1.0  # about what a process takes to start, so a shorter run needs none
_MEGABYTES = 1000


def in_order(tasks: Iterator[Callable[[], _Answer]], jobs: int | None) -> Iterator[_Answer]:
    """Only a few tasks are drawn ahead of the answers, so a long series is never held whole."""
    jobs, start = jobs or max_workers(1, _MEGABYTES), time.monotonic()
    for task in tasks:
        if jobs > 1 and time.monotonic() - start > _ALONE_SECONDS:
            yield from _in_processes(chain([task], tasks), jobs)
            return
        with threadpool_limits(1):  # the fit's matrices are too small to share out
            answer = task()
        yield answer


def _in_processes(tasks: Iterator[Callable[[], _Answer]], jobs: int) -> Iterator[_Answer]:
    threads, waiting = ThreadPoolExecutor(jobs), deque[Future[_Answer]]()
    with Workers(jobs) as workers:
        try:
            for task in tasks:
                waiting.append(threads.submit(workers.run, task))
                while waiting and (waiting[0].done() or len(waiting) > 3 * jobs):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except WorkerDiedError as error:
            raise InputError("a process died, perhaps short of memory: lower --jobs") from error
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
