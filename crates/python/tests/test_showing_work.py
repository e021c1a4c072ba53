import pickle

import numpy
import pytest

import taquin

EASY = "4 1 3/7 2 6/0 5 8"
HARD = "8 6 7/2 5 4/3 0 1"


def test_a_solution_says_what_ran():
    solution = pickle.loads(pickle.dumps(taquin.solve(HARD, partition=["4-4", "1 2 3/4 5 6/7 8"])))
    assert (solution.algorithm, solution.heuristic, solution.tables[1]) == ("ida", "pdb", "1 2 3/4 5 6/7 8")
    assert solution.iterations[-1].bound == 31
    assert sum(iteration.generated for iteration in solution.iterations) == solution.generated
    assert taquin.solve(EASY, algorithm="bfs").heuristic is None


def test_a_partition_survives_a_pickle_and_gives_each_group_its_value():
    solver = pickle.loads(pickle.dumps(taquin.Solver(3, partition="1 7/8/2 3 4 5 6")))
    first, mirrored = solver.partition_values("1 2 3/4 5 6/0 7 8")
    assert (first.groups, first.values, mirrored.mirror_image) == (
        [[1, 7], [8], [2, 3, 4, 5, 6]],
        [1, 1, 0],
        True,
    )
    assert solver.estimate(HARD) == max(sum(value.values) for value in solver.partition_values(HARD))
    with pytest.raises(taquin.InvalidError, match="add up to 9"):
        taquin.Solver(3, partition="4-5")
    with pytest.raises(TypeError, match="a partition is text"):
        taquin.Solver(3, partition=[[1, 2], [3]])


def test_steps_are_in_words():
    solution = taquin.solve(EASY, metric="multi")
    steps = solution.steps()
    assert (str(steps[0]), len(steps), steps[-1].board) == ("1. Slide 7 and 4 down", 4, solution.goal)
    assert all(str(step) in solution.sheet() for step in steps)


def test_a_trace_ends_at_the_goal_or_at_its_limit():
    solver = taquin.Solver(3)
    trace = solver.trace(EASY, algorithm="astar", heuristic="misplaced")
    assert [(node.g, node.h) for node in trace.expansions] == [(g, 6 - g) for g in range(6)]
    assert (len(trace.solution), trace.dot().count("->")) == (6, 6)
    cut = solver.trace(HARD, algorithm="bfs", limit=1001)
    assert (len(cut.expansions), cut.solution) == (1001, None)
    assert "limit" in cut.reason
    with pytest.raises(taquin.InvalidError, match="too many"):
        cut.dot()


def test_an_unfinished_solve_is_reviewed():
    review = taquin.Solver(3).review(EASY, "UURR")
    assert (review.optimal, review.remaining, len(review.solution)) == (6, 4, 6)
    assert [(mistake.number, mistake.best) for mistake in review.mistakes] == [(4, ["D"])]


def test_a_table_is_an_array_with_placements(tmp_path):
    solver = taquin.Solver((2, 3), "blank-first", table_dir=tmp_path, partition="1 2 3 4 5")
    solver.build_tables()
    (stored,) = taquin.stored_tables(tmp_path)
    table = taquin.Table(stored.path, solver.goal)
    distances = table.distances()
    reachable = distances[distances != taquin.Table.UNREACHABLE]
    assert (table.tiles, table.entries, table.mean) == ([1, 2, 3, 4, 5], 360, pytest.approx(reachable.mean()))
    assert numpy.bincount(reachable).tolist() == table.histogram
    boards = [table.placement(index) for index in numpy.arange(len(distances))]
    assert solver.distances(boards) == [
        -1 if distance == 255 else distance for distance in distances.tolist()
    ]
    assert [table.index(board) for board in boards] == list(range(720))
    with pytest.raises(IndexError):
        table.placement(720)
    with pytest.raises(taquin.InvalidError, match="does not serve"):
        taquin.Table(stored.path, taquin.Board("1 0 2/3 4 5"))
