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
    ("--approximate", "bit-state", "--memory", "64M"),
    ("--approximate", "convex-hull"),
)
ENGINES = (("--engine", "zones"), ("--count-states", "--witness"))


def settings_for(model, is_untimed):
    """Alone, a query gets the coarsest abstraction that Kripke thinks sound for it."""
    alone = (("--only", str(n + 1), "--threads", "1") for n in range(len(model.queries)))
    return (*SETTINGS, *alone, *ENGINES * is_untimed)


def in_halves(number):
    return floor(number) + ceil(number)


def end_in_halves(interval, end, unit):
    """The outermost value inside the interval."""
    if interval[end].endswith("infinity"):
        return -inf if interval[end].startswith("-") else inf
    inwards = 0 if interval[f"{end}_attained"] else 1 if end == "low" else -1
    return 2 * Fraction(int(interval[end]), unit) + inwards


def agrees(kind, intervals, extent, unit):
    unit = unit if extent.is_clock else 1
    if not intervals or not extent.halves:
        return not intervals and not extent.halves
    if kind == "inf":
        return [end_in_halves(i, "low", unit) for i in intervals] == [min(extent.halves)]
    highest = inf if extent.is_unbounded else max(extent.halves)
    if end_in_halves(intervals[-1], "high", unit) != highest:
        return False
    if kind == "sup":
        return len(intervals) == 1
    ends = [(end_in_halves(i, "low", unit), end_in_halves(i, "high", unit)) for i in intervals]
    beyond = max(extent.halves)
    if any(end % 1 for pair in ends for end in pair if end != inf):
        return False
    found = {
        halves
        for low, high in ((int(min(end, beyond)) for end in pair) for pair in ends)
        for halves in range(low, high + 1, 1 if extent.is_clock else 2)
    }
    return found == extent.halves


def describe(extent):
    values = " ".join(f"{halves / 2:g}" for halves in sorted(extent.halves))
    return f"{{{values}{' ...' * extent.is_unbounded}}}"


def compare_values(query, result, answer, unit):
    """Intervals name their expression, in Kripke's spelling."""
    intervals = result.get("intervals", [])
    names = dict.fromkeys(interval["expression"] for interval in intervals)
    groups = [[i for i in intervals if i["expression"] == name] for name in names]
    groups = groups or [[]] * len(answer.extents)
    if len(groups) == len(answer.extents):
        if all(agrees(query.kind, *pair, unit) for pair in zip(groups, answer.extents)):
            return None
    expected = ", ".join(map(describe, answer.extents))
    return Disagreement(f"{query.kind} value", f"{result['value']}, but it takes {expected}")


def compare(query, result, answer, flags, may_not_know, unit):
    want = answer.non_zeno_verdict if "--non-zeno" in flags else answer.verdict
    have = result["verdict"]
    is_endless = query.kind == "bounds" and any(extent.is_unbounded for extent in answer.extents)
    if want is None or have == "unknown" and (may_not_know or is_endless):
        return None
    if have != want:
        return Disagreement(f"{query.kind} {have}, expected {want}", result.get("reason", ""))
    if have == "value":
        return compare_values(query, result, answer, unit)
    return compare_trace(query, result, answer, flags, unit)


def compare_trace(query, result, answer, flags, unit):
    if "trace" not in result:
        is_refuted = result["verdict"] == "fails" and not query.kind.startswith("E")
        is_asked_for = answer.fewest_actions is not None and {"shortest", "fastest"} & {*flags}
        is_due = is_asked_for or is_refuted and "none" not in flags
        return Disagreement(f"{query.kind} without a trace", "") if is_due else None
    actions, time = len(result["trace"]["steps"]) - 1, Fraction(result["trace"]["end"]["time"])
    if "shortest" in flags and answer.fewest_actions not in (None, actions):
        return Disagreement("shortest", f"{actions} actions, expected {answer.fewest_actions}")
    if "fastest" in flags and answer.earliest not in (None, in_halves(time / unit)):
        return Disagreement("fastest", f"time {time}, expected about {unit * answer.earliest / 2}")
    return None


def with_earliest_times(model, solution):
    answers = list(solution.answers)
    if met := [n for n, answer in enumerate(answers) if answer.fewest_actions is not None]:
        with suppress(OutOfScope):
            timed = solve(model._replace(queries=tuple(model.queries[n] for n in met)), True)
            for n, answer in zip(met, timed.answers):
                answers[n] = answer
    return solution._replace(answers=tuple(answers))


def disagreement(file, model, solution, flags):
    try:
        report = report_on(file, flags)
    except NoAnswer as error:
        message = str(error).rpartition("error: ")[2]
        kind = "refused" if isinstance(error, Refusal) else "broke down"
        return Disagreement(f"{kind}: {re.sub(r'[^A-Za-z ]', '', message)[:32]}", str(error))
    results = report["properties"]
    if "--count-states" in flags:
        by_zones = report_on(file, ("--engine", "zones", *flags)).get("states")
        if report.get("states") != by_zones:
            return Disagreement("states", f"{report.get('states')}, and by zones {by_zones}")
    if "fastest" in flags:
        solution = with_earliest_times(model, solution)
    numbers = [int(flags[1]) - 1] if "--only" in flags else range(len(model.queries))
    if len(results) != len(numbers):
        return Disagreement("number of verdicts", str(len(results)))
    may_not_know = "--approximate" in flags or any(
        isinstance(item, Node) and item.op == "rate"
        for item in walk(tuple(template.locations for template in model.templates))
    )
    for n, result in zip(numbers, results):
        query, answer = model.queries[n], solution.answers[n]
        if found := compare(query, result, answer, flags, may_not_know, model.unit):
            return found._replace(detail=f"#{n + 1} {found.detail}")
    return None
