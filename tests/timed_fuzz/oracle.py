"""Answer the queries of a tree on its region graph. Nothing here is shared with Kripke."""

from collections import deque
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from fuzz.cycles import adjacency, closure, on_fair_cycles
from timed_fuzz.actions import Network
from timed_fuzz.evaluate import Fault
from timed_fuzz.graph import DELAY, Graph
from timed_fuzz.model import CLOCK, OutOfScope, Variable
from timed_fuzz.regions import Refined, Regions

MOST_NODES = 5000
NOW = Variable("now", CLOCK)


class Extent(NamedTuple):
    """The values of a measure, in halves (see regions.py)."""

    halves: frozenset
    is_clock: bool
    is_unbounded: bool = False  # then the greatest stands for some values beyond the others


class Answer(NamedTuple):
    verdict: str = None  # None where a stopwatch leaves the oracle without an opinion
    non_zeno_verdict: str = None
    extents: tuple = ()
    fewest_actions: int = None  # in a run to the goal of E<> or A[]
    earliest: int = None  # the time of that goal, in halves


class Solution(NamedTuple):
    answers: tuple
    nodes: int = 0
    discrete_states: int = 0


def leading_to(targets, edges):
    return closure(targets, adjacency((to, source) for source, to, _ in edges).__getitem__)


def reached_from(sources, edges):
    return closure(sources, adjacency(edge[:2] for edge in edges).__getitem__)


def fewest_actions(graph, goal):
    steps = adjacency((source, (to, DELAY in marks)) for source, to, marks in graph.edges)
    work, seen = deque([(0, 0)]), set()
    while work[0][0] not in goal:
        node, actions = work.popleft()
        if node not in seen:
            seen.add(node)
            work.extendleft((to, actions) for to, is_delay in steps[node] if is_delay)
            work.extend((to, actions + 1) for to, is_delay in steps[node] if not is_delay)
    return work[0][1]


class Oracle:
    def __init__(self, model):
        self.model, self.network = model, Network(model)
        self.regions, self.graph = Regions(self.network.clocks), None
        self.is_timed = NOW in model.variables
        self.values = cache(self.values)

    def values(self, state):
        """Of each predicate, by its identity."""
        machine, scope = self.network.machine(state), self.network.scope
        return {id(p): machine.value(p, scope) for q in self.model.queries for p in q.predicates}

    def where(self, predicate):
        return {
            n
            for n, (state, region) in enumerate(self.graph.nodes)
            if self.regions.holds(self.values(state)[id(predicate)], region, n in self.deadlocks)
        }

    def where_surely(self, predicate, wanted):
        """In a partial graph, what looks like a deadlock may not be one."""
        return {
            n
            for n, (state, region) in enumerate(self.graph.nodes)
            if all(
                self.regions.holds(self.values(state)[id(predicate)], region, is_deadlock) == wanted
                for is_deadlock in {n in self.deadlocks, False}
            )
        }

    def reachability(self, query):
        found, absent = ("holds", "fails") if query.kind == "E<>" else ("fails", "holds")
        if self.graph.is_partial:
            goal = self.where_surely(query.predicates[0], query.kind == "E<>")
            return Answer(found, found) if goal else Answer()
        goal = self.where(query.predicates[0])
        if goal := goal if query.kind == "E<>" else self.everywhere - goal:
            times = self.extent("inf", NOW.node(), goal).halves if self.is_timed else [None]
            return Answer(found, found, (), fewest_actions(self.graph, goal), min(times))
        verdict = "error" if self.graph.faulty else absent
        return Answer(verdict, verdict)

    def liveness(self, query):
        """Looks for a maximal path that stays in a region."""
        graph, last = self.graph, self.where(query.predicates[-1])
        region = last if query.kind == "E[]" else self.everywhere - last
        starts = region & (self.where(query.predicates[0]) if query.kind == "-->" else {0})
        inside = [edge for edge in graph.edges if edge[0] in region and edge[1] in region]
        reached = reached_from(starts, inside)
        inside = [edge for edge in inside if edge[0] in reached]
        is_stuck = any(node not in graph.active and node not in graph.later for node in reached)
        found, absent = ("holds", "fails") if query.kind == "E[]" else ("fails", "holds")
        if graph.faulty & (self.everywhere if query.kind == "-->" else reached):
            absent = "error"
        return Answer(
            found if is_stuck or on_fair_cycles(inside, []) else absent,
            found if on_fair_cycles(inside, graph.divergence()) else absent,
        )

    def is_unbounded(self, x, nodes):
        edges = [edge for edge in self.graph.edges if ("reset", x) not in edge[2]]
        before = leading_to(nodes, edges)
        edges = [edge for edge in edges if edge[1] in before]
        return bool(on_fair_cycles(edges, [*self.graph.divergence(), (None, ("runs", x))]))

    def extent(self, kind, measure, nodes):
        network, regions = self.network, self.regions
        evaluate = network.machine(network.initial).path
        if measure.type.kind != "clock":
            states = {self.graph.nodes[n][0] for n in nodes}
            values = (network.machine(state).value(measure, network.scope) for state in states)
            return Extent(frozenset(2 * value for value in values), False)
        x = regions.numbers[evaluate(measure, network.scope)]
        found = [self.graph.nodes[n][1] for n in nodes]
        beyond = [region for region in found if regions.is_beyond(region, x)]
        is_unbounded = bool(beyond) and kind != "inf" and self.is_unbounded(x, nodes)
        if beyond and (len(beyond) == len(found) if kind == "inf" else not is_unbounded):
            regions.read(beyond[0], x, regions.ceilings[x] + 2)
        return Extent(frozenset(region.halves[x] for region in found), True, is_unbounded)

    def measurement(self, query):
        if self.graph.faulty:
            return Answer("error", "error")
        nodes = self.where(query.predicates[0])
        extents = tuple(self.extent(query.kind, measure, nodes) for measure in query.measures)
        return Answer("value", "value", extents)

    def answer(self, query):
        if query.kind in ("E<>", "A[]"):
            return self.reachability(query)
        if self.graph.is_partial:
            return Answer()
        return self.measurement(query) if query.measures else self.liveness(query)

    def attempt(self):
        graph = self.graph = Graph(self.network, self.regions, MOST_NODES)
        for state, region in graph.explore():
            for residue in self.values(state).values():
                self.regions.holds(residue, region)  # to refine early
        self.everywhere = set(range(len(graph.nodes)))
        self.deadlocks = set(filter(graph.is_deadlock, self.everywhere))
        answers = tuple(map(self.answer, self.model.queries))
        return Solution(answers, len(graph.nodes), len({state for state, _ in graph.nodes}))


def solve(model, is_timed=False):
    """To find the earliest times takes one more clock, and so a larger graph."""
    try:
        oracle = Oracle(model._replace(variables=model.variables + (NOW,) * is_timed))
        while True:
            with suppress(Refined):
                return oracle.attempt()
    except Fault:
        raise OutOfScope("a fault where the order of evaluation decides") from None
