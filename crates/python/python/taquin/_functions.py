"""Calls that need no `Solver` of the caller's own. They share this process's solvers."""

from __future__ import annotations

import sys

from . import _native
from ._native import Board, Goal
from ._solver import shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from concurrent.futures import Executor
    from typing import Any, overload

    from numpy import int32
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._results import Solution
    from ._types import BoardLike, Distance, GoalLike, Metric, Options, Partitions, Path, SizeLike, Tables


def solve(
    board: BoardLike,
    goal: GoalLike | None = None,
    *,
    size: SizeLike | None = None,
    executor: Executor | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    table_dir: Path | None = None,
    tables: Tables = "auto",
    partition: Partitions = (),
    **options: Unpack[Options],
) -> Solution:
    """Solves a board given as text, a list or an array, with 0 for the blank.

    Up to 16 cells, or where few tiles count, the solution is proven shortest; otherwise it is the best found
    in two seconds. A board of letters or repeated tiles needs a goal with the same tiles.
    `goal`, `threads`, `memory`, `table_dir`, `tables` and `partition` are those of `Solver`. Without `goal`,
    it is the one that the board's text gives, or else blank-last.

    Args:
        size: (rows, cols), for a flat list that is not square.
        executor: runs an optimal search on a `concurrent.futures` executor, such as a Dask cluster's.
        optimal: goes on until the solution is proven shortest, however long that takes.
        stages: "rows", "fringe" or "tiles" solves as people do, with each stage as short as can be found.
        time_limit: in seconds. A proof that it cuts short gives its best solution, with the status "stopped".
        metric: "single", or "multi", where a slide of several tiles in a line is one move.
        checkpoint: a file that an optimal search is saved to, and resumed from.
        on_progress: is called with a `Progress`, on this thread.
        algorithm, heuristic, weight, restarts, seed: choose the search, as on the command line.

    Raises:
        InvalidError, UnsolvableError, and where hill climbing sticks StoppedError: each a `ValueError`.
    """
    board, goal = _native.read_puzzle(board, goal, size)
    solver = shared(goal, threads, memory, table_dir, tables, None, partition)
    return solver.solve(board, executor=executor, **options)


def why_unsolvable(
    board: BoardLike, goal: GoalLike | None = None, *, size: SizeLike | None = None
) -> str | None:
    """One sentence that says why the board cannot reach the goal, or None if it can."""
    return _native.why_unsolvable(*_native.read_puzzle(board, goal, size))


def is_solvable(board: BoardLike, goal: GoalLike | None = None, *, size: SizeLike | None = None) -> bool:
    """Whether the board can reach the goal. It takes linear time."""
    return why_unsolvable(board, goal, size=size) is None


def scramble(
    size: SizeLike,
    goal: GoalLike = "blank-last",
    *,
    seed: int | None = None,
    distance: Distance | None = None,
) -> Board:
    """A solvable board, each equally likely, or one at a `distance` from the goal, such as 20 or (20, 30)."""
    return shared(Goal(goal, size)).scrambles(1, seed=seed, distance=distance)[0]


if TYPE_CHECKING:

    @overload
    def distances(  # type: ignore[overload-overlap]
        boards: NDArray[Any],
        goal: GoalLike | None = ...,
        *,
        size: SizeLike | None = ...,
        metric: Metric = ...,
    ) -> NDArray[int32]: ...
    @overload
    def distances(
        boards: Iterable[BoardLike],
        goal: GoalLike | None = ...,
        *,
        size: SizeLike | None = ...,
        metric: Metric = ...,
    ) -> list[int]: ...


def distances(
    boards: Iterable[BoardLike],
    goal: GoalLike | None = None,
    *,
    size: SizeLike | None = None,
    metric: Metric = "single",
) -> list[int] | NDArray[int32]:
    """The proven distances of boards of one size, as `Solver.distances` gives them.

    Without `goal`, each board has the one that its text gives, or else blank-last.
    """
    numpy = sys.modules.get("numpy")
    is_array = numpy is not None and isinstance(boards, numpy.ndarray)
    boards = boards if is_array or isinstance(boards, str) else list(boards)
    first = next(iter(boards), None)
    if first is None or isinstance(boards, str):
        # Without a board there is no size, and any solver gives the same result or error.
        return shared((2, 2)).distances(boards, metric=metric)
    size = _native.read_puzzle(first, goal, size)[0].size
    return shared(size if goal is None else Goal(goal, size)).distances(boards, metric=metric)
