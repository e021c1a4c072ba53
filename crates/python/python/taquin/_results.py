"""What searches give back. All of it can be pickled."""

from __future__ import annotations

from . import _native
from ._errors import InvalidError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Literal

    from ._types import Metric, Notation, Stages


class _Record:
    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Solution(_Record):
    """Moves from `board` to `goal`. `len()` counts them in `metric`, and a notebook plays them."""

    board: _native.Board
    goal: _native.Goal
    moves: str
    """One of U, D, L and R for each step of the blank, in either metric."""
    length: int
    lower_bound: int
    """Proven: no solution is shorter."""
    metric: Metric
    generated: int
    expanded: int
    stored: int
    seconds: float
    algorithm: str
    """The search that ran; never "auto"."""
    heuristic: str | None
    tables: list[str]
    """The partitions that it read last, each as `partition` takes it."""
    status: Literal["optimal", "solved", "stopped"]
    """It is "stopped" if a limit ended a search that would have gone on to a proof, or to its own answer."""
    reason: str | None
    """Why it was stopped."""
    stages: list[Stage]
    """Empty unless they were asked for."""

    def __init__(self, **fields: Any) -> None:
        # They become objects only when asked for.
        self._iterations: list[dict[str, object]] = fields.pop("iterations", [])
        self.stages = [Stage(**stage) for stage in fields.pop("stages", [])]
        vars(self).update({"tables": [], "reason": None}, **fields)

    @property
    def iterations(self) -> list[Iteration]:
        """Those of IDA*, in the order in which they ran."""
        return [Iteration(**fields) for fields in self._iterations]

    @property
    def optimal(self) -> bool:
        """Whether it is proven shortest."""
        return self.length == self.lower_bound

    def format(self, notation: Notation = "blank", *, counts: bool = False) -> str:
        """The moves as steps of the "blank" or of the "tile", or as the "numbers" of the tiles that slide.

        With `counts`, RRDDD is written R2D3.
        """
        return _native.write_moves(self.board, self.moves, notation, counts)

    def boards(self) -> Iterator[_native.Board]:
        """Each board on the way, from the first to the goal."""
        board = self.board
        yield board
        for move in self.moves:
            board = board.after(move)
            yield board

    def steps(self) -> list[Step]:
        """Each move of `metric` in words, with the board after it."""
        steps = _native.steps(self.board, self.moves, self.metric)
        stages = (stage for stage in self.stages for _ in range(stage.length))
        return [Step(number=fields.pop("step"), stage=next(stages, None), **fields) for fields in steps]

    def sheet(self) -> str:
        """The steps as SVG, to print."""
        return _native.sheet(self.board, self.moves, self.metric)

    def __len__(self) -> int:
        return self.length

    def __bool__(self) -> bool:
        """Always true, although a solved board's solution is empty."""
        return True

    def __str__(self) -> str:
        return self.moves

    def __repr__(self) -> str:
        moves = self.moves if len(self.moves) <= 200 else self.moves[:200] + "..."
        return f"Solution(status={self.status!r}, length={self.length}, moves={moves!r})"

    def _repr_svg_(self) -> str:
        return _native.svg(self.board, self.goal, self.moves)


class Stage(_Record):
    """One stage of a solution. Its `moves` leave the finished lines still."""

    name: str
    goal: _native.Goal
    """With "?" in each cell that is not yet finished."""
    moves: str
    length: int
    lower_bound: int
    status: Literal["optimal", "solved", "stopped"]


class Iteration(_Record):
    """One iteration of IDA*."""

    bound: int
    generated: int
    seconds: float


class Step(_Record):
    """One slide of a tile, or of a line of tiles. It prints as "3. Slide 12 down"."""

    number: int
    stage: Stage | None
    text: str
    tiles: list[Any]
    """From the one next to the blank to the one that is pushed: numbers, or strings on a board of letters."""
    direction: Literal["up", "down", "left", "right"]
    """The way that the tiles go."""
    board: _native.Board
    """The board after it."""

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"


class PartitionValue(_Record):
    """One partition's tables on one board. No solution is shorter than the sum of `values`."""

    groups: list[list[int]]
    values: list[int]
    mirror_image: bool
    """Whether it is consulted only as the mirror image of another."""


class Expansion(_Record):
    """A board that a textbook search expanded."""

    number: int
    board: _native.Board
    moves: str
    """The way to it from the start."""
    g: int
    h: int
    f: int
    frontier: int
    bound: int | None
    """In IDA*, the iteration's."""


class Trace(_Record):
    """The expansions of a search, and its solution or else the `reason` why it has none."""

    expansions: list[Expansion]
    solution: Solution | None
    reason: str | None
    _dot: str | None

    def dot(self) -> str:
        """The search tree, for Graphviz."""
        if self._dot is None:
            raise InvalidError(f"{len(self.expansions)} expansions are too many to draw; give limit=1000")
        return self._dot

    def __repr__(self) -> str:
        return f"Trace({len(self.expansions)} expansions, solution={self.solution!r})"


class Mistake(_Record):
    """A move that did not bring the goal nearer."""

    number: int
    board: _native.Board
    """The board before it, at `distance` from the goal."""
    distance: int
    played: str
    lost: int
    best: list[str]


class StageReview(_Record):
    """The `length` moves that a solve spent on a stage, against the best `solution` from where that began."""

    name: str
    goal: _native.Goal
    number: int
    """Of its first move."""
    finished: bool
    length: int
    optimal: int | None
    """The fewest moves, unless that was out of reach."""
    lost: int
    solution: str
    solution_length: int
    lower_bound: int


class Review(_Record):
    """A solve of `length` moves, finished or not, against the best play."""

    status: Literal["reviewed", "stopped", "shortened"]
    length: int
    """Up to the first board that meets the goal."""
    ignored: int
    """The moves that followed, which are not judged."""
    finished: bool
    optimal: int | None
    """The length of a shortest solution, unless that was out of reach."""
    remaining: int | None
    """The distance from the goal after the last move, if the review got that far."""
    reviewed: int
    """How many moves were judged before any limit."""
    mistakes: list[Mistake]
    solution: Solution
    """A shortest solution, or else the solve completed and shortened."""
    method: Stages | None
    """The stages that the review went by: those asked for, or those that fit if the optimum was out of reach."""
    fitting_method: Stages | None
    """The stages that the solve went by, if any."""
    stages: list[StageReview]


class Progress(_Record):
    """The state of a running search."""

    lower_bound: int
    """Proven so far: no solution is shorter."""
    best: str | None
    """The moves of a solution better than any before, if this report announces one."""
    iteration_done: float | None
    """The estimated share of the iteration under way that is done."""
    iteration_remaining: float | None
    """The estimated seconds until that iteration ends."""
    upper_bound: int | None
    """The length of the best solution that a proof has found so far."""
    proof_remaining: float | None
    """The estimated seconds until that solution is proven shortest."""
    generated: int
    seconds: float


class Hint(_Record):
    """The next move of a game."""

    move: str
    """The direction in which the blank moves."""
    tile: Any
    """A number, or a string on a board of letters."""
    moves_left: int
    """The length of the plan, this move included."""
    proven: bool
    """Whether no solution is shorter than the plan."""
