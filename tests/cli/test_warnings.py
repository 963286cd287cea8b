"""Warnings of verdicts that mean less than they seem to."""

from cli.client import has, kripke, model, report, same, verdicts

STUCK = "VAR a : boolean; b : boolean;\nASSIGN init(a) := FALSE; next(a) := a;\n"


def only_warning(found, text, line):
    [warning] = found["warnings"]
    has(warning["message"], text)
    same(warning["line"], line)
    return warning


def vacuous(found):
    return [result.get("vacuous", False) for result in found["properties"]]


def test_no_initial_state():
    path = model("VAR n : 0..3;\nINIT n > 1\nINIT n < 1\nINIT n != 2\nINVARSPEC FALSE\nSPEC FALSE")
    found = report(path, exits=0)
    only_warning(found, "no initial state", 4)
    same(vacuous(found), [True, True])
    run = kripke("check", path, exits=0)
    has(run.stdout, "vacuously")
    has(run.stderr, "model.smv:4:")


def test_no_fair_path():
    found = report(model(STUCK + "FAIRNESS a\nSPEC FALSE\nLTLSPEC FALSE\nINVARSPEC !a"), exits=0)
    only_warning(found, "no fair path", 4)
    same(vacuous(found), [True, True, False])


def test_dead_end():
    text = "VAR n : 0..2;\nINIT n = 0\nTRANS next(n) = n + 1 | n + next(n) = 0\nSPEC AG n = 0"
    found = report(model(text), exits=0)
    run = only_warning(found, "dead end", 4)["trace"]
    same([step["state"]["n"] for step in run["steps"]], ["0", "1", "2"])
    same(vacuous(found), [False])


def test_premise_that_never_happens():
    for text in ("SPEC AG (a -> AF b)", "LTLSPEC G (a -> F b)", "INVARSPEC a -> b"):
        only_warning(report(model(STUCK + text), exits=0), "premise `a` never happens", 4)


def test_premise_that_happens():
    same(report(model(STUCK + "SPEC AG (b -> AF !a)"), exits=0)["warnings"], [])


def test_vacuity_on_request():
    path = model(STUCK + "SPEC AG (!a | AX b)")
    same(report(path, exits=0)["warnings"], [])
    only_warning(report(path, "--vacuity", exits=0), "whatever the value of `AX b`", 4)


def test_unreachable_fault():
    text = "VAR n : 0..3;\nASSIGN init(n) := 0;\nnext(n) := n = 1 ? 0 : n + 1;\nINVARSPEC n < 2"
    found = report(model(text), exits=0)
    only_warning(found, "no run reaches it", 4)
    same(verdicts(found), ["holds"])
