#!/usr/bin/env python3
"""Time solves and reviews in stages, each as a whole process, from nothing and with their tables stored."""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from against import run

METHODS = ("rows", "fringe", "tiles")
REVIEWED_MOVES = 300


def measure(taquin: Path, name: str, arguments: list[str], size: int, inputs: list[str]) -> None:
    method = arguments[arguments.index("--stages") + 1]
    with tempfile.TemporaryDirectory() as stored:
        built, _ = run(taquin, ["tables", "build", "--size", str(size), "--stages", method], stored)
        megabytes = sum(path.stat().st_size for path in Path(stored).iterdir()) / 1e6
        print(f"{name}: {megabytes:.0f} MB of tables, built in {built:.1f} s")
        for has_tables in (False, True):
            times, proven, count, length = [], 0, 0, 0
            for text in inputs:
                with tempfile.TemporaryDirectory() as empty:
                    command = [*arguments, "--format", "json"]
                    seconds, output = run(taquin, command, stored if has_tables else empty, text)
                answer = json.loads(output)
                times.append(1000 * seconds)
                proven += sum(one.get("solution_length", one["length"]) == one["lower_bound"] for one in answer["stages"])
                count += len(answer["stages"])
                length += answer["length"]
            print(
                f"  {'stored' if has_tables else 'from nothing'}: median {statistics.median(times):.0f} ms,"
                f" slowest {max(times):.0f} ms; {length / len(inputs):.0f} moves; {proven} of {count} stages proven"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("taquin", type=Path)
    parser.add_argument("--boards", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as unused:

        def boards(size: int, count: int) -> str:
            return run(options.taquin, ["scramble", "--size", str(size), "--count", str(count), "--seed", "1"], unused)[1]

        for method in METHODS:
            inputs = boards(4, options.boards).splitlines()
            measure(options.taquin, f"solve 4x4 by {method}", ["solve", "--stages", method], 4, inputs)
        # Without time, each tile is placed by rule, much as a beginner does.
        by_rule = ["solve", "--stages", "tiles", "--time-limit", "0", "--format", "json"]
        solves = run(options.taquin, by_rule, unused, boards(5, 10 * options.boards))[1].splitlines()
        solves.sort(key=lambda solve: abs(json.loads(solve)["length"] - REVIEWED_MOVES))
        measure(options.taquin, "review 5x5 by rows", ["review", "--stages", "rows"], 5, solves[: options.boards])


if __name__ == "__main__":
    main()
