"""Simulating models of processes and rules, and replaying their traces."""

import json
from pathlib import Path

from cli.client import has, kripke, same


def session(model, *commands, options=(), exits=0):
    return kripke("simulate", model, *options, typed="\n".join(commands), exits=exits)


def saved(path):
    return json.loads(Path(path).read_text())


def test_by_hand():
    shown = session("tank.m", "1", "1", "list water = 2", "1", "back", "list", "1", "show").stdout
    has(shown, '1 enabled step with water = 2:\n    1  rule "fill" (amount = 2)  (tank.m:5)\n')
    has(shown, "2 enabled steps:")
    has(shown, "state 2:\n  water = 1\n  valve = shut\n  spare = undefined\n")


def test_error_cannot_be_taken():
    run = session("tank.m", "1", "1", "2", "1", "list", "2", exits=2)
    has(run.stdout, "run-time error: the value for `water` is out of range")
    has(run.stderr, "tank.m:5:")


def test_deadlock():
    run = session("forks.pml", "1", "1", "2", "list")
    has(run.stderr, "this state is a deadlock")
    has(run.stderr, "bob(1) waits at line 16")


def test_far_jumps_agree_with_the_run():
    Path("count.pml").write_text("byte n; active proctype p() { do :: n++ od }")
    moves = ("random 200", "goto 130", "show n", "goto 64", "show n", "random 70", "goto 129")
    shown = session("count.pml", *moves, "show n").stdout
    for state in (130, 64, 129):
        has(shown, f"state {state}:\n  n = {state}\n")


def test_counterexamples_replay():
    for model, number in (("forks.pml", "1"), ("spin.pml", "2"), ("tank.m", "3")):
        kripke("check", model, "--only", number, "--save-trace", "found.json", exits=1)
        session(model, options=("--replay", "found.json", "--save-trace", "again.json"))
        for key in ("steps", "loop"):
            same(saved("again.json")[key], saved("found.json")[key])


def test_replay_of_an_error():
    kripke("check", "tank.m", "--only", "1", "--save-trace", "found.json", exits=1)
    has(session("tank.m", options=("--replay", "found.json")).stderr, "stops just before it")
    kripke("check", "bank.pml", "--save-trace", "found.json", exits=1)
    has(session("bank.pml", options=("--replay", "found.json")).stderr, "`assert(balance < 3)`")


def test_replay_outlasts_edits_elsewhere():
    kripke("check", "tank.m", "--only", "3", "--save-trace", "found.json", exits=1)
    text = Path("tank.m").read_text()
    Path("tank.m").write_text("\n" + text.replace("ruleset", 'rule "new" begin end;\nruleset'))
    has(session("tank.m", options=("--replay", "found.json")).stdout, "water = 2")
    Path("tank.m").write_text(text.replace("water + amount", "water + 1"))
    refusal = session("tank.m", options=("--replay", "found.json"), exits=2).stderr
    has(refusal, "does not fit the model at state 1: the model gives `water` the value 1")


def test_outgrown_guess_goes_unseen():
    run = session("spawn.pml", options=("--steps", "100", "--save-trace", "run.json"))
    has(run.stdout, "child(9): n++")
    has(run.stderr, "`assert(false)` fails")
    session("spawn.pml", options=("--replay", "run.json", "--save-trace", "again.json"))
    same(saved("again.json"), saved("run.json"))
