"""Times `dataset` beside the one-file adapter, and `Engine.values` beside `eval`, and checks that they agree."""

import argparse
import resource
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import quartobase

ADAPTER = Path(__file__).resolve().parents[2] / "tools/python/quartobase.py"
SIGNED = {"D": 0} | {f"{letter}{n}": sign * n for letter, sign in (("W", 1), ("L", -1)) for n in range(17)}


def peak_megabytes() -> float:
    """Linux counts in KiB."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def texts(boards: NDArray[np.int8], hands: NDArray[np.int8]) -> list[str]:
    return [str(quartobase.Position.from_board(*row)) for row in zip(boards.tolist(), hands.tolist(), strict=True)]


def time_dataset(program: str, rows: int, depths: range, sample: int) -> None:
    before, started = peak_megabytes(), time.perf_counter()
    data = quartobase.dataset(rows, depths)
    ours, grown = (time.perf_counter() - started) / rows, peak_megabytes() - before

    # The rows are in random order, so the first stand for all. The adapter is spared the drawing.
    positions = texts(data["boards"][:sample], data["hands"][:sample])
    labels = np.full((len(positions), 16, 16), quartobase.ILLEGAL, np.int8)
    with runpy.run_path(str(ADAPTER))["Engine"](program) as adapter:
        started = time.perf_counter()
        for position, hand, row in zip(positions, data["hands"], labels, strict=False):
            for move in adapter.analyze(position).moves:
                gift = move.piece
                row[move.square, hand if gift is None else gift] = SIGNED[move.value]
        theirs = (time.perf_counter() - started) / len(positions)
    if not np.array_equal(labels, data["move_values"][:sample]):
        sys.exit("error: the adapter's labels differ")
    print(f"== {rows} rows of depths {depths[0]} to {depths[-1]}, beside the one-file adapter on {len(positions)}")
    print(f"dataset {ours * 1e6:.1f} us a row, the adapter {theirs * 1e6:.1f} us: {theirs / ours:.2f}x")
    print(
        f"peak memory grew by {grown:.0f} MB, for {sum(array.nbytes for array in data.values()) / 1e6:.0f} MB of arrays"
    )


def time_values(program: str, depth: int, count: int) -> None:
    lines = subprocess.check_output([program, "sample", f"--depth={depth}", f"--count={count}", "--seed=1"], text=True)
    positions = [quartobase.Position(line) for line in lines.splitlines()]
    boards, hands = np.array([one.board for one in positions]), np.array([one.hand for one in positions])
    ratios = []
    with tempfile.TemporaryFile("w+") as questions, tempfile.TemporaryFile("w+") as answers:
        questions.write(lines)
        for _ in range(5):
            questions.seek(0)
            answers.seek(0)
            started = time.perf_counter()
            subprocess.run([program, "eval"], stdin=questions, stdout=answers, check=True)
            between = time.perf_counter()
            # A new engine each time, since the program opens one too.
            values = quartobase.Engine().values(boards, hands)
            ratios.append((between - started) / (time.perf_counter() - between))
        answers.seek(0)
        if [SIGNED[line.split()[1]] for line in answers] != values.tolist():
            sys.exit("error: eval's values differ")
    print(f"depth {depth}, {count} positions: {statistics.median(ratios):.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of the quartobase binary")
    parser.add_argument("--rows", type=int, default=1_000_000, help="the size of the dataset")
    parser.add_argument("--depths", type=int, nargs=2, default=[5, 13], metavar=("FIRST", "LAST"))
    parser.add_argument("--sample", type=int, default=20_000, help="how many of its rows the adapter labels")
    options = parser.parse_args()
    # First, since the peak of memory only ever rises.
    time_dataset(options.program, options.rows, range(options.depths[0], options.depths[1] + 1), options.sample)
    print("== the speed of values over that of eval, as the median of five")
    for depth, count in (7, 300_000), (8, 20_000), (10, 300_000):
        time_values(options.program, depth, count)


if __name__ == "__main__":
    main()
