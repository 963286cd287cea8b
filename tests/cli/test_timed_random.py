"""On seeded random networks, every trace and simulated run replays, and lies in its zones."""

import json
import random
import re
from fractions import Fraction
from pathlib import Path

from cli.client import kripke, same
from harness import program
from timed_fuzz.__main__ import sample, write

SEEDS = range(40)
COMMANDS = ("random 3", "random", "back", "use zones", "use delays", "list", "trace")


def is_inside(zone, clocks):
    names = "|".join(map(re.escape, sorted(clocks, key=len, reverse=True)))
    text = re.sub(names, lambda name: f"clocks[{name[0]!r}]", zone).replace("&&", "and")
    values = {name: Fraction(value) for name, value in clocks.items()}
    return zone == "true" or eval(text, {"clocks": values})


def check_trace(model, trace):
    for step in trace["steps"]:
        assert "zone" not in step or is_inside(step["zone"], step["clocks"]), (model, step)
    Path("run.json").write_text(json.dumps(trace))
    kripke("simulate", model, "--replay", "run.json", "--save-trace", "again.json", exits=0)
    again = json.loads(Path("again.json").read_text())
    same(again["steps"][:-1], trace["steps"][:-1])


def check_seed(seed):
    """Returns the number of steps that were looked at."""
    model = write(sample(seed, portable=False, is_untimed=False)[0], Path("model"))
    queries = [model.with_suffix(".q")] if model.suffix == ".xta" else []
    found = program.run("check", "--json", "--witness", "--timeout", "0.5", model, *queries)
    assert found.returncode in (0, 1, 3), (seed, found.stderr)
    results = json.loads(found.stdout)["properties"]
    traces = [result["trace"] for result in results if "trace" in result]

    Path("walk.json").unlink(missing_ok=True)
    typed = "\n".join(["random 4", *random.Random(seed).choices(COMMANDS, k=20), "random"])
    run = program.run("simulate", model, "--save-trace", "walk.json", typed=typed)
    assert run.returncode in (0, 2), (seed, run.stderr)
    if Path("walk.json").exists():
        traces.append(json.loads(Path("walk.json").read_text()))

    traces = [trace for trace in traces if len(trace["steps"]) > 1]
    for trace in traces:
        check_trace(model, trace)
    return sum(len(trace["steps"]) for trace in traces)


def test_random_networks():
    assert sum(map(check_seed, SEEDS)) > 5 * len(SEEDS)
