"""The explicit engine answers alike on one thread and on several. CI also runs this under TSan."""

import subprocess
import sys
from pathlib import Path

from cli.client import report, same, verdicts

FAMILIES = Path(__file__).parents[2] / "bench" / "families"


def family(request, suffix):
    subprocess.run([sys.executable, "-B", FAMILIES, ".", request], check=True, capture_output=True)
    return request.replace("=", "-") + suffix


def on_threads(model, *options, exits):
    """The verdicts and the number of states."""
    reports = [report(model, *options, "--threads", n, exits=exits) for n in "13"]
    one, several = ((verdicts(found), found.get("states")) for found in reports)
    same(several, one)
    return one


def test_count():
    for suffix in (".pml", ".m"):
        same(on_threads(family("shuffle=8", suffix), "--count-states", exits=0)[1], "40320")


def test_reductions():
    same(on_threads(family("election=4", ".pml"), exits=0)[0], ["holds"] * 2)
    same(on_threads(family("directory=3", ".m"), exits=0)[0], ["holds"] * 4)


def test_cycles():
    diners = family("diners=5", ".pml")
    same(on_threads(diners, exits=0)[0], ["holds"] * 2)
    starving = ("--property", "G F fork[1]", "--property", "F G eating > 0", "--weak-fairness")
    same(on_threads(diners, *starving, exits=1)[0], ["holds", "fails"])


def test_counterexample():
    window = family("window=3", ".pml")
    same(on_threads(window, "--property", "G (base != 3 || pending < 3)", exits=1)[0], ["fails"])
