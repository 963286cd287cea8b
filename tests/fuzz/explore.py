"""The reachable states and steps of a model, found one by one."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from fuzz.evaluate import SCHEDULED, Fault, evaluate, members
from fuzz.model import MAIN


class Step(NamedTuple):
    source: int
    target: int
    now: dict  # the source state and the inputs
    then: dict


class Graph(NamedTuple):
    states: list  # each maps cells to values
    depths: list  # the fewest steps to each state
    steps: list


class Explorer:
    def __init__(self, model):
        self.cells = [(c, v) for v in model.variables if v.section != "IVAR" for c in v.cells()]
        inputs = {c: v.values for v in model.variables if v.section == "IVAR" for c in v.cells()}
        processes = [name for name, is_process in model.instances if is_process]
        inputs[SCHEDULED] = [MAIN, *processes]
        self.inputs = [dict(zip(inputs, values)) for values in product(*inputs.values())]
        # By keyword and cell, then by the process that it belongs to.
        self.assigned = defaultdict(dict)
        self.constraints = defaultdict(list)
        for rule in model.rules:
            if rule.cell:
                process = rule.owner if rule.owner in processes else MAIN
                self.assigned[rule.keyword, rule.cell][process] = rule.args[0]
            else:
                self.constraints[rule.keyword].append(rule.args[0])

    def offered(self, cell, variable, now, partial):
        """The values that `cell` may take after `now`, or at the start if that is None."""
        for value in self.assigned["always", cell].values():
            return members(evaluate(value, partial))
        if now is None:
            for value in self.assigned["init", cell].values():
                return members(evaluate(value, partial))
            return variable.values
        by_process = self.assigned["next", cell]
        if now[SCHEDULED] in by_process:
            return members(evaluate(by_process[now[SCHEDULED]], now, partial))
        return [now[cell]] if by_process or variable.section == "FROZENVAR" else variable.values

    def candidates(self, now):
        """The states that the assignments allow, each with whether one of them faults."""
        partials = [({}, False)]
        for cell, variable in self.cells:
            longer = []
            for partial, faulty in partials:
                try:
                    offered = self.offered(cell, variable, now, partial)
                    values = [value for value in variable.values if value in offered]
                    if len(values) < len(offered):
                        raise Fault
                except Fault:
                    values, faulty = variable.values, True
                longer += [({**partial, cell: value}, faulty) for value in values]
            partials = longer
        return partials

    def admits(self, now, state, faulty):
        """Raises Fault if a rule faults and no other rules the state out."""
        checks = [(rule, state, None) for rule in self.constraints["INVAR"]]
        if now is None:
            checks += [(rule, state, None) for rule in self.constraints["INIT"]]
        else:
            checks += [(rule, now, state) for rule in self.constraints["TRANS"]]
        for check in checks:
            try:
                if not evaluate(*check):
                    return False
            except Fault:
                faulty = True
        if faulty:
            raise Fault
        return True

    def successors(self, now):
        return [state for state, faulty in self.candidates(now) if self.admits(now, state, faulty)]


def explore(model):
    """Breadth first. Raises Fault if a run reaches one."""
    explorer, graph, numbers = Explorer(model), Graph([], [], []), {}

    def visit(state, depth):
        key = tuple(state.values())
        if key not in numbers:
            numbers[key] = len(graph.states)
            graph.states.append(state)
            graph.depths.append(depth)
        return numbers[key]

    for state in explorer.successors(None):
        visit(state, 0)
    for source, state in enumerate(graph.states):
        for inputs in explorer.inputs:
            now = {**state, **inputs}
            for then in explorer.successors(now):
                graph.steps.append(Step(source, visit(then, graph.depths[source] + 1), now, then))
    return graph
