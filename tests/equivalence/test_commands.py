"""`compare`, `reduce`, and the other commands on .aut, as a user runs them."""

import json
from pathlib import Path

from cli.client import has, kripke, report, same, verdicts


def aut(name, edges, states, initial=0):
    lines = [f'({source},"{action}",{target})' for source, action, target in edges]
    Path(name).write_text("\n".join([f"des ({initial},{len(lines)},{states})", *lines, ""]))
    return name


def chain(name, actions):
    return aut(name, [(i, action, i + 1) for i, action in enumerate(actions)], len(actions) + 1)


def compare(*arguments, exits):
    return json.loads(kripke("compare", "--json", *arguments, exits=exits).stdout)


def size(*arguments):
    found = json.loads(kripke("reduce", "--json", *arguments, exits=0).stdout)
    return found["states"], found["transitions"]


def test_a_no_has_a_formula_that_check_confirms():
    found = compare("late.aut", "early.aut", exits=1)
    same((found["formula"], found["holds_in"]), ("[coin] <juice> true", "left"))
    kripke("check", "late.aut", "--property", found["formula"], exits=0)
    kripke("check", "early.aut", "--property", found["formula"], exits=1)
    text = kripke("compare", "late.aut", "early.aut", exits=1).stdout
    has(text, "are not bisimilar\n  this holds in late.aut and fails in early.aut:")


def test_a_yes_can_list_the_relation():
    found = compare("early.aut", "late.aut", "--relation=simulation", "--show-relation", exits=0)
    pairs = {(a, b) for link in found["pairs"] for a in link["left"] for b in link["right"]}
    assert {("0", "0"), ("1", "1"), ("2", "1"), ("3", "2"), ("4", "3")} <= pairs, pairs
    has(found["preserves"], "ACTL*")
    has(" ".join(found["notes"]), "terminal states")


def test_deep_differences_give_a_short_formula_or_a_reason():
    for relation in "bisimulation", "branching", "weak", "simulation", "trace", "weak-trace":
        sides = [chain(f"{end}.aut", ["a", "tau"] * 20000 + [end]) for end in "bc"]
        assert len(compare(*sides, "--relation", relation, exits=1)["formula"]) < 50, relation
    found = compare(chain("x.aut", "a" * 50000), chain("y.aut", "a" * 50001), exits=1)
    assert found["related"] is False and "formula" not in found and found["reason"]
    found = compare(chain("x.aut", "a" * 300), chain("y.aut", "a" * 301), exits=1)
    same(found["formula"], "<a> " * 300 + "[a] false")


def test_actions_can_be_hidden_or_kept():
    arguments = chain("x.aut", ["a", "log(1)", "log(2)", "b"]), chain("y.aut", "ab")
    arguments += ("--relation=branching",)
    compare(*arguments, exits=1)
    for choice in ["--hide=log"], ["--hide=l*"], ["--keep=a", "--keep=b"]:
        compare(*arguments, *choice, exits=0)
    found = compare(*arguments, "--hide=log(1)", exits=1)
    kripke("check", "x.aut", "--property", found["formula"], exits=found["holds_in"] != "left")
    has(kripke("compare", *arguments, "--hide=lgo", exits=2).stderr, "no action matches `lgo`")


def test_two_languages_meet_over_named_observables():
    sides = "blink.smv", "blink.m", "--observe-left=on=n = 1"
    has(compare(*sides, "--observe-right=on=bit", exits=0)["notes"][0], "share no action")
    same(compare(*sides, "--observe-right=on=!bit", exits=1)["formula"], "!on")
    compare(*sides, "--observe-right=on=bit", "--keep=*", exits=1)
    has(kripke("compare", *sides, exits=2).stderr, "`blink.m` has no label `on`")


def test_a_quotient_keeps_labels_and_is_read_back():
    same(size("blink.smv", "--observe=n=1", "-o", "q.aut"), (2, 2))
    same(verdicts(report("q.aut", "--property=G (n=1 <-> X !(n=1))", exits=0)), ["holds"])
    compare("blink.smv", "q.aut", "--observe=n=1", exits=0)


def test_divergence_is_kept_only_where_it_is_asked_for():
    busy = aut("busy.aut", [(0, "i", 1), (1, "i", 0), (1, "a", 2)], 3)
    same(size(busy, "--relation=branching"), (2, 1))
    same(size(busy, "--relation=divergence-branching", "-o", "q.aut"), (2, 2))
    has(Path("q.aut").read_text(), '(0,"i",0)')
    found = compare(busy, chain("x.aut", "a"), "--relation=divergence-branching", exits=1)
    same(found["formula"], "EG @tau")


