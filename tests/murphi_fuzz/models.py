"""Random models, and a naive search of their states."""

import random
from collections import namedtuple
from dataclasses import dataclass, field
from itertools import product

from murphi_fuzz.expressions import Name, Routine, Term, bound, fetch
from murphi_fuzz.statements import Statements, assigning, in_turn
from murphi_fuzz.values import BOOLEAN, Array, Multiset, Record, Simple
from murphi_fuzz.values import Fault, Return, Veto, blank, copied, frozen

Rule = namedtuple("Rule", "parameters choice guard locals body")


class Model(Statements):
    def __init__(self, seed, is_portable):
        super().__init__(random.Random(seed), is_portable)
        self.lines = []
        self.declare_types()
        self.declare_variables()
        for _ in range(self.chance.randint(0, 3)):
            self.add_routine()
        self.start = self.make_start()
        self.rules = [self.make_rule() for _ in range(self.chance.randint(3, 6))]
        self.invariants = [self.add_property("invariant") for _ in range(2)]
        self.cover = self.add_property("cover")
        self.liveness = self.add_property("liveness")
        self.text = "\n".join(self.lines) + "\n"

    def declare_types(self):
        size, low = self.chance.randint(2, 3), self.chance.randint(-1, 1)
        nodes = Simple("Node", "scalarset", tuple(f"Node_{n}" for n in range(size)))
        data = Simple("Data", "scalarset", ("Data_0", "Data_1"))
        phase = Simple("Phase", "enum", ("Idle", "Busy", "Done"))
        count = Simple("Count", "range", (low, low + 1, low + 2))
        self.simple_types = [BOOLEAN, nodes, phase, count, Simple("Few", "range", (low, low + 1))]
        self.simple_types += [data] * (size == 3 and self.chance.random() < 0.5)
        self.lines += [
            f"type Node: scalarset({size}); Data: scalarset(2); Phase: enum {{Idle, Busy, Done}};",
            f"Count: {low}..{low + 2}; Few: {low}..{low + 1};",
        ]
        if not self.is_portable:
            home_first = self.chance.random() < 0.5
            parts = ["enum {Home}", "Node"][:: 1 if home_first else -1]
            values = ("Home", *nodes.values) if home_first else (*nodes.values, "Home")
            self.simple_types.append(Simple("Site", "union", values))
            self.lines.append(f"Site: union {{{', '.join(parts)}}};")
        fields = tuple((name, self.chance.choice(self.simple_types)) for name in "fg")
        self.whole_types = [Record("Pair", fields)]
        self.lines.append(f"Pair: record {''.join(f'{n}: {t.name}; ' for n, t in fields)}end;")

    def declare_variables(self):
        pick, nodes = self.chance.choice, self.simple_types[1]
        parts = self.simple_types + self.whole_types
        types = [Array(nodes, pick(parts)), pick(self.simple_types), pick(parts)]
        types += [Array(pick(self.simple_types), pick(self.simple_types))] * pick([0, 1])
        types += [Array(nodes, Array(nodes, BOOLEAN))] * pick([0, 0, 0, 0, 1])
        if not self.is_portable and self.chance.random() < 0.8:
            self.multisets = [Multiset(self.chance.randint(2, 3), pick(parts))]
            types.append(pick(self.multisets * 2 + [Array(nodes, self.multisets[0])]))
        self.variables = [Name(self.fresh("v"), of, True) for of in types]
        self.lines += [f"var {name.text}: {name.type.name};" for name in self.variables]

    def make_locals(self, scope):
        kinds = self.simple_types + self.whole_types
        count = self.chance.choice([0, 0, 1, 2])
        made = [Name(self.fresh("t"), self.chance.choice(kinds), True) for _ in range(count)]
        return made, [s for name in made for s in self.initialise(scope, name)]

    def initialise(self, scope, name):
        return self.initial(scope, name.text, lambda names: names[name.text], name.type)

    @staticmethod
    def body_text(own, body):
        return "".join(f"var {name.text}: {name.type.name};\n" for name in own) + (
            f"begin\n{body.text}end;"
        )

    def add_routine(self):
        kinds = self.simple_types + self.whole_types
        self.result = self.chance.choice([None, None, BOOLEAN, self.chance.choice(kinds)])
        parameters = [
            Name(self.fresh("p"), self.chance.choice(kinds), not self.result and n == 1)
            for n in range(self.chance.randint(1, 2))
        ]
        seen = [name._replace(is_writable=not self.result) for name in self.variables] + parameters
        own, setup = self.make_locals(seen)
        procedures, self.procedures = self.procedures, [] if self.result else self.procedures
        parts = [*setup, *filter(None, [self.returning(seen + own)] if self.result else [])]
        middle = self.block(seen + own, 1)
        parts.insert(len(setup), Term(middle.text.removesuffix(";\n") or "put 0", middle.run))
        made = Routine(self.fresh("f"), parameters, self.result, own, in_turn(parts))
        self.procedures, self.result = procedures, None
        (self.functions if made.result else self.procedures).append(made)
        heading = "; ".join(f"{'var ' * p.is_writable}{p.text}: {p.type.name}" for p in parameters)
        self.lines.append(
            f"function {made.name}({heading}): {made.result.name};"
            if made.result
            else f"procedure {made.name}({heading});"
        )
        self.lines.append(self.body_text(own, made.body))

    def add_rule(self, heading, rule):
        opening = [f"ruleset {name.text}: {name.type.name} do" for name in rule.parameters]
        opening += [f"choose slot: {rule.choice.text} do"] if rule.choice else []
        self.lines += [*opening, heading, self.body_text(rule.locals, rule.body)]
        self.lines.append("end; " * len(opening))
        return rule

    def make_start(self):
        sets = [Name(self.fresh("i"), t, False) for t in self.simple_types if t.kind == "scalarset"]
        body = in_turn([s for name in self.variables for s in self.initialise(sets, name)])
        return self.add_rule("startstate", Rule(sets, None, None, [], body))

    def on_working_copy(self, scope):
        """The way in which some well-known models write each rule."""
        original = self.variables[0]
        copy = Name(self.fresh("t"), original.type, True)
        first, second = (Term(n.text, lambda e, n=n: e[n.text]) for n in (copy, original))
        may_write = self.chance.random() < 0.2
        scope = [n._replace(is_writable=may_write) if n == original else n for n in scope]
        middle = self.block([*scope, copy, copy], 1)
        return [copy], [
            assigning(first, Term(second.text, lambda e: fetch(second, e))),
            Term(middle.text.removesuffix(";\n") or "put 0", middle.run),
            assigning(second, Term(first.text, lambda e: fetch(first, e))),
        ]

    def make_rule(self):
        parameters = [self.counter() for _ in range(self.chance.choice([1, 1, 1, 2]))]
        scope = self.variables + parameters
        multiset = self.multisets and self.chance.random() < 0.4 and self.multisets[0]
        choice = multiset and self.place(scope, multiset, True, 0)
        if choice and any(name.text in choice.text.partition("[")[2] for name in self.variables):
            choice = None
        if choice:
            return self.make_receipt(parameters, choice, scope)
        guard = self.condition(scope, 1)
        if self.chance.random() < 0.15:
            own, parts = self.on_working_copy(scope)
        else:
            own, parts = self.make_locals(scope)
            middle = self.block(scope + own, 2)
            parts.append(Term(middle.text.removesuffix(";\n") or "put 0", middle.run))
        return self.add_rule(
            f"rule {guard.text} ==>", Rule(parameters, None, guard, own, in_turn(parts))
        )

    def make_receipt(self, parameters, choice, scope):
        """A rule that takes an element out of a multiset, and then works with a copy of it."""
        element = Name(f"{choice.text}[slot]", choice.type.element, False)
        taken = Name(self.fresh("t"), element.type, True)
        guard, rest = self.condition([*scope, element, element], 1), self.block([*scope, taken], 1)

        def run(names):
            names[taken.text][0][0] = copied(names[element.text][0]["it"])
            fetch(choice, names)[names["slot"][0][0]] = None
            rest.run(names)

        text = f"{taken.text} := {element.text};\nMultisetRemove(slot, {choice.text});\n{rest.text}"
        rule = Rule(parameters, choice, guard, [taken], Term(text, run))
        return self.add_rule(f"rule {guard.text} ==>", rule)

    def add_property(self, word):
        condition = self.quantifier(self.variables, 2)
        self.lines.append(f"{word} {condition.text};")
        return condition


