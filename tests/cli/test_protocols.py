"""Checking models of processes and rules: options, traces and limits."""

import re
from pathlib import Path

from cli.client import asking, has, kripke, report, same, verdicts, without_times

PAYMENT = """
    step      teller(1): printf("paying %d\\n", amount)  (bank.pml:16)
              teller(1): balance = balance - amount  (bank.pml:17)
              teller(1): assert(balance < 3)  (bank.pml:18)
              | paying """
NEGLECTED = "bit b; active proctype q() { b = 1 } ltl { <> b }\n"
ENDLESS = "int a, b; active [2] proctype p() { do :: a++ :: b++; assert(a + b != -1) od }"


def written(name, text):
    Path(name).write_text(text)
    return name


def trace_of(*arguments, number=1):
    return report(*arguments, exits=1)["properties"][number - 1]["trace"]


def test_assertion_in_text():
    shown = kripke("check", "bank.pml", exits=1).stdout
    has(shown, PAYMENT)
    has(shown, "    by then   teller(1) at line 13, balance = 25")
    has(shown, "\n  `assert(balance < 3)` fails  (bank.pml:18)\n")


def test_steps_in_json():
    trace = trace_of("bank.pml", "--trace", "shortest")
    handshake, payment = trace["steps"][0], trace["steps"][-1]
    same([move["process"] for move in handshake["moves"]], ["customer(0)", "teller(1)"])
    same([move["line"] for move in payment["moves"]], [16, 17, 18])
    has(payment["output"], "paying ")
    end = trace["end"]
    same((end["kind"], end["line"], int(end["state"]["balance"]) > 250), ("error", 18, True))


def test_deadlock_says_who_waits():
    waiting = trace_of("forks.pml")["end"]["waiting"]
    same([(w["process"], w["text"]) for w in waiting], [("ann(0)", "!right"), ("bob(1)", "!left")])
    has(kripke("check", "forks.pml", exits=1).stdout, "waiting   ann(0): !right  (forks.pml:7)")


def test_weak_fairness():
    trace = trace_of("spin.pml", number=2)
    same((len(trace["steps"]), trace["loop"], trace.get("loop_is_partial")), (2, 0, None))
    has(trace["end"]["hint"], "worker(0) could move")
    same(verdicts(report("spin.pml", "--weak-fairness", exits=0)), ["holds", "holds"])


def test_step_that_never_ends():
    text = NEGLECTED + "bit c; active proctype p() { atomic { do :: c = !c od } }"
    assert trace_of(written("busy.pml", text), "--only", "2")["steps"][-1]["never_ends"]


def test_added_properties():
    found = report("forks.pml", "--non-progress", "--stuck", exits=1)
    same([result["name"] for result in found["properties"]], ["safety", "progress", "stuck"])
    same(verdicts(found), ["fails", "fails", "holds"])
    stuck = trace_of("spin.pml", "--stuck", number=3)["end"]
    same((stuck["kind"], stuck["waiting"][0]["process"]), ("stuck", "sleeper(2)"))


def test_coverage():
    found = report("forks.pml", "--coverage", exits=1)["coverage"]
    same([(s["line"], s["text"]) for s in found["never_ran"]], [(18, "meals == 2"), (18, "skip")])
    has(kripke("check", "tank.m", "--coverage", exits=1).stdout, 'tank.m:8:1: never runs: rule "dr')


def test_keep_going():
    first = report("tank.m", exits=1)
    same(verdicts(first), ["unknown", "unknown", "fails", "unknown"])
    has(first["properties"][0]["reason"], "--keep-going")
    shown = without_times(kripke("check", "tank.m", "--keep-going", exits=1).stdout)
    has(shown, '    step      rule "fill" (amount = 2)  (tank.m:5)\n    by then   valve = shut\n')
    has(shown, "error    2  deadlock\n")
    has(shown, "the run is that of property 1")


def test_error_in_a_start_state():
    text = "var x : 0 .. 1; startstate begin x := 1; x := x + 1; end; rule begin x := 0; end;"
    found = report(written("start.m", text), "--keep-going", exits=1)
    trace = found["properties"][0]["trace"]
    same((trace["steps"], len(trace["start"]["moves"]), trace["end"]["kind"]), ([], 1, "error"))


def test_outgrown_guess_goes_unseen():
    found = report("spawn.pml", "--only", "1", *asking("G (n < 9)", "G (n < 10)"), exits=1)
    same((verdicts(found), found["warnings"]), (["fails", "fails", "holds"], []))
    kripke("graph", "spawn.pml", "-o", "spawn.aut", "--observe", "n == 9", exits=0)


