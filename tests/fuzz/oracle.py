"""The right answers for a model, by brute force."""

from typing import NamedTuple

from fuzz import ltl
from fuzz.ctl import Labeller
from fuzz.evaluate import Fault, evaluate
from fuzz.explore import explore
from fuzz.model import walk


class Answer(NamedTuple):
    refused: bool = False
    verdicts: tuple = ()
    states: int | None = None
    lengths: tuple = ()  # by property: the states in an invariant's counterexample, or None
    remark: str = ""


def reads_step(node, inputs):
    if node.op == "next":
        return any(part.op in ("variable", "element") for part in walk(node))
    return node.value in inputs or any(reads_step(arg, inputs) for arg in node.args)


def shortest_violation(invariant, model, graph):
    inputs = {c for v in model.variables if v.section == "IVAR" for c in (v, *v.cells())}
    if reads_step(invariant, inputs):
        bad = (s for s in graph.steps if not evaluate(invariant, s.now, s.then))
        return min((graph.depths[step.source] + 2 for step in bad), default=None)
    places = zip(graph.states, graph.depths)
    return min(
        (depth + 1 for state, depth in places if not evaluate(invariant, state)), default=None
    )


def fairness(model, graph):
    """The marks of each step, and the demands on them."""
    conditions, demands = {}, []
    for n, rule in enumerate(model.rules):
        if rule.keyword in ("FAIRNESS", "JUSTICE", "COMPASSION"):
            names = [f"{n}.{position}" for position in range(len(rule.args))]
            conditions.update(zip(names, rule.args))
            demands.append((None, *names)[-2:])
    marks = [
        frozenset(name for name, condition in conditions.items() if evaluate(condition, step.now))
        for step in graph.steps
    ]
    return marks, demands


def solve(model):
    """Raises Fault if a property or a fairness condition faults."""
    try:
        graph = explore(model)
    except Fault:
        return Answer(refused=True)
    marks, demands = fairness(model, graph)
    edges = {(step.source, step.target, marks) for step, marks in zip(graph.steps, marks)}
    labeller = Labeller(graph, edges, demands)
    verdicts, lengths = [], []
    for keyword, args, *_ in model.properties:
        length = None
        match keyword:
            case "MIN":
                verdict = f"={labeller.minimum(*args)}"
            case "MAX":
                verdict = f"={labeller.maximum(*args)}"
            case "CTLSPEC":
                verdict = "holds" if labeller.holds(*args) else "fails"
            case "LTLSPEC":
                verdict = "holds" if ltl.holds(*args, graph, marks, demands) else "fails"
            case _:
                length = shortest_violation(*args, model, graph)
                verdict = "fails" if length else "holds"
        verdicts.append(verdict)
        lengths.append(length)
    return Answer(False, tuple(verdicts), len(graph.states), tuple(lengths))
