import doctest
import itertools
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from puzzles import ENDLESS, FOUR_MOVES, HARDEST, ROSETTA, UNSOLVABLE, breadth_first, reaches_goal

import taquin

ROWS = [[0, 2, 3], [1, 5, 6], [4, 7, 8]]


@pytest.mark.parametrize(
    "board",
    [
        FOUR_MOVES,
        "x,2,3\n1,5,6\n4,7,8\n",
        ROWS,
        (0, 2, 3, 1, 5, 6, 4, 7, 8),
        np.array(ROWS, dtype=np.uint8),
        np.array(ROWS, dtype=float).ravel(),
        np.asfortranarray(ROWS),
        list(np.array(ROWS)),
        list(np.array(ROWS).ravel()),
        taquin.Board(ROWS),
    ],
)
def test_every_form_of_a_board_is_solved(board):
    solution = taquin.solve(board)
    assert (len(solution), solution.moves, solution.status, solution.lower_bound) == (4, "DDRR", "optimal", 4)


def test_a_hard_board_is_proven():
    solution = taquin.solve(ROSETTA)
    assert (len(solution), solution.optimal) == (52, True)
    assert solution.generated >= solution.expanded >= 52
    assert reaches_goal(solution)


def test_a_big_board_gets_an_answer_that_is_not_called_optimal():
    solution = taquin.solve(taquin.scramble(10, seed=1), time_limit=0.1)
    assert solution.status == "solved"
    assert 0 < solution.lower_bound < len(solution)
    assert reaches_goal(solution)


def test_goals_and_sizes():
    assert len(taquin.solve("0 3 8/4 1 7/2 6 5")) == 24
    assert len(taquin.solve("0 3 8/4 1 7/2 6 5", goal="blank-first")) == 20
    assert len(taquin.solve(UNSOLVABLE, goal=np.array([[1, 2, 3], [8, 0, 4], [7, 6, 5]]))) == 4
    assert taquin.solve([1, 2, 3, 4, 5, 0], goal=[1, 2, 3, 0, 5, 4], size=(3, 2)).moves == "U"


def test_a_solution_in_other_forms():
    solution = taquin.solve(FOUR_MOVES, metric="multi")
    assert (len(solution), str(solution)) == (2, "DDRR")
    assert (solution.format("tile", counts=True), solution.format("numbers")) == ("U2L2", "1 4 7 8")
    assert [board.tiles.index(0) for board in solution.boards()] == [0, 3, 6, 7, 8]
    assert vars(pickle.loads(pickle.dumps(solution))) == vars(solution)
    assert taquin.solve("1 2/3 0")


def test_boards_are_values():
    board = taquin.Board("1 2 3 4 0 5", size="2x3")
    assert {board, pickle.loads(pickle.dumps(board))} == {taquin.Board([[1, 2, 3], [4, 0, 5]])}
    assert np.array(board).tolist() == [[1, 2, 3], [4, 0, 5]]
    assert repr(board.after("L", "tile")) == "Board('1 2 3/4 5 0')"


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("1 2 3/4 5 5/7 0 8", {}, "tile 5 appears twice, and tile 6 is missing"),
        ([[1, 2, 3], [4, 5, 5], [7, 0, 8]], {}, "tile 5 appears twice, and tile 6 is missing"),
        ([[1, 2, 3], [4, 0]], {}, "row 2 has 2 tiles, but row 1 has 3"),
        ([[1, 2], 3], {}, "row 2 is not a list"),
        ([[1, 2], [3, -1]], {}, "-1 is not a tile"),
        ([[1, 2], [3, 65536]], {}, "65536 is not a tile"),
        ([[1, 2], [3, 0.5]], {}, "0.5 is not a tile"),
        (np.zeros((2, 2, 2), dtype=int), {}, "[0, 0] is not a tile"),
        ([1, 2, 3, 4, 5, 0], {}, "give size="),
        ("1 2 3 4 5 0", {}, "give size="),
        ([], {}, "0 tiles"),
        (range(10**12), {}, "too many"),
        (ROWS, {"size": 4}, "the board is 3x3, not 4x4"),
        (ROWS, {"size": (1, 9)}, "2 to 256"),
        (ROWS, {"goal": "1 2/3 0"}, "the goal is 2x2, but the board is 3x3"),
        (ROWS, {"algorithm": "magic"}, "one of auto, ida"),
        (ROWS, {"time_limit": float("nan")}, "time_limit"),
        (ROWS, {"memory": "lots"}, "2GiB"),
        (ROWS, {"threads": -1}, "threads"),
        (ROWS, {"seed": -1}, "seed"),
    ],
)
def test_bad_input_names_its_cause(board, options, cause):
    with pytest.raises(taquin.InvalidError, match=re.escape(cause)):
        taquin.solve(board, **options)


