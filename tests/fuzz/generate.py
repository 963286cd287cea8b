"""Random models, small enough for the oracle, in the styles that people write."""

from dataclasses import replace
from math import prod
from random import Random

from fuzz import ctl, ltl
from fuzz.expressions import CONNECTIVES, Scope, read, set_of, word_type
from fuzz.model import BOOLEAN, INTEGER, MAIN, SYMBOL, SYMBOLS
from fuzz.model import Instance, Item, Model, Node, Variable, condition, constant, joined
from fuzz.shapes import Shapes

STYLES = ("assignments", "modules", "processes", "selector")
STYLES += ("constraints", "moves", "commands", "gates")
# The oracle tries every pair of states against these, which say most of their steps in TRANS.
RELATIONAL = {"constraints": Shapes.updates, "moves": Shapes.moves, "commands": Shapes.commands}
MOST_GUESSES = 4  # of the oracle's LTL tableau, whose cost doubles with each
MOST_MEMORIES = 4


def valuations(variables):
    return prod(len(variable.values) ** len(variable.cells()) for variable in variables)


class Generator:
    def __init__(self, seed, portable, styles):
        self.random, self.portable = Random(seed), portable
        self.scope = Scope(self.random, ())
        self.chance, self.pick = self.scope.chance, self.scope.pick
        self.style = self.pick(*styles)
        self.risk = 0 if portable else self.pick(0, 0, 0, 0.1, 0.4)
        self.sight = self.pick(0.3, 0.6, 1)  # the share of other variables that a rule may read
        self.names = [f"v{n}" for n in self.random.sample(range(13), 13)]
        # The engine splits a step only if it writes several variables, so those must be small.
        interleaves = self.style in ("moves", "commands", "gates")
        self.is_fine = (interleaves or self.style == "selector") and self.chance(0.8)
        most = self.pick(12, 24, 48) * (1 if interleaves or self.style in RELATIONAL else 4)
        self.state = self.declare("VAR", self.pick(16, 32, 48, 64) if self.is_fine else most)
        self.inputs = self.declare("IVAR", self.pick(2, 4)) if self.chance(0.4) else ()
        self.instances = ()
        self.has_processes = self.style == "processes" or (interleaves and self.chance(0.2))
        if self.style == "modules" or self.has_processes:
            names = [f"p{n}" for n in range(self.pick(1, 2, 2, 3))]
            self.instances = tuple(Instance(name, self.has_processes) for name in names)
        self.owners = (MAIN, *(instance.name for instance in self.instances))
        self.selector = None
        self.rules = []

    def domain(self):
        if self.is_fine and self.chance(0.8):
            return self.pick(*[(BOOLEAN, (False, True))] * 4, (INTEGER, (0, 1, 2)))
        low = self.pick(0, 0, 1, self.random.randint(-5, 3))
        word = word_type(self.pick(1, 2, 2, 3, 3, 4), self.chance(0.5))
        return self.pick(
            *[(BOOLEAN, (False, True))] * 4,
            *[(INTEGER, tuple(range(low, low + self.pick(1, 2, 3, 3, 4, 5, 6, 7, 11))))] * 3,
            (INTEGER, tuple(sorted(self.random.sample(range(-4, 9), self.pick(2, 3, 4))))),
            (INTEGER, tuple(sorted(self.random.sample(range(low, low + 6), self.pick(3, 5))))),
            (SYMBOL, tuple(self.random.sample(SYMBOLS, self.pick(1, 2, 3, 3, 4)))),
            (SYMBOL, (*self.scope.some(SYMBOLS[:2]), *self.scope.some((-1, 0, 2)))),
            *[(word, tuple(word.wrap(bits) for bits in range(1 << word.width)))] * 2,
        )

    def declare(self, section, most_valuations):
        variables = []
        for _ in range(12):
            shape = self.pick(*[()] * 16, (2,), (2,), (3,), (2, 2))
            lows = [self.pick(0, 0, 1, -1) for _ in shape]
            dimensions = tuple(range(low, low + size) for low, size in zip(lows, shape))
            frozen = section == "VAR" and self.chance(0.1)
            its_section = "FROZENVAR" if frozen else section
            variable = Variable(self.names[-1], its_section, *self.domain(), dimensions)
            if valuations([*variables, variable]) <= most_valuations and len(variables) < 6:
                variables.append(variable)
                self.names.pop()
        return tuple(variables) or self.declare(section, most_valuations)

    def view(self, variables, next_variables=(), running=(), own=(), risky=True):
        """A scope with some of the variables, so that cones of influence differ."""

        def some(choices):
            seen = tuple(variable for variable in choices if self.chance(self.sight))
            return seen or (choices and not own and (self.pick(*choices),)) or ()

        return replace(
            self.scope,
            variables=own + some(variables),
            next_variables=some(next_variables),
            running=running if self.has_processes else (),
            risk=self.risk if risky else 0,
        )

    def add(self, keyword, *args, cell="", owner=MAIN):
        self.rules.append(Item(keyword, args, cell, owner))

    def assign_next(self, variable, cell, earlier):
        reads_next = not self.has_processes and self.chance(0.2)
        scope = self.view(self.state + self.inputs, earlier if reads_next else (), own=(variable,))
        if self.style == "gates" and variable.type.kind != "word" and self.chance(0.9):
            choices = (scope.value_for(variable, self.pick(0, 0, 1)), read(variable, cell))
            lazy = Node("union", set_of(variable.type), choices)
            self.add("next", lazy, cell=cell, owner=self.pick(*self.owners))
        elif self.has_processes:
            for owner in self.scope.some(self.owners):
                self.add("next", scope.value_for(variable, 1), cell=cell, owner=owner)
        elif self.selector:
            arms = []
            for turn in self.scope.some(self.selector.values):
                guard = self.is_turn(turn)
                guard = condition("&", guard, scope.test()) if self.chance(0.6) else guard
                arms += [guard, scope.value_for(variable, self.pick(0, 1))]
            of = variable.type._replace(is_set=any(value.type.is_set for value in arms[1::2]))
            arms += [constant(BOOLEAN, True), read(variable, cell)]
            self.add("next", Node("case", of, tuple(arms)), cell=cell)
        else:
            value = scope.value_for(variable, self.pick(1, 1, 2))
            self.add("next", value, cell=cell, owner=self.pick(*self.owners))

    def is_turn(self, turn):
        return condition("=", read(self.selector, self.selector.name), constant(INTEGER, turn))

    def assign(self):
        """Returns the cells that may change and have no assignment to say how."""
        free = []
        share = {"moves": 0.05, "commands": 0.05, "constraints": 0.4}.get(self.style, 0.92)
        for position, variable in enumerate(self.state):
            earlier = self.state[:position]
            for cell in variable.cells():
                if variable.section == "VAR" and earlier and self.chance(0.1):
                    self.add("always", self.view(earlier).value_for(variable, 1), cell=cell)
                    continue
                if self.chance(0.8):
                    scope = self.view(earlier if self.chance(0.25) else ())
                    self.add("init", scope.value_for(variable, 0), cell=cell)
                if variable.section == "VAR" and self.chance(share):
                    self.assign_next(variable, cell, earlier)
                elif variable.section == "VAR":
                    free.append((variable, cell))
        return free

    def constrain(self, free):
        rules = []
        if self.style == "gates":
            rules = Shapes(self, [(v, c) for v in self.state for c in v.cells()]).interlocks()
        elif self.style in RELATIONAL and free:
            rules = RELATIONAL[self.style](Shapes(self, free))
        for rule in rules:
            self.add("TRANS", rule)
        likelihood = 0.5 if self.style == "constraints" else 0.12
        for keyword in ("INIT", "INVAR", "TRANS"):
            if self.chance(likelihood):
                owner, scope = self.pick(*self.owners), self.view(self.state)
                if keyword == "TRANS":
                    scope = self.view(self.state + self.inputs, self.state, (owner,))
                rule = scope.any(BOOLEAN, 2)
                rule = condition("|", scope.test(), rule) if self.chance(0.7) else rule
                self.add(keyword, rule, owner=owner)

    def equate(self):
        """Flags that only INVAR defines, perhaps by each other, and turns that it rules out."""
        assigned = {rule.cell for rule in self.rules}
        for variable in self.state:
            for cell in variable.cells():
                if variable.type == BOOLEAN and cell not in assigned and self.chance(0.5):
                    sides = [read(variable, cell), self.view(self.state).any(BOOLEAN, 1)]
                    op = self.pick("=", "<->")
                    self.add("INVAR", condition(op, *self.random.sample(sides, 2)))
        if self.selector in self.state and self.chance(0.5):
            for turn in self.scope.some(self.selector.values):
                keyword = self.pick("INVAR", "INVAR", "INIT")
                self.add(keyword, condition("->", self.is_turn(turn), self.view(self.state).test()))

    def demand_fairness(self):
        if self.chance(0.6):
            for name, is_process in self.instances:
                if is_process and self.chance(0.8):
                    self.add("FAIRNESS", condition("running", value=name), owner=name)
            for turn in self.selector.values if self.selector else ():
                self.add("JUSTICE", self.is_turn(turn))
        for _ in range(self.pick(0, 0, 0, 1, 1, 2)):
            scope = self.view(self.state + self.inputs, running=self.owners, risky=False)
            self.add("JUSTICE", scope.any(BOOLEAN, self.pick(0, 0, 1)))
        if self.portable and (self.inputs or self.has_processes):
            return  # NuSMV's compassion needs a model without inputs
        for _ in range(self.pick(0, 0, 0, 0, 0, 0, 1, 2)):
            scope = self.view(self.state + self.inputs, running=self.owners, risky=False)
            self.add("COMPASSION", scope.test(), scope.test())

    def bounds(self):
        low = self.pick(0, 0, 1, 2)
        return (low, low + self.pick(0, 1, 2)) if self.chance(0.25) else None

    def formula(self, scope, operators, depth):
        if depth == 0 or self.chance(0.1):
            return scope.any(BOOLEAN, self.pick(0, 0, 0, 1, 2))
        op = self.pick("!", *CONNECTIVES) if self.chance(0.3) else self.pick(*operators)
        arity = 2 if op in (*CONNECTIVES, *ltl.BINARY, "EU", "AU") else 1
        depths = self.random.sample([depth - 1, self.random.randrange(depth)][:arity], arity)
        bounded = op in ("F", "G", "O", "H", "EF", "AF", "EG", "AG", "EU", "AU")
        args = (self.formula(scope, operators, its_depth) for its_depth in depths)
        return condition(op, *args, value=self.bounds() if bounded else None)

    def specification(self, scope, operators, always, eventually):
        """Engines have special paths for the usual shapes, so those are drawn more often."""
        p, q = (self.formula(scope, operators, self.pick(0, 0, 1)) for _ in range(2))
        return self.pick(
            condition(always, condition("|", p, q)),
            condition(always, condition("->", p, condition(eventually, q))),
            condition(always, condition(self.pick(*operators[:3]), p)),
            condition(eventually, condition(always, p)),
            *[self.formula(scope, operators, self.pick(1, 2, 3, 3))] * 5,
        )

    def property(self):
        keywords = ["LTLSPEC"] * 3 + ["INVARSPEC"] * 2
        if not (self.portable and any(rule.keyword == "COMPASSION" for rule in self.rules)):
            keywords += ["CTLSPEC"] * 4 + ["MIN", "MAX"]
        keyword, scope = self.pick(*keywords), self.view(self.state, risky=False)
        if keyword in ("LTLSPEC", "INVARSPEC") and self.chance(0.35):
            running = self.owners if keyword == "LTLSPEC" else ()
            next_variables = self.pick((), self.state)
            scope = self.view(self.state + self.inputs, next_variables, running, risky=False)
        match keyword:
            case "CTLSPEC":
                args = [self.specification(scope, ctl.OPERATORS, "AG", "AF")]
            case "LTLSPEC":
                args = [self.specification(scope, ltl.UNARY + ltl.BINARY, "G", "F")]
                tableau = ltl.Tableau(*args)
                if len(tableau.ahead) > MOST_GUESSES or len(tableau.behind) > MOST_MEMORIES:
                    return self.property()
            case "INVARSPEC":
                depths = self.pick((3,), (0, 2), (0, 0), (0, 0, 0))
                args = [joined("|", [scope.any(BOOLEAN, depth) for depth in depths])]
            case _:
                args = [self.formula(scope, ctl.OPERATORS, self.pick(0, 0, 0, 1)) for _ in range(2)]
        return Item(keyword, tuple(args))

    def model(self):
        may_select = self.style in ("moves", "commands") and not self.has_processes
        if self.style == "selector" or (may_select and self.chance(0.5)):
            turns = tuple(range(self.pick(2, 3)))
            self.selector = Variable("turn", self.pick("IVAR", "VAR"), INTEGER, turns)
        free = self.assign()
        if self.selector and self.selector.section == "IVAR":
            self.inputs += (self.selector,)
        elif self.selector:
            self.state += (self.selector,)
        self.constrain(free)
        self.equate()
        self.demand_fairness()
        properties = tuple(self.property() for _ in range(self.pick(1, 3, 6, 8)))
        return Model(self.state + self.inputs, self.instances, tuple(self.rules), properties)


def generate(seed, portable=False, styles=STYLES):
    """A `portable` model keeps to what NuSMV treats as Kripke does."""
    return Generator(seed, portable, styles).model()
