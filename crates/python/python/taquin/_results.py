"""What searches give back. All of it can be pickled."""

from __future__ import annotations

from . import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    from ._types import Metric, Notation


class _Record:
    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Solution(_Record):
    """Moves from `board` to `goal`. `len()` counts them in `metric`, and a notebook plays them."""

    board: _native.Board
    goal: _native.Board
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

    @property
    def optimal(self) -> bool:
        """Whether it is proven shortest."""
        return self.length == self.lower_bound

    @property
    def status(self) -> Literal["optimal", "solved"]:
        return "optimal" if self.optimal else "solved"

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
    tile: int
    moves_left: int
    """The length of the plan, this move included."""
    proven: bool
    """Whether no solution is shorter than the plan."""
