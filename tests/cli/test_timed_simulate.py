"""Simulating timed models, with zones and with concrete delays."""

import json
from pathlib import Path

from cli.client import asking, has, kripke, network, same

STOPWATCH = """clock x, y; process P() { state a, b { x' == 0 }, c; init a;
    trans a -> b { guard x == 2; }, b -> c { guard y - x >= 3; }; }"""


def session(commands, *options, model="lamp.xta", exits=0):
    typed = commands.replace("; ", "\n") + "\n"
    return kripke("simulate", model, *options, typed=typed, exits=exits)


def saved(path="run.json"):
    return json.loads(Path(path).read_text())


def test_session():
    expected = Path("lamp-session.txt").read_text()
    commands = [line[2:] for line in expected.splitlines() if line.startswith("> ")]
    same(session("; ".join(commands)).stdout, expected)


def test_zones_leave_the_delays_open():
    edges = "a -> b { assign y = 0; }, b -> c { guard x >= 7 && y <= 2; }"
    model = network(f"clock x, y; process P() {{ state a, b, c; init a; trans {edges}; }}")
    has(session("1; 1; list; 1; save run.json", model=model).stderr, "part of this zone")
    same([step["delay"] for step in saved()["steps"]], ["5", "2", "0"])
    has(session("1; 1; list", "--concrete", model=model).stderr, "is a deadlock")


def test_delays_that_are_refused():
    for commands, message in (
        ("delay 1", "once the initial state"),
        ("1; delay -1", "such as 2, 2.5 or 5/2"),
        ("1; delay 1/0", "such as 2, 2.5 or 5/2"),
        ("1; 1; delay 0.25; delay 10", "at most 39/4"),
        ("use clocks", "`zones` or `delays`"),
    ):
        has(session(commands, exits=2).stderr, message)
    has(session("1; delay 1", model="counter.smv", exits=2).stderr, "no time")


def test_random_runs_repeat_and_replay():
    for mode in ([], ["--concrete"]):
        walk = ("simulate", "lamp.xta", "--steps", "40", "--save-trace", "run.json", *mode)
        other = kripke(*walk, "--seed", "2", exits=0).stdout
        first = kripke(*walk, exits=0).stdout
        same(kripke(*walk, exits=0).stdout, first)
        assert other != first
        session("save again.json", "--replay", "run.json")
        same(saved("again.json"), saved())


def test_conditions():
    session("1; 1; list level == 3; 1; random 1 Lamp.off; save run.json")
    same([step["state"]["level"] for step in saved()["steps"]], ["0", "1", "3", "0"])
    has(session("1; list Lamp.bright").stderr, "no enabled step satisfies")


def test_stopwatches_are_exact():
    session("1; 1; 1; save run.json", model=network(STOPWATCH))
    same(saved()["end"]["clocks"], {"x": "2", "y": "5"})


def test_run_time_error():
    model = network("int[0, 1] n; process P() { state s; init s; trans s -> s { assign n++; }; }")
    run = session("1; 1; list; 1", model=model, exits=2)
    has(run.stdout, "run-time error")
    has(run.stderr, "2 is not in [0, 1]")
    kripke("check", model, *asking("A[] n >= 0"), "--save-trace", "run.json", exits=1)
    has(session("", "--replay", "run.json", model=model).stderr, "stops just before it")


def test_first_format_replays():
    has(session("show level", "--replay", "lamp-v1.json").stdout, "  level = 3")


def test_traces_that_do_not_fit():
    original = Path("lamp-v1.json").read_text()
    for old, new, message in (
        ('"delay": "3/2"', '"delay": "2"', "cannot be taken after a delay of 2"),
        ('"delay": "3/2"', '"delay": "11"', "allows only [0, 10]"),
        ('"delay": "3/2"', '"delay": "soon"', "no `delay`"),
        ('"extra": "2"', '"extra": "5"', "no such step"),
        ('"extra": "2"', '"extra": "1"', "gives `level` the value 2"),
        ('"Lamp.x": "3/2"', '"Lamp.x": "1"', "gives `Lamp.x` the value 3/2"),
        ('"level": "1"', '"height": "1"', "that the model lacks"),
        ('"loop": null', '"loop": 0', "no such step"),
    ):
        has(original, old)
        Path("bad.json").write_text(original.replace(old, new))
        has(session("", "--replay", "bad.json", exits=2).stderr, message)
