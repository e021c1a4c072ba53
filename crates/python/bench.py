"""Measures the figures of docs/python.md. Build the tables first.

bench.py batch FILE --goal G --taquin BINARY   the package against the command line, on one board a line
bench.py cluster BOARD --goal G                two one-thread Dask workers against two local threads
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import Executor

import taquin

# Each program prints the seconds that it took after the interpreter had started.
PROGRAM = """
import sys, time
started = time.perf_counter()
import taquin
boards, goal, threads = open(sys.argv[1]).read().splitlines(), sys.argv[2], int(sys.argv[3])
{}
print(time.perf_counter() - started)
"""
WAYS = {
    "solve": "for board in boards: taquin.solve(board, goal, threads=threads)",
    "solve_many": "taquin.Solver(taquin.Board(boards[0]).size, goal, threads=threads).solve_many(boards)",
}


def batch(args):
    for threads in ("1", "2"):
        flags = ["--input", args.boards, "--goal", args.goal, "--threads", threads, "--format", "json"]
        commands = {"taquin solve": [args.taquin, "solve", *flags]}
        for name, line in WAYS.items():
            commands[name] = [sys.executable, "-c", PROGRAM.format(line), args.boards, args.goal, threads]
        whole, inside = ({name: [] for name in commands} for _ in range(2))
        for _ in range(args.rounds):
            for name, command in commands.items():
                started = time.perf_counter()
                output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
                whole[name].append(time.perf_counter() - started)
                inside[name].append(float(output) if name in WAYS else whole[name][-1])
        for name in commands:
            process, work = statistics.median(whole[name]), statistics.median(inside[name])
            print(f"{threads} threads, {name}: {work:.4f} s, {process:.4f} s as a whole process")


class Meter(Executor):
    def __init__(self, executor):
        self.executor, self.sizes = executor, []

    def submit(self, function, settings, unit, seconds):
        self.sizes.append(len(unit))
        return self.executor.submit(function, settings, unit, seconds)


def timed_search(name, args, **options):
    bounds = {}

    def note(progress):
        if progress.lower_bound not in bounds:
            bounds[progress.lower_bound] = progress
            print(f"  bound {progress.lower_bound}: {progress.generated:,} in {progress.seconds:.2f} s")

    solution = taquin.solve(args.boards, args.goal, optimal=True, on_progress=note, **options)
    rate = solution.generated / solution.seconds
    print(f"{name}: {len(solution)} moves, {solution.generated:,} in {solution.seconds:.2f} s, {rate:,.0f}/s")


def cluster(args):
    from distributed import Client, LocalCluster

    timed_search("two threads", args, threads=2)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as workers, Client(workers) as client:
        meter, before = Meter(client.get_executor()), os.times()
        timed_search("two workers", args, executor=meter)
        busy = sum(os.times()[:2]) - sum(before[:2])
    sizes = meter.sizes or [0]
    print(f"{len(meter.sizes)} units of {statistics.median(sizes):.0f} bytes (median), at most {max(sizes)}")
    print(f"client and scheduler: {busy:.2f} s of CPU, {1000 * busy / len(sizes):.1f} ms a unit")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["batch", "cluster"])
    parser.add_argument("boards")
    parser.add_argument("--goal", default="blank-last")
    parser.add_argument("--taquin", default="taquin")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    {"batch": batch, "cluster": cluster}[arguments.what](arguments)
