"""One search spread over threads, processes and a Dask cluster."""

import os
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from puzzles import ENDLESS, ROSETTA, UNSOLVABLE, reaches_goal

import taquin

# Board 82 of Korf (1985), given a half turn to suit the blank-last goal.
LONG = "0 12 11 1/4 10 13 9/5 8 7 3/15 14 6 2"
LENGTH = 62
# Small tables keep the search long enough to be split.
SMALL = {"memory": "32MiB"}


class Recorder(ThreadPoolExecutor):
    def __init__(self, workers):
        super().__init__(workers)
        self.futures = []

    def submit(self, *args):
        self.futures.append(super().submit(*args))
        return self.futures[-1]


class Stalled(Executor):
    """A cluster without workers."""

    def __init__(self):
        self.futures = []

    def submit(self, *args):
        self.futures.append(Future())
        return self.futures[-1]


def assert_proven(solution):
    assert (len(solution), solution.status) == (LENGTH, "optimal")
    assert reaches_goal(solution)


def test_threads_prove_it_and_leave_no_unit_waiting():
    with Recorder(1) as executor:
        assert_proven(taquin.solve(LONG, executor=executor, **SMALL))
        assert len(executor.futures) >= 2
        assert sum(not future.done() for future in executor.futures) <= 1


def test_processes_prove_it():
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as executor:
        assert_proven(taquin.solve(LONG, executor=executor, **SMALL))


def test_what_needs_no_workers_sends_them_nothing():
    executor = Stalled()
    assert len(taquin.solve(ROSETTA, executor=executor, **SMALL)) == 52
    with pytest.raises(taquin.UnsolvableError):
        taquin.solve(UNSOLVABLE, executor=executor)
    with pytest.raises(taquin.InvalidError, match="25 cells"):
        taquin.solve(taquin.scramble(6, seed=1), executor=executor)
    assert not executor.futures


def test_the_time_limit_holds_without_workers():
    executor = Stalled()
    best = taquin.solve(ENDLESS, executor=executor, time_limit=3, **SMALL)
    assert best.status == "stopped"
    assert 58 <= best.lower_bound <= 80 <= best.length
    assert all(future.cancelled() for future in executor.futures)


def test_a_workers_failure_is_raised_and_the_checkpoint_keeps_the_work(tmp_path):
    class Failing(Recorder):
        def submit(self, *args):
            return super().submit(*args) if len(self.futures) < 4 else super().submit(divmod, 1, 0)

    options = {"checkpoint": tmp_path / "search", **SMALL}
    before, after = [], []
    with Failing(1) as executor, pytest.raises(ZeroDivisionError):
        taquin.solve(ENDLESS, executor=executor, on_progress=before.append, **options)

    def first_report(progress):
        after.append(progress)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        taquin.solve(ENDLESS, on_progress=first_report, **options)
    assert after[0].lower_bound >= before[-1].lower_bound
    assert after[0].generated >= before[-1].generated
    with pytest.raises(taquin.InvalidError, match="another board"):
        taquin.solve(ROSETTA, executor=Stalled(), **options)


def test_a_local_checkpoint_resumes_on_an_executor(tmp_path):
    options = {"checkpoint": tmp_path / "search", **SMALL}
    assert taquin.solve(LONG, time_limit=0.01, **options).status == "stopped"
    with Recorder(2) as executor:
        assert_proven(taquin.solve(LONG, executor=executor, **options))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_dask_proves_it_although_a_worker_is_killed(tmp_path):
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]
        executor = client.get_executor()

        class Saboteur(Executor):
            sent = 0

            def submit(self, *args):
                self.sent += 1
                if self.sent > 1 and victims:
                    os.kill(victims.pop(), signal.SIGKILL)
                return executor.submit(*args)

        assert_proven(taquin.solve(LONG, executor=Saboteur(), **SMALL))
        assert not victims


def test_two_dask_searches_of_one_board_share_no_task(tmp_path):
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=1, threads_per_worker=2, **settings) as cluster, Client(cluster) as client:
        executor, keys = client.get_executor(), []

        class Keyed(Executor):
            def submit(self, function, *args):
                # The key that the executor's own call gets.
                keys.append(client.submit(function, *args).key)
                return executor.submit(function, *args)

        with ThreadPoolExecutor(2) as callers:
            for solution in callers.map(lambda _: taquin.solve(LONG, executor=Keyed(), **SMALL), range(2)):
                assert_proven(solution)
        assert len(set(keys)) == len(keys) >= 4
