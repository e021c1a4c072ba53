"""What the arguments may be. Only type checkers import this, which keeps `import taquin` quick."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from ._native import Board, Goal
from ._results import Progress


class Array(Protocol):
    def tolist(self) -> Any: ...


BoardLike: TypeAlias = Board | Goal | str | Sequence[int | str] | Sequence[Sequence[int | str]] | Array
GoalLike: TypeAlias = BoardLike
SizeLike: TypeAlias = int | str | tuple[int, int]
Path: TypeAlias = str | PathLike[str]
Metric: TypeAlias = Literal["single", "multi"]
TableSet: TypeAlias = Literal["small", "default", "strong"]
Tables: TypeAlias = Literal["auto", "stored"] | TableSet
Distance: TypeAlias = int | tuple[int, int]
Notation: TypeAlias = Literal["blank", "tile", "numbers"]
Heuristic: TypeAlias = Literal["auto", "misplaced", "manhattan", "max", "conflict", "walking", "pdb"]
Stages: TypeAlias = Literal["rows", "fringe", "tiles"]
Partitions: TypeAlias = str | Sequence[str]


class Options(TypedDict, total=False):
    optimal: bool
    stages: Stages | None
    time_limit: float | None
    metric: Metric
    algorithm: Literal["auto", "ida", "astar", "greedy", "hill", "bfs", "bfs-tree", "beam", "rows"]
    heuristic: Heuristic
    weight: float | None
    restarts: int
    seed: int
    checkpoint: Path | None
    on_progress: Callable[[Progress], object] | None
