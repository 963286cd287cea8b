"""Program graphs and their compositions, straight from the rules of Baier and Katoen.

A state is a dict from components to locations and from variables to values. `moves` gives the
actions of a state, each with the edges that take part in it.
"""

from dataclasses import dataclass
from itertools import combinations, product

TAU = "tau"
VALUES = range(3)


class Fault(Exception):
    """A value is out of range, or two components disagree on one."""


def value(text, state):
    return eval(text, {}, dict(state))


@dataclass
class Edge:
    source: int
    action: str
    target: int
    guard: str
    effect: list


@dataclass
class Component:
    name: str
    initial: list
    edges: list
    labels: dict

    def actions(self):
        return {edge.action for edge in self.edges} - {TAU}

    def moves(self, state):
        return [
            (edge.action, [(self.name, edge)])
            for edge in self.edges
            if edge.source == state[self.name] and value(edge.guard, state)
        ]


@dataclass
class Handshake:
    left: object
    right: object
    shared: set

    def actions(self):
        return self.left.actions() | self.right.actions()

    def moves(self, state):
        left, right = self.left.moves(state), self.right.moves(state)
        alone = [move for move in left + right if move[0] not in self.shared]
        pairs = product(left, right)
        return alone + [(a, x + y) for (a, x), (b, y) in pairs if a == b and a in self.shared]


@dataclass
class Pairwise:
    parts: list

    def actions(self):
        return set().union(*(part.actions() for part in self.parts))

    def moves(self, state):
        found, shared = [], set()
        for first, second in combinations(self.parts, 2):
            common = first.actions() & second.actions()
            shared |= common
            found += [m for m in Handshake(first, second, common).moves(state) if m[0] in common]
        return found + [m for part in self.parts for m in part.moves(state) if m[0] not in shared]


def joint(first, second):
    return "*".join(sorted({*first.split("*"), *second.split("*")} - {TAU})) or TAU


@dataclass
class Product:
    left: object
    right: object

    def actions(self):
        pairs = product(alphabet(self.left), alphabet(self.right))
        return {joint(a, b) for a, b in pairs} - {TAU}

    def moves(self, state):
        pairs = product(self.left.moves(state), self.right.moves(state))
        return [(joint(a, b), x + y) for (a, x), (b, y) in pairs]


@dataclass
class Renaming:
    inner: object
    names: dict

    def actions(self):
        return {self.names.get(action, action) for action in self.inner.actions()} - {TAU}

    def moves(self, state):
        return [(self.names.get(action, action), who) for action, who in self.inner.moves(state)]


def is_ever_silent(system):
    if isinstance(system, Component):
        return any(edge.action == TAU for edge in system.edges)
    if isinstance(system, Renaming):
        return TAU in system.names.values() or is_ever_silent(system.inner)
    if isinstance(system, Pairwise):
        return any(map(is_ever_silent, system.parts))
    either = all if isinstance(system, Product) else any
    return either(map(is_ever_silent, (system.left, system.right)))


def alphabet(system):
    return system.actions() | ({TAU} if is_ever_silent(system) else set())


def successor(state, parties):
    """Each party works on its own copy of the state, and their changes are merged."""
    changes = {}
    for name, edge in parties:
        own = {**state, name: edge.target}
        for variable, expression in edge.effect:
            own[variable] = value(expression, own)
            if own[variable] not in VALUES:
                raise Fault
        for key, new in own.items():
            if new != state[key] and changes.setdefault(key, new) != new:
                raise Fault
    return {**state, **changes}


def explore(system, starts):
    """The reachable states, and the transitions between them."""
    states, edges = list(starts), []
    seen = {frozenset(state.items()) for state in states}
    for state in states:
        for action, parties in system.moves(state):
            target = successor(state, parties)
            edges.append((state, action, target))
            if frozenset(target.items()) not in seen:
                seen.add(frozenset(target.items()))
                states.append(target)
    return states, edges
