"""Random expressions. The type of an integer one bounds its values, so none faults by accident."""

from dataclasses import dataclass, replace
from itertools import count, product
from random import Random

from timed_fuzz.evaluate import ARITHMETIC, COMPARISONS, MIRRORED, Fault
from timed_fuzz.model import BOOL, CLOCK, CONSTRAINT, DURATION
from timed_fuzz.model import Node, Variable, integers, number, truth

WIDEST = 40


class Dice(Random):
    """The choices of one model. Each model has only some features, so that they meet often."""

    def __init__(self, seed, chances):
        super().__init__(seed)
        self.features = {name for name, chance in chances.items() if self.chance(chance)}
        self.top = self.choice((1, 2, 2, 3, 3, 5))  # the greatest clock constant
        self.serials = count()

    def chance(self, probability, feature=None):
        return (feature is None or feature in self.features) and self.random() < probability

    def fresh(self, prefix):
        return f"{prefix}{next(self.serials)}"

    def some(self, make, *counts):
        """Drops the attempts that give None."""
        return tuple(filter(None, (make() for _ in range(self.choice(counts)))))

    def first(self, *options):
        """Tries (weight, maker) pairs in a weighted random order, until one gives something."""
        ranked = sorted((self.expovariate(w), n) for n, (w, _) in enumerate(options) if w)
        return next(filter(None, (options[n][1]() for _, n in ranked)), None)


def spanning(values):
    return integers(min(values), max(values))


def arithmetic(op, left, right):
    """None if it may fault, or has too many values."""
    if op in ("<<", ">>") and (min(left.type.low, right.type.low) < 0 or right.type.high > 3):
        return None
    try:
        values = [
            ARITHMETIC[op](*pair) for pair in product(left.type.values(), right.type.values())
        ]
    except Fault:
        return None
    return Node(op, spanning(values), (left, right)) if max(map(abs, values)) < WIDEST else None


def is_kind(*kinds):
    return lambda of: of.kind in kinds


