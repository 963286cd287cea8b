"""SPIN's answers, from verifiers with no reduction."""

import re
import subprocess
from pathlib import Path

from promela_fuzz.generate import CLAIMS


class NoAnswer(Exception):
    pass


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    return done.stdout + done.stderr


def build(model, for_spin, for_compiler):
    for stale in ("pan", "pan.c"):
        Path(model.parent, stale).unlink(missing_ok=True)
    said = run(model.parent, "spin", *for_spin, "-o1", "-o2", "-o3", "-a", model.name)
    run(model.parent, "cc", "-w", "-O0", "-DNOREDUCE", *for_compiler, "-o", "pan", "pan.c")
    if not Path(model.parent, "pan").exists():
        raise NoAnswer(said.strip().splitlines()[-1])


def search(folder, *options):
    """The verdict, and the number of states that were stored."""
    said = run(folder, "./pan", "-m400000", "-w20", "-n", *options)
    errors, states = re.search(r"errors: (\d+)", said), re.search(r"(\d+) states, stored", said)
    if not errors or not states or "too small" in said:
        raise NoAnswer(said.strip().splitlines()[0])
    return "holds" if errors[1] == "0" else "fails", states[1]


def ask_spin(model):
    """The verdicts, and the number of reachable states."""
    build(model, [], ["-DSAFETY", "-DNOCLAIM"])
    verdicts = [search(model.parent)[0]]
    states = search(model.parent, "-A", "-E")[1]
    build(model, ["-DBESIDE_A_CLAIM"], [])
    verdicts += [search(model.parent, "-a", "-N", f"p{number}")[0] for number in range(CLAIMS)]
    return verdicts, states
