"""The reusable solver."""

from __future__ import annotations

import os
import sys

from . import _native
from ._errors import InvalidError
from ._native import Board, Goal
from ._results import Expansion, Mistake, PartitionValue, Progress, Review, Solution, StageReview, Trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from concurrent.futures import Executor
    from typing import Any, overload

    from numpy import int32
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._types import (
        BoardLike,
        Distance,
        GoalLike,
        Heuristic,
        Metric,
        Notation,
        Options,
        Partitions,
        Path,
        SizeLike,
        Stages,
        Tables,
        TableSet,
    )

    # A size stands for the default goal, which a board's text may replace.
    Target = Goal | tuple[int, int]
    Settings = tuple[Target, int | None, int | str | None, Path | None, Tables, bytes | None, tuple[str, ...]]


class Solver:
    """Solves boards of one size and goal, and keeps its tables between calls.

    `goal` is "blank-last", "blank-first", "snail", "top-row", "top-rows:K", "fringe", or a board, which may
    have letters, repeated tiles and "?" for any tile. Without it, each board has the goal that its text gives,
    or else blank-last. `threads` defaults to one for each core,
    `memory` (bytes, or text such as "2GiB") to half of what is available, and `table_dir` to the command
    line's directory. `tables` is "auto", exactly the set "small", "default" or "strong", or "stored" for the
    best that needs no building. `table_bytes` takes what `export_tables` gave. `partition` replaces the built-in
    tables with those of groups of tiles, such as "1 2 3/4 5 6 7/8", or of their sizes, such as "6-6-3"; of a
    list of partitions, the greatest sum counts.

    Threads may share a solver; a forked or unpickled one opens its tables again.
    """

    def __init__(
        self,
        size: SizeLike,
        goal: GoalLike | None = None,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        table_dir: Path | None = None,
        tables: Tables = "auto",
        table_bytes: bytes | None = None,
        partition: Partitions = (),
    ) -> None:
        self._goal = Goal("blank-last" if goal is None else goal, size)
        self._given = None if goal is None else self._goal
        target = self._given or self._goal.size
        supplied = None if table_bytes is None else bytes(table_bytes)
        self._settings: Settings = (target, threads, memory, table_dir, tables, supplied, as_tuple(partition))
        self._engine = _native.Engine(self._goal, *self._settings[1:])

    @property
    def goal(self) -> Goal:
        return self._goal

    @property
    def size(self) -> tuple[int, int]:
        """(rows, cols)."""
        return self.goal.size

    def solve(
        self, board: BoardLike, *, executor: Executor | None = None, **options: Unpack[Options]
    ) -> Solution:
        """Solves one board. `taquin.solve` lists the options."""
        board, goal, engine = self._read(board)
        if executor is not None:
            from ._cluster import solve

            return solve(self, board, goal, executor, options)
        return Solution(board=board, goal=goal, **engine.solve(board, call(options)))

    def solve_many(self, boards: Iterable[BoardLike], **options: Unpack[Options]) -> list[Solution]:
        """Solves boards on every thread. The first that fails raises, with its index in the message."""
        if options.get("checkpoint") is not None:
            raise InvalidError("a checkpoint holds the search of one board: use solve()")
        found = self._engine.solve_many(boards, self._given, call(options))
        return [Solution(board=board, goal=goal or self.goal, **fields) for board, goal, fields in found]

    if TYPE_CHECKING:

        @overload
        def distances(  # type: ignore[overload-overlap]
            self, boards: NDArray[Any], *, metric: Metric = ..., time_limit: float | None = ...
        ) -> NDArray[int32]: ...
        @overload
        def distances(
            self, boards: Iterable[BoardLike], *, metric: Metric = ..., time_limit: float | None = ...
        ) -> list[int]: ...

    def distances(
        self, boards: Iterable[BoardLike], *, metric: Metric = "single", time_limit: float | None = None
    ) -> list[int] | NDArray[int32]:
        """Each board's proven distance from the goal, or -1 if it is unsolvable, found on every thread.

        A NumPy array of shape (n, rows, cols) or (n, cells) gives an array, and anything else a list.
        `time_limit` is for each board.
        """
        exact = call({"optimal": True, "metric": metric, "time_limit": time_limit})
        lengths = self._engine.distances(boards, self._given, exact)
        if "numpy" in sys.modules:
            import numpy

            if isinstance(boards, numpy.ndarray):
                return numpy.array(lengths, dtype=numpy.int32)
        return lengths

    def solutions(
        self,
        board: BoardLike,
        *,
        limit: int | None = None,
        metric: Metric = "single",
        time_limit: float | None = None,
    ) -> list[str]:
        """The moves of every shortest solution, or of the first `limit`."""
        most = sys.maxsize if limit is None else whole("limit", limit, least=1)
        options = call({"metric": metric, "time_limit": time_limit})
        board, _, engine = self._read(board)
        return engine.solutions(board, most, options)

    def estimate(self, board: BoardLike, heuristic: Heuristic = "pdb") -> int:
        """A heuristic's value: no solution has fewer single-tile moves."""
        board, _, engine = self._read(board)
        return engine.estimate(board, heuristic, call({}))

    def partition_values(self, board: BoardLike) -> list[PartitionValue]:
        """Each group's value in each partition that "pdb" consults. The greatest sum is its estimate."""
        board, _, engine = self._read(board)
        return [PartitionValue(**fields) for fields in engine.partition_values(board, call({}))]

    def trace(self, board: BoardLike, *, limit: int = 100_000, **options: Unpack[Options]) -> Trace:
        """Runs a textbook search, and keeps each board that it expands. It stops after `limit` of them."""
        board, goal, engine = self._read(board)
        fields = engine.trace(board, whole("limit", limit, least=1), call(options))
        fields["expansions"] = [
            Expansion(number=node.pop("expansion"), **{"bound": None, **node})
            for node in fields["expansions"]
        ]
        if fields["solution"] is not None:
            fields["solution"] = Solution(board=board, goal=goal, **fields["solution"])
        return Trace(**fields)

    def review(
        self,
        board: BoardLike,
        moves: str,
        notation: Notation = "blank",
        *,
        metric: Metric = "single",
        stages: Stages | None = None,
        optimal: bool = False,
        time_limit: float | None = None,
    ) -> Review:
        """Finds where `moves`, which need not reach the goal, lost ground. Its own moves are the blank's."""
        board, goal, engine = self._read(board)
        options = call({"metric": metric, "stages": stages, "optimal": optimal, "time_limit": time_limit})
        fields = engine.review(board, moves, notation, options)
        fields["mistakes"] = [Mistake(number=one.pop("move"), **one) for one in fields.pop("details")]
        fields["solution"] = Solution(board=board, goal=goal, **fields["solution"])
        fields["stages"] = [StageReview(number=one.pop("move"), **one) for one in fields.get("stages", [])]
        return Review(**{"method": None, "fitting_method": None, **fields})

    def scrambles(
        self,
        count: int,
        *,
        seed: int | None = None,
        distance: Distance | None = None,
        time_limit: float | None = None,
    ) -> list[Board]:
        """Solvable boards, each equally likely, or boards exactly `distance` moves from the goal.

        `distance=(20, 30)` allows 20 to 30 moves. A seed gives the boards that `taquin scramble --seed` gives.
        """
        seed = int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed)
        distances = None
        if distance is not None:
            least, most = distance if isinstance(distance, tuple | list) else (distance, distance)
            distances = whole("distance", least), whole("distance", most)
        return self._engine.scramble(whole("count", count), seed, distances, call({"time_limit": time_limit}))

    def build_tables(
        self, tables: TableSet | None = None, *, metric: Metric = "single", stages: Stages | None = None
    ) -> None:
        """Builds and stores the tables now, rather than when a search needs them.

        `tables` is "small", "default" or "strong": by default the solver's set, or else the default one.
        """
        self._engine.build_tables(tables or self._table_set(), call({"metric": metric, "stages": stages}))

    def export_tables(self, tables: TableSet | None = None, *, metric: Metric = "single") -> bytes:
        """A set of tables as one file, for `table_bytes`: by default the solver's set, or else the default one."""
        return self._engine.export_tables(tables or self._table_set(), call({"metric": metric}))

    def _read(self, board: BoardLike) -> tuple[Board, Goal, _native.Engine]:
        """A board, its goal with the same tiles, and the engine of that goal."""
        board, goal = _native.read_puzzle(board, self._given, self.size)
        return board, goal, self._engine.for_goal(goal)

    def _table_set(self) -> str:
        tables = self._settings[4]
        return "default" if tables in ("auto", "stored") else tables

    def __reduce__(self) -> tuple[object, ...]:
        return shared, self._settings

    def __repr__(self) -> str:
        return f"Solver({self.size}, goal='{self.goal}')"


