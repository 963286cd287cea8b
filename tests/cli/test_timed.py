"""Checking timed models: queries, verdicts, values, options and limits."""

import signal
import subprocess
from pathlib import Path

from cli.client import asking, has, kripke, network, report, same, verdicts
from harness import program

LAMP = ["holds", "fails", "fails", "fails", "=10; 3"]
ENDLESS = """int a, b, c;
process P() { state s; init s; trans
  s -> s { assign a = (a + 1) % 30000; }, s -> s { assign b = (b + a) % 30000; },
  s -> s { assign c = (c + b) % 30000; }; }"""
FALSE_THEN_ENDLESS = ["--engine=explicit", *asking("A[] a < 2", "A[] a + b + c >= 0")]
OVERFLOW = "int[0, 2] n;\nprocess P() { state s; init s; trans s -> s { assign n++; }; }"


def test_queries_from_a_file():
    found = report("lamp.xta", "lamp.q", exits=1)
    same(verdicts(found), LAMP)
    same([p["kind"] for p in found["properties"]], ["ctl"] * 4 + ["sup"])
    second = found["properties"][1]
    same([second[key] for key in ("file", "line", "engine")], ["lamp.q", 3, "zones"])
    assert found["statistics"]["zones_explored"] > 0


def test_choosing_queries():
    found = report("lamp.xta", "lamp.q", "--only", "1", *asking("E<> level == 2"), exits=0)
    same([p["number"] for p in found["properties"]], [1, 6])
    has(kripke("check", "lamp.xta", exits=0).stdout, "states no property")


def test_bad_queries_stop_no_others():
    queries = asking("E<> Lamp.dimm", "Pr[<=10](<> Lamp.dim)", "E<> Lamp.dim")
    found = report("lamp.xta", *queries, exits=1)
    same(verdicts(found), ["error", "unknown", "holds"])
    has(found["properties"][0]["reason"], "dimm")
    kripke("check", "lamp.xta", *queries[1:], exits=3)


def test_definitions_and_language():
    Path("lamp.model").write_text(Path("lamp.xta").read_text())
    options = ("--language", "uppaal", "-D", "HOLD=7", *asking("sup{Lamp.dim}: Lamp.x"))
    same(verdicts(report("lamp.model", *options, exits=0)), ["=7"])


def test_values():
    queries = asking("inf{Lamp.bright}: Lamp.x", "sup: User.y", "bounds{Lamp.bright}: Lamp.x")
    found = report("lamp.xta", *queries, *asking("sup{level > 3}: level"), exits=0)
    same(verdicts(found), ["=1", "=infinity", "=(1, 10]", "=undefined"])
    low = {"expression": "Lamp.x", "low": "1", "low_attained": False}
    endless = {"expression": "User.y", "high": "infinity", "high_attained": False}
    both = {**low, "high": "10", "high_attained": True}
    same([p["intervals"] for p in found["properties"]], [[low], [endless], [both], []])
    has(kripke("check", "lamp.xta", queries[0], exits=0).stdout, "= 1  (Lamp.x stays above 1)")


def test_options_keep_the_verdicts():
    for line in (
        "--engine zones --threads 1",
        "--search dfs --threads 2",
        "--search random-dfs",
        "--trace none",
        "--trace shortest",
        "--trace fastest",
        "--no-reductions --non-zeno",
        "--tier interpreted",
        "--tier native",
    ):
        same(verdicts(report("lamp.xta", "lamp.q", *line.split(), exits=1)), LAMP)


def test_approximations_say_only_what_they_know():
    queries = asking("A[] level < 3", "A[] not (Lamp.off and level > 0)")
    for kind, expected, exits in (
        ("bit-state", ["fails", "unknown"], 1),
        ("convex-hull", ["unknown", "holds"], 3),
    ):
        same(verdicts(report("lamp.xta", *queries, "--approximate", kind, exits=exits)), expected)


