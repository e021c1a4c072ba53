"""A goal or a size in a board's text is obeyed, or a warning says that it is not."""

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
    assert len(taquin.Solver(3, "snail").solve(text)) == 4


def test_the_callers_goal_and_size_win_with_a_warning() -> None:
    text = f"Goal: blank-first\n{BOARD}"
    with pytest.warns(UserWarning, match="another goal"):
        assert len(taquin.solve(text, "snail")) == 4
    with pytest.warns(UserWarning, match="names the goal blank-first"):
        assert taquin.distances([text], "snail") == [4]
    with pytest.warns(UserWarning, match="another size"):
        assert taquin.Board("Size: 2x3\n1 2 3 4 0 5", (3, 2)).size == (3, 2)


def test_a_board_cannot_hold_a_second_one() -> None:
    with pytest.raises(taquin.InvalidError, match="holds a goal"):
        taquin.Board(f"Start: {BOARD}\nGoal: {SNAIL}")
