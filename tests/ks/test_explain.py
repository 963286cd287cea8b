"""`kripke check --explain` and `--picture`."""

import json
import random
import re
from pathlib import Path

from cli.client import has, kripke, model, network, report, same, verdicts
from harness import program

EXAMPLES = Path(__file__).parents[2] / "examples"


def sets_of(result, key="states"):
    told = result["explanation"]
    names = [state.get("description", state["name"]) for state in told["states"]]
    return {row["text"]: {names[i] for i in row[key]} for row in told["subformulas"] if key in row}


def fixpoint(step, start):
    while (following := step(start)) != start:
        start = following
    return start


def random_formula(dice, depth, successors, labels, found):
    """Returns its text, and notes in `found` where it and its parts hold."""
    everything = set(successors)
    if depth == 0:
        text = dice.choice(sorted(labels))
        found[text] = labels[text]
        return text
    left, right = (random_formula(dice, depth - 1, successors, labels, found) for _ in range(2))
    path, p, q = dice.choice("AE"), found[left], found[right]

    def before(goal):
        test = all if path == "A" else any
        return {s for s in everything if test(t in goal for t in successors[s])}

    text, states = dice.choice(
        [
            (f"{path}X ({left})", before(p)),
            (f"{path}F ({left})", fixpoint(lambda z: p | before(z), set())),
            (f"{path}G ({left})", fixpoint(lambda z: p & before(z), everything)),
            (f"{path}[({left}) U ({right})]", fixpoint(lambda z: q | p & before(z), set())),
        ]
    )
    found[text] = states
    return text


def test_random_structures_against_the_fixpoints():
    for seed in range(25):
        dice = random.Random(seed)
        states = [f"s{i}" for i in range(dice.randint(2, 7))]
        successors = {s: dice.sample(states, dice.randint(1, 2)) for s in states}
        labels = {name: set(dice.sample(states, dice.randint(1, len(states)))) for name in "pq"}
        expected = {}
        text = random_formula(dice, 3, successors, labels, expected)
        lines = [f"init {', '.join(states)}", f"check {text}"]
        lines += [f"{s} -> {', '.join(targets)}" for s, targets in successors.items()]
        lines += [f"{s} {{{name}}}" for name in labels for s in sorted(labels[name])]
        Path("random.ks").write_text("\n".join(lines))
        holds = expected[text] == set(states)
        found = sets_of(report("random.ks", "--explain", exits=int(not holds))["properties"][0])
        assert text in found and len(found) >= 4, found
        same(found, {part: expected[part] for part in found})


def test_paths_and_counterexample():
    first, second = report(EXAMPLES / "persistence.ks", "--explain", exits=1)["properties"]
    same(sets_of(first), {"p": {"s0", "s2"}, "G p": {"s2"}, "F G p": {"s0", "s1", "s2"}})
    same(sets_of(first, "on_some_path")["G p"], {"s0", "s2"})
    assert "counterexample" not in first["explanation"]
    same((second["explanation"]["counterexample"], second["explanation"]["loop"]), ([0], 0))


def test_circuit_with_a_dead_end_inputs_and_fairness():
    path = model(
        "IVAR go : boolean; VAR n : 0..3; INIT n = 0\n"
        "TRANS n = 0 & next(n) = (go ? 1 : 0) | n = 1 & next(n) > 1 | n = 2 & next(n) = 2\n"
        "FAIRNESS go\nSPEC AF n = 2\nSPEC EF n = 3\nINVARSPEC n < 3\nLTLSPEC go -> X n = 1"
    )
    fair, dead, invariant, step = report(path, "--explain", exits=1)["properties"]
    same(sets_of(fair)["AF n = 2"], {f"n = {n}" for n in range(4)})
    same(sets_of(dead)["EF n = 3"], set())
    same(sets_of(invariant)["AG (n < 3)"], {"n = 2"})
    same(sets_of(step, "on_some_path")["X n = 1"], {"n = 0"})
    same(sets_of(step)["go -> X n = 1"], {"n = 0", "n = 3"})


