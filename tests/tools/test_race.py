"""The race, against stand-ins for the peers that say what they are told to."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import program, tap

RACE = Path(__file__).parents[2] / "bench" / "race"
MODELS = {
    "model.smv": "MODULE main VAR x : boolean; INVARSPEC x\n",
    "timed.xta": "process P() { state a, b; init a; } system P;\n",
    "timed.q": "// Its labels b in the .tck file.\nA[] not P.b\nE<> P.b\n",
    "timed.tck": "",
}
ONLY_DFS = 'case "$*" in *"dfs -l b timed.tck") echo REACHABLE false;; *) while :; do :; done; esac'
CASES = [
    ("agreement", "NuSMV", "echo '-- invariant x  is false'", 0, "over 1 models"),
    ("disagreement", "NuSMV", "echo '-- invariant x  is true'", 1, "verdicts differ"),
    ("a missing verdict", "NuSMV", "true", 1, "verdicts differ"),
    ("a peer's error", "NuSMV", "exit 1", 0, "NuSMV gives an error"),
    ("a peer at the cap", "NuSMV", "while :; do :; done", 0, "| >0.300 |"),
    ("agreement on a twin", "tck-reach", "echo REACHABLE false", 0, "2 threads, s"),
    ("disagreement on a twin", "tck-reach", "echo REACHABLE true", 1, "verdicts differ"),
    ("the best setting", "tck-reach", ONLY_DFS, 0, "-s dfs` |"),
]


def judge(peer, script, status, text):
    with tempfile.TemporaryDirectory() as folder:
        for name, model in MODELS.items():
            Path(folder, name).write_text(model)
        Path(folder, peer).write_text(f"#!/bin/sh\n{script}\n")
        Path(folder, peer).chmod(0o700)
        options = ["--cap", "0.3", "--threads", "2", "--build", program.KRIPKE.parent]
        run = subprocess.run(
            [sys.executable, RACE, *options, folder],
            env={**os.environ, "PATH": folder},
            capture_output=True,
            text=True,
        )
    if run.returncode == status and text in run.stdout:
        return None
    return f"exit {run.returncode}: {run.stdout}{run.stderr}"


if __name__ == "__main__":
    tap.report((name, judge(*case)) for name, *case in CASES)
