#!/usr/bin/env python3
"""Counts the claims that `sissa lean` exports, and those of them that Lean accepts.

Usage: benches/lean.py FILE...

A file is a spec file, or a table with the columns `family`, `truth` and `claim`, of which the true rows are used.
SISSA and LEAN name the two programs. If CACHE names a file, proofs that Lean accepted are listed there and not rerun.
"""

import csv
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SISSA = os.environ.get("SISSA", "target/release/sissa")
LEAN = os.environ.get("LEAN", "lean")
AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
BATCH = 60


def claims(path: Path) -> list[tuple[str, str]]:
    """Each claim with its family."""
    lines = [line for line in path.read_text().splitlines() if line.strip() and not line.startswith("#")]
    if path.suffix != ".tsv":
        return [(path.stem, line) for line in lines]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [(row.get("family", path.stem), row["claim"]) for row in rows if row["truth"] == "true"]


def sissa(*arguments: str, given: str = "") -> str:
    return subprocess.run([SISSA, "lean", *arguments], input=given, capture_output=True, text=True, check=False).stdout


def rejected(prelude: str, proofs: list[str]) -> dict[str, str]:
    """Lean's first complaint about each proof that it does not accept with the usual axioms alone."""
    text, owners = prelude, [""] * prelude.count("\n")
    for proof in proofs:
        names = re.findall(r"^theorem (\w+)", proof, re.MULTILINE)
        block = proof + "".join(f"#print axioms {name}\n" for name in names)
        text += block
        owners += [proof] * block.count("\n")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "Claims.lean")
        file.write_text(text)
        run = subprocess.run([LEAN, "--json", "--threads=1", file], capture_output=True, text=True, check=False)
    faults, confirmed = dict[str, str](), Counter[str]()
    for message in map(json.loads, run.stdout.splitlines()):
        proof, data = owners[message["pos"]["line"] - 1], message["data"]
        if not proof:
            sys.exit(f"the prelude fails: {data}")
        if message["severity"] == "information" and set(re.findall(r"[\w.]+", data.partition("[")[2])) <= AXIOMS:
            confirmed[proof] += 1
        else:
            faults.setdefault(proof, text.splitlines()[message["pos"]["line"] - 1] + "\n" + data)
    for proof in proofs:
        if confirmed[proof] != proof.count("\ntheorem "):
            faults.setdefault(proof, f"Lean ended with {run.returncode}: {run.stderr}")
    return faults


def main() -> int:
    listed = [claim for name in sys.argv[1:] for claim in claims(Path(name))]
    prelude = sissa("1 = 1").rpartition("-- 1 = 1")[0]
    answers = sissa("-", "--format", "json", "--timeout", "60", given="\n".join(claim for _, claim in listed))
    cache = Path(os.environ.get("CACHE", os.devnull))
    seen = set(cache.read_text().split()) if cache.exists() else set()

    def key(proof: str) -> str:
        return hashlib.sha256((prelude + re.sub(r"claim_\d+", "", proof)).encode()).hexdigest()

    exported = []
    for answer in map(json.loads, answers.splitlines()):
        if answer["exported"]:
            exported.append((listed[answer["line"] - 1][0], answer["lean"]))
        else:
            print(f"not exported: {answer['claim']}: {answer['reason']}", flush=True)
    waiting, faults = [proof for _, proof in exported if key(proof) not in seen], dict[str, str]()
    for start in range(0, len(waiting), BATCH):
        batch = waiting[start : start + BATCH]
        for proof, fault in rejected(prelude, batch).items():
            faults[proof] = fault
            print(f"REJECTED: {proof.splitlines()[0]}\n{fault}", flush=True)
        with cache.open("a") as accepted:
            accepted.writelines(key(proof) + "\n" for proof in batch if proof not in faults)

    print("family\tclaims\texported\taccepted")
    for family, count in Counter(family for family, _ in listed).items():
        proofs = [proof for own, proof in exported if own == family]
        print(family, count, len(proofs), sum(proof not in faults for proof in proofs), sep="\t")
    print("all", len(listed), len(exported), len(exported) - len(faults), sep="\t")
    return 1 if faults or not exported else 0


if __name__ == "__main__":
    sys.exit(main())
