"""Each job of the growth benchmark still runs, and one that is stopped is not passed over."""

import subprocess
import sys
from pathlib import Path

from harness import program, tap

GROWTH = Path(__file__).parents[2] / "bench" / "growth"
# The others need the workbench's pages, which a build may lack.
WITHOUT_PAGES = "^(?!workbench|.*As a page)"
CASES = [
    ("every job", ["--scale", "0.002", "--cap", "60", "--only", WITHOUT_PAGES], 0, "**library**"),
    ("a job at the cap", ["--cap", "0.001", "--only", "As ITF"], 1, "exit -"),
]


def judge(options, status, text):
    command = [sys.executable, GROWTH, "--build", program.KRIPKE.parent, *options]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode == status and text in run.stdout:
        return None
    return f"exit {run.returncode}: {run.stdout}{run.stderr}"


if __name__ == "__main__":
    tap.report((name, judge(*case)) for name, *case in CASES)
