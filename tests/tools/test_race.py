"""The race, against a stand-in for NuSMV that says what it is told to."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import program, tap

RACE = Path(__file__).parents[2] / "bench" / "race"
CASES = [
    ("agreement", "echo '-- invariant x  is false'", 0, "over 1 models"),
    ("disagreement", "echo '-- invariant x  is true'", 1, "verdicts differ"),
    ("a missing verdict", "true", 1, "verdicts differ"),
    ("a peer's error", "exit 1", 0, "NuSMV gives an error"),
    ("a peer at the cap", "while :; do :; done", 0, "| >0.300 |"),
]


def judge(script, status, text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.smv").write_text("MODULE main VAR x : boolean; INVARSPEC x\n")
        Path(folder, "NuSMV").write_text(f"#!/bin/sh\n{script}\n")
        Path(folder, "NuSMV").chmod(0o700)
        run = subprocess.run(
            [sys.executable, RACE, "--cap", "0.3", "--build", program.KRIPKE.parent, folder],
            env={**os.environ, "PATH": folder},
            capture_output=True,
            text=True,
        )
    if run.returncode == status and text in run.stdout:
        return None
    return f"exit {run.returncode}: {run.stdout}{run.stderr}"


if __name__ == "__main__":
    tap.report((name, judge(*case)) for name, *case in CASES)
