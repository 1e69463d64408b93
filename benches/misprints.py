#!/usr/bin/env python3
"""Measures how often a planted misprint is found.

    benches/misprints.py FOLDER [--program target/release/sissa] [--sample 100] [--seed 1] [--list]

Draws a sample of the formulas that sissa proves in the documents of FOLDER, and changes one number in each by 1, in a
copy of the file. The misprint is found if that formula, or the next link of its chain, is then refuted. Changes that
leave the formula proved, as most do in an inequality, are counted apart. A new alarm anywhere else is a false alarm.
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
from typing import Any, NamedTuple

Answer = dict[str, Any]
SUFFIXES = {".tex", ".md", ".ptx", ".txt", ".html"}
NUMBER = re.compile(rb"(?<![\d#])\d+")


class Misprint(NamedTuple):
    path: Path
    line: int
    digit_at: int
    known_alarms: frozenset[int]


def check(program: str, path: Path) -> list[Answer]:
    done = subprocess.run([program, "check", str(path), "--format", "json"], capture_output=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def misprints(program: str, path: Path, choice: random.Random) -> Iterator[Misprint]:
    """One for each proved formula that has a number."""
    text, answers = path.read_bytes(), check(program, path)
    known = frozenset(answer["line"] for answer in answers if answer["verdict"] == "refuted")
    for answer in answers:
        if answer["verdict"] == "proved" and (numbers := list(NUMBER.finditer(text, *answer["span"]))):
            yield Misprint(path, answer["line"], choice.choice(numbers).end() - 1, known)


def outcomes(program: str, misprint: Misprint) -> Iterator[tuple[str, str]]:
    path, line, at, known = misprint
    text = path.read_bytes()
    digit = int(text[at : at + 1])
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        copy.write_bytes(text[:at] + str(digit + 1 if digit < 9 else 8).encode() + text[at + 1 :])
        after = check(program, copy)
    here = [answer for answer in after if answer["span"][0] <= at < answer["span"][1]]
    alarms = [answer for answer in after if answer["verdict"] == "refuted" and answer["line"] not in known]
    elsewhere = [alarm for alarm in alarms if alarm not in here and abs(alarm["line"] - line) > 1]
    place = f"{path.name}:{line}"
    if len(alarms) > len(elsewhere):
        yield "found", place
    elif here and all(answer["verdict"] == "proved" for answer in here):
        yield "still proved", f"{place}: {here[0]['reading']}"
    else:
        yield "missed", f"{place}: " + "; ".join(f"{answer['claim']}: {answer['reason']}" for answer in here)
    for alarm in elsewhere:
        yield "false alarm", f"{place}: line {alarm['line']}: {alarm['claim']}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/release/sissa")
    parser.add_argument("--sample", type=int, default=100, help="how many formulas to change")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="print each change that was not found")
    options = parser.parse_args()
    choice = random.Random(options.seed)
    paths = sorted(path for path in options.folder.iterdir() if path.suffix in SUFFIXES)
    possible = [misprint for path in paths for misprint in misprints(options.program, path, choice)]
    sample = sorted(choice.sample(possible, min(options.sample, len(possible))))
    tally: Counter[str] = Counter()
    for misprint in sample:
        for outcome, detail in outcomes(options.program, misprint):
            tally[outcome] += 1
            if options.list and outcome != "found":
                print(f"{outcome}: {detail}", flush=True)
    made_false = tally["found"] + tally["missed"]
    print(f"changed {len(sample)} of {len(possible)} formulas")
    print(f"found {tally['found']} of {made_false} ({tally['found'] / max(made_false, 1):.0%})")
    print(f"{tally['still proved']} changes left the formula proved; {tally['false alarm']} false alarms")


if __name__ == "__main__":
    main()
