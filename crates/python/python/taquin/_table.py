"""Looking into stored tables."""

from __future__ import annotations

import operator
import os

from . import _native
from ._errors import InvalidError
from ._native import Board, Goal
from ._solver import call, shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex

    from numpy import uint8
    from numpy.typing import NDArray

    from ._types import BoardLike, GoalLike, Path, SizeLike


class Table:
    """An additive table's file, with the tiles that it follows for one goal.

    An entry is a placement of those tiles, with the region of free cells that holds the blank. Without
    `goal`, it is the first named one that the table serves. `size` picks 3x4 for a table that is stored as
    4x3. `threads` and `memory` are those of `Solver`: the file holds one bit of each distance, so `histogram`
    and `distances` repeat the search that built it.
    """

    UNREACHABLE = 255
    """The distance of a placement that cannot reach the goal."""

    def __init__(
        self,
        path: Path,
        goal: GoalLike | None = None,
        *,
        size: SizeLike | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self.path = os.fspath(path)
        self._resources = threads, memory
        self._histogram: list[int] | None = None
        self._table = _native.Table(path)
        if goal is not None or size is not None:
            size = size or (goal.size if isinstance(goal, Board | Goal) else self.goal.size)
            wanted = Goal("blank-last" if goal is None else goal, size)
            served = self._table.for_goal(wanted)
            if served is None:
                raise InvalidError(f"{self.path!r} does not serve the goal {wanted}")
            self._table = served

    @property
    def goal(self) -> Goal:
        return self._table.goal()

    @property
    def tiles(self) -> list[int]:
        return self._table.tiles()

    @property
    def other_groups(self) -> list[list[int]]:
        """The other groups of the goal's tiles that it serves, by symmetry."""
        return self._table.other_groups()

    @property
    def histogram(self) -> list[int]:
        """The entries at each distance, from 0."""
        if self._histogram is None:
            self._histogram = self._engine().table_histogram(self._table, call({}))
        return list(self._histogram)

    @property
    def entries(self) -> int:
        """The entries that can reach the goal."""
        return sum(self.histogram)

    @property
    def mean(self) -> float:
        return sum(distance * count for distance, count in enumerate(self.histogram)) / self.entries

    def distances(self) -> NDArray[uint8]:
        """A read-only array with the distance at each index, or `UNREACHABLE`."""
        import numpy

        return numpy.frombuffer(self._engine().table_distances(self._table, call({})), dtype=numpy.uint8)

    def placement(self, index: SupportsIndex) -> list[list[int | None]]:
        """The rows at an index: the table's tiles, 0 in every cell of the blank's region, and else None."""
        number = operator.index(index)
        cells = self._table.placement(number) if 0 <= number < 1 << 64 else None
        if cells is None:
            raise IndexError(f"the table has no index {number}")
        cols = self.goal.size[1]
        return [cells[start : start + cols] for start in range(0, len(cells), cols)]

    def index(self, board: BoardLike) -> int:
        """The index of a board's entry."""
        index = self._table.index(Board(board, self.goal.size))
        assert index is not None, "the board has the table's size"
        return index

    def _engine(self) -> _native.Engine:
        return shared(self.goal, *self._resources)._engine

    def __repr__(self) -> str:
        return f"Table({self.path!r}, goal='{self.goal}', tiles={self.tiles})"


def stored_tables(table_dir: Path | None = None) -> list[Table]:
    """The sound additive tables in a directory, which defaults to the command line's."""
    return [Table(path) for path in _native.table_paths(table_dir)]