def test_limits_say_how_far_the_search_came():
    endless = written("endless.pml", ENDLESS)
    for limit, advice in (("--timeout=0.1", "--timeout"), ("--memory=12M", "bit-state")):
        reason = report(endless, limit, "--threads", "1", exits=3)["properties"][0]["reason"]
        assert re.search(r"limit was reached after [1-9]\d* states, at depth [1-9]", reason), reason
        has(reason, advice)


def test_advice_suits_the_property():
    asked = asking("AG EF a == b", "G a + b != -1")
    found = report(written("endless.pml", ENDLESS), *asked, "--memory=12M", "--coverage", exits=3)
    same(["bit-state" in each["reason"] for each in found["properties"]], [False, True])


def test_long_step_keeps_each_action():
    sends = "".join(f":: c!{value} " for value in range(100))
    body = f"atomic {{ skip; if {sends} fi; c?_; skip; skip }}"
    model = written("sends.pml", f"chan c = [1] of {{ byte }}; active proctype p() {{ {body} }}")
    kripke("graph", model, "-o", "sends.aut", exits=0)
    same(len(set(re.findall(r"c!\d+", Path("sends.aut").read_text()))), 100)


def test_very_long_step_is_folded():
    body = "atomic { do :: i < 600 -> i++ :: else -> assert(false) od }"
    model = written("long.pml", f"short i; active proctype p() {{ {body} }}")
    has(kripke("check", model, exits=1).stdout, "... and 1162 more")


def test_run_ends_where_hope_is_lost():
    rules = "rule x < 9 ==> x := x + 1 end; rule x = 2 | x = 9 ==> x := x - 2 end"
    model = written("lost.m", f"var x: 0..9; startstate x := 0 end; {rules}; liveness x = 0")
    has(kripke("check", model, exits=1).stdout, "  state 3     x = 3\n  no run from here")


def test_bit_state_never_holds():
    options = ("--approximate", "bit-state", "--memory", "64M")
    same(verdicts(report("spin.pml", "--only", "1", *options, exits=3)), ["unknown"])
    same(verdicts(report("bank.pml", *options, exits=1)), ["fails"])
    has(kripke("check", "bank.pml", "--coverage", *options, exits=2).stderr, "approximation")


def test_long_run():
    text = "int n; active proctype p() { do :: d_step { n++; assert(n < 30000) } od }"
    same(len(trace_of(written("long.pml", text))["steps"]), 30000)


def test_never_claim_is_reduced_unless_it_counts_steps():
    def stored(claim, *options):
        text = "bit b; active [4] proctype p() { byte i; i++; i++; i++; b = i > 3 }"
        model = written("claim.pml", f"{text} never {{ do :: true :: b -> break od; {claim} }}")
        found = report(model, "--only=2", "--engine=explicit", "--statistics", *options, exits=0)
        return int(found["statistics"]["states_stored"])

    assert 4 * stored("!b") < stored("!b", "--no-reductions")
    assert 4 * stored("!b") < stored("b; b; !b; !b; b")


def test_locals_come_and_go_with_their_process():
    text = "proctype p() { mtype m; m = 0 } init { run p(); _nr_pr == 1; assert(false) }"
    steps = trace_of(written("brief.pml", "mtype = { a }\n" + text))["steps"]
    same([step["state"]["p(1).m"] for step in steps if "p(1).m" in step["state"]], ["0", "?"])


def orbits(size, state, start, rules):
    text = f"type P: scalarset({size}); var {state}; startstate {start} end; {rules};"
    found = report(written("orbits.m", text), "--engine=explicit", "--statistics", exits=0)
    return [int(found["statistics"][key]) for key in ("states_stored", "steps_taken")]


def test_each_orbit_is_one_state():
    """The numbers of graphs, relations and functions, up to isomorphism."""
    matrix = "e: array[P] of array[P] of boolean", "for i: P do clear e[i] end"
    flip = "ruleset i: P; j: P do rule {} ==> e[i][j] := !e[i][j]; {} end end"
    same(orbits(5, *matrix, flip.format("i != j", "e[j][i] := e[i][j]"))[0], 34)
    same(orbits(2, *matrix, flip.format("true", ""))[0], 10)
    function = "f: array[P] of P", "for i: P do f[i] := i end"
    same(orbits(4, *function, "ruleset i: P; j: P do rule f[i] := j end end")[0], 19)


def test_only_one_of_twins_moves():
    flags = "b: array[P] of boolean", "clear b"
    same(orbits(40, *flags, "ruleset i: P do rule b[i] := !b[i] end end"), [41, 1 + 2 * 40])
