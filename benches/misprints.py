#!/usr/bin/env python3
"""Measures how often a planted misprint is found.

    benches/misprints.py FOLDER [--program target/release/sissa] [--sample N] [--seed 1] [--apart 25] [--list]

Changes one number by 1 in each formula that sissa proves in the documents of FOLDER, in a copy of the file. The misprint
is found if that formula, or one on the next line, is then refuted. A change that leaves the formula proved on the same
domain, as most do in an inequality, is counted apart. A new alarm anywhere else is a false alarm.

If FOLDER has a labels.tsv, with the columns file, line and truth, the formulas on its true lines are also counted alone.
"""

from __future__ import annotations

import argparse
import csv
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Answer = dict[str, Any]
SUFFIXES = {".tex", ".md", ".ptx", ".txt", ".html"}
NUMBER = re.compile(rb"(?<![\d#])\d+")


class Misprint(NamedTuple):
    path: Path
    line: int
    digit_at: int
    domains: tuple[str, ...]
    known_alarms: frozenset[int]


class Outcome(NamedTuple):
    kind: str
    misprint: Misprint
    detail: str = ""


def check(program: str, subject: Path | str) -> list[Answer]:
    done = subprocess.run([program, "check", str(subject), "--format", "json"], capture_output=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def covering(answers: list[Answer], at: int) -> list[Answer]:
    return [answer for answer in answers if answer["span"][0] <= at < answer["span"][1]]


def domains(answers: list[Answer]) -> tuple[str, ...]:
    return tuple(answer["reading"].partition(" for ")[2] for answer in answers if answer["verdict"] == "proved")


def is_still_true(program: str, answers: list[Answer], old_domains: tuple[str, ...]) -> bool:
    """Whether the changed formulas can be proved on the domains that they had before."""
    if domains(answers) == old_domains:
        return True
    proved = [answer["reading"].partition(" for ")[0] for answer in answers if answer["verdict"] == "proved"]
    claims = [f"{claim} for {domain}" if domain else claim for claim, domain in zip(proved, old_domains)]
    return len(proved) == len(old_domains) and all(
        answer["verdict"] == "proved" for claim in claims for answer in check(program, claim)
    )


def misprints(program: str, path: Path, choice: random.Random) -> Iterator[Misprint]:
    """One for each proved formula that has a number."""
    text, answers = path.read_bytes(), check(program, path)
    known = frozenset(answer["line"] for answer in answers if answer["verdict"] == "refuted")
    for answer in answers:
        if answer["verdict"] == "proved" and (numbers := list(NUMBER.finditer(text, *answer["span"]))):
            at = choice.choice(numbers).end() - 1
            yield Misprint(path, answer["line"], at, domains(covering(answers, at)), known)


def copies(sample: Iterable[Misprint], apart: int) -> list[list[Misprint]]:
    """The misprints to plant in each copy: as many as lie so many lines apart."""
    groups: list[list[Misprint]] = []
    for misprint in sorted(sample):
        with_room = (it for it in groups if it[-1].path == misprint.path and it[-1].line + apart <= misprint.line)
        if group := next(with_room, None):
            group.append(misprint)
        else:
            groups.append([misprint])
    return groups


def outcomes(program: str, planted: list[Misprint]) -> Iterator[Outcome]:
    text = bytearray(planted[0].path.read_bytes())
    for misprint in planted:
        text[misprint.digit_at] += -1 if text[misprint.digit_at] == ord("9") else 1
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / planted[0].path.name
        copy.write_bytes(text)
        after = check(program, copy)
    alarms = [answer for answer in after if answer["verdict"] == "refuted"]
    strays = [alarm for alarm in alarms if alarm["line"] not in planted[0].known_alarms]
    for misprint in planted:
        here = covering(after, misprint.digit_at)
        own = [alarm for alarm in strays if alarm in here or abs(alarm["line"] - misprint.line) <= 1]
        strays = [alarm for alarm in strays if alarm not in own]
        if own or any(answer in alarms for answer in here):
            yield Outcome("found", misprint)
        else:
            is_true = is_still_true(program, here, misprint.domains)
            detail = "; ".join(f"{it['claim']}: {it.get('reason') or 'proved ' + it['reading']}" for it in here)
            yield Outcome("still proved" if is_true else "missed", misprint, detail)
    for alarm in strays:
        nearest = min(planted, key=lambda misprint: abs(misprint.line - alarm["line"]))
        yield Outcome("false alarm", nearest, f"line {alarm['line']}: {alarm['claim']}")


def labelled_lines(folder: Path) -> set[tuple[str, int]]:
    """The lines that are labelled true, and those next to them."""
    path = folder / "labels.tsv"
    lines = path.read_text().splitlines() if path.exists() else []
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return {(row["file"], int(row["line"]) + step) for row in rows if row["truth"] == "true" for step in (-1, 0, 1)}


def summary(results: Iterable[Outcome]) -> str:
    tally = Counter(result.kind for result in results)
    changed = tally["found"] + tally["missed"]
    return (
        f"found {tally['found']} of {changed} ({tally['found'] / max(changed, 1):.1%}); "
        f"{tally['still proved']} more were still proved; {tally['false alarm']} false alarms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/release/sissa")
    parser.add_argument("--sample", type=int, help="how many formulas to change, if not all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--apart", type=int, default=25, help="the least number of lines between two changes in a copy")
    parser.add_argument("--list", action="store_true", help="print each change that was not found")
    options = parser.parse_args()
    choice = random.Random(options.seed)
    paths = sorted(path for path in options.folder.iterdir() if path.suffix in SUFFIXES)
    possible = [misprint for path in paths for misprint in misprints(options.program, path, choice)]
    sample = choice.sample(possible, min(options.sample or len(possible), len(possible)))
    results = [result for planted in copies(sample, options.apart) for result in outcomes(options.program, planted)]
    for kind, misprint, detail in sorted(results):
        if options.list and kind != "found":
            print(f"{kind}: {misprint.path.name}:{misprint.line}: {detail}")
    print(f"changed {len(sample)} of {len(possible)} formulas")
    print(f"all: {summary(results)}")
    if labelled := labelled_lines(options.folder):
        print(f"labelled: {summary(it for it in results if (it.misprint.path.name, it.misprint.line) in labelled)}")


if __name__ == "__main__":
    main()
