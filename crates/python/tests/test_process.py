"""The package as a guest in its process: threads, signals, forks and files."""

import logging
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading

import pytest
from puzzles import ENDLESS, HARDEST, ROSETTA

import taquin

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


class Enough(Exception):
    pass


def test_other_threads_run_during_a_search_and_a_callback_can_stop_it():
    searching, other_ran = threading.Event(), threading.Event()
    threading.Thread(target=lambda: searching.wait() and other_ran.set(), daemon=True).start()

    def watch(progress):
        assert 58 <= progress.lower_bound <= 80
        if other_ran.is_set():
            raise Enough
        searching.set()

    # With this interval, the other thread gets the GIL only if the search gives it up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(Enough):
            taquin.solve(ENDLESS, heuristic="manhattan", time_limit=60, on_progress=watch)
    finally:
        sys.setswitchinterval(interval)


@posix
@pytest.mark.parametrize("call", ["solve(board, heuristic='manhattan')", "distances([board] * 100_000)"])
def test_ctrl_c_raises_and_leaves_the_solver_usable(call):
    script = f"""
import os, signal, threading, taquin
signal.signal(signal.SIGINT, signal.default_int_handler)
board, solver = taquin.Board({ENDLESS!r}), taquin.Solver(4, memory="64MiB")
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    solver.{call}
except KeyboardInterrupt:
    print(len(solver.solve({ROSETTA!r})))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=True
    )
    assert (done.stdout, done.stderr) == ("52\n", "")


@posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_solvers_and_games_survive_a_fork():
    solver = taquin.Solver(4, threads=2)
    game = taquin.Game(ROSETTA, solver=solver)
    assert len(solver.solve(ROSETTA)) == len(taquin.solve(ROSETTA)) == 52

    def child():
        signal.alarm(120)
        assert len(solver.solve(ROSETTA)) == len(taquin.solve(ROSETTA)) == game.hint().moves_left == 52

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0


def test_a_pickled_solver_keeps_its_goal():
    solver = pickle.loads(pickle.dumps(taquin.Solver(3, "blank-first", threads=1)))
    assert str(solver.solve(HARDEST).goal) == "0 1 2/3 4 5/6 7 8"


def test_a_pickled_goal_keeps_its_tiles():
    for board, goal in [("0 1 2/3 4 5/6 _ 7", "top-row"), ("B A/A _", "A A/? ?"), ("1 2/0 3", "blank-last")]:
        solution = taquin.solve(board, goal)
        copy = pickle.loads(pickle.dumps(solution.goal))
        assert (copy, copy.board) == (solution.goal, solution.goal.board)


def test_a_call_does_not_depend_on_the_goals_of_earlier_ones():
    taquin.solve("B A/A _", "A A/? ?")
    assert sorted(taquin.scramble(2, "A A/? ?", seed=1).tiles) == ["1", "A", "A", "_"]
    taquin.solve("1 2 3/4 5 6/7 0 8")
    assert taquin.distances(["0 1 2/3 4 5/6 _ 7"], "blank-last") == [1]


def test_tables_go_to_the_command_lines_directory_and_damage_is_logged(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("TAQUIN_TABLE_DIR", str(tmp_path))
    taquin.Solver((3, 4)).build_tables()
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size]
    assert files
    for path in files:
        path.write_bytes(path.read_bytes()[:-1])
    with caplog.at_level(logging.WARNING, "taquin"):
        assert len(taquin.solve("0 3 2 1/8 7 6 5/4 11 10 9")) == 53
    assert any(path.name in caplog.text for path in files)
