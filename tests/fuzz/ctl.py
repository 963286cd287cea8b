"""CTL and COMPUTE by labelling. States with no fair path do not exist here."""

from fuzz.cycles import adjacency, closure, with_fair_path
from fuzz.evaluate import CONNECTIVES, evaluate
from fuzz.model import BOOLEAN, condition, constant, walk

OPERATORS = ("EX", "AX", "EF", "AF", "EG", "AG", "EU", "AU")


class Labeller:
    def __init__(self, graph, edges, demands):
        self.graph, self.demands = graph, demands
        self.all = with_fair_path(edges, demands)
        self.edges = {edge for edge in edges if edge[1] in self.all}
        self.successors = adjacency(edge[:2] for edge in self.edges)

    def before(self, quantifier, goal):
        some_or_all = any if quantifier == "E" else all
        return {s for s in self.all if some_or_all(t in goal for t in self.successors[s])}

    def stays_in(self, region):
        return with_fair_path([edge for edge in self.edges if edge[0] in region], self.demands)

    def until(self, quantifier, hold, goal, bounds):
        if bounds:
            found = goal
            for _ in range(bounds[0], bounds[1]):
                found = goal | hold & self.before(quantifier, found)
            for _ in range(bounds[0]):
                found = hold & self.before(quantifier, found)
            return found
        if quantifier == "E":
            return closure(goal, lambda t: (s for s in hold if t in self.successors[s]))
        waiting = self.all - goal
        return self.all - self.until("E", waiting, waiting - hold, None) - self.stays_in(waiting)

    def label(self, formula):
        op, _, args, bounds = formula
        if not any(node.op in OPERATORS for node in walk(formula)):
            return {s for s in self.all if evaluate(formula, self.graph.states[s])}
        if op in CONNECTIVES:
            parts = [self.label(arg) for arg in args]
            return {s for s in self.all if CONNECTIVES[op](*(s in part for part in parts))}
        quantifier, modality = op
        if modality == "X":
            return self.before(quantifier, self.label(args[0]))
        if modality == "G":
            dual = "AF" if quantifier == "E" else "EF"
            return self.all - self.label(condition(dual, condition("!", *args), value=bounds))
        hold, goal = args if modality == "U" else (constant(BOOLEAN, True), *args)
        return self.until(quantifier, self.label(hold), self.label(goal), bounds)

    def holds(self, formula):
        return all(self.graph.depths[state] > 0 for state in self.all - self.label(formula))

    def after(self, states):
        return {target for state in states for target in self.successors[state]}

    def minimum(self, start, goal):
        states, goal = self.label(start), self.label(goal)
        for steps in range(len(self.all)):
            if states & goal:
                return steps
            states = self.after(states)
        return "infinity"

    def maximum(self, start, goal):
        """As in NuSMV, a cycle that avoids the goal gives infinity even if it is not fair."""
        states, goal = self.label(start), self.label(goal)
        if not states or not goal:
            return "undefined"
        for steps in range(len(self.all) + 1):
            if states <= goal:
                return steps
            states = self.after(states - goal)
        return "infinity"
