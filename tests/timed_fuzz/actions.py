"""The discrete side of a network: the actions of each state, and what they ask of the clocks."""

from functools import cache
from itertools import product
from typing import NamedTuple

from timed_fuzz.evaluate import Fault, Machine, is_residue, junction, negation
from timed_fuzz.model import Edge, OutOfScope, Template

MOST_ACTIONS = 200


class Process(NamedTuple):
    name: tuple  # the instance's name and the values of its parameters
    template: Template
    scope: dict
    priority: int


class Offer(NamedTuple):
    process: Process
    edge: Edge
    scope: dict
    guard: object  # a truth value or a residue; None if it faults
    channel: tuple
    is_committed: bool

    def does(self, op):
        return bool(self.edge.sync) and self.edge.sync[0].op == op

    def has_flag(self, flag):
        return bool(self.edge.sync) and flag in self.edge.sync[0].args[0].type.flags


class Action(NamedTuple):
    guard: object
    priority: tuple
    target: tuple  # None if it faults
    resets: dict


def stopped_clocks(invariant):
    if not is_residue(invariant):
        return set()
    if invariant[0] == "&&":
        return set().union(*map(stopped_clocks, invariant[1:]))
    return {invariant[1]} if invariant[0] == "stop" else set()


class Network:
    """A state is a tuple with the value of each cell; a process's location is one of them."""

    def __init__(self, model):
        self.clocks, self.processes = [], []
        machine = Machine({})
        self.scope = self.declare(machine, None, model, {})
        for instance in model.instances:
            for values in product(*(parameter.type.values() for parameter in instance.parameters)):
                self.instantiate(machine, model.template(instance.template), instance, values)
        self.cells, self.initial = list(machine.memory), tuple(machine.memory.values())
        self.levels = {
            path: level
            for level, channels in enumerate(model.channel_levels)
            for node in channels
            for path, _ in (
                node.type.leaves(machine.path(node, self.scope)) if node else [(None, 0)]
            )
        }
        for method in ("invariant", "offers", "is_urgent", "actions"):
            setattr(self, method, cache(getattr(self, method)))

    def declare(self, machine, owner, declarations, scope):
        for variable in declarations.variables:
            path = (owner, variable.name)
            scope[variable.name] = machine.declare(path, variable.type, variable.initial, scope)
            self.clocks += [cell for cell, of in variable.type.leaves(path) if of.kind == "clock"]
        scope.update({function.name: (function, scope) for function in declarations.functions})
        return scope

    def instantiate(self, machine, template, instance, values):
        name = (instance.name, *values)
        outer = self.scope | {p.name: value for p, value in zip(instance.parameters, values)}
        arguments = machine.bind(name, template.parameters, instance.arguments, outer)
        scope = self.declare(machine, name, template, self.scope | arguments)
        machine.memory[(name,)] = template.locations[0].name
        self.processes.append(Process(name, template, scope, instance.priority))

    def machine(self, state):
        return Machine(zip(self.cells, state))

    def locations(self, state):
        for process in self.processes:
            name = state[self.cells.index((process.name,))]
            yield process, next(at for at in process.template.locations if at.name == name)

    def invariant(self, state):
        machine = self.machine(state)
        parts = [machine.all_of(at.invariant, p.scope) for p, at in self.locations(state)]
        return junction("&&", parts)

    def offers(self, state):
        """A guard may fault only on an internal edge without clocks, where nothing is committed."""
        machine, offers = self.machine(state), []
        for process, at in self.locations(state):
            for edge in (edge for edge in process.template.edges if edge.source == at.name):
                for values in product(*(select.type.values() for select in edge.selects)):
                    scope = process.scope | {s.name: v for s, v in zip(edge.selects, values)}
                    try:
                        guard = machine.all_of(edge.guard, scope)
                    except Fault:
                        if edge.sync or len(edge.guard) > 1 or self.is_committed(state):
                            raise
                        guard = None
                    if guard != 0:
                        channel = machine.path(edge.sync[0].args[0], scope) if edge.sync else None
                        offers.append(
                            Offer(process, edge, scope, guard, channel, at.kind == "commit")
                        )
        return offers

    def is_committed(self, state):
        return any(at.kind == "commit" for _, at in self.locations(state))

    def receivers(self, state, sender):
        return [
            offer
            for offer in self.offers(state)
            if offer.does("receive") and offer.channel == sender.channel
            if offer.process is not sender.process
        ]

    def is_urgent(self, state):
        """For an urgent channel only the guards count, and not the invariants of the targets."""
        return any(at.kind for _, at in self.locations(state)) or any(
            offer.has_flag("broadcast") or self.receivers(state, offer)
            for offer in self.offers(state)
            if offer.does("send") and offer.has_flag("urgent")
        )

    def teams(self, state):
        """Each way to move: the offers that take part, and those whose guards must be false."""
        for offer in self.offers(state):
            if not offer.edge.sync:
                yield [offer], []
            elif offer.does("send") and not offer.has_flag("broadcast"):
                yield from (([offer, other], []) for other in self.receivers(state, offer))
            elif offer.does("send"):
                receivers = self.receivers(state, offer)
                groups = [[r for r in receivers if r.process is p] for p in self.processes]
                for picks in product(*([None, *group] for group in groups)):
                    out = [r for group, pick in zip(groups, picks) if not pick for r in group]
                    yield [offer, *filter(None, picks)], out

    def action(self, state, movers, decliners):
        level = self.levels.get(movers[0].channel, self.levels.get(None, 0))
        priority = (level, max(mover.process.priority for mover in movers))
        if movers[0].guard is None:
            return Action(1, priority, None, {})
        guard = junction("&&", [m.guard for m in movers] + [negation(d.guard) for d in decliners])
        machine = self.machine(state)
        try:
            for mover in movers:
                machine.run_all(mover.edge.updates, mover.scope)
                machine.memory[(mover.process.name,)] = mover.edge.target
        except Fault:
            return Action(guard, priority, None, {})
        return Action(guard, priority, tuple(map(machine.memory.get, self.cells)), machine.resets)

    def actions(self, state):
        is_committed = self.is_committed(state)
        actions = [
            self.action(state, movers, decliners)
            for movers, decliners in self.teams(state)
            if not is_committed or any(mover.is_committed for mover in movers)
            if all(decliner.guard != 1 for decliner in decliners)
        ]
        if len(actions) > MOST_ACTIONS:
            raise OutOfScope("too large")
        return actions