def test_the_wrong_type_is_a_type_error():
    with pytest.raises(TypeError, match="not NoneType"):
        taquin.solve(None)
    with pytest.raises(TypeError, match="timeout"):
        taquin.solve(ROWS, timeout=1)


def test_unsolvable_boards_are_explained():
    assert (taquin.is_solvable(UNSOLVABLE), taquin.is_solvable(UNSOLVABLE, "snail")) == (False, True)
    with pytest.raises(ValueError, match="snail") as caught:
        taquin.solve(UNSOLVABLE)
    assert caught.type is taquin.UnsolvableError
    assert str(caught.value) == taquin.why_unsolvable(UNSOLVABLE)


@pytest.mark.parametrize("options", [{"optimal": True}, {"heuristic": "manhattan"}, {"algorithm": "astar"}])
def test_a_search_that_is_stopped_gives_its_best_solution(options):
    solver = taquin.Solver(5)
    board = taquin.scramble(5, seed=3)
    for best in (
        solver.solve(board, time_limit=0.05, **options),
        *solver.solve_many([board], time_limit=0, **options),
    ):
        best = pickle.loads(pickle.dumps(best))
        assert board.after(best.moves) == best.goal == solver.goal
        assert (best.status, best.optimal) == ("stopped", False)
        assert (
            best.reason == f"the time limit was reached; no solution is shorter than {best.lower_bound} moves"
        )


def test_a_call_that_has_no_answer_to_give_raises():
    solver = taquin.Solver(4)
    for call in solver.solutions, lambda board, **limit: solver.distances([board], **limit):
        with pytest.raises(taquin.StoppedError, match="time limit") as caught:
            call(ENDLESS, time_limit=0)
        error = pickle.loads(pickle.dumps(caught.value))
        assert 58 <= error.lower_bound <= 80 <= error.best.length
    with pytest.raises(taquin.StoppedError, match="local minimum"):
        solver.solve(ENDLESS, algorithm="hill", heuristic="manhattan")


def test_an_interrupted_proof_leaves_its_best_solution_on_the_exception():
    def interrupt(progress):
        if progress.upper_bound is not None:
            raise KeyboardInterrupt

    board = taquin.scramble(5, seed=3)
    with pytest.raises(KeyboardInterrupt) as caught:
        taquin.solve(board, optimal=True, on_progress=interrupt)
    assert board.after(caught.value.best.moves) == taquin.Solver(5).goal


def test_distances_agree_with_breadth_first_search():
    known = breadth_first((0, 1, 2, 3, 4, 5), cols=3)
    boards = list(itertools.permutations(range(6)))
    expected = [known.get(board, -1) for board in boards]
    labels = taquin.distances(np.array(boards).reshape(-1, 2, 3), "blank-first")
    assert (labels.dtype, labels.tolist()) == (np.int32, expected)
    assert taquin.Solver((2, 3), "blank-first", threads=3).distances(iter(boards)) == expected
    assert taquin.distances([]) == []


