"""Seeded random compositions against the textbook's product: `random_systems FIRST END`."""

import json
import random
import sys
import tempfile
from itertools import product
from pathlib import Path

from harness import program, tap
from ks import aut
from ks.textbook import TAU, VALUES, Component, Edge, Fault, Handshake, Pairwise, Product
from ks.textbook import Renaming, explore, value

ACTIONS = ["a", "b", "c"]
SHARED = ["x", "y"]
LOCATIONS = range(3)


class Maker:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.components = []
        self.variables = {}
        self.is_careless = self.dice.random() < 0.2  # it may leave a range, or write with another
        self.lines = [self.declare(name) for name in SHARED]
        self.system, text = self.composition(self.dice.randint(2, 4))
        self.condition = self.comparison(SHARED) if self.dice.random() < 0.2 else "1 == 1"
        self.lines += [f"system Whole = {text}", f"initially {self.condition}", "label p = false"]

    def declare(self, name):
        start = self.dice.choice([0, 0, 1, 1, 2, None])
        self.variables[name] = VALUES if start is None else [start]
        return f"var {name} : 0..2" + ("" if start is None else f" = {start}")

    def comparison(self, names):
        pick = self.dice.choice
        return f"{pick(names)} {pick(['!=', '!=', '<=', '>='])} {pick([*names, '1', '1'])}"

    def expression(self, names):
        first, second = self.dice.choices(names, k=2)
        safe = [first, "0", "1", f"({first} + 1) % 3", f"({first} - {second}) % 3"]
        overflows = self.is_careless and self.dice.random() < 0.04
        return f"{first} + 1" if overflows else self.dice.choice(safe)

    def edge(self, source, names, written):
        dice = self.dice
        guard = self.comparison(names) if dice.random() < 0.3 else "0 == 0"
        targets = dice.choices(written, k=max(0, dice.randint(-1, 2))) if written else []
        effect = [(target, self.expression(names)) for target in targets]
        return Edge(source, dice.choice([*ACTIONS, TAU]), dice.choice(LOCATIONS), guard, effect)

    def component(self):
        dice, name = self.dice, f"C{len(self.components)}"
        own = [f"v{len(self.components)}"] if dice.random() < 0.3 else []
        names = own + SHARED
        written = names if self.is_careless else own + SHARED[len(self.components) :][:1]
        edges = [
            self.edge(source, names, written)
            for source in LOCATIONS
            for _ in range(dice.randint(1, 3))
        ]
        labels = {place: dice.random() < 0.2 for place in LOCATIONS}
        made = Component(name, dice.sample(LOCATIONS, dice.choice([1, 1, 2])), edges, labels)
        self.components.append(made)
        self.lines += [f"system {name} {{", *map(self.declare, own)]
        self.lines += [f"init s{place}" for place in made.initial]
        self.lines += [f"s{place} {{p}}" for place in LOCATIONS if labels[place]]
        for edge in edges:
            effect = "; ".join(f"{variable} := {new}" for variable, new in edge.effect)
            self.lines.append(
                f"s{edge.source} -{edge.action}-> s{edge.target} when {edge.guard}"
                + (f" do {effect}" if effect else "")
            )
        self.lines.append("}")
        return made, name

    def some_of(self, actions):
        return [action for action in sorted(actions) if self.dice.random() < 0.5]

    def parallel(self, size):
        kind = self.dice.choice(["|||", "||", "set", "set", "*", "pairwise", "pairwise"])
        count = self.dice.randint(2, size) if kind == "pairwise" else 2
        cuts = [0, *sorted(self.dice.sample(range(1, size), count - 1)), size]
        parts, texts = zip(*(self.composition(end - start) for start, end in zip(cuts, cuts[1:])))
        if kind == "pairwise":
            return Pairwise(list(parts)), f"pairwise({', '.join(texts)})"
        left, right = parts
        shared = left.actions() & right.actions() if kind == "||" else set()
        if kind == "set":
            shared = self.some_of(left.actions() | right.actions())
            kind = "||{" + ", ".join(map(json.dumps, shared)) + "}"
        made = Product(left, right) if kind == "*" else Handshake(left, right, set(shared))
        return made, f"({texts[0]} {kind} {texts[1]})"

    def composition(self, size):
        made, text = self.component() if size == 1 else self.parallel(size)
        chosen = self.some_of(made.actions()) if self.dice.random() < 0.3 else []
        if not chosen:
            return made, text
        if self.dice.random() < 0.5:
            hidden = ", ".join(map(json.dumps, chosen))
            return Renaming(made, dict.fromkeys(chosen, TAU)), f"(hide {hidden} in {text})"
        names = {old: self.dice.choice(ACTIONS) for old in chosen}
        pairs = ", ".join(f'"{old}" -> {new}' for old, new in names.items())
        return Renaming(made, names), f"(rename {pairs} in {text})"

    def starts(self):
        choices = {**self.variables, **{each.name: each.initial for each in self.components}}
        states = [dict(zip(choices, values)) for values in product(*choices.values())]
        return [state for state in states if value(self.condition, state)]

    def observables(self):
        for each in self.components:
            yield from (f"{each.name}_{at}=({each.name}.s{at})" for at in LOCATIONS)
        for name in self.variables:
            yield from (f"{name}_{number}=({name} = {number})" for number in VALUES)
        yield "p"

    def labels(self, state):
        has_p = any(each.labels[state[each.name]] for each in self.components)
        return frozenset([f"{key}_{held}" for key, held in state.items()] + ["p"] * has_p)


def judge_verdicts(made, states, edges, path):
    """The search reduces, which unfolding does not."""
    live = {made.labels(source) for source, _, _ in edges}
    expected = {"G !deadlock": len(live) == len(states)}
    for x, at in product(VALUES, LOCATIONS):
        is_met = any(state["x"] == x and state["C0"] == at for state in states)
        expected[f"G !(x = {x} && C0.s{at})"] = not is_met
    run = program.check(path, *(f"--property={text}" for text in expected))
    if run.returncode not in (0, 1):
        return run.stderr
    found = [result["verdict"] == "holds" for result in json.loads(run.stdout)["properties"]]
    return None if found == list(expected.values()) else f"verdicts {found}, expected {expected}"


def judge(made, folder):
    path, written = folder / "random.ks", folder / "random.aut"
    path.write_text("\n".join(made.lines))
    observed = [f"--observe={text}" for text in made.observables()]
    run = program.run("graph", path, "-o", written, *observed)
    try:
        states, edges = explore(made.system, made.starts())
    except Fault:
        return None if "run-time error" in run.stderr else f"no run-time error\n{run.stderr}"
    if run.returncode:
        return run.stderr
    expected = aut.Graph(
        len(states),
        set(map(made.labels, made.starts())),
        {(made.labels(source), action, made.labels(target)) for source, action, target in edges},
    )
    if aut.read(written) != expected:
        return f"the graphs differ, in {aut.read(written).edges ^ expected.edges}"
    return judge_verdicts(made, states, edges, path)


def trial(seed):
    made = Maker(seed)
    with tempfile.TemporaryDirectory() as folder:
        problem = judge(made, Path(folder))
    return f"seed {seed}", problem and "\n".join([problem, *made.lines])


if __name__ == "__main__":
    tap.report(map(trial, range(int(sys.argv[1]), int(sys.argv[2]))))
