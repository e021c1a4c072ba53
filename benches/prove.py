#!/usr/bin/env python3
"""Prove each board of a file, one at a time, and print its nodes and seconds.

Stop it at any time. The same command goes on from the checkpoints in DIRECTORY, and adds up the times.
Flags after DIRECTORY go to `taquin solve`. Store the tables first, or the first boards pay for them.
"""

import argparse
import hashlib
import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

Answer = dict[str, Any]


def answers(command: list[str]) -> list[Answer]:
    output = subprocess.run([*command, "--format", "json"], stdout=subprocess.PIPE, text=True, check=False).stdout
    return [json.loads(line) for line in output.splitlines()]


def prove(taquin: str, puzzle: Answer, directory: Path, flags: list[str]) -> Answer:
    """The board's last answer, with the seconds of all its runs."""
    name = hashlib.sha256(f"{puzzle['board']} {puzzle['goal']}".encode()).hexdigest()[:16]
    log, checkpoint = directory / f"{name}.json", directory / f"{name}.checkpoint"
    before: Answer = json.loads(log.read_text()) if log.exists() else {}
    if before.get("status") == "optimal":
        return before
    command = [taquin, "solve", puzzle["board"], "--goal", puzzle["goal"], "--checkpoint", str(checkpoint)]
    answer = next(iter(answers([*command, *flags])), {})
    if "seconds" not in answer:
        sys.exit(f"{puzzle['board']}: {answer.get('reason', 'no answer')}")
    answer["seconds"] += before.get("seconds", 0)
    draft = log.with_suffix(".draft")
    draft.write_text(json.dumps(answer))
    draft.replace(log)
    return answer


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("taquin")
    parser.add_argument("boards", help="a file in any form that taquin reads")
    parser.add_argument("directory", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    puzzles = answers([args.taquin, "check", "--input", args.boards])
    for puzzle in puzzles or [{"reason": "there are no boards"}]:
        if not puzzle.get("solvable"):
            sys.exit(f"{args.boards}: {puzzle['reason']}")
    args.directory.mkdir(parents=True, exist_ok=True)

    # Ctrl-C reaches taquin too, which saves its checkpoint and answers.
    interrupts: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    done: list[Answer] = []
    print("id\tstatus\tlength\tnodes\tseconds")
    for number, puzzle in enumerate(puzzles, 1):
        answer = prove(args.taquin, puzzle, args.directory, args.flags)
        done.append(answer)
        label = json.dumps(puzzle.get("id", str(number)))[1:-1]
        figures = f"{answer.get('length', '-')}\t{answer['generated']}\t{answer['seconds']:.2f}"
        print(f"{label}\t{answer['status']}\t{figures}", flush=True)
        if interrupts:
            break
    proven = sum(answer["status"] == "optimal" for answer in done)
    nodes, seconds = (sum(answer[field] for answer in done) for field in ("generated", "seconds"))
    print(f"total\t{proven} of {len(puzzles)} proven\t-\t{nodes}\t{seconds:.2f}")
    return 0 if proven == len(puzzles) else 3


if __name__ == "__main__":
    sys.exit(main())
