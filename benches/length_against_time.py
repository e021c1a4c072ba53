#!/usr/bin/env python3
"""Plot the length of big boards' solutions against the time limit.

Usage: length_against_time.py TAQUIN > docs/images/big-boards.svg
"""

import json
import math
import subprocess
import sys

COLOURS = {"5x5": "#0072b2", "6x6": "#009e73", "7x7": "#d55e00"}
LIMITS_MS = [30, 100, 300, 1000, 3000]
BOARDS = 3
LEFT, RIGHT, TOP, BOTTOM = 60, 560, 40, 300


def run(taquin: str, *args: str, text: str = "") -> str:
    return subprocess.run([taquin, *args], input=text, capture_output=True, text=True, check=True).stdout


def ratios(taquin: str, size: str) -> list[float]:
    """The total length over the total Manhattan distance, at each limit."""
    boards = run(taquin, "scramble", "--size", size, "--count", str(BOARDS), "--seed", "1")

    def answers(*args: str) -> list[str]:
        return run(taquin, *args, "--format", "json", text=boards).splitlines()

    manhattan = sum(json.loads(line)["heuristics"]["manhattan"] for line in answers("check"))
    runs = (answers("solve", "--time-limit", f"{limit}ms") for limit in LIMITS_MS)
    return [sum(json.loads(line)["length"] for line in lines) / manhattan for lines in runs]


def plot(curves: dict[str, list[float]]) -> str:
    tenths = [10 * ratio for curve in curves.values() for ratio in curve]
    low, high = math.floor(min(tenths)), math.ceil(max(tenths))

    def x(limit: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * math.log(limit / LIMITS_MS[0], LIMITS_MS[-1] / LIMITS_MS[0]), 1)

    def y(ratio: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (10 * ratio - low) / (high - low), 1)

    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 350" font-family="sans-serif" font-size="13">',
        '<rect width="600" height="350" fill="white"/>',
        f'<text x="{LEFT}" y="22">Length, in Manhattan distances</text>',
        f'<text x="{(LEFT + RIGHT) // 2}" y="340" text-anchor="middle">Time limit</text>',
    ]
    for ratio in (tenth / 10 for tenth in range(low, high + 1)):
        parts.append(f'<path d="M{LEFT} {y(ratio)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{LEFT - 8}" y="{y(ratio)}" dy="4" text-anchor="end">{ratio}</text>')
    for limit in LIMITS_MS:
        parts.append(f'<text x="{x(limit)}" y="{BOTTOM + 20}" text-anchor="middle">{limit / 1000:g} s</text>')
    for index, (size, curve) in enumerate(curves.items()):
        points = " ".join(f"{x(limit)},{y(ratio)}" for limit, ratio in zip(LIMITS_MS, curve, strict=True))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{COLOURS[size]}" stroke-width="2.5"/>')
        parts.append(f'<text x="{400 + 55 * index}" y="22" font-weight="bold" fill="{COLOURS[size]}">{size}</text>')
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(plot({size: ratios(sys.argv[1], size) for size in COLOURS}))
