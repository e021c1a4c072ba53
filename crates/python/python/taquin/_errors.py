"""The exceptions, whose messages are those of the command line."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._results import Solution


class TaquinError(ValueError):
    """The base of this package's exceptions."""


class InvalidError(TaquinError):
    """A board, a goal, some moves or an option cannot be used."""


class UnsolvableError(TaquinError):
    """No moves lead from the board to the goal."""


class StoppedError(TaquinError):
    """A limit or a dead end left a call without an answer. No solution is shorter than `lower_bound`."""

    best: Solution | None = None
    """The best solution found, which is not proven shortest."""

    def __init__(self, message: str, lower_bound: int = 0) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
