"""A goal or a size in a board's text is obeyed, unless the caller gives another."""

import pickle

import pytest

import taquin

BOARD = "1 3 4/8 0 2/7 6 5"
SNAIL = "1 2 3/8 0 4/7 6 5"

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("text", [f"Goal: snail\n{BOARD}", f'{{"start": "{BOARD}", "goal": "{SNAIL}"}}'])
def test_the_texts_goal_is_the_default(text: str) -> None:
    solution = taquin.solve(text)
    assert (str(solution.goal), len(solution)) == (SNAIL, 4)
    assert taquin.is_solvable(text)
    assert str(taquin.Game(text).goal) == SNAIL
    for solver in taquin.Solver(3, "snail"), taquin.Solver(3), pickle.loads(pickle.dumps(taquin.Solver(3))):
        assert len(solver.solve(text)) == len(solver.solve_many([text])[0]) == 4
        assert solver.solve_many([text])[0].goal == taquin.Game(text, solver=solver).goal == solution.goal
        assert solver.review(text, solution.moves).mistakes == []


def test_each_board_of_a_batch_has_its_texts_goal() -> None:
    boards = [f"Goal: snail\n{BOARD}", BOARD, "Goal: blank-first\n1 0 2/3 4 5/6 7 8"]
    assert taquin.distances(boards) == taquin.Solver(3).distances(boards) == [4, -1, 1]


def test_one_type_holds_every_goal() -> None:
    goal = taquin.solve(BOARD, "snail").goal
    board = taquin.Board(SNAIL)
    assert isinstance(goal, taquin.Goal)
    assert len({goal, board, taquin.Goal("snail", 3), pickle.loads(pickle.dumps(goal))}) == 1
    assert (goal.board, goal.tolist(), taquin.Board(goal)) == (board, board.tolist(), board)
    top_row = taquin.Goal("top-row", (2, 3))
    assert top_row.tolist() == [[1, 2, 3], ["?", "?", "?"]]
    assert top_row != top_row.board
    assert top_row.is_met_by(top_row.board)


def test_tiles_from_zero_keep_their_names() -> None:
    solution = taquin.solve("0 1 2/3 -1 5/6 4 7")
    assert (solution.format("numbers"), solution.steps()[0].tiles) == ("4 7", [4])
    assert pickle.loads(pickle.dumps(solution)).board == solution.board


def test_the_callers_goal_and_size_win_with_a_warning() -> None:
    text = f"Goal: blank-first\n{BOARD}"
    with pytest.warns(UserWarning, match="another goal"):
        assert len(taquin.solve(text, "snail")) == 4
    with pytest.warns(UserWarning, match="another goal"):
        assert taquin.distances([text], "snail") == [4]
    with pytest.warns(UserWarning, match="another size"):
        assert taquin.Board("Size: 2x3\n1 2 3 4 0 5", (3, 2)).size == (3, 2)


@pytest.mark.parametrize("goal", [SNAIL, "snail"])
def test_a_board_drops_no_goal(goal: str) -> None:
    with pytest.raises(taquin.InvalidError, match="holds a goal"):
        taquin.Board(f"Start: {BOARD}\nGoal: {goal}")
