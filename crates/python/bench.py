"""Measures the Python figures of docs/performance.md. Build the tables first.

bench.py batch FILE --goal G --taquin BINARY   the package against the command line, on one board a line
bench.py cluster BOARD --goal G                two one-thread Dask workers against two local threads,
                                               and a projection from that
"""

import argparse
import statistics
import subprocess
import sys
import time
from concurrent.futures import Executor

import taquin
from taquin._cluster import UNITS_PER_WORKER, time_slice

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
        for _ in range(args.rounds or 15):
            for name, command in commands.items():
                started = time.perf_counter()
                output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
                whole[name].append(time.perf_counter() - started)
                inside[name].append(float(output) if name in WAYS else whole[name][-1])
        for name in commands:
            process, work = statistics.median(whole[name]), statistics.median(inside[name])
            print(f"{threads} threads, {name}: {work:.4f} s, {process:.4f} s as a whole process")


class Meter(Executor):
    """Notes each unit's size, and this process's CPU time by the bound at which the unit was sent."""

    def __init__(self, executor):
        self.executor, self.sizes, self.clocks, self.bound = executor, [], {}, 0

    def submit(self, function, settings, unit, *others):
        self.sizes.append(len(unit))
        self.clocks.setdefault(self.bound, []).append(time.process_time())
        return self.executor.submit(function, settings, unit, *others)

    def unit_cost(self):
        """Taken within the longest iteration, so that the small passes that run here do not count."""
        clocks = max(self.clocks.values(), key=len)
        return (clocks[-1] - clocks[0]) / (len(clocks) - 1)


def timed_search(solver, board, meter=None):
    """Returns the solution, and how many times larger each iteration is than the one before."""
    reached = {}

    def note(progress):
        reached.setdefault(progress.lower_bound, progress.generated)
        if meter:
            meter.bound = progress.lower_bound

    solution = solver.solve(board, optimal=True, on_progress=note, executor=meter)
    (low, before), (high, last) = list(reached.items())[-2:]
    # A pass that skips a bound stands for two.
    return solution, (last / before) ** (2 / (high - low))


def cluster(args):
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0}
    board = taquin.Board(args.boards)
    # The two take turns, since a machine's speed drifts. A first search reads the tables, and a second has them.
    seconds, costs = {"threads": [], "workers": []}, []
    for _ in range(args.rounds or 5):
        solver = taquin.Solver(board.size, args.goal, threads=2)
        seconds["threads"].append([timed_search(solver, board)[0].seconds for _ in range(2)])
        solver = taquin.Solver(board.size, args.goal)
        with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as pool, Client(pool) as client:
            first, _ = timed_search(solver, board, Meter(client.get_executor()))
            time.sleep(1)  # That search's running units end.
            meter = Meter(client.get_executor())
            second, growth = timed_search(solver, board, meter)
        seconds["workers"].append([first.seconds, second.seconds])
        costs.append(meter.unit_cost())
    for index, which in enumerate(["first", "second"]):
        local, spread = (sorted(pair[index] for pair in pairs) for pairs in seconds.values())
        for name, times in [("two threads", local), ("two workers", spread)]:
            print(
                f"{which} search, {name}: {statistics.median(times):.2f} s ({times[0]:.2f} to {times[-1]:.2f})"
            )
        print(f"{which} search: {statistics.median(local) / statistics.median(spread):.0%} of the speed")
    nodes, unit_cost = second.generated // len(meter.sizes), statistics.median(costs)
    print(
        f"{len(second)} moves; a unit: {nodes:,} nodes (mean), {statistics.median(meter.sizes):.0f} bytes (median)"
    )
    print(f"client and scheduler: {1000 * unit_cost:.0f} ms of CPU a unit; iterations grow x{growth:.1f}")
    for hours in (1, 24, 720):
        gains = (
            f"{slots}x{threads}: {3600 * hours / project(3600 * hours, slots, threads, unit_cost, growth):.0f}"
            for slots, threads in ((64, 1), (4, 16), (1024, 1), (64, 16))
        )
        print(f"projected speed-up of {hours} core-hours on slots x threads:", ", ".join(gains))


def project(core_seconds, slots, threads, unit_cost, growth):
    """The seconds for ten passes, of which the last but one is skipped."""
    shares = [growth**iteration for iteration in range(10) if iteration != 8]
    age = 0.0
    for share in shares:
        work, seconds = core_seconds * share / sum(shares), time_slice(age)
        if work < 0.5:  # About two million nodes, which are not split.
            age += work
            continue
        dealing = UNITS_PER_WORKER * slots * unit_cost
        age += dealing + max(work / (slots * threads), work / (threads * seconds) * unit_cost) + seconds
    return age


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["batch", "cluster"])
    parser.add_argument("boards")
    parser.add_argument("--goal", default="blank-last")
    parser.add_argument("--taquin", default="taquin")
    parser.add_argument("--rounds", type=int)
    arguments = parser.parse_args()
    {"batch": batch, "cluster": cluster}[arguments.what](arguments)
