"""Hold Kripke's report against the expected answers."""

import re
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor, inf

from fuzz.trials import Disagreement, NoAnswer, Refusal, report_on
from timed_fuzz.model import Node, OutOfScope, walk
from timed_fuzz.oracle import solve

SETTINGS = (
    (),
    ("--no-reductions", "--threads", "1", "--tier", "interpreted", "--trace", "some"),
    ("--search", "bfs", "--threads", "2", "--trace", "shortest"),
    ("--search", "dfs", "--threads", "2", "--tier", "native"),
    ("--search", "random-dfs", "--threads", "1", "--trace", "none"),
    ("--trace", "fastest"),
    ("--non-zeno", "--witness"),
    ("--approximate", "bit-state"),
    ("--approximate", "convex-hull"),
)


def settings_for(model):
    """Alone, a query gets the coarsest abstraction that Kripke thinks sound for it."""
    alone = (("--only", str(n + 1), "--threads", "1") for n in range(len(model.queries)))
    return (*SETTINGS, *alone)


def end_in_halves(interval, end):
    """The outermost value inside the interval."""
    if interval[end].endswith("infinity"):
        return -inf if interval[end].startswith("-") else inf
    inwards = 0 if interval[f"{end}_attained"] else 1 if end == "low" else -1
    return 2 * int(interval[end]) + inwards


def agrees(kind, intervals, extent):
    if not intervals or not extent.halves:
        return not intervals and not extent.halves
    if kind == "inf":
        return [end_in_halves(i, "low") for i in intervals] == [min(extent.halves)]
    highest = inf if extent.is_unbounded else max(extent.halves)
    if end_in_halves(intervals[-1], "high") != highest:
        return False
    if kind == "sup":
        return len(intervals) == 1
    ends = [(end_in_halves(i, "low"), end_in_halves(i, "high")) for i in intervals]
    beyond = max(extent.halves)
    found = {
        halves
        for low, high in ends
        for halves in range(min(low, beyond), min(high, beyond) + 1, 1 if extent.is_clock else 2)
    }
    return found == extent.halves


def describe(extent):
    values = " ".join(f"{halves / 2:g}" for halves in sorted(extent.halves))
    return f"{{{values}{' ...' * extent.is_unbounded}}}"


def compare_values(query, result, answer):
    """Intervals name their expression, in Kripke's spelling."""
    intervals = result.get("intervals", [])
    names = dict.fromkeys(interval["expression"] for interval in intervals)
    groups = [[i for i in intervals if i["expression"] == name] for name in names]
    groups = groups or [[]] * len(answer.extents)
    if len(groups) == len(answer.extents):
        if all(agrees(query.kind, *pair) for pair in zip(groups, answer.extents)):
            return None
    expected = ", ".join(map(describe, answer.extents))
    return Disagreement(f"{query.kind} value", f"{result['value']}, but it takes {expected}")


def compare(query, result, answer, flags, may_not_know):
    want = answer.non_zeno_verdict if "--non-zeno" in flags else answer.verdict
    have = result["verdict"]
    is_endless = query.kind == "bounds" and any(extent.is_unbounded for extent in answer.extents)
    if want is None or have == "unknown" and (may_not_know or is_endless):
        return None
    if have != want:
        return Disagreement(f"{query.kind} {have}, expected {want}", result.get("reason", ""))
    if have == "value":
        return compare_values(query, result, answer)
    return compare_trace(query, result, answer, flags)


def compare_trace(query, result, answer, flags):
    if "trace" not in result:
        is_refuted = result["verdict"] == "fails" and not query.kind.startswith("E")
        is_asked_for = answer.fewest_actions is not None and {"shortest", "fastest"} & {*flags}
        is_due = is_asked_for or is_refuted and "none" not in flags
        return Disagreement(f"{query.kind} without a trace", "") if is_due else None
    actions, time = len(result["trace"]["steps"]) - 1, Fraction(result["trace"]["end"]["time"])
    if "shortest" in flags and answer.fewest_actions not in (None, actions):
        return Disagreement("shortest", f"{actions} actions, expected {answer.fewest_actions}")
    if "fastest" in flags and answer.earliest not in (None, floor(time) + ceil(time)):
        return Disagreement("fastest", f"time {time}, expected about {answer.earliest / 2}")
    return None


def disagreement(file, model, solution, flags):
    try:
        results = report_on(file, flags)["properties"]
    except NoAnswer as error:
        message = str(error).rpartition("error: ")[2]
        kind = "refused" if isinstance(error, Refusal) else "broke down"
        return Disagreement(f"{kind}: {re.sub(r'[^A-Za-z ]', '', message)[:32]}", str(error))
    if "fastest" in flags:
        with suppress(OutOfScope):
            solution = solve(model, is_timed=True)
    numbers = [int(flags[1]) - 1] if "--only" in flags else range(len(model.queries))
    if len(results) != len(numbers):
        return Disagreement("number of verdicts", str(len(results)))
    may_not_know = "--approximate" in flags or any(
        isinstance(item, Node) and item.op == "rate"
        for item in walk(tuple(template.locations for template in model.templates))
    )
    for n, result in zip(numbers, results):
        if found := compare(model.queries[n], result, solution.answers[n], flags, may_not_know):
            return found._replace(detail=f"#{n + 1} {found.detail}")
    return None
