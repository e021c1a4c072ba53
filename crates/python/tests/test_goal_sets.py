"""Goals that many boards meet. Answers are replayed on lists of the tiles' names."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import taquin

pytestmark = pytest.mark.filterwarnings("error")

HARD = "8 6 7/2 5 4/3 0 1"
TOP_ROW = "1 2 3/? ? ?/? ? ?"
WORD = "O N O/N _ M"
MOON = "M O O/N N _"
PUZZLES = [
    (HARD, TOP_ROW),
    (WORD, MOON),
    ("2 1 1/3 2 3/4 0 4", "1 1 2/2 3 3/4 4 0"),
    ("sea sky sun/sky _ sea", "sky sky ?/? ? _"),
    ("C A B/_ D E", "A B C/D E _"),
]


def rows_of(text):
    return [row.split() for row in text.split("/")]


def after(board, move):
    """None if the move leaves the board."""
    rows = rows_of(board)
    r, c = next((r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell in "0_")
    y, x = r + (move == "D") - (move == "U"), c + (move == "R") - (move == "L")
    if not (0 <= y < len(rows) and 0 <= x < len(rows[0])):
        return None
    rows[r][c], rows[y][x] = rows[y][x], rows[r][c]
    return "/".join(map(" ".join, rows))


def replay(board, moves):
    for move in moves:
        board = after(board, move)
    return board


def meets(board, goal):
    cells = zip(board.replace("/", " ").split(), goal.replace("/", " ").split(), strict=True)
    return all(wanted in ("?", cell) for cell, wanted in cells)


def distance(board, goal):
    layer, seen, depth = {board}, {None}, 0
    while not any(meets(one, goal) for one in layer):
        seen |= layer
        layer, depth = {after(one, move) for one in layer for move in "UDLR"} - seen, depth + 1
        assert layer
    return depth


@pytest.mark.parametrize(("board", "goal"), PUZZLES)
def test_a_solution_is_shortest_and_names_the_tiles(board, goal):
    solution = pickle.loads(pickle.dumps(taquin.solve(board, goal)))
    assert (str(solution.board), str(solution.goal), solution.status) == (board, goal, "optimal")
    assert len(solution) == distance(board, goal)
    assert meets(replay(board, solution.moves), goal)
    for before, step in zip(solution.boards(), solution.steps(), strict=False):
        assert str(step.board) == replay(board, solution.moves[: step.number])
        blank = before.tiles.index("_" if "_" in board else 0)
        assert step.tiles == [step.board.tiles[blank]]
    assert solution.format("numbers").split() == [str(step.tiles[0]) for step in solution.steps()]
    assert f">{board.split()[0]}</text>" in solution._repr_svg_()
    assert f">{board.split()[0]}</text>" in solution.sheet()


@pytest.mark.parametrize(("board", "goal"), PUZZLES)
def test_lists_and_labelled_text_are_read(board, goal):
    def lists(text):
        return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows_of(text)]

    read = taquin.Board(board, goal=goal)
    assert read.tolist() == lists(board)
    for given in [(lists(board), lists(goal)), (numpy.array(read), goal), (f"Start: {board}\nGoal: {goal}",)]:
        solution = taquin.solve(*given)
        assert (solution.board, str(solution.goal)) == (read, goal)


@pytest.mark.parametrize(("board", "goal"), PUZZLES)
def test_a_solver_answers_every_call(board, goal):
    solver = pickle.loads(pickle.dumps(taquin.Solver(taquin.Goal(goal).size, goal)))
    length = distance(board, goal)
    assert solver.distances([board, board]) == taquin.distances([board] * 2, goal) == [length] * 2
    assert [len(solution) for solution in solver.solve_many([board])] == [length]
    assert all(meets(replay(board, moves), goal) for moves in solver.solutions(board))
    assert 0 < solver.estimate(board) <= length
    trace = solver.trace(board, algorithm="astar")
    assert all(str(node.board) == replay(board, node.moves) for node in trace.expansions)
    review = solver.review(board, trace.solution.moves)
    assert (review.optimal, review.remaining, review.mistakes) == (length, 0, [])
    assert [distance(str(dealt), goal) for dealt in solver.scrambles(2, seed=1, distance=4)] == [4, 4]


def test_boards_of_one_batch_may_differ_in_the_tiles_left_open():
    boards, goal = ["B C A/A _ D", "A Z A/A _ A", "1 A 3/_ A 2"], "A A ?/? ? ?"
    assert taquin.Solver((2, 3), goal).distances(boards) == [distance(board, goal) for board in boards]


@pytest.mark.parametrize(("board", "goal"), PUZZLES)
def test_hints_end_a_game(board, goal):
    game = taquin.Game(board, goal)
    while (hint := game.hint()) is not None:
        assert not game.solved
        blank = game.board.tiles.index("_" if "_" in board else 0)
        game.play(hint.move)
        assert hint.tile == game.board.tiles[blank]
    assert game.solved
    assert taquin.Goal(goal).is_met_by(game.board)
    assert len(game.moves) == distance(board, goal)


def test_a_tile_slides_by_its_name():
    game = taquin.Game(WORD, MOON)
    with pytest.raises(taquin.InvalidError, match="more than one tile N"):
        game.slide("N")
    assert [game.slide(name) for name in ("O", "Q", "_", "M")] == [0, 0, 0, 1]
    assert str(game.board) == "O N O/N M _"


def test_alike_tiles_are_not_told_apart():
    start = taquin.Board("A A/A _", goal="A A/A _")
    assert len({start, start.after("ULDR")}) == 1


def test_named_sets_and_solvability():
    assert taquin.solve(HARD, "top-row").goal == taquin.Goal(TOP_ROW) == taquin.Goal("top-row", 3)
    assert taquin.is_solvable("2 1 3/4 5 6/7 8 0", "fringe")
    assert "swap tiles 1 and 2" in taquin.why_unsolvable("2 1/3 0", "top-row")
    assert taquin.distances(["2 1/3 0"], "top-row") == [-1]


def test_a_stopped_search_keeps_its_goal():
    board = taquin.scramble(5, seed=1)
    best = taquin.solve(board, "top-rows:3", optimal=True, time_limit=0)
    assert (best.status, best.goal) == ("stopped", taquin.Goal("top-rows:3", 5))


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: taquin.solve(WORD), "needs a goal with the same tiles"),
        (lambda: taquin.solve(WORD, "M O O/N O _"), "tile N is over"),
        (lambda: taquin.solve([[1, 2, 3], [4, 5, 5], [7, 8, 0]], TOP_ROW), "tile 5 appears twice"),
        (lambda: taquin.solve(HARD, "top-rows:4"), "1 to 3"),
        (lambda: taquin.solve(HARD, "top-row", partition="4-4"), "only one board meets"),
        (lambda: taquin.solve(HARD, "top-row", executor=ThreadPoolExecutor(1)), "only one board meets"),
        (lambda: taquin.Goal("fringe"), "needs size"),
    ],
)
def test_what_cannot_work_is_refused(call, reason):
    with pytest.raises(taquin.InvalidError, match=reason):
        call()
