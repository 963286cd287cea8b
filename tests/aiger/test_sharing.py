"""Properties that share a bounded search get the answers that each gets alone."""

import os
from random import Random

from cli.client import model, same
from fuzz.trials import report_on

SEEDS = int(os.environ.get("SEEDS", "40"))
RULES = (
    "",
    "INVAR n != 4 | b",
    "TRANS n = 3 -> next(b)",
    "TRANS n != 3",
    "INVAR n != 3",
    "FAIRNESS b",
)


def condition(random):
    atoms = ["b", "!b", "i", "!i", f"m != {random.randrange(4)}"]
    first = f"n {random.choice(['!=', '!=', '<', '>='])} {random.randrange(7)}"
    return f"({first} | {random.choice(atoms)})" if random.random() < 0.6 else f"({first})"


def contract(random, depth):
    if not depth or random.random() < 0.2:
        return f"({random.choice(['G', 'G', 'G', 'F', 'F !', 'X', 'G F'])} {condition(random)})"
    left, right = contract(random, depth - 1), contract(random, depth - 1)
    return f"{random.choice(['', '', '!'])}({left} {random.choice(['&', '|', '->', '->'])} {right})"


def random_model(random):
    lines = [
        "IVAR i : boolean; VAR n : 0..6; m : 0..3; b : boolean;",
        "ASSIGN init(n) := 0; init(m) := 0; next(m) := b ? (m + 1) mod 4 : m;",
        f"next(n) := {random.choice(['i', 'b', 'TRUE'])} ? (n + 1) mod {random.randint(3, 7)} : n;",
        random.choice(RULES),
    ]
    lines += [f"LTLSPEC {contract(random, random.randrange(3))}" for _ in range(16)]
    lines += [f"INVARSPEC {condition(random)}" for _ in range(4)]
    lines += [f"SPEC AG n != {random.randrange(7)}"]
    return model("\n".join(lines))


def lengths(file, engine, bound):
    """Of each counterexample; a lasso's depends on the variables outside its cone."""
    found = report_on(file, ["--engine", engine, "--bound", str(bound)])
    return [
        each["verdict"] == "fails" and (each["kind"] == "ltl" or len(each["trace"]["steps"]))
        for each in found["properties"]
    ]


def test_shared_searches_agree_with_those_of_induction():
    for seed in range(SEEDS):
        random = Random(seed)
        file, bound = random_model(random), random.randrange(7)
        same((seed, lengths(file, "bmc", bound)), (seed, lengths(file, "kind", bound)))
