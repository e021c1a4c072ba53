"""A sliding-tile puzzle solver that proves shortest solutions.

>>> import taquin
>>> solution = taquin.solve([[0, 2, 3], [1, 5, 6], [4, 7, 8]])
>>> len(solution), solution.moves, solution.status
(4, 'DDRR', 'optimal')
"""

from ._errors import InvalidError, StoppedError, TaquinError, UnsolvableError
from ._functions import distances, is_solvable, scramble, solve, why_unsolvable
from ._game import Game
from ._native import VERSION as _VERSION
from ._native import Board, Goal
from ._results import (
    Expansion,
    Hint,
    Iteration,
    Mistake,
    PartitionValue,
    Progress,
    Review,
    Solution,
    Stage,
    StageReview,
    Step,
    Trace,
)
from ._solver import Solver
from ._table import Table, stored_tables

__version__ = _VERSION

__all__ = [
    "Board",
    "Expansion",
    "Game",
    "Goal",
    "Hint",
    "InvalidError",
    "Iteration",
    "Mistake",
    "PartitionValue",
    "Progress",
    "Review",
    "Solution",
    "Solver",
    "Stage",
    "StageReview",
    "Step",
    "StoppedError",
    "Table",
    "TaquinError",
    "Trace",
    "UnsolvableError",
    "distances",
    "is_solvable",
    "scramble",
    "solve",
    "stored_tables",
    "why_unsolvable",
]

# Tracebacks and pickles then use the public names.
for _name in __all__:
    if _name not in ("Board", "Goal"):
        globals()[_name].__module__ = __name__