def names_in(state):
    return {name: (state, name) for name in state}


def fire(rule, state, values, slot):
    """The next state, or None if the rule is not enabled."""
    names = names_in(state := copied(state))
    for parameter, value in zip(rule.parameters, values):
        names = bound(names, parameter.text, value)
    if rule.choice:
        if not (occupant := fetch(rule.choice, names)[slot]):
            return None
        names = {**bound(names, "slot", slot), f"{rule.choice.text}[slot]": (occupant, "it")}
    try:
        if rule.guard and not rule.guard.run(names):
            return None
        rule.body.run({**names, **{name.text: ([blank(name.type)], 0) for name in rule.locals}})
    except Veto:
        return None
    except Return:
        pass
    return state


@dataclass
class Survey:
    """`truths` has, for each property and state, True, False or else None for a fault."""

    states: dict = field(default_factory=dict)
    successors: dict = field(default_factory=dict)
    truths: list = field(default_factory=list)
    has_fault: bool = False
    has_deadlock: bool = False

    def expand(self, rules, state):
        """The keys of the next states, with None for a fault."""
        found = set()
        for rule in rules:
            slots = range(rule.choice.type.size if rule.choice else 1)
            for *values, slot in product(*(name.type.values for name in rule.parameters), slots):
                try:
                    if reached := fire(rule, state, values, slot):
                        found.add(key := frozen(reached))
                        self.states.setdefault(key, reached)
                except Fault:
                    self.has_fault = True
                    found.add(None)
        return found


def truth_in(condition, state):
    try:
        return bool(condition.run(names_in(state)))
    except Fault:
        return None


def survey(model, most_states):
    """None if there are more states than that."""
    made = Survey()
    nothing = {name.text: blank(name.type) for name in model.variables}
    waiting = made.expand([model.start], nothing) - {None}
    while waiting:
        key = waiting.pop()
        made.successors[key] = made.expand(model.rules, made.states[key])
        made.has_deadlock |= made.successors[key] <= {key}
        waiting |= made.successors[key] - {None} - made.successors.keys()
        if len(made.states) > most_states:
            return None
    for condition in (*model.invariants, model.cover, model.liveness):
        made.truths.append({key: truth_in(condition, state) for key, state in made.states.items()})
    return made
