"""The puzzle as a game."""

from __future__ import annotations

from . import _native
from ._errors import InvalidError
from ._native import Board, Goal
from ._results import Hint
from ._solver import Solver, call, shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import BoardLike, GoalLike, Notation


class Game:
    """A board in play, with undo, redo and hints. A notebook draws it as it stands.

    The goal is `goal` (by default the text's, or blank-last), or that of `solver`, which then gives the hints.
    """

    def __init__(
        self, board: BoardLike, goal: GoalLike | None = None, *, solver: Solver | None = None
    ) -> None:
        if solver is None:
            start, self._goal = _native.read_puzzle(board, goal, None)
            engine = shared(self._goal)._engine
        elif goal is None:
            start, self._goal, engine = solver._read(board)
        else:
            raise InvalidError("give a goal or a solver, not both")
        self._game = _native.Game(engine, start)

    @property
    def board(self) -> Board:
        """The board as it stands."""
        return self._game.board()

    @property
    def goal(self) -> Goal:
        return self._goal

    @property
    def moves(self) -> str:
        """The moves of the blank so far, without those undone."""
        return self._game.moves()

    @property
    def solved(self) -> bool:
        return self._game.is_solved()

    def play(self, moves: str, notation: Notation = "blank") -> None:
        """Plays moves such as "RRD" or "R2D". If one is illegal, it raises and plays none."""
        self._game.play(moves, notation)

    def slide(self, tile: int | str) -> int:
        """Slides a tile, and those between it and the blank. Returns how many slid: 0 if it cannot move.

        Of alike tiles, the name means the one next to the blank. If that leaves a choice, it raises.
        """
        return self._game.slide(tile)

    def undo(self) -> bool:
        """Takes back the last slide. Returns whether there was one."""
        return self._game.undo()

    def redo(self) -> bool:
        """Plays the last undone slide again. Returns whether there was one."""
        return self._game.redo()

    def restart(self) -> None:
        """Undoes every slide."""
        self._game.restart()

    def hint(self, *, time_limit: float | None = None) -> Hint | None:
        """The next move, or None at the goal. Following hints always ends there.

        Without a time limit, it is proven best up to 16 cells, and takes a quarter of a second beyond.
        With one below 0.1 s, such as a frame's, each call goes on with the search of the last.
        """
        fields = self._game.hint(call({"time_limit": time_limit}))
        return None if fields is None else Hint(**{name: fields[name] for name in Hint.__annotations__})

    def __repr__(self) -> str:
        return f"Game('{self.board}', goal='{self._goal}')"

    def _repr_svg_(self) -> str:
        return _native.svg(self.board, self._goal, "")
