"""Help, and mistakes on the command line."""

import re
import subprocess
from pathlib import Path

from cli.client import has, kripke, same
from harness import program

MISTAKES = [
    ("verify counter.smv", "no command `verify`"),
    ("check", "name a model"),
    ("check absent.smv", "cannot read `absent.smv`"),
    ("check counter.smv huge.smv", "one file too many"),
    ("check counter.smv --quick", "no option `--quick`"),
    ("check counter.smv --seed 1", "no option `--seed`"),
    ("check counter.smv --only", "needs a value"),
    ("check counter.smv --threads 0", "from 1 up"),
    ("check counter.smv --threads -1", "a whole number"),
    ("check counter.smv --timeout soon", "seconds"),
    ("check counter.smv --memory 512", "with a unit"),
    ("check counter.smv --engine magic", "auto, bdd"),
    ("check counter.smv --trace long", "some|shortest"),
    ("check counter.smv --save-trace out.txt", ".json or .vcd"),
    ("check counter.smv --trace none --witness", "leaves no trace"),
    ("check counter.smv --weak-fairness", "FAIRNESS running"),
    ("simulate counter.smv --only 1", "--replay"),
]


def test_mistakes():
    for line, message in MISTAKES:
        run = kripke(*line.split(), exits=2)
        has(run.stderr, message)
        same(run.stdout, "")


def test_help():
    has(kripke(exits=2).stderr, "Usage:")
    assert "--replay" not in kripke("check", "--help", exits=0).stdout
    assert re.fullmatch(r"kripke \d+\.\d+\.\d+\n", kripke("--version", exits=0).stdout)


def test_manual_has_every_option():
    manual = (Path(__file__).parents[2] / "docs" / "cli.md").read_text()
    options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", kripke("--help", exits=0).stdout, re.M)
    assert "--json" in options
    for option in options:
        assert f"`{option}" in manual, option


def test_lost_output_is_an_error():
    with open("/dev/full", "w") as full:
        command = [program.KRIPKE, "check", "counter.smv", "--only", "1"]
        same(subprocess.run(command, stdout=full, stderr=subprocess.DEVNULL).returncode, 2)