_MOST_SHARED = 4
_shared: dict[tuple[Settings, str | None], Solver] = {}


def shared(
    target: Target,
    threads: int | None = None,
    memory: int | str | None = None,
    table_dir: Path | None = None,
    tables: Tables = "auto",
    table_bytes: bytes | None = None,
    partition: Partitions = (),
) -> Solver:
    """A solver on this process's tables for these settings. Those of the last few are kept."""
    size, given = (target, None) if isinstance(target, tuple) else (target.size, target)
    goal = Goal("blank-last" if given is None else given, size)
    settings = (goal, threads, memory, table_dir, tables, table_bytes, as_tuple(partition))
    key = (settings, os.environ.get("TAQUIN_TABLE_DIR"))
    solver = _shared.get(key)
    if solver is None:
        made = Solver(
            size,
            goal,
            threads=threads,
            memory=memory,
            table_dir=table_dir,
            tables=tables,
            table_bytes=table_bytes,
            partition=partition,
        )
        solver = _shared.setdefault(key, made)
        for old in list(_shared)[:-_MOST_SHARED]:
            _shared.pop(old, None)
    # Equal goals may leave other tiles to their "?" cells, so the caller gets its own on the same tables.
    own = object.__new__(Solver)
    own._goal = goal
    own._given = None if given is None else goal
    own._settings = (target, *settings[1:])
    own._engine = solver._engine.for_goal(goal)
    return own


def as_tuple(partition: Partitions) -> tuple[str, ...]:
    partitions = (partition,) if isinstance(partition, str) else tuple(partition)
    if partitions and not all(isinstance(one, str) for one in partitions):
        raise TypeError("a partition is text, such as '1 2 3/4 5 6 7/8' or '6-6-3'")
    return partitions


def call(options: Options) -> _native.Call:
    keywords: dict[str, Any] = {**options}
    if (callback := options.get("on_progress")) is not None:
        keywords["on_progress"] = lambda fields: callback(Progress(**fields))
    for name in ("restarts", "seed"):
        if name in keywords:
            whole(name, keywords[name], bits=32 if name == "restarts" else 64)
    return _native.Call(**keywords)


def whole(name: str, number: int, least: int = 0, bits: int = 64) -> int:
    if not least <= number < 1 << bits:
        raise InvalidError(f"{name} must be at least {least} and below 2**{bits}, not {number}")
    return number
