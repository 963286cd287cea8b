"""Traces of timed models: their delays, zones and endings, in each format."""

from fractions import Fraction
from pathlib import Path

from cli.client import asking, has, kripke, network, report, same, without_times


def automaton(states, edges="", declared="clock x, y;"):
    edges = f"trans {edges};" if edges else ""
    return network(f"{declared} process P() {{ state {states}; init a; {edges} }}")


def trace_of(model, query, *options):
    exits = 0 if query.startswith("E") else 1
    found = report(model, *asking(query), "--witness", *options, exits=exits)
    return found["properties"][0]["trace"]


def column(trace, key):
    return [step.get(key) for step in trace["steps"]]


def test_text():
    shown = kripke("check", "lamp.xta", "lamp.q", exits=1).stdout
    same(without_times(shown), Path("lamp.txt").read_text())


def test_json():
    trace = trace_of("lamp.xta", "A[] level < 3")
    receiver = {"process": "Lamp", "source": "dim", "target": "bright", "edge": 1}
    second = {
        "state": {"Lamp": "dim", "level": "1"},
        "time": "2",
        "clocks": {"Lamp.x": "0", "User.y": "0"},
        "zone": "Lamp.x <= 10 && Lamp.x == User.y",
        "delay": "3/2",
        "channel": "press",
        "moves": [
            {"process": "User", "source": "idle", "target": "idle", "edge": 0},
            {**receiver, "selections": {"extra": "2"}},
        ],
    }
    same(trace["steps"][1], second)
    same((trace["loop"], trace["end"]["kind"], trace["end"]["time"]), (None, "open", "7/2"))


def test_vcd():
    kripke("check", "lamp.xta", "lamp.q", "--only", "2", "--save-trace", "run.vcd", exits=1)
    dump = Path("run.vcd").read_text()
    for part in ("$var string 1 a Lamp $end", "$var real 64 T time $end", "sbright a", "r3.5 T"):
        has(dump, part)


def test_witnesses_come_on_request():
    for options, is_shown in (([], False), (["--witness"], True), (["--trace=shortest"], True)):
        found = report("lamp.xta", *asking("E<> Lamp.dim"), *options, exits=0)
        same("trace" in found["properties"][0], is_shown)


def test_delays_look_ahead():
    edges = "a -> b { assign y = 0; }, b -> c { guard x >= 7 && y <= 2; }"
    trace = trace_of(automaton("a, b, c", edges), "E<> P.c and y > 2 and y < 3")
    same(column(trace, "delay"), ["5", "2", "1/2"])
    same(column(trace, "zone"), ["x == y", "y <= x", "x >= 7 && x - y >= 5"])


def test_equal_clocks_make_chains():
    edges = "a -> b { guard c[0] == 3; assign c[2] = 0, c[3] = 0, c[9] = 1; }, b -> c {}"
    model = automaton("a, b, c; urgent c", edges, "clock c[10];")
    chain = " == ".join(f"c[{i}]" for i in (0, 1, 4, 5, 6, 7, 8))
    zone = f"c[0] >= 3 && {chain} && c[0] - c[2] == 3 && c[2] == c[3] && c[0] - c[9] == 2"
    same(column(trace_of(model, "E<> P.c"), "zone")[1], zone)
    has(kripke("check", model, *asking("A[] not P.c"), exits=1).stdout, "c[9] = 1, the others run")


def test_many_strict_steps_in_one_unit_of_time():
    edge = "a -> a { guard y > 0 && x < 1 && n < 50; assign y = 0, n++; }"
    trace = trace_of(automaton("a", edge, "clock x, y; int n;"), "E<> n == 50")
    same(column(trace, "time"), [str(Fraction(i, i + 1)) for i in range(51)])


def test_fastest_stays_near_strict_bounds():
    edge = "a -> a { guard y > 1 && n < 5; assign y = 0, n++; }"
    trace = trace_of(automaton("a", edge, "clock y; int n;"), "E<> n == 5", "--trace=fastest")
    assert 5 < Fraction(trace["end"]["time"]) < 6


def test_clocks_beyond_any_zone():
    edge = "a -> a { guard y == 100000000 && n < 50; assign y = 0, n++; }"
    trace = trace_of(automaton("a", edge, "clock x, y; int n;"), "E<> n == 50")
    same(trace["end"]["clocks"], {"x": "5000000000", "y": "0"})
    assert "zone" not in trace["steps"][-1]


def test_broadcast_waits_until_a_receiver_cannot_join():
    text = """clock x; broadcast chan go;
        process P() { state a, b; init a; trans a -> b { sync go!; }; }
        process Q() { state a, b; init a; trans a -> b { guard x <= 3; sync go?; }; }"""
    trace = trace_of(network(text, "P, Q"), "E<> P.b and Q.a")
    same((column(trace, "delay"), column(trace, "zone")), (["4", "0"], ["true", "x > 3"]))


def test_low_priority_waits_for_its_turn():
    text = """clock x;
        process P() { state a, b; init a; trans a -> b {}; }
        process Q() { state a, b; init a; trans a -> b { guard x < 3; }; }"""
    same(column(trace_of(network(text, "P < Q"), "E<> P.b and Q.a"), "delay"), ["3", "0"])


def test_deadlock_in_part_of_a_zone():
    model = automaton("a, b", "a -> b { guard x <= 3; }, b -> b {}")
    end = trace_of(model, "A[] not deadlock")["end"]
    same((end["kind"], end["time"]), ("deadlock", "4"))


def test_endings():
    for states, edges, kind, hint in (
        ("a, b", "a -> b {}", "idle", "invariant"),
        ("a { x <= 2 }, b", "a -> b { guard x > 2; }", "stuck", ""),
        ("a { x <= 2 }, b", "a -> a { guard x == 2; assign x = 0; }", "divergent-loop", ""),
        ("a { x <= 1000000 }, b", "a -> a {}, a -> b {}", "zeno-loop", "--non-zeno"),
    ):
        end = trace_of(automaton(states, edges), "A<> P.b")["end"]
        same((end["kind"], "hint" in end), (kind, bool(hint)))
        has(end.get("hint", ""), hint)


def test_run_keeps_out_of_the_goal():
    edges = "a -> b { assign y = 0; }, b -> c { guard x >= 6; }"
    trace = trace_of(automaton("a { x <= 5 }, b { x <= 6 }, c", edges), "E[] not (P.b and y > 2)")
    same(column(trace, "delay"), ["4", "2", "0"])


def test_trigger_in_the_middle_of_a_delay():
    trace = trace_of(automaton("a"), "x >= 3 --> x < 2")
    same((trace["trigger"], trace["end"]["kind"]), ({"state": 0, "time": "3"}, "idle"))


def test_loop_closes_on_variables_that_do_not_matter():
    for update, is_partial in (("n = 1", False), ("n = (n + 1) & 1023", True)):
        edge = f"a -> a {{ guard x == 1; assign x = 0, {update}; }}"
        model = automaton("a { x <= 1 }", edge, "clock x; int n;")
        trace = trace_of(model, "E[] true", "--save-trace", "run.json")
        same(trace.get("loop_is_partial", False), is_partial)
        has(kripke("simulate", model, "--replay", "run.json", exits=0).stdout, "back to state")
