"""Choosing engines, bounds, certificates, and the race on what BDDs cannot do."""

from pathlib import Path

from aiger.certificate import judge_certificate
from aiger.design import parse
from cli.client import asking, has, kripke, model, report, same, verdicts
from harness import program

COUNTER = "VAR n : 0..9; ASSIGN init(n) := 0; next(n) := n < 7 ? n + 1 : 0;"

# No order of the bits gives the product a small diagram.
PRODUCT = """
IVAR a : word[32]; b : word[32];
VAR p : word[32]; q : word[32]; n : 0..5;
ASSIGN init(p) := 0ud32_0; init(q) := 0ud32_0; init(n) := 0;
  next(p) := a * b; next(q) := a * b;
  next(n) := p = q ? 0 : n + 1;
"""


def test_the_bound_counts_steps():
    file = model(f"{COUNTER} INVARSPEC n != 5 LTLSPEC F n = 9")
    for bound, expected in ((4, "unknown"), (5, "fails")):
        options = ["--engine", "bmc", "--bound", str(bound)]
        found = report(file, *options, exits=3 if expected == "unknown" else 1)
        same(verdicts(found), [expected, "unknown"])
    has(found["properties"][1]["reason"], "at most 5 steps")
    has(kripke("check", file, "--bound", "3", exits=2).stderr, "`--engine bmc`")


def test_refinement_keeps_the_timer_and_hides_the_product():
    """The stress build cuts even light logic, and so keeps other parts, in many more rounds."""
    word, ticks = ("word[2]", 5) if program.IS_STRESSED else ("word[32]", 300)
    file = model(
        f"IVAR sample : {word}; VAR busy : boolean; left : 0..{ticks}; sum : {word};"
        f"ASSIGN init(busy) := TRUE; init(left) := {ticks}; next(left) := max(left - 1, 0);"
        "next(sum) := sum * sample; next(busy) := busy & left > 0 & sum * sum > sample;"
        f"LTLSPEC F !busy INVARSPEC busy | left < {ticks} LTLSPEC G F left = 0"
    )
    found = report(file, "--engine", "cegar", exits=0)
    same(verdicts(found), ["holds"] * 3)
    notes = [result["note"].partition("kept ")[2] for result in found["properties"]]
    if not program.IS_STRESSED:
        same((notes[0], notes[2]), ("2 of 3 variables: busy, left", "1 of 3 variables: left"))


def test_refinement_ends_in_a_real_run():
    file = model(f"{COUNTER} VAR seen : boolean; ASSIGN init(seen) := FALSE; next(seen) := n = 6;")
    found = report(file, "--engine", "cegar", *asking("!seen", "F G !seen"), exits=1)
    shortest, lasso = (result["trace"] for result in found["properties"])
    same((len(shortest["steps"]), len(lasso["steps"]) - lasso["loop"]), (8, 8))


def test_lassos_are_found_at_their_own_length():
    ring = "IVAR i : boolean; VAR n : 0..9; ASSIGN next(n) := n < 2 ? n + 1 : 0;"
    formulas = "LTLSPEC G F n = 7 LTLSPEC X X X X X F n = 7 LTLSPEC G (n = 1 -> F n = 7)"
    for rest in (
        "init(n) := 0;",
        "INIT n < 2",
        "init(n) := 0; COMPASSION (n = 8, n = 9)",
        "init(n) := 0; COMPASSION (n = 2 & i, n = 0) FAIRNESS n = 2 & i",
    ):
        file = model(f"{ring} {rest} {formulas}")
        for engine in ("bmc", "kind"):
            found = report(file, "--engine", engine, "--bound", "3", exits=1)
            same(verdicts(found), ["fails"] * 3)


def test_the_bound_promises_less_for_past_operators():
    file = model("VAR b : boolean; ASSIGN next(b) := b; LTLSPEC F G !Y Y Y b")
    found = report(file, "--engine", "bmc", "--bound", "1", exits=3)
    same(found["properties"][0]["reason"], "no counterexample was found within 1 step")


def test_a_bad_prefix_needs_no_loop():
    slow = "IVAR i : boolean; VAR w : 0..999999999; ASSIGN init(w) := 0;"
    slow += "next(w) := (w + 1) mod 1000000000;"
    lengths = {
        "LTLSPEC w = 1": 1,
        "LTLSPEC !F w = 3": 4,
        "LTLSPEC G (w = 2 -> X w = 4)": 4,
        "LTLSPEC G (w = 3 -> Y w = 1)": 4,
        "LTLSPEC w < 2 U w = 7": 3,
        "LTLSPEC G (w = 1 -> X i)": 4,
        "SPEC AG (w = 2 -> AX w = 4)": 4,
    }
    file = model(f"{slow} {' '.join(lengths)}")
    for engine in (("bmc", "--bound", "3"), ("ic3",)):
        found = report(file, "--engine", *engine, exits=1)
        same([len(each["trace"]["steps"]) for each in found["properties"]], [*lengths.values()])
    ended = model(f"{slow} TRANS w < 9 LTLSPEC G (w = 2 -> X w = 4)")
    same(verdicts(report(ended, "--engine", "bmc", "--bound", "12", exits=3)), ["unknown"])


