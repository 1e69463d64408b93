#!/usr/bin/env python3
"""Measures how often a planted misprint is found.

    benches/misprints.py FOLDER [--program target/release/sissa] [--seed 1] [--list]

For each formula that sissa proves in the documents of FOLDER, one number in it is changed by 1, in a copy of the
file. The misprint is found if that formula, or the next link of its chain, is then refuted. Changes that leave the
formula proved, as most do in an inequality, are counted apart. An alarm anywhere else is a false alarm.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Answer = dict[str, Any]
SUFFIXES = {".tex", ".md", ".ptx", ".txt", ".html"}
NUMBER = re.compile(rb"(?<![\d#])\d+")


def check(program: str, path: Path) -> list[Answer]:
    done = subprocess.run([program, "check", str(path), "--format", "json"], capture_output=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def outcomes(program: str, path: Path, choice: random.Random) -> Iterator[tuple[str, str]]:
    text, before = path.read_bytes(), check(program, path)
    known = {answer["line"] for answer in before if answer["verdict"] == "refuted"}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        for answer in (answer for answer in before if answer["verdict"] == "proved"):
            numbers = list(NUMBER.finditer(text, *answer["span"]))
            if not numbers:
                continue
            at = choice.choice(numbers).end() - 1
            digit = int(text[at : at + 1])
            copy.write_bytes(text[:at] + str(digit + 1 if digit < 9 else 8).encode() + text[at + 1 :])
            after = check(program, copy)
            here = [other for other in after if other["span"][0] <= at < other["span"][1]]
            alarms = [other for other in after if other["verdict"] == "refuted"]
            place = f"{path.name}:{answer['line']}"
            if any(other in here or abs(other["line"] - answer["line"]) <= 1 for other in alarms):
                yield "found", place
            elif here and all(other["verdict"] == "proved" for other in here):
                yield "still proved", f"{place}: {here[0]['reading']}"
            else:
                yield "missed", f"{place}: " + "; ".join(f"{other['claim']}: {other['reason']}" for other in here)
            for other in alarms:
                if other not in here and other["line"] not in known and abs(other["line"] - answer["line"]) > 1:
                    yield "false alarm", f"{place}: line {other['line']}: {other['claim']}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/release/sissa")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="print each change that was not found")
    options = parser.parse_args()
    choice = random.Random(options.seed)
    tally: Counter[str] = Counter()
    for path in sorted(path for path in options.folder.iterdir() if path.suffix in SUFFIXES):
        for outcome, detail in outcomes(options.program, path, choice):
            tally[outcome] += 1
            if options.list and outcome != "found":
                print(f"{outcome}: {detail}", flush=True)
    made_false = tally["found"] + tally["missed"]
    print(f"found {tally['found']} of {made_false} ({tally['found'] / max(made_false, 1):.0%})")
    print(f"{tally['still proved']} changes left the formula proved; {tally['false alarm']} false alarms")


if __name__ == "__main__":
    main()
