"""UPPAAL models without clocks, on the explicit engine."""

from cli.client import asking, has, kripke, network, report, same, verdicts

QUERIES = ("A[] n < 2", "E<> B.off", "A[] not deadlock", "A<> B.off", "A.busy --> A.idle", "sup: n")


def engines(found):
    return [result["engine"] for result in found["properties"]]


def test_engines_agree():
    options = (*asking(*QUERIES), "--count-states", "--trace", "shortest")
    auto = report("lights.xta", *options, exits=1)
    zones = report("lights.xta", *options, "--engine", "zones", exits=1)
    same(engines(auto), ["explicit"] * 5 + ["zones"])
    same(engines(zones), ["zones"] * 6)
    same((verdicts(auto), auto["states"]), (verdicts(zones), zones["states"]))
    for ours, theirs in zip(auto["properties"][:5], zones["properties"]):
        same(ours["trace"], theirs["trace"])


def test_formulas():
    formulas = ("G (A.busy -> F A.idle)", "G F A.busy", "AG EF n == 0", "G (@go -> X A.busy)")
    found = report("lights.xta", *asking(*formulas, "F B.of"), exits=1)
    same(verdicts(found), ["holds", "fails", "fails", "holds", "error"])
    same([result["kind"] for result in found["properties"][:3]], ["ltl", "ltl", "ctl"])
    has(found["properties"][4]["reason"], "no location or variable `of`")
    kripke("check", "lights.xta", *asking("F G B.off"), "--save-trace", "run.json", exits=1)
    has(kripke("simulate", "lights.xta", "--replay", "run.json", exits=0).stdout, "back to state")


def test_weak_fairness():
    model = network(
        "process P() { state a, b; init a; trans a -> b {}; }"
        "process Q() { state c; init c; trans c -> c {}; }",
        "P, Q",
    )
    kripke("check", model, *asking("F P.b"), exits=1)
    kripke("check", model, *asking("F P.b"), "--weak-fairness", exits=0)
    has(kripke("check", model, *asking("A<> P.b"), "--weak-fairness", exits=2).stderr, "may idle")


def test_errors():
    model = network("int[0,1] n; process P() { state a; init a; trans a -> a { assign n++; }; }")
    found = report(model, *asking("A[] n >= 0", "E<> n == 1", "G F n >= 0"), exits=1)
    same(verdicts(found), ["error", "holds", "error"])
    same(found["properties"][2]["trace"]["end"]["kind"], "error")
    has(found["warnings"][0]["message"], "run-time error")


def test_coverage():
    found = report("lights.xta", "--coverage", exits=0)["coverage"]
    same((found["statements"], [s["text"] for s in found["never_ran"]]), (5, ["idle -> idle"]))


def test_clocks_are_refused():
    has(kripke("check", "lamp.xta", "--engine", "explicit", exits=2).stderr, "it has clocks")
