#!/usr/bin/env python3
"""Gives sissa input that is far too large, with 2 GB of address space, and prints how each run ends.

    benches/limits.py [PROGRAM]

It fails if a run panics, is killed, or goes on for a second longer than its budget.
"""

from __future__ import annotations

import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ADDRESS_SPACE = 2 << 30
BUDGET_SECONDS = 10

EXPRESSIONS = {
    **{
        text: text
        for text in [
            "9^9^9^9",
            "(10^9)!",
            "(a+b+c+d+e+f)^500",
            "sum(k^100000, k = 1..n)",
            "sum(1/k, k = 1..10^12)",
            "let f(n) = f(n+1); f(n)",
        ]
    },
    "100,000 nested brackets": "(" * 100_000 + "1" + ")" * 100_000,
    "100,000 written terms": " + ".join(str(term) for term in range(100_000)),
    "30 nested sums": "sum(" * 30 + "1" + "".join(f", k_{depth} = 1..k_{depth + 1})" for depth in range(30)),
}


def confined() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


def ends_well(title: str, command: list[str]) -> bool:
    start = time.monotonic()
    done = subprocess.run(command, preexec_fn=confined, capture_output=True, check=False)
    seconds, said = time.monotonic() - start, (done.stderr or done.stdout).decode()
    is_well = 0 <= done.returncode <= 3 and "panicked" not in said and seconds < BUDGET_SECONDS + 1
    summary = " ".join(said.split())[:90]
    print(f"{'ok' if is_well else 'FAILED'}\t{seconds:5.2f} s\texit {done.returncode}\t{command[1]} {title}\t{summary}")
    return is_well


def is_interrupted_cleanly(program: str, folder: Path) -> bool:
    """Ctrl-C leaves no message and no file."""
    claims = ["1 + 1 = 2", *["sin(n^2)^2 > 1/(n+1)^9"] * 50]
    running = subprocess.Popen([program, "check", *claims, "-o", "out.txt"], cwd=folder, stderr=subprocess.PIPE)
    time.sleep(0.5)
    running.send_signal(signal.SIGINT)
    is_clean = not running.communicate()[1] and running.returncode == -signal.SIGINT and not os.listdir(folder)
    print(f"{'ok' if is_clean else 'FAILED'}\tCtrl-C")
    return is_clean


def main() -> int:
    program = str(Path(sys.argv[1] if len(sys.argv) > 1 else "target/release/sissa").resolve())
    with tempfile.TemporaryDirectory() as folder:
        results = [is_interrupted_cleanly(program, Path(folder))]
        file = Path(folder, "input.sissa")
        for title, text in EXPRESSIONS.items():
            file.write_text(f"{text} = 1")
            results += [ends_well(title, [program, command, str(file)]) for command in ["check", "explain", "certify"]]
            if len(text) < 100_000:
                results += [ends_well(title, [program, command, text]) for command in ["find", "value", "expand"]]
        for title, content in {"a 200 MB line": b"1+" * (100 << 20), "a binary file": bytes(range(256)) * 4096}.items():
            for path in [file, file.with_suffix(".tex")]:
                path.write_bytes(content)
                results.append(ends_well(f"{title} ({path.suffix})", [program, "check", str(path)]))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
