"""The region graph of a network, in full. Its nodes are numbered, and 0 is the initial one."""

from timed_fuzz.actions import stopped_clocks
from timed_fuzz.model import OutOfScope

DELAY = "delay"


class Graph:
    """An edge is (source, target, marks). A delay has the marks DELAY, and ("runs", x) for each
    clock that runs, with ("bounded", x) if it is within its ceiling; an action has ("reset", x)."""

    def __init__(self, network, regions, most_nodes):
        self.network, self.regions, self.most_nodes = network, regions, most_nodes
        self.nodes, self.numbers, self.edges = [], {}, []
        self.faulty, self.active, self.later = set(), set(), {}
        self.is_partial = False  # some delay of a stopwatch is missing
        if not regions.holds(network.invariant(network.initial), regions.origin()):
            raise OutOfScope("no initial state")
        self.number(network.initial, regions.origin())

    def explore(self):
        """Yields each node once its edges are known."""
        for source, (state, region) in enumerate(self.nodes):
            self.add_actions(source, state, region)
            if not self.network.is_urgent(state):
                self.add_delay(source, state, region)
            yield state, region

    def number(self, state, region):
        found = self.numbers.setdefault((state, region), len(self.nodes))
        if found == len(self.nodes):
            self.nodes.append((state, region))
            if found > self.most_nodes:
                raise OutOfScope("too large")
        return found

    def add_actions(self, source, state, region):
        regions, enabled = self.regions, []
        for action in self.network.actions(state):
            if regions.holds(action.guard, region):
                after = regions.reset(region, action.resets)
                if not action.target or regions.holds(self.network.invariant(action.target), after):
                    enabled.append((action, after))
                    self.active.add(source)
        highest = max((action.priority for action, _ in enabled), default=None)
        for action, after in enabled:
            if action.priority == highest and action.target:
                marks = frozenset(("reset", regions.numbers[clock]) for clock in action.resets)
                self.edges.append((source, self.number(action.target, after), marks))
            elif action.priority == highest:
                self.faulty.add(source)

    def add_delay(self, source, state, region):
        regions, invariant = self.regions, self.network.invariant(state)
        stopped = {regions.numbers[clock] for clock in stopped_clocks(invariant)}
        after = regions.later(region, stopped)
        if after is None:
            self.is_partial = True
        elif regions.holds(invariant, after):
            running = set(regions.numbers.values()) - stopped
            marks = [DELAY, *(("runs", x) for x in running)]
            marks += [("bounded", x) for x in running if not regions.is_beyond(region, x)]
            self.later[source] = self.number(state, after)
            self.edges.append((source, self.later[source], frozenset(marks)))

    def is_deadlock(self, node):
        while node not in self.active:
            if self.later.get(node, node) == node:
                return True
            node = self.later[node]
        return False

    def divergence(self):
        """As demands on a cycle: time passes, and no clock creeps towards a bound for ever."""
        clocks = self.regions.numbers.values()
        return [(None, DELAY), *((("bounded", x), ("reset", x)) for x in clocks)]
