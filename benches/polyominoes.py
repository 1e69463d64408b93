#!/usr/bin/env python3
"""Times `sissa polyomino count` against a peer that enumerates, in the same run.

The peer takes a number of cells as its argument and prints the number of fixed pieces of that size.
The exit code is 1 if the two disagree, or if sissa is the slower.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    kilobytes = usage.ru_maxrss / 1024 if sys.platform == "darwin" else usage.ru_maxrss
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, kilobytes / 1024, output)


def report(name: str, runs: list[Run]) -> float:
    """Prints the medians, and returns that of the time."""
    seconds = statistics.median(one.seconds for one in runs)
    cpu_seconds = statistics.median(one.cpu_seconds for one in runs)
    megabytes = max(one.megabytes for one in runs)
    print(f"{name:16} {seconds:7.2f} s {cpu_seconds:7.2f} s of CPU   at most {megabytes:.0f} MB")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the program to compare with")
    parser.add_argument("--sissa", default="target/release/sissa")
    parser.add_argument("--cells", type=int, default=24, help="the size that sissa counts")
    parser.add_argument("--peer-cells", type=int, default=17, help="the size that the peer counts")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--large", type=int, metavar="CELLS", help="also time sissa once at this size")
    options = parser.parse_args()
    if options.peer_cells > options.cells:
        parser.error("--peer-cells is above --cells")

    def count(cells: int) -> Run:
        return run([options.sissa, "polyomino", "count", str(cells), "--format", "json"])

    # Taking turns spreads any other load on the machine over both.
    pairs = [(run([options.peer, str(options.peer_cells)]), count(options.cells)) for _ in range(options.runs)]
    peer_seconds = report(f"peer, {options.peer_cells} cells", [peer for peer, _ in pairs])
    seconds = report(f"sissa, {options.cells} cells", [ours for _, ours in pairs])
    print(f"sissa takes {seconds / peer_seconds:.2f} of the peer's time")
    if options.large:
        report(f"sissa, {options.large} cells", [count(options.large)])

    peer, ours = pairs[0]
    fixed = json.loads(ours.output.splitlines()[options.peer_cells - 1])["fixed"]
    if fixed != peer.output.strip():
        sys.exit(f"at {options.peer_cells} cells sissa counts {fixed}, and the peer {peer.output.strip()}")
    return int(seconds >= peer_seconds)


if __name__ == "__main__":
    sys.exit(main())
