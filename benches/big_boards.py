#!/usr/bin/env python3
"""Print the lengths of big square boards' solutions as a table, and plot them beside people's records.

Usage: big_boards.py TAQUIN docs/images/big-boards.svg
"""

import json
import math
import subprocess
import sys
from pathlib import Path

Curve = dict[int, float]

SIDES = [10, 16, 20, 30, 50, 100, 160, 256]
# A label, the flags of `taquin solve`, and the sides.
RUNS = [
    ("`rows`", ["--algorithm", "rows"], SIDES),
    ("0.2 s", ["--time-limit", "0.2s"], SIDES[:6]),
    ("2 s", [], SIDES),
    ("30 s", ["--time-limit", "30s"], SIDES[-2:]),
]
# The fewest moves on slidysim, as archived in dphdmn/slidyarch, over the side cubed.
PEOPLE = {16: 1.16, 20: 1.18, 30: 1.30, 50: 1.51, 100: 1.56}
COLOURS = ["#777777", "#56b4e9", "#0072b2", "#009e73", "#d55e00"]
# Larger boards vary little, so one is enough.
BOARDS, LARGEST_REPEATED = 3, 50
LEFT, RIGHT, TOP, BOTTOM = 60, 560, 50, 300
LOWEST, HIGHEST = 0.5, 2.5


def run(taquin: str, *args: str, text: str = "") -> str:
    return subprocess.run([taquin, *args], input=text, capture_output=True, text=True, check=True).stdout


def mean_length(taquin: str, side: int, flags: list[str]) -> float:
    """Over the side cubed."""
    count = BOARDS if side <= LARGEST_REPEATED else 1
    boards = run(taquin, "scramble", "--size", str(side), "--count", str(count), "--seed", "1")
    answers = run(taquin, "solve", "--format", "json", *flags, text=boards).splitlines()
    return sum(int(json.loads(line)["length"]) for line in answers) / (count * side**3)


def table(curves: dict[str, Curve]) -> str:
    rows = [["n", *map(str, SIDES)], ["---"] * (len(SIDES) + 1)]
    rows += [[label, *(f"{curve[n]:.2f}" if n in curve else "" for n in SIDES)] for label, curve in curves.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def plot(curves: dict[str, Curve]) -> str:
    def x(side: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * math.log(side / SIDES[0], SIDES[-1] / SIDES[0]), 1)

    def y(ratio: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (ratio - LOWEST) / (HIGHEST - LOWEST), 1)

    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 350" font-family="sans-serif" font-size="13">',
        '<rect width="600" height="350" fill="white"/>',
        f'<text x="{LEFT}" y="22">Moves over n&#179;</text>',
        f'<text x="{(LEFT + RIGHT) // 2}" y="340" text-anchor="middle">Side n</text>',
        f'<path d="M{LEFT} {y(2 / 3)}H{RIGHT}" stroke="black" stroke-dasharray="4"/>',
        f'<text x="{RIGHT}" y="{y(2 / 3)}" dy="15" text-anchor="end">Manhattan distance</text>',
    ]
    for ratio in (half / 2 for half in range(int(2 * LOWEST), int(2 * HIGHEST) + 1)):
        parts.append(f'<path d="M{LEFT} {y(ratio)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{LEFT - 8}" y="{y(ratio)}" dy="4" text-anchor="end">{ratio}</text>')
    parts += [f'<text x="{x(side)}" y="{BOTTOM + 20}" text-anchor="middle">{side}</text>' for side in SIDES]
    for index, ((label, curve), colour) in enumerate(zip(curves.items(), COLOURS, strict=True)):
        points = " ".join(f"{x(side)},{y(ratio)}" for side, ratio in curve.items())
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts.append(f'<text x="{240 + 52 * index}" y="22" font-weight="bold" fill="{colour}">{label.strip("`")}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main(taquin: str, image: str) -> None:
    curves = {label: {side: mean_length(taquin, side, flags) for side in sides} for label, flags, sides in RUNS}
    curves["people's records"] = PEOPLE
    print(table(curves))
    Path(image).write_text(plot(curves))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
