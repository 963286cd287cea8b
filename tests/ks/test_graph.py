"""`kripke graph`, on every form."""

import os
import re
from pathlib import Path
from xml.etree import ElementTree

from cli.client import has, kripke, model, network, report, same
from ks import aut

EXAMPLES = Path(__file__).parents[2] / "examples"


def written(name, text):
    Path(name).write_text(text)
    return name


def texts_in(picture):
    found = ElementTree.parse(picture).iter("{http://www.w3.org/2000/svg}text")
    return {text.text.replace("\xa0", " ").strip() for text in found}


def labels_in(dot):
    return [text.replace("\\n", " ") for text in re.findall(r's\d+ \[label="(.*?)"', dot)]


def test_circuits_have_the_states_that_diagrams_count():
    for name in ("bus", "gray", "overdraft", "peterson", "river"):
        path = EXAMPLES / f"{name}.smv"
        kripke("graph", path, "-o", "out.aut", exits=0)
        counted = kripke("check", path, "--count-states", "--property=AG TRUE", exits=0).stdout
        has(counted, f"reachable states: {aut.read('out.aut').state_count}\n")


def test_a_circuit_that_lists_its_steps():
    """It is large enough for its relation to be built on the way."""
    size = 600
    steps = {(n, (a * n + 1) % size) for n in range(size) for a in (1, 7)}
    table = " | ".join(f"n = {n} & next(n) = {to}" for n, to in sorted(steps))
    path = model(f"VAR n : 0..{size - 1};\nINIT n = 0\nTRANS {table}")
    drawn = kripke("graph", path, "--max-states", str(size), exits=0).stdout
    values = dict(re.findall(r's(\d+) \[label="n = (\d+)', drawn))
    arrows = re.findall(r"s(\d+) -> s(\d+)(.*)", drawn)
    edges = [(head, tail) if "dir=back" in style else (tail, head) for tail, head, style in arrows]
    same({(int(values[source]), int(values[target])) for source, target in edges}, steps)


def test_steps_that_differ_only_in_inputs_are_one():
    path = model(
        "IVAR i : unsigned word[32]; VAR n : {0, 5, 9}; w : unsigned word[70];\n"
        "ASSIGN init(n) := {0, 9}; next(n) := n = 9 ? 9 : i = 0ud32_7 ? 5 : 0;\n"
        "init(w) := 0uh70_200000000000000001; next(w) := w;"
    )
    observed = ["n = 0", "n = 5", "n = 9"]
    kripke("graph", path, "-o", "out.aut", *(f"--observe={text}" for text in observed), exits=0)
    zero, five, nine = (frozenset([text]) for text in observed)
    pairs = [(zero, zero), (zero, five), (five, zero), (five, five), (nine, nine)]
    same(aut.read("out.aut"), aut.Graph(3, {zero, nine}, {(a, "tau", b) for a, b in pairs}))
    has(kripke("graph", path, exits=0).stdout, f"w = 0ud70_{2**69 + 1}")
    has(kripke("graph", path, "--observe=i = 0ud32_1", exits=2).stderr, "input")


def test_a_run_time_error_leaves_no_graph():
    faulty = [
        model("VAR n : 0..2; ASSIGN init(n) := 0; next(n) := n + 1;"),
        network("int[0,2] n; process P() { state a; init a; trans a -> a { assign n++; }; }"),
        written("model.ks", "var n : 0..2 = 0; init a; a -> a do n := n + 1"),
    ]
    for path in faulty:
        written("out.aut", "old")
        has(kripke("graph", path, "-o", "out.aut", exits=2).stderr, "3")
        same(Path("out.aut").read_text(), "old")
    same([path.name for path in Path().glob("out.*")], ["out.aut"])


def test_zone_graph():
    path = network(
        "clock x; process P() { state a { x <= 5 }, b { x <= 9 }, c; init a;\n"
        "trans a -> b { guard x > 2; }, b -> a { guard x >= 9; assign x = 0; },\n"
        "b -> c { guard x < 2; }; }"
    )
    dot = kripke("graph", path, "--observe=waiting=P.b", exits=0).stdout
    same(labels_in(dot)[:2], ["P.a, x <= 5", "P.b, 2 < x <= 9 {waiting}"])
    has(kripke("graph", path, "-o", "out.aut", exits=0).stdout, "zone graph, with 2 states, 2 tr")
    has(kripke("graph", path, "--observe=x > 1", exits=2).stderr, "reads a clock")


def test_text_stays_text():
    odd = ["<b>&amp;</b>", "back\\slash\\N\\l", "é|{}"]
    path = written("odd.ks", 'init "{0}"\n"{0}" -"{1}"-> "{2}" {{"{1}"}}'.format(*odd))
    kripke("graph", path, "-o", "odd.svg", exits=0)
    same(texts_in("odd.svg"), {*odd, "{" + odd[1] + "}"})
    Path(path).write_bytes(b'init "caf\xe9\x01", b')
    kripke("graph", path, "-o", "odd.svg", exits=0)
    same(texts_in("odd.svg"), {"caf\\xe9\\x01", "b"})
    kripke("check", path, "--property", '@"tau" || true', "--picture=odd.svg", exits=0)
    assert '@"tau" || true holds' in texts_in("odd.svg")


def test_limits_of_pictures():
    ring = written("ring.ks", "init s[0]; for i in 0..200: s[i] -> s[(i + 1) % 201]")
    has(kripke("graph", ring, "-o", "out.dot", exits=2).stderr, "more than 200 states")
    kripke("graph", ring, "-o", "out.dot", "--max-states=201", exits=0)
    kripke("graph", ring, "-o", "out.aut", exits=0)
    dense = written("dense.ks", "init s[0]; for i in 0..39: for j in 0..39: s[i] -> s[j]")
    has(kripke("graph", dense, exits=2).stderr, "`--max-states 320` allows them")
    kripke("graph", dense, "--max-states=320", exits=0)
    has(kripke("graph", ring, "-o", "out.png", exits=2).stderr, ".aut, .ks, .dot or .svg")


def test_without_graphviz():
    path, os.environ["PATH"] = os.environ["PATH"], os.getcwd()
    try:
        run = kripke("graph", EXAMPLES / "vending.ks", "-o", "out.svg", exits=2)
    finally:
        os.environ["PATH"] = path
    has(run.stderr, "install the package `graphviz`")


def test_choosing_a_system():
    path = EXAMPLES / "arbiter.ks"
    for system, states in [("Arbiter", "2"), ("T(1) || Arbiter", "3"), ("T(1) ||| T(2)", "9")]:
        same(report(f"{path}:{system}", "--count-states", exits=0)["states"], states)
    has(kripke("check", f"{path}:Arbitre", exits=2).stderr, "did you mean `Arbiter`?")
    has(kripke("check", path, "-D", "N=1", exits=2).stderr, "no constant `N`")
    found = report(f"{EXAMPLES}/addition.ks:Atomic", exits=0)["properties"]
    same([result["verdict"] for result in found], ["holds"] * 3)


def test_files_as_people_save_them():
    for path in sorted(EXAMPLES.glob("*.ks")):
        clean = kripke("graph", path, exits=0).stdout
        text = path.read_bytes().rstrip().replace(b"\n", b" // caf\xe9\r\n")
        Path("saved.KS").write_bytes(b"\xef\xbb\xbf" + text)
        same(kripke("graph", "saved.KS", exits=0).stdout, clean)