def test_a_batch_keeps_its_order_and_names_its_bad_board():
    solver = taquin.Solver(3, threads=3)
    solutions = solver.solve_many([HARDEST, FOUR_MOVES] * 20)
    assert [len(solution) for solution in solutions] == [31, 4] * 20
    assert all(map(reaches_goal, solutions))
    with pytest.raises(taquin.UnsolvableError, match=r"^boards\[1\]: "):
        solver.solve_many([HARDEST, UNSOLVABLE, HARDEST])
    with pytest.raises(taquin.InvalidError, match=r"^boards\[2\]: "):
        solver.distances([HARDEST, HARDEST, [[1, 2], [3, 0]]])
    with pytest.raises(TypeError, match="list of boards"):
        taquin.distances(HARDEST)


def test_every_shortest_solution():
    solver = taquin.Solver(3)
    assert len(set(solver.solutions(HARDEST))) == 40
    assert len(solver.solutions(HARDEST, limit=3)) == 3


def test_scrambles():
    assert (
        taquin.scramble(4, seed=7) == taquin.Solver(4).scrambles(2, seed=7)[0] != taquin.scramble(4, seed=8)
    )
    assert len({taquin.scramble(5) for _ in range(5)}) == 5
    known = breadth_first((1, 2, 3, 4, 5, 0), cols=3)
    boards = taquin.Solver((2, 3)).scrambles(10, seed=1, distance=15)
    assert [known[tuple(board.tiles)] for board in boards] == [15] * 10
    with pytest.raises(taquin.InvalidError, match="31"):
        taquin.scramble(3, distance=32)


def test_the_game():
    game = taquin.Game(FOUR_MOVES)
    assert (game.slide(3), game.slide(-1), game.moves) == (2, 0, "RR")
    assert (game.undo(), game.moves, game.redo(), game.moves) == (True, "", True, "RR")
    with pytest.raises(taquin.InvalidError, match="move 2"):
        game.play("DR")
    assert game.moves == "RR"
    game.restart()
    tiles = []
    while hint := game.hint():
        tiles.append((hint.tile, hint.moves_left, hint.proven))
        game.play(hint.move)
    assert tiles == [(1, 4, True), (4, 3, True), (7, 2, True), (8, 1, True)]
    assert game.solved


def test_a_notebook_gets_pictures():
    still, game, moving = (
        thing._repr_svg_() for thing in (taquin.Board(ROWS), taquin.Game(ROWS), taquin.solve(ROWS))
    )
    assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in (still, game, moving))
    assert still == game != moving


def test_the_documented_examples_run():
    page = Path(__file__).parents[3] / "docs" / "python.md"
    examples = doctest.DocTestParser().get_doctest(
        page.read_text().replace("```", ""), {}, page.name, None, 0
    )
    for result in doctest.DocTestRunner().run(examples), doctest.testmod(taquin):
        assert result.failed == 0 < result.attempted


def test_a_named_set_is_exported_and_taken_back(tmp_path):
    board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
    small = taquin.Solver(4, threads=1, tables="small")
    exported = small.export_tables()
    assert 2_500_000 < len(exported) < 4_000_000
    shipped = taquin.Solver(4, threads=1, table_dir=tmp_path, tables="small", table_bytes=exported)
    solutions = [solver.solve(board) for solver in (small, shipped, pickle.loads(pickle.dumps(shipped)))]
    assert {(len(solution), solution.generated) for solution in solutions} == {(52, solutions[0].generated)}
    assert list(tmp_path.iterdir()) == []
    for keywords in ({"tables": "tiny"}, {"table_bytes": exported[:-1]}):
        with pytest.raises(taquin.InvalidError):
            taquin.Solver(4, **keywords)


def test_scrambles_keep_to_a_range():
    solver = taquin.Solver(3)
    assert set(solver.distances(solver.scrambles(30, seed=1, distance=(10, 12)))) == {10, 11, 12}


def test_short_hints_add_up():
    game = taquin.Game(taquin.scramble(7, seed=1))
    first = game.hint(time_limit=0).moves_left
    assert any(game.hint(time_limit=0.0005).moves_left < first * 2 / 3 for _ in range(100_000))