def test_word_operators():
    query = asking("A[] not false && false")
    kripke("check", "lamp.xta", *query, "--word-operators", "tight", exits=1)
    kripke("check", "lamp.xta", *query, "--word-operators", "loose", exits=0)


def test_count_and_statistics():
    same(report("lamp.xta", "--count-states", exits=0)["states"], "4")
    has(kripke("check", "lamp.xta", "lamp.q", "--statistics", exits=1).stdout, "zones_stored: ")


def test_crowded_states():
    """Each order of starting gives a zone of its own: 1 + 6 + 6 * 5 + ... + 6! in all."""
    runners = """int started;
    process P(const int[1, 6] i) { clock x; state idle, running { x <= 3 }, done; init idle;
      trans idle -> running { assign x = 0, started++; },
        running -> done { guard x == 3 && started > 6; }; }"""
    for threads in ("1", "3"):
        options = (*asking("E<> P(1).done"), "--no-reductions", "--threads", threads)
        found = report(network(runners), *options, exits=1)
        same(found["statistics"]["zones_stored"], 1957)


def test_liveness_on_several_threads():
    """The one way to avoid the end lies in a corner of many thousands of states."""
    grid = """int[0, 40] a, b, c;
    process P() { state s; urgent s; init s; trans
      s -> s { guard a < 40; assign a++; }, s -> s { guard b < 40; assign b++; },
      s -> s { guard c < 40; assign c++; }, s -> s { guard a == 20 && b == 3 && c == 37; }; }"""
    queries = asking("A<> a + b + c == 60", "A<> a == 40", "b > 3 --> c == 40", "a > 5 --> b == 40")
    for threads in ("1", "3"):
        found = report(network(grid), *queries, "--threads", threads, exits=1)
        same(verdicts(found), ["holds", "fails", "holds", "fails"])


def test_mistakes():
    for line, message in (
        ("lamp.q lamp.q", "one file too many"),
        ("absent.q", "cannot read `absent.q`"),
        ("--engine magic", "auto, zones"),
        ("--order lamp.q", "no variable order"),
        ("--count-states --approximate bit-state", "cannot count"),
    ):
        has(kripke("check", "lamp.xta", *line.split(), exits=2).stderr, message)


def test_run_time_error():
    queries = asking("E<> n == 2", "A[] n >= 0")
    found = report(network(OVERFLOW), *queries, exits=1)
    same(verdicts(found), ["holds", "error"])
    has(found["properties"][1]["reason"], "3 is not in [0, 2], at model.xta:2:")
    (warning,) = found["warnings"]
    same((warning["line"], len(warning["trace"]["steps"])), (2, 3))
    same(warning["trace"]["end"]["kind"], "error")
    same(found["properties"][1]["trace"], warning["trace"])
    run = kripke("check", "model.xta", *queries, exits=1)
    same(run.stderr.count("This run leads there"), 1)
    has(run.stdout, "the run is that of the warning")


def test_error_in_a_query():
    model = network("clock x; int a[2], i = 2; process P() { state s; init s; }")
    (result,) = report(model, *asking("E<> x > 3 and a[i] == 1"), exits=1)["properties"]
    has(result["reason"], "2 is not in [0, 1]")
    same(result["trace"]["end"]["clocks"], {"x": "4"})


def test_limits_keep_the_verdicts():
    for limit, cause in (("--timeout=0.5", "time limit"), ("--memory=20M", "memory limit")):
        found = report(network(ENDLESS), *FALSE_THEN_ENDLESS, limit, exits=1)
        same(verdicts(found), ["fails", "unknown"])
        has(found["properties"][1]["reason"], cause)


def test_interrupt_keeps_the_verdicts():
    command = [program.KRIPKE, "check", network(ENDLESS), *FALSE_THEN_ENDLESS, "--timeout", "100"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        has(process.stdout.readline(), "fails")
        process.send_signal(signal.SIGINT)
        has(process.stdout.read(), "the run was interrupted")
        same(process.wait(), 1)