def test_ctl_that_one_run_refutes():
    formulas = asking("AG (n = 1 -> AF n = 5)", "!EF n = 6", "AG EF n = 0")
    found = report(model(COUNTER), "--engine", "ic3", *formulas, exits=1)
    same(verdicts(found), ["holds", "fails", "unknown"])
    same({result["engine"] for result in found["properties"]}, {"ic3"})


def test_dead_ends_count_only_for_invariants():
    file = model(f"{COUNTER} TRANS n != 3 INVARSPEC n != 3 SPEC AG n != 3 LTLSPEC G n != 3")
    run = kripke("check", file, "--engine", "ic3", exits=1)
    has(run.stderr, "no fair path")
    same(verdicts(report(file, "--engine", "ic3", exits=1)), ["fails", "holds", "holds"])


def test_induction_needs_simple_paths():
    # From 8, which no run reaches, a run may wait for any time before it comes to 9.
    waiting = "next(n) := case n = 8 : {8, 9}; n = 0 : 1; TRUE : 0; esac;"
    file = model(f"VAR n : 0..9; ASSIGN init(n) := 0; {waiting} INVARSPEC n != 9")
    found = report(file, "--engine", "kind", "--bound", "4", "--no-reductions", exits=0)
    same(found["properties"][0]["engine"], "kind")


def test_certificate_is_about_the_converted_model():
    file = model(f"{COUNTER} INVARSPEC n != 1 INVARSPEC n != 9")
    kripke("convert", file, "--only", "2", "-o", "model.aag", exits=0)
    converted = parse(Path("model.aag").read_text())
    for engine in ("auto", "kind", "ic3"):
        kripke("check", file, "--engine", engine, "--certificate", f"{engine}{{}}.aag", exits=1)
        assert not Path(f"{engine}1.aag").exists()
        judge_certificate(converted, converted.bads[0], parse(Path(f"{engine}2.aag").read_text()))
    has(kripke("check", file, "--engine=bdd", "--certificate=c.aig", exits=2).stderr, "gives no")


def test_the_race_names_its_winner():
    file = model(f"{PRODUCT} INVARSPEC p = q LTLSPEC G F n = 0 INVARSPEC p != 0ud32_35")
    for threads in ("1", "4"):
        found = report(file, "--threads", threads, exits=1)
        same(verdicts(found), ["holds", "holds", "fails"])
        winners = {result["engine"] for result in found["properties"]}
        assert winners <= {"bmc", "kind", "ic3", "cegar"}


def test_a_run_time_error_is_found_without_diagrams():
    file = model(PRODUCT.replace("p = q ? 0", "p = 0ud32_35 ? 0") + "INVARSPEC p = q")
    for engine in ("auto", "bmc"):
        has(kripke("check", file, "--engine", engine, exits=2).stderr, "`n` is assigned 6")


def test_limits_stop_every_engine():
    slow = "VAR w : word[60]; ASSIGN init(w) := 0ud60_0; next(w) := w + 0ud60_1;"
    file = model(f"{slow} LTLSPEC F G w != 0ud60_0")
    for engine in ("bmc", "ic3"):
        found = report(file, "--engine", engine, "--timeout", "0.2", exits=3)
        has(found["properties"][0]["reason"], "time limit")
    found = report(file, "--engine", "bmc", "--memory", "3M", exits=3)
    has(found["properties"][0]["reason"], "memory limit")


def test_a_stopped_search_says_how_deep_it_came():
    file = model(f"{COUNTER} LTLSPEC G F n = 0")
    found = report(file, "--engine", "bmc", "--memory", "8M", exits=3)
    has(found["properties"][0]["reason"], "memory limit was reached; no counterexample has at most")


def test_refinement_does_not_follow_a_long_chain_link_by_link():
    links = "".join(
        f"VAR a{n} : boolean; ASSIGN init(a{n}) := FALSE; next(a{n}) := a{n - 1};"
        for n in range(1, 91)
    )
    file = model(f"VAR a0 : boolean; ASSIGN init(a0) := FALSE; next(a0) := a0; {links}")
    found = report(file, "--engine", "cegar", *asking("!a90"), exits=0)
    refinements = int(found["properties"][0]["note"].split()[1])
    assert refinements < 25, refinements