def test_the_graph_agrees_with_each_engine():
    explained = set()
    for path in sorted(EXAMPLES.iterdir()):
        if path.suffix not in (".ks", ".smv", ".pml", ".m"):
            continue
        option = "--keep-going" if path.suffix == ".m" else "--json"
        results = json.loads(program.check(path, "--explain", option).stdout)["properties"]
        for result in results:
            if "explanation" in result:
                explained.add(path.suffix)
                fails = "counterexample" in result["explanation"]
                same((path, result["verdict"]), (path, "fails" if fails else "holds"))
        if any("explanation" in result for result in results):
            plain = json.loads(program.check(path, option).stdout)
            same((path, verdicts(plain)), (path, verdicts({"properties": results})))
    assert explained >= {".ks", ".smv"}, explained


def test_picture_marks_the_run_and_the_states():
    kripke("check", "lasso.ks", "--picture=first.dot", exits=1)
    kripke("check", "lasso.ks", "--picture=each{}.dot", exits=1)
    dot = Path("first.dot").read_text()
    same(dot, Path("each2.dot").read_text())
    has(Path("each1.dot").read_text(), "EF p holds")
    nodes = re.findall(r'^  s\d+ \[label="(\w)(.*)', dot, re.M)
    same({name for name, looks in nodes if "fillcolor" in looks}, {"d"})
    same({name for name, looks in nodes if "penwidth" in looks}, {"a", "b", "c"})
    same(dot.count("style=dashed"), 2)


def test_aut_file():
    kripke("graph", "lasso.ks", "-o", "lasso.aut", exits=0)
    told = report("lasso.aut", "--explain", "--property=AF p", exits=1)["properties"][0]
    same([len(states) for states in sets_of(told).values()], [1, 1])
    same(len(told["explanation"]["counterexample"]), 3)


def test_the_check_goes_on_without_an_explanation():
    large = model("VAR n : 0..200; SPEC AG n < 201")
    timed = network("clock x; process P() { state a; init a; }")
    for arguments in ([large], [timed, "--property=E<> P.a"]):
        found = report(*arguments, "--explain", exits=0)
        has(found["warnings"][0]["message"], "there is no explanation")
        assert "explanation" not in found["properties"][0]
    found = report(large, "--explain", "--max-states=201", exits=0)
    same(len(found["properties"][0]["explanation"]["states"]), 201)
    has(kripke("check", large, "--picture=out.svg", exits=2).stderr, "was not written")


def test_network_without_clocks():
    path = network(
        "int n; broadcast chan go; process P() { state a, b; init a;\n"
        "trans a -> a { guard n < 1; assign n++; }, a -> b { sync go!; }; }"
    )
    asked = ["E<> P.a && n == 1", "A[] P.a", "AX n == 0", "F @go", "A<> P.b"]
    found = report(path, "--explain", *(f"--property={text}" for text in asked), exits=1)
    possible, always, following, action, idling = found["properties"]
    same(sets_of(possible), {"P.a && n == 1": {"a, n=1"}, asked[0]: {"a, n=0", "a, n=1"}})
    same(sets_of(always)["A[] P.a"], set())
    same(len(always["explanation"]["counterexample"]), 2)
    same(sets_of(following)["AX n == 0"], {"b, n=0"})
    same(sets_of(action)["F @go"], {"a, n=0", "a, n=1"})
    assert "explanation" not in idling


def test_the_explained_run_is_the_printed_one():
    for seed in range(20):
        dice = random.Random(seed)
        arrows = [f"s{i} -> s{j}" for i in range(6) for j in dice.sample(range(6), 2)]
        Path("random.ks").write_text("\n".join(["init s0", *arrows]))
        text = kripke(
            "check", "random.ks", "--explain", "--property=F G s0 & X X s0", exits=1
        ).stdout
        printed = re.findall(r"Main: (\w+) ->", text)
        explained = re.findall(r"s\d", text.split("a counterexample:")[1])
        same(printed, explained if "for ever" in text else explained[:-1])
