"""On seeded random networks, every trace and simulated run replays, and lies in its zones."""

import json
import random
import re
from fractions import Fraction
from pathlib import Path

from cli.client import kripke, same
from harness import program
from timed_fuzz.__main__ import sample, write
from timed_fuzz.actions import Network
from timed_fuzz.generate import candidates
from timed_fuzz.model import Node, walk
from timed_fuzz.shrink import is_closed, smaller_models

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


def test_the_shrinker_keeps_the_processes_that_a_query_names():
    named = 0
    for seed in (3, 5):
        model = next(candidates(seed, portable=False))
        for small in filter(is_closed, smaller_models(model._replace(queries=model.queries[-1:]))):
            processes = {process.name for process in Network(small).processes}
            for node in walk(small.queries):
                if isinstance(node, Node) and node.op in ("at", "member"):
                    if all(argument.op == "constant" for argument in node.args):
                        assert (node.value[0], *(x.value for x in node.args)) in processes, seed
                        named += 1
    assert named
