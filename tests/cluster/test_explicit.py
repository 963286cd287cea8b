"""The explicit search on several ranks."""

import os
import signal
import time
from pathlib import Path

import murphi_fuzz.__main__ as murphi
from cli.client import has, same, verdicts
from cluster import ranks
from cluster.wheels import FAR_CORNER, wheels
from promela_fuzz.generate import generate

SEEDS = int(os.environ.get("SEEDS", 3))
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_counts_and_verdicts_are_those_of_one_process():
    options = (wheels(invariant=FAR_CORNER), "--count-states", "--keep-going", "--statistics")
    expected = ranks.outcome(ranks.report(0, *options))
    same(expected[1], str(9**5))
    for count, threads in ((1, "1"), (2, "2"), (4, "1")):
        found = ranks.report(count, *options, "--threads", threads)
        same(ranks.outcome(found), expected)
    work = found["statistics"]
    assert work["most_on_a_rank"] < 0.27 * work["states_stored"] and work["bytes_sent"], work


def test_random_models_agree():
    for seed in range(SEEDS):
        Path("model.pml").write_text(generate(seed))
        Path("model.m").write_text(murphi.sample(seed)[0].text)
        for count, name in enumerate(("model.pml", "model.m"), 2 + seed % 2):
            options = (name, "--count-states", "--keep-going", "--only=1", "--threads=1")
            same(*(ranks.outcome(ranks.report(each, *options)) for each in (count, 0)))


def test_a_run_under_symmetry_and_the_coverage_are_whole():
    options = (EXAMPLES / "lease.m", "--coverage", "--property=!recalled")
    alone, spread = (ranks.report(count, *options) for count in (0, 2))
    same((ranks.outcome(spread), spread["coverage"]), (ranks.outcome(alone), alone["coverage"]))
    same(verdicts(spread), ["fails"])


def test_liveness_is_left_open():
    found = ranks.report(2, EXAMPLES / "semaphore.ks")
    same(verdicts(found), ["holds", "unknown"])
    has(found["properties"][1]["reason"], "only safety")


def test_a_limit_at_one_rank_stops_all():
    options = (wheels(40), "--json", "--threads=1")
    first, second = ranks.rank_command(1, *options), ranks.rank_command(1, *options, "--memory=8M")
    done = ranks.finish(ranks.start(*first, ":", *second))
    same(done.returncode, 3)
    assert "memory limit" in done.stdout and "holds" not in done.stdout, done.stdout


def test_ranks_with_other_files_are_refused():
    Path("other.m").write_text(Path(wheels(4)).read_text())
    for other, message in (("other.m", "another model"), ("absent.m", "rank 1 could not go on")):
        commands = (*ranks.rank_command(1, wheels(5)), ":", *ranks.rank_command(1, other))
        done = ranks.finish(ranks.start(*commands))
        same((done.returncode, done.stdout), (2, ""))
        has(done.stderr, message)
    has(done.stderr, "absent.m")
    same(ranks.run(3, "absent.m").stderr.count("absent.m"), 1)


def test_ranks_with_other_options_are_refused():
    first = ranks.rank_command(1, wheels(invariant=FAR_CORNER))
    for option in ("--trace=none", "--checkpoint=saved"):
        done = ranks.finish(ranks.start(*first, ":", *first, option))
        same((done.returncode, done.stdout), (2, ""))
        has(done.stderr, "other properties or options")


def test_a_lost_rank_gives_no_verdict():
    saving = ("--checkpoint=saved", "--checkpoint-every=0.001")
    job = ranks.start(*ranks.rank_command(2, wheels(80), "--threads=1", *saving))
    while job.poll() is None and len(list(Path().glob("saved/*.checkpoint"))) < 2:
        time.sleep(0.01)
    children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
    os.kill(int(children[-1]), signal.SIGKILL)
    done = ranks.finish(job)
    assert done.returncode not in (0, 1), done.returncode
    assert "holds" not in done.stdout and "fails" not in done.stdout, done.stdout
