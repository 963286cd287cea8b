"""What `bench/growth` times. Commands and files are shapes, as in `large_models`."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import large_models


def random_steps(size: int) -> Iterator[tuple[int, str, int]]:
    """A ring, and from each state a step to a random one that is near, and to any."""
    chance = random.Random(size)
    for state in range(size):
        for target in (state + 1, state + chance.randint(-9, 9), chance.randrange(size)):
            yield state, chance.choice(["a", "b", "c", "d", "e", "tau"]), target % size


def random_aut(size: int, *more: tuple[int, str, int]) -> str:
    steps = [*random_steps(size), *more]
    lines = "".join(f'({source},"{action}",{target})\n' for source, action, target in steps)
    return f"des (0,{len(steps)},{size})\n{lines}"


def random_ks(size: int) -> str:
    chance = random.Random(size)
    labels = "".join(f"s{state} {{{chance.choice('pqr')}}}\n" for state in range(size))
    arrows = "".join(f"s{s} -{action}-> s{t}\n" for s, action, t in random_steps(size))
    return f"init s0\n{labels}{arrows}"


GENERATED: dict[str, Callable[[int], str]] = {
    "random.aut": random_aut,
    "other.aut": lambda size: random_aut(size, (size // 2, "z", 0)),
    "random.ks": random_ks,
}

# A counter has one run, which breaks its property after § steps.
SHAPES = {
    "counter.smv": "MODULE main\nVAR x : 0..§; y : boolean;\nINVARSPEC x < §\n"
    "ASSIGN init(x) := 0; next(x) := x < § ? x + 1 : 0; init(y) := TRUE; next(y) := y;\n",
    "counter.xta": "int[0,§] x; clock c;\nprocess P() { state s { c <= 2 }; init s;\n"
    "trans s -> s { guard c > 1; assign c = 0, x = (x + 1) % (§ + 1); }; }\nsystem P;\n",
    "counter.q": "A[] x < §\n",
    "counter.pml": "int x;\nactive proctype P() { do :: d_step { assert(x < §); x++ } od }\n",
    "counter.m": "var x : 0..§;\nstartstate x := 0; end;\n"
    "rule x := (x + 1) % (§ + 1); end;\ninvariant x < §;\n",
    "counter.ks": "var x : 0..§ = 0\nvar y : bool = true\ninit s\n"
    "s -up-> s do x := (x + 1) % (§ + 1)\ncheck G x < §\n",
    "small.ks": "init s\ns {p} -> s\n",
    "row.hoa": 'HOA: v1\nStart: 0\nAP: 1 "p"\nAcceptance: 1 Inf(0)\n--BODY--\n'
    "«State: #\n[0] @\n[!0] ^\n»State: §\n[0] § {0}\n--END--\n",
    "cells.ks": "system C(i) {\ninit empty\nempty -put[i]-> full\nfull -put[i + 1]-> empty\n}\n"
    "system Row = || for i in 1..§: C(i)\n",
    "by-hand.txt": "«take 1\n»trace\n«back\n»",
    "simulate.cmd": "go\npick_state\nsimulate -k §\nshow_traces -p 4\nquit\n",
    "each.cmd": "go\n«check_property -n #\n»quit\n",
}


def text_of(name: str, size: int) -> str | None:
    if name in GENERATED:
        return GENERATED[name](size)
    if name in SHAPES:
        return large_models.written_out(SHAPES[name], size)
    return large_models.text_of(name, size) if name in large_models.NAMES else None


class Job(NamedTuple):
    name: str
    size: int
    command: str  # `<FILE` is standard input
    status: int = 0
    before: str = ""  # a command that is not timed
    requests: tuple[str, ...] = ()  # to a worker of `serve`: JSON, without the braces and the model


def check(model: str, formula: str, more: str = "") -> str:
    return f"check {model} --property '{formula}' {more}"


LANGUAGES = {"smv": "SMV", "xta": "UPPAAL", "pml": "Promela", "m": "Murphi", "ks": "`.ks`"}
COUNTERS = {
    language: f"counter.{ending}" + (" counter.q" if ending == "xta" else "")
    for ending, language in LANGUAGES.items()
}
# One of p and q is true in each state. These hold, so each takes a look at the whole graph.
FORMULAS = {
    "Invariant": "G ({p} | {q})",
    "CTL": "AG ({p} -> EF {q})",
    "LTL": "G F {p} | F G {q}",
    "Past LTL": "G (({q} S {p}) | H {q})",
    "CTL*": "AG E(G F {p} & G F {q})",
}
EQUIVALENCES = {
    "bisimulation": 20000,
    "branching": 20000,
    "divergence-branching": 20000,
    "weak": 10000,
    "simulation-equivalence": 1000,
}
PREORDERS = {"simulation": 10000, "ready-simulation": 10000}
TRACES = ["trace", "weak-trace"]

LOADING = [Job(f"`{name}`, rounds", 10000, f"load {name}") for name in large_models.TYPICAL_NAMES]

PROPERTIES = [
    *(
        Job(f"{kind} on `{model}`, states", size, check(model, formula.format(p=p, q=q)))
        for model, size, p, q in [
            ("random.aut", 50000, "enabled(@a)", "enabled(@{b, c, d, e, tau})"),
            ("random.ks", 3000, "p", "(q | r)"),
        ]
        for kind, formula in FORMULAS.items()
    ),
    Job("`--explain`, states", 3000, check("random.ks", "EF p", "--explain --max-states §")),
    Job("`--never`, automaton states", 1000, "check small.ks --never row.hoa", 1),
    Job("Nesting of a formula", 3000, check("small.ks", "«EX »p")),
    Job("Properties, with JUnit", 1000, "check properties.ks --junit out.xml", 1),
    Job("Composition, components", 500, check("cells.ks", "G !deadlock", "--engine compose")),
    Job("Abstraction, states", 3000, check("counter.ks", "G F x = 0", "--merge 'last=x = §'")),
]

COUNTEREXAMPLES = [
    *(Job(f"{name}, steps", 5000, f"check {files}", 1) for name, files in COUNTERS.items()),
    Job("A lasso, steps", 5000, check("counter.ks", "F G x > 0"), 1),
    Job("As JSON", 10000, "check counter.ks --json", 1),
    Job("As ITF", 10000, "check counter.ks --save-trace out.itf.json", 1),
    Job("As VCD", 10000, "check counter.ks --save-trace out.vcd", 1),
    Job("As a page", 10000, "check counter.ks --report out.html", 1),
    *(
        Job(
            f"Replay, {name}",
            5000,
            f"simulate {files.split()[0]} --replay saved.json",
            before=f"check {files} --save-trace saved.json",
        )
        for name, files in COUNTERS.items()
    ),
]

SIMULATION = [
    *(
        Job(f"{name}, random steps", 5000, f"simulate {files.split()[0]} --steps §")
        for name, files in COUNTERS.items()
    ),
    Job("`.aut`, random steps", 20000, "simulate random.aut --steps §"),
    *(
        Job(f"{name}, commands", 200, f"simulate {files.split()[0]} <by-hand.txt")
        for name, files in COUNTERS.items()
    ),
]

GRAPHS = [
    *(
        Job(
            f"`graph` as `.{kind}`, states",
            20000,
            f"graph counter.ks --max-states §0 -o out.{kind}",
        )
        for kind in ("aut", "ks", "dot")
    ),
    *(
        Job(f"`graph` of {name}", 5000, f"graph {files.split()[0]} -o out.aut")
        for name, files in COUNTERS.items()
        if name in ("SMV", "UPPAAL", "Murphi")
    ),
    *(
        Job(f"`reduce`, {name}", size, f"reduce random.aut --relation {name} -o out.aut")
        for name, size in EQUIVALENCES.items()
    ),
    *(
        Job(f"`reduce`, {name}", 20000, f"reduce counter.ks --observe x=0 --relation {name}")
        for name in TRACES
    ),
    *(
        Job(f"`compare`, {name}", size, f"compare other.aut random.aut --relation {name}", 1)
        for name, size in {**EQUIVALENCES, **PREORDERS}.items()
    ),
    *(
        Job(f"`compare`, {name}", 10000, f"compare other.aut random.aut --relation {name}", 1)
        for name in [*TRACES, "trace-inclusion"]
    ),
    Job("`automaton`, HOA states", 10000, "automaton row.hoa --empty", 1),
    Job("`automaton`, nesting", 300, "automaton '«X »p' --hoa"),
    Job("`automaton`, letters", 3000, "automaton 'G F p' --accepts '«q »(p)^w'"),
    Job("`convert` to AIGER, latches", 3000, "convert netlist.smv -o out.aig"),
    Job("`convert` to SMV, latches", 10000, "convert gates.aag -o out.smv"),
]

MODES = [
    Job("NuSMV, trace steps", 5000, "nusmv counter.smv"),
    Job("NuSMV, simulated steps", 500, "nusmv -source simulate.cmd counter.smv"),
    Job("NuSMV, commands", 200, "nusmv -source each.cmd properties.smv"),
    Job("verifyta, trace steps", 5000, "verifyta -t0 counter.xta counter.q"),
    Job("verifyta, `.xtr` steps", 5000, "verifyta -t0 -f out counter.xta counter.q"),
    Job("verifyta, XML steps", 5000, "verifyta -t0 -X out counter.xta counter.q"),
    Job("verifyta, queries", 500, "verifyta queries.xml"),
]

LIBRARY = [
    *(
        Job(f"{name}, single steps", 1000, f"walk {files.split()[0]} §")
        for name, files in COUNTERS.items()
    ),
    Job("Ten steps, variables", 3000, "walk variables.m 10"),
]

ANALYSE = ('"request": "analyse"',)
CHECK = ('"request": "check", "options": {"threads": 1}',)
GRAPH = ('"request": "graph", "options": {"max_states": §0}',)
SIMULATE = tuple(
    f'"request": "simulate", "action": {action}'
    for action in ('"open"', '"random", "position": 0, "steps": §', '"save", "format": "json"')
)
WORKBENCH = [
    *(
        Job(f"Outline of `{name}`, rounds", 2000, f"serve {name}", requests=ANALYSE)
        for name in ("netlist.smv", "edges.xml", "options.pml", "rules.m", "states.ks")
    ),
    Job("A check, trace steps", 10000, "serve counter.ks", requests=CHECK),
    Job("A check, properties", 1000, "serve properties.ks", requests=CHECK),
    Job("A graph, states", 5000, "serve counter.ks", requests=GRAPH),
    Job("A saved simulation, steps", 5000, "serve counter.xta", requests=SIMULATE),
]

GROUPS = {
    "loading": LOADING,
    "properties": PROPERTIES,
    "counterexamples": COUNTEREXAMPLES,
    "simulation": SIMULATION,
    "graphs": GRAPHS,
    "modes": MODES,
    "library": LIBRARY,
    "workbench": WORKBENCH,
}
