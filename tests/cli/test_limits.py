"""Time, memory, signals and threads: what is decided is kept."""

import os
import signal
import subprocess
from contextlib import contextmanager

from cli.client import has, kripke, model, report, same, verdicts
from harness import program


@contextmanager
def endless_check(*options):
    """A check that has printed its first verdict, and goes on."""
    command = [program.KRIPKE, "check", "endless.smv", "--timeout", "100", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            has(process.stdout.readline(), "fails")
            yield process
        finally:
            process.kill()


def test_timeout():
    found = report("endless.smv", "--timeout", "1", "--only", "1", "--only", "2", exits=1)
    same(verdicts(found), ["fails", "unknown"])
    has(found["properties"][1]["reason"], "time limit")
    kripke("check", "endless.smv", "--timeout", "0.1", "--only", "2", exits=3)


def test_count_that_runs_out_of_time_is_undecided():
    found = report("endless.smv", "--timeout", "0.5", "--only", "3", "--count-states", exits=3)
    assert "states" not in found


def test_memory_limit_costs_only_the_hungry_property():
    for threads in ("1", "3"):
        found = report("huge.smv", "--memory", "8M", "--threads", threads, exits=1)
        same(verdicts(found), ["fails", "unknown", "holds"])
        has(found["properties"][1]["reason"], "memory limit")


def test_memory_limit_while_loading():
    has(kripke("check", "counter.smv", "--memory", "1K", exits=3).stderr, "memory limit")


def test_signals_keep_the_verdicts():
    for number in (signal.SIGINT, signal.SIGTERM):
        with endless_check() as process:
            process.send_signal(number)
            has(process.stdout.read(), "the run was interrupted")
            same(process.wait(), 1)


def test_threads():
    """A worker is two threads, of which one only waits."""
    for threads in (1, 2):
        options = ("--threads", str(threads), "--only", "1", "--only", "2")
        endless = "--property=noise != 0uh64_123456789abcdef1"
        with endless_check(*options, endless) as process:
            same(len(os.listdir(f"/proc/{process.pid}/task")), 2 * threads)


def test_threads_agree_and_keep_the_order():
    count = 6
    lines = [
        f"VAR c{i} : 0..9999; ASSIGN init(c{i}) := 0; next(c{i}) := (c{i} + 2) mod 10000;\n"
        f"INVARSPEC c{i} != {9998 - i}"
        for i in range(count)
    ]
    for threads in ("1", "4"):
        found = report(model("\n".join(lines)), "--threads", threads, exits=1)
        same(verdicts(found), ["fails", "holds"] * (count // 2))
        same([len(p["trace"]["steps"]) for p in found["properties"][::2]], [5000, 4999, 4998])
