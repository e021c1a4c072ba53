"""Solves and reviews in stages."""

import pickle

import pytest

import taquin

HARD = "8 6 7/2 5 4/3 0 1"


def test_stages_join_into_a_solution():
    solution = pickle.loads(pickle.dumps(taquin.solve(HARD, stages="rows")))
    row, rest = solution.stages
    assert (row.name, row.length, row.status, row.goal) == ("row 1", 21, "optimal", taquin.Goal("top-row", 3))
    assert row.goal.is_met_by(solution.board.after(row.moves))
    assert (row.moves + rest.moves, solution.status) == (solution.moves, "solved")
    assert [step.stage for step in solution.steps()[20:22]] == [row, rest]
    assert taquin.solve(HARD).stages == []


def test_a_review_gives_each_stage_its_loss():
    solver = taquin.Solver(3)
    (solution,) = solver.solve_many([HARD], stages="tiles")
    review = solver.review(HARD, "UD" + solution.moves, stages="tiles")
    assert (review.method, review.status) == ("tiles", "reviewed")
    assert [stage.length - stage.optimal for stage in review.stages] == [2, 0, 0]
    assert solver.review(HARD, solution.moves).stages == []


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (HARD, {"stages": "row"}, "rows, fringe, tiles"),
        (HARD, {"stages": "rows", "goal": "top-row"}, "only one board meets"),
        (taquin.scramble(65), {"stages": "tiles"}, "up to 4096 cells"),
    ],
)
def test_what_has_no_stages_is_refused(board, options, cause):
    with pytest.raises(taquin.InvalidError, match=cause):
        taquin.solve(board, **options)
