"""The zone search on several ranks, and from checkpoints."""

import os
import shutil
from pathlib import Path

from cli.client import asking, has, same, verdicts
from cli.test_timed_channels import chorus
from cluster import ranks
from cluster.test_checkpoints import save_midway
from timed_fuzz.__main__ import sample, write

SEEDS = int(os.environ.get("SEEDS", 4))
TURNS = ("turns.xta", "turns.q", "--witness")
SELDOM = "--checkpoint=saved"


def fischer(count):
    """Each query needs a search of its own. That for the deadlock is made twice."""
    Path("fischer.xta").write_text(
        f"""int[0, {count}] owner;
        process P(const int[1, {count}] id) {{
            clock x;
            state idle, asking {{ x <= 2 }}, waiting, inside;
            init idle;
            trans idle -> asking {{ guard owner == 0; assign x = 0; }},
                asking -> waiting {{ assign x = 0, owner = id; }},
                waiting -> asking {{ guard owner == 0; assign x = 0; }},
                waiting -> inside {{ guard x > 2 && owner == id; }},
                inside -> idle {{ guard id > 1; assign owner = 0; }};
        }}
        system P;"""
    )
    queries = asking(
        "A[] not (P(1).inside && P(2).inside)",
        "A[] not deadlock",
        "E<> P(2).x > 5 && forall (i : int[2, 4]) P(i).waiting",
        "sup{P(1).asking}: P(1).x, owner",
    )
    return ("fischer.xta", *queries, "--witness", "--count-states", "--coverage", "--statistics")


def outcome(found):
    return ranks.outcome(found), found.get("coverage")


def test_counts_and_verdicts_are_those_of_one_process():
    options = fischer(5)
    alone = ranks.report(0, *options)
    same(verdicts(alone), ["holds", "fails", "holds", "=2; 5"])
    for count, threads in ((1, "1"), (2, "2"), (4, "1")):
        found = ranks.report(count, *options, "--threads", threads)
        same(outcome(found), outcome(alone))
    work = found["statistics"]
    assert work["most_on_a_rank"] < 0.35 * work["zones_stored"] and work["bytes_sent"], work


def test_runs_and_faults_under_symmetry_are_whole():
    alone, spread = (ranks.report(count, *TURNS, "--coverage") for count in (0, 3))
    same(verdicts(spread), ["error", "holds", "fails", "holds"])
    same(outcome(spread), outcome(alone))
    same(spread["properties"][0]["reason"], alone["properties"][0]["reason"])


def test_runs_through_crowded_broadcasts_are_whole():
    options = (chorus(), *asking("E<> heard == 5", "A[] heard <= 6"), "--witness")
    same(outcome(ranks.report(3, *options)), outcome(ranks.report(0, *options)))


def test_a_gap_at_one_rank_leaves_all_in_doubt():
    Path("gap.xta").write_text(
        """clock x; int[0, 9] n; double d;
        process P() {
            state a;
            init a;
            trans a -> a { guard x > 1 && n < 9; assign n++, x = 0; },
                a -> a { guard n == 7 && d > 0.5; };
        }
        system P;"""
    )
    options = ("gap.xta", *asking("A[] n < 10", "E<> n == 9"), "--count-states")
    alone, spread = (ranks.report(count, *options) for count in (0, 4))
    same(verdicts(spread), ["unknown", "holds"])
    same((outcome(spread), spread["warnings"]), (outcome(alone), alone["warnings"]))
    same(spread["properties"][0]["reason"], alone["properties"][0]["reason"])


def test_what_needs_a_cycle_is_left_open():
    queries = asking("P(1).asking --> P(1).waiting", "E[] P(1).idle", "E<> P(1).inside")
    found = ranks.report(2, fischer(4)[0], *queries)
    same(verdicts(found), ["unknown", "unknown", "holds"])
    has(found["properties"][0]["reason"], "only safety")


def test_random_networks_agree():
    for seed in range(1, SEEDS + 1):
        file = write(sample(seed, False, False)[0], Path(f"random-{seed}"))
        options = (file, *Path().glob(f"{file.stem}.q"), "--engine=zones", "--count-states")
        alone, spread = (ranks.report(count, *options) for count in (0, 2 + seed % 3))
        for first, second in zip(alone["properties"], spread["properties"]):
            if "only safety" in second.get("reason", ""):
                first.clear()
                first.update(second)
        same((seed, outcome(spread)), (seed, outcome(alone)))


def test_a_search_goes_on_with_other_threads():
    for options, count, first, second in (
        (fischer(4), 0, "2", "1"),
        ((*fischer(4), "--search=dfs"), 0, "1", "1"),
        (fischer(4), 2, "1", "2"),
        (TURNS, 3, "1", "1"),
        ((chorus(), *asking("A[] heard != 6")), 0, "1", "1"),
    ):
        shutil.rmtree("saved", ignore_errors=True)
        expected = outcome(ranks.report(0, *options))
        save_midway(count, *options, "--threads", first)
        found = ranks.report(count, *options, SELDOM, "--threads", second)
        same((outcome(found), ranks.has_resumed(found)), (expected, True))


def test_a_time_limit_loses_no_state():
    options = (fischer(7)[0], *asking("A[] owner < 8"), "--count-states", "--threads=2")
    expected = outcome(ranks.report(0, *options))
    for count, seconds in ((0, 0.002), (2, 0.02)):
        shutil.rmtree("saved", ignore_errors=True)
        while "states" not in (
            found := ranks.report(count, *options, SELDOM, f"--timeout={seconds}")
        ):
            seconds *= 2
        same(outcome(found), expected)


def test_format_1_still_opens():
    found = ranks.report(0, *TURNS, "--checkpoint=turns-1")
    same(outcome(found), outcome(ranks.report(0, *TURNS)))
    assert ranks.has_resumed(found)


def test_a_search_that_listed_all_outcomes_of_its_broadcasts_starts_afresh():
    options = ("roll_call.xta", *asking("A[] heard < 4"), "--count-states")
    found = ranks.report(0, *options, "--checkpoint=roll_call-2")
    same((outcome(found), ranks.has_resumed(found)), (outcome(ranks.report(0, *options)), False))
