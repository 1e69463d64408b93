#!/usr/bin/env python3
"""Times sissa against computer algebra systems, on the claims of a corpus that both decide.

    peers.py PEERS CORPUS [maxima] [sympy]

CORPUS is a table with the columns id, truth and claim. PEERS is a program that takes a peer's name and such a table,
and prints id, outcome and seconds for each claim. Its times leave out start-up; ours are of a whole process, with
one thread that proves and one that prints. The program is $SISSA, or target/release/sissa.
"""

from __future__ import annotations

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

PROGRAM = os.environ.get("SISSA", "target/release/sissa")
Row = dict[str, str]


def table(lines: Iterable[str]) -> list[Row]:
    rows = (line for line in lines if not line.startswith("#"))
    return list(csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE))


def check(claims: list[str], folder: Path) -> tuple[list[str], float]:
    """Our verdict on each claim, and the seconds for all of them."""
    spec = folder / "claims.sissa"
    spec.write_text("\n".join(claims) + "\n", encoding="utf-8")
    command = [PROGRAM, "check", "--jobs", "1", "--format", "json", str(spec)]
    start = time.monotonic()
    output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    seconds = time.monotonic() - start
    return [json.loads(line)["verdict"] for line in output.splitlines()], seconds


def main(peers: str, corpus: Path, names: list[str]) -> None:
    # A peer can only confirm a claim, so the false ones are left out.
    rows = [row for row in table(corpus.read_text(encoding="utf-8").splitlines()) if row["truth"] == "true"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        verdicts, _ = check([row["claim"] for row in rows], folder)
        proved = {row["id"]: row["claim"] for row, verdict in zip(rows, verdicts, strict=True) if verdict == "proved"}
        print(f"sissa proves {len(proved)} of {len(rows)}")
        true_claims = folder / "true.tsv"
        lines = ["id\ttruth\tclaim", *(f"{row['id']}\ttrue\t{row['claim']}" for row in rows)]
        true_claims.write_text("\n".join(lines) + "\n", encoding="utf-8")
        for name in names:
            output = subprocess.run([peers, name, str(true_claims)], capture_output=True, text=True, check=True).stdout
            confirmed = [row for row in table(output.splitlines()) if row["outcome"] == "confirmed"]
            shared = [row for row in confirmed if row["id"] in proved]
            theirs = sum(float(row["seconds"]) for row in shared)
            _, ours = check([proved[row["id"]] for row in shared], folder)
            print(
                f"{name} confirms {len(confirmed)}; on the {len(shared)} that both decide it takes {theirs:.2f} s "
                f"and sissa {ours:.3f} s, which is 1/{theirs / ours:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:] or ["maxima", "sympy"])