def test_mistakes_are_refused():
    for relation in "simulation", "ready-simulation", "trace-inclusion":
        has(kripke("reduce", "late.aut", "--relation", relation, exits=2).stderr, "no quotient")
    has(kripke("compare", "late.aut", exits=2).stderr, "name two models")
    for sides in ("late.aut", "none.aut"), ("none.aut", "late.aut"):
        found = compare(*sides, exits=2)
        same((found["related"], len(found["errors"])), (None, 1))
    compare(chain("x.aut", "a" * 200000), "x.aut", "--memory=2M", exits=3)


def test_files_are_read_as_people_save_them():
    text = Path("late.aut").read_text()
    spaced = text.replace("(0,", " ( 0 , ").replace("\n", " \n\n")
    for variant in (
        "\ufeff" + text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        text[:-1],
        spaced,
    ):
        Path("x.aut").write_bytes(variant.encode())
        compare("x.aut", "late.aut", exits=0)


def test_faults_in_a_file_are_located():
    lines = "des (0,30001,2)\r\n" + "(0,a,1)\r\n" * 30000
    for text, place, cause in [
        (lines + "(0,a,2)", "30002:6", "no such state"),
        (lines + '(0,"a,1)', "30002:4", "not closed"),
        (lines + "(0,a,1", "30002:7", "the file ends"),
        (lines, "1:8", "the file has 30000"),
        ('des (0,1,2)\n(0,"kripke:label p",1)', "2:1", "a label is a loop"),
        ("des (0,0,4000000000)", "1:10", "too few transitions"),
        ("", "1:1", "expected `des`"),
    ]:
        Path("x.aut").write_bytes(text.encode())
        said = kripke("reduce", "x.aut", exits=2).stderr
        has(said, f"x.aut:{place}:")
        has(said, cause)


def test_a_counterexample_replays_in_the_simulator():
    loop = aut("loop.aut", [(0, "a", 1), (1, "b", 2), (2, "tau", 1), (1, "c", 3)], 4)
    found = report(loop, "--property=F @c", "--save-trace=t.json", "--count-states", exits=1)
    trace = found["properties"][0]["trace"]
    same([step["action"] for step in trace["steps"]], ["a", "b", "tau"])
    same((trace["loop"], found["states"]), (1, "4"))
    has(kripke("simulate", loop, "--replay=t.json", exits=0).stdout, "back to state 1")
    has(kripke("simulate", "late.aut", "--replay=t.json", exits=2).stderr, "does not fit")
    has(kripke("simulate", "late.aut", "--steps=5", exits=0).stdout, "coin")


def test_a_formula_over_observed_names_is_given_in_each_models_terms():
    Path("up.ks").write_text("var n : 0..2 = 0; init s; s -> s do n := (n + 1) % 3")
    Path("flip.ks").write_text("var n : 0..1 = 0; init s; s -> s do n := 1 - n")
    for observed, count in (
        (["--observe=low=n < 1 || n > 5"], 1),
        (["--observe-left=low=n < 1", "--observe-right=low=n != 1"], 2),
    ):
        found = compare("up.ks", "flip.ks", *observed, exits=1)
        texts = [note.split("that is: ")[1] for note in found["notes"]]
        same(len(texts), count)
        for side, path, text in ("left", "up.ks", texts[0]), ("right", "flip.ks", texts[-1]):
            kripke("check", path, "--property", text, exits=int(side != found["holds_in"]))


def test_a_reachable_terminal_state_is_warned_of():
    found = report(chain("x.aut", "ab"), "--property=AG EX true", exits=0)
    has(found["warnings"][0]["message"], "can reach a terminal state, 2,")
    unreached = aut("y.aut", [(0, "a", 0), (1, "a", 2)], 3)
    same(report(unreached, "--property=AG EX true", exits=0)["warnings"], [])


def test_a_formula_names_an_action_apart_from_its_family():
    Path("both.ks").write_text("init s; s -t-> s; s -t[0]-> s")
    Path("one.ks").write_text("init s; s -t[0]-> s")
    found = compare("both.ks", "one.ks", exits=1)
    for side, path in ("left", "both.ks"), ("right", "one.ks"):
        kripke("check", path, "--property", found["formula"], exits=int(side != found["holds_in"]))