@dataclass(frozen=True)
class Expressions:
    """Makes expressions over one scope."""

    dice: Dice
    indices: tuple  # the types that quantifiers and selections range over
    readable: tuple = ()
    writable: tuple = ()
    functions: tuple = ()
    is_risky: bool = False  # may fault
    instances: tuple = ()  # in queries: each with its template

    def declaring(self, *variables):
        changing = tuple(v.node() for v in variables if v.prefix != "const")
        nodes = tuple(variable.node() for variable in variables)
        return replace(self, readable=self.readable + nodes, writable=self.writable + changing)

    def binding(self, prefix="i"):
        """A new constant that ranges over a type, and the scope that has it."""
        variable = Variable(self.dice.fresh(prefix), self.dice.choice(self.indices), "const")
        inner = self.declaring(variable)
        return variable, replace(inner, readable=(*inner.readable, variable.node()))

    def takes_risk(self, probability):
        return self.is_risky and self.dice.chance(probability)

    def process(self, instance, depth):
        arguments = tuple(self.fit(parameter.type, depth - 1) for parameter in instance.parameters)
        return arguments if all(arguments) else None

    def members(self, depth):
        for instance, template in self.instances:
            if (arguments := self.process(instance, min(depth, 0))) is not None:
                for variable in template.variables:
                    yield Node("member", variable.type, arguments, (instance.name, variable.name))

    def place(self, wanted, depth=1, roots=None):
        """A variable, or a part of one, whose type is wanted."""

        def has(of):
            return wanted(of) or any(map(has, of.parts))

        if roots is None:
            roots = (*self.readable, *(self.members(depth) if depth >= 0 else ()))
        roots = [root for root in roots if has(root.type) and (depth > -2 or wanted(root.type))]
        node = self.dice.choice(roots) if roots else None
        while node and not wanted(node.type):
            if node.type.kind == "record":
                key, part = self.dice.choice([c for c in node.type.children() if has(c[1])])
                node = Node("field", part, (node,), key)
            else:
                index = self.fit(node.type.index, depth - 1)
                node = index and Node("index", node.type.parts[0], (node, index))
        return node

    def fit(self, of, depth=1):
        """An expression whose value the type can hold."""
        if of.kind == "bool":
            return self.condition(depth) if self.dice.chance(0.5) else truth(self.dice.chance(0.5))
        if of.kind != "int":
            return self.place(of.__eq__, depth)
        value = self.integer(depth)
        if value.op == "constant" or depth < -1:
            return number(self.dice.choice(of.values()))
        if of.low <= value.type.low and value.type.high <= of.high:
            return value
        overlaps = value.type.low <= of.high and of.low <= value.type.high
        if overlaps and of.name != "int" and self.takes_risk(0.3):
            return value
        if value.type.low >= 0 and self.dice.chance(0.7):
            value = arithmetic("%", value, number(len(of.values())))
            return arithmetic("+", value, number(of.low)) if of.low else value
        if "operators" not in self.dice.features:
            return number(self.dice.choice(of.values()))
        return arithmetic(">?", arithmetic("<?", value, number(of.high)), number(of.low))

    def call(self, wanted, depth):
        if not (functions := list(filter(wanted, self.functions))):
            return None
        function = self.dice.choice(functions)
        arguments = tuple(
            self.place(p.type.__eq__, depth, self.readable if p.prefix else self.writable)
            if p.is_reference
            else self.fit(p.type, depth - 1)
            for p in function.parameters
        )
        return Node("call", function.type, arguments, function.name) if all(arguments) else None

    def pure_call(self, kind, depth):
        return self.call(lambda function: function.is_pure and function.type.kind == kind, depth)

    def operation(self, depth):
        ops = ["+", "+", "-", "*"] + list(ARITHMETIC) * ("operators" in self.dice.features)
        op, left, right = self.dice.choice(ops), self.integer(depth - 1), self.integer(depth - 1)
        if op in ("/", "%") and right.type.low < right.type.high and self.takes_risk(0.8):
            reach = max(-left.type.low, left.type.high)
            return Node(op, integers(-reach, reach), (left, right))
        return arithmetic(op, left, right)

    def conditional(self, depth):
        then, other = self.integer(depth - 1), self.integer(depth - 1)
        of = spanning([*then.type.values(), *other.type.values()])
        return Node("?:", of, (self.condition(depth - 1), then, other))

    def total(self, depth):
        variable, inner = self.binding()
        term, terms = inner.integer(depth - 1), len(variable.type.values())
        of = integers(terms * term.type.low, terms * term.type.high)
        return Node("sum", of, (term,), variable) if max(-of.low, of.high) < WIDEST else None

    def negative(self, depth):
        value = self.integer(depth - 1)
        return Node("negative", integers(-value.type.high, -value.type.low), (value,))

    def integer(self, depth=1):
        deep, features = depth > 0, self.dice.features
        rich = deep and "operators" in features
        return self.dice.first(
            (2, lambda: number(self.dice.randint(0, 3))),
            (5, lambda: self.place(is_kind("int"), depth)),
            (4 * deep, lambda: self.operation(depth)),
            (rich, lambda: self.conditional(depth)),
            (rich / 2, lambda: self.negative(depth)),
            (deep and "quantifiers" in features, lambda: self.total(depth)),
            (3 * deep, lambda: self.pure_call("int", depth)),
        )

    def comparison(self, depth):
        left = self.integer(depth)
        if left.op == "constant":
            left = self.place(is_kind("int")) or left
        is_plain = self.dice.chance(0.7)
        right = (
            number(self.dice.choice(left.type.values())) if is_plain else self.integer(depth - 1)
        )
        return Node(self.dice.choice(list(COMPARISONS)), BOOL, (left, right))

    def identity(self, depth):
        left = self.place(is_kind("scalar"), depth)
        if self.dice.chance(0.3):
            left = self.place(is_kind("record"), depth)
        right = left and self.fit(left.type, depth)
        return right and Node(self.dice.choice(("==", "!=")), BOOL, (left, right))

    def combination(self, of, make):
        op = self.dice.choice(("&&", "&&", "and", "||", "||", "or", "imply", "!", "not"))
        return Node(op, of, (make(),) if op in ("!", "not") else (make(), make()))

    def quantified(self, of, make, ops=("forall", "exists")):
        if "quantifiers" not in self.dice.features:
            return None
        variable, inner = self.binding()
        body = make(inner)
        return body and Node(self.dice.choice(ops), of, (body,), variable)

    def condition(self, depth=1):
        deep = depth > 0 and "operators" in self.dice.features
        return self.dice.first(
            (5, lambda: self.comparison(depth)),
            (2, lambda: self.place(is_kind("bool"), depth)),
            (3, lambda: self.identity(depth)),
            (2 * deep, lambda: self.combination(BOOL, lambda: self.condition(depth - 1))),
            (depth > 0, lambda: self.quantified(BOOL, lambda inner: inner.condition(depth - 1))),
            (3 * (depth > 0), lambda: self.pure_call("bool", depth)),
        )

    def duration(self, value):
        return Node("units", DURATION, (value,)) if "long times" in self.dice.features else value

    def bound(self, low):
        if self.dice.chance(0.4, "computed bounds"):
            return self.duration(self.fit(integers(low - self.dice.chance(0.1), self.dice.top)))
        return self.duration(number(self.dice.randint(low, self.dice.top)))

    def clock_comparison(self, ops, low=0):
        dice, op, clock = self.dice, self.dice.choice(ops), self.place(is_kind("clock"))
        if not clock:
            return None
        if "strict" not in dice.features:
            op = {"<": "<=", ">": ">="}.get(op, op)
        other = self.place(is_kind("clock")) if dice.chance(0.4, "diagonals") else None
        if other and other != clock:
            sides = dice.first(
                (4, lambda: (Node("-", CLOCK, (clock, other)), self.bound(-min(dice.top, 2)))),
                (1, lambda: (clock, other)),
                (1, lambda: (clock, Node("+", CLOCK, (other, self.bound(0))))),
            )
        else:
            sides = (clock, self.bound(max(low, op == "<")))
        if dice.chance(0.15, "operators"):
            return Node(MIRRORED[op], CONSTRAINT, sides[::-1])
        return Node(op, CONSTRAINT, sides)

    def constraint(self, ops, low=0):
        """A conjunct of a guard or an invariant."""
        if self.dice.chance(0.2) and (
            every := self.quantified(CONSTRAINT, lambda e: e.constraint(ops, low), ["forall"])
        ):
            return every
        comparison = self.clock_comparison(ops, low)
        if comparison and self.dice.chance(0.3, "conditional constraints"):
            op = self.dice.choice(("imply", "||"))
            return Node(op, CONSTRAINT, (self.condition(0), comparison))
        return comparison

    def location_test(self):
        instance, template = self.dice.choice(self.instances)
        name, arguments = self.dice.choice(template.locations).name, self.process(instance, 0)
        return None if arguments is None else Node("at", BOOL, arguments, (instance.name, name))

    def predicate(self, depth):
        """A set of states, for a query."""
        deep = depth > 0
        return self.dice.first(
            (6, self.location_test),
            (2, self.condition),
            (3, lambda: self.clock_comparison(list(COMPARISONS))),
            (1, lambda: Node("deadlock", CONSTRAINT)),
            (14 * deep, lambda: self.combination(CONSTRAINT, lambda: self.predicate(depth - 1))),
            (6 * deep, lambda: self.quantified(CONSTRAINT, lambda e: e.predicate(depth - 1))),
        )
