"""One optimal search on a `concurrent.futures` executor.

The engine splits the search and merges the results, and the executor schedules and retries. This module
only keeps a few units in flight for each worker that it has heard from, so it needs no count of them.
"""

from __future__ import annotations

import os
import platform
import queue
import threading
import time
import uuid

from . import _native
from ._results import Solution
from ._solver import Solver, call, shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from ._solver import Settings
    from ._types import Options

    Worker = tuple[str, int, int]
    Reply = Future[tuple[Worker, bytes]]

# One to run, and one to wait behind it.
UNITS_PER_WORKER = 2
# A unit hands back its unsearched rest after a slice of time. Workers may idle for one slice at the end of
# a pass, so slices start short; they grow with the search, so that messages cost little.
SLICE_SHARE = 1 / 40
SHORTEST_SLICE = 0.5
LONGEST_SLICE = 4.0
# How often the time limit is checked while no result comes.
POLL = 0.1


def time_slice(age: float) -> float:
    return min(max(age * SLICE_SHARE, SHORTEST_SLICE), LONGEST_SLICE)


def run_unit(settings: Settings, unit: bytes, seconds: float, _unique: str) -> tuple[Worker, bytes]:
    """Runs on a worker, whose process keeps the solver and its tables for the next unit.

    Dask takes calls with equal arguments for one task, so that cancelling one would cancel the other.
    """
    result = shared(*settings)._engine.run_unit(unit, call({"time_limit": seconds}))
    return (platform.node(), os.getpid(), threading.get_ident()), result


def solve(
    solver: Solver, board: _native.Board, goal: _native.Goal, executor: Executor, options: Options
) -> Solution:
    threads = solver._settings[1]
    settings = (goal, 1 if threads is None else threads, *solver._settings[2:])
    search = _native.Search(solver._engine.for_goal(goal), board, call(options))
    started = time.monotonic()
    workers: set[Worker] = set()
    in_flight: set[Reply] = set()
    finished: queue.SimpleQueue[Reply] = queue.SimpleQueue()
    results: list[bytes] = []
    try:
        while True:
            room = UNITS_PER_WORKER * max(len(workers), 1) - len(in_flight)
            units = search.advance(results, max(room, len(results), 1))
            if (fields := search.solution()) is not None:
                return Solution(board=board, goal=goal, **fields)
            seconds = time_slice(time.monotonic() - started)
            for unit in units:
                future = executor.submit(run_unit, settings, unit, seconds, uuid.uuid4().hex)
                in_flight.add(future)
                future.add_done_callback(finished.put)
            results = []
            for future in drain(finished):
                in_flight.remove(future)
                worker, result = future.result()
                workers.add(worker)
                results.append(result)
    finally:
        search.abandon()
        for future in in_flight:
            future.cancel()


def drain(finished: queue.SimpleQueue[Reply]) -> list[Reply]:
    """What has finished, after a short wait for the first."""
    try:
        return [finished.get(timeout=POLL), *(finished.get() for _ in range(finished.qsize()))]
    except queue.Empty:
        return []
