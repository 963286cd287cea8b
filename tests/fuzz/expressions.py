"""Random well-typed expressions."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from random import Random

from fuzz.model import BOOLEAN, INTEGER, SYMBOL, SYMBOLS, Node, Type, condition, constant

COMPARISONS = ("=", "!=", "<", ">", "<=", ">=")
CONNECTIVES = ("&", "&", "|", "|", "->", "<->", "xor", "xnor")
WIDE = (31, 32, 33, 63, 64, 65, 70)  # around the edges of machine words


def integer(value):
    return constant(INTEGER, value)


def word_type(width, signed=False):
    return Type("word", width, signed)


def set_of(of):
    return of._replace(is_set=True)


def read(variable, cell):
    return Node("variable", variable.type, (), cell)


def following(node):
    return Node("next", node.type, (node,))


def sorts(variable):
    """Whether it holds numbers, symbols, or both."""
    return set(map(type, variable.values))


def ranges_among(values):
    """The ends of each range of two or more integers that are all among `values`."""
    numbers = sorted(value for value in values if type(value) is int)
    ends = combinations(enumerate(numbers), 2)
    return [(low, high) for (i, low), (j, high) in ends if high - low == j - i]


def wrapped(value, values):
    """An integer expression brought into a range."""
    size = integer(len(values))
    for op, operand in (("mod", size), ("+", size), ("mod", size), ("+", integer(values[0]))):
        value = Node(op, INTEGER, (value, operand))
    return value


@dataclass(frozen=True)
class Scope:
    """What an expression may read, and how it is drawn."""

    random: Random
    variables: tuple
    next_variables: tuple = ()
    running: tuple = ()  # names of processes
    risk: float = 0  # the chance of leaving out a guard against a fault
    defines: list = field(default_factory=list, init=False)

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def some(self, values):
        return self.random.sample(values, self.random.randint(1, min(3, len(values))))

    def literal(self, of):
        if of.kind == "word":
            value = of.wrap(self.pick(0, 1, -1, 1 << of.width - 1, *[self.bits(of.width)] * 4))
            return Node(
                "wconst" if self.chance(0.1) and abs(value) < 99 else "constant", of, (), value
            )
        values = {BOOLEAN: (False, True), INTEGER: range(-3, 6), SYMBOL: SYMBOLS}[of]
        return constant(of, self.pick(*values))

    def bits(self, width):
        return self.random.getrandbits(width)

    def reference(self, suits):
        """A variable that `suits` accepts, with an expression that reads it; or None twice."""
        choices = [(v, False) for v in self.variables if suits(v)]
        choices += [(v, True) for v in self.next_variables if suits(v)]
        if not choices:
            return None, None
        variable, is_next = self.pick(*choices)
        node = read(variable, self.pick(*variable.cells()))
        if variable.dimensions and self.chance(0.6):
            readable = self.next_variables if is_next else self.variables
            plain = tuple(v for v in readable if not v.dimensions)
            scope = replace(self, variables=plain, next_variables=(), running=())
            indices = tuple(scope.within(indices) for indices in variable.dimensions)
            node = Node("element", variable.type, indices, variable)
        return variable, following(node) if is_next else node

    def within(self, values):
        """An integer in a range, unless a risk is taken."""
        _, risky = self.reference(lambda v: v.type == INTEGER and set(v.values) & set(values))
        if risky and self.chance(self.risk):
            return risky
        _, safe = self.reference(lambda v: v.type == INTEGER and set(v.values) <= set(values))
        return safe if safe and self.chance(0.7) else wrapped(self.any(INTEGER, 1), values)

    def leaf(self, of):
        _, node = self.reference(lambda v: v.type == of)
        if node is None and of.kind == "word":
            _, node = self.reference(lambda v: v.type.kind == "word")
            node = node and self.converted(node, of)
        return node if node and self.chance(0.8) else self.literal(of)

    def converted(self, word, to):
        if word.type.width != to.width:
            word = Node("resize", word.type._replace(width=to.width), (word, integer(to.width)))
        if word.type.signed != to.signed:
            word = Node("signed" if to.signed else "unsigned", to, (word,))
        return word

    def test(self):
        """A simple condition that is likely to be true in some states and false in others."""
        if self.running and self.chance(0.2):
            return condition("running", value=self.pick(*self.running))
        variable, node = self.reference(lambda _: True)
        if node is None:
            return self.literal(BOOLEAN)
        if variable.type == BOOLEAN:
            return self.pick(node, condition("!", node))
        if variable.type.kind != "word" and self.chance(0.2):
            return condition("in", node, self.subset(variable))
        op = self.pick("=", "=", "!=", *(() if variable.type == SYMBOL else COMPARISONS))
        return condition(op, node, constant(variable.type, self.pick(*variable.values)))

    def subset(self, variable):
        of = variable.type
        return Node("set", set_of(of), tuple(constant(of, v) for v in self.some(variable.values)))

    def any(self, of, depth):
        if depth <= 0 or self.chance(0.15):
            return self.test() if of == BOOLEAN else self.leaf(of)
        if self.chance(0.12):
            return self.define(of, depth)
        if self.next_variables and self.chance(0.08):
            scope = replace(self, variables=self.next_variables, next_variables=(), running=())
            return following(scope.any(of, depth - 1))
        if of == SYMBOL or self.chance(0.1):
            return self.choice(lambda: self.any(of, depth - 1), depth - 1)
        draw = {"boolean": self.boolean, "integer": self.number, "word": self.word}[of.kind]
        return draw(of, depth - 1)

    def define(self, of, depth):
        known = [define for define in self.defines if define.type == of]
        if known and self.chance(0.5):
            return self.pick(*known)
        self.defines.append(Node("define", of, (self.any(of, depth - 1),)))
        return self.defines[-1]

    def choice(self, draw, depth):
        """A conditional over results of `draw`."""
        results = [draw() for _ in range(self.pick(2, 2, 3, 4))]
        of = results[0].type._replace(is_set=any(result.type.is_set for result in results))
        guards = [self.any(BOOLEAN, depth) for _ in results]
        if len(results) == 2 and self.chance(0.5):
            return Node("?", of, (guards[0], *results))
        if not self.chance(self.risk):
            guards[-1] = constant(BOOLEAN, True)
        return Node("case", of, tuple(part for arm in zip(guards, results) for part in arm))

    def some_word_type(self):
        known = [v.type for v in self.variables + self.next_variables if v.type.kind == "word"]
        if known and self.chance(0.7):
            return self.pick(*known)
        return word_type(self.random.randint(1, 5), self.chance(0.5))

    def some_type(self):
        of = self.pick(INTEGER, *(v.type for v in self.variables + self.next_variables))
        return self.some_word_type() if of.kind == "word" else of

    def set(self, of, depth):
        if of == INTEGER and self.chance(0.3):
            low = self.random.randint(-3, 3)
            return Node("range", set_of(of), (), (low, low + self.random.randint(1, 3)))
        if self.chance(0.2):
            return Node("union", set_of(of), (self.set(of, depth - 1), self.any(of, depth - 1)))
        return Node("set", set_of(of), tuple(self.any(of, depth - 1) for _ in self.some(range(3))))

    def boolean(self, _, depth):
        of = self.some_type()
        match self.pick("connect", "connect", "connect", "!", "compare", "compare", "in", "bool"):
            case "!":
                return condition("!", self.any(BOOLEAN, depth))
            case "in" if of.kind != "word":
                left = self.set(of, depth) if self.chance(0.15) else self.any(of, depth)
                return condition("in", left, self.set(of, depth))
            case "bool" if of.kind in ("word", "integer"):
                return condition("bool", self.any(word_type(1) if of.width else of, depth))
            case "compare" | "in":
                op = self.pick(*(COMPARISONS[:2] if of in (BOOLEAN, SYMBOL) else COMPARISONS))
                return condition(op, self.any(of, depth), self.any(of, depth))
        return condition(
            self.pick(*CONNECTIVES), self.any(BOOLEAN, depth), self.any(BOOLEAN, depth)
        )

    def division(self, of, depth):
        op, dividend, zero = self.pick("/", "mod"), self.any(of, depth), constant(of, 0)
        variable, divisor = self.reference(lambda v: v.type == of and any(v.values))
        if divisor is None or self.chance(0.3):
            value = self.literal(of).value or (of.wrap(1) if of.width else 2)
            return Node(op, of, (dividend, constant(of, value)))
        if 0 not in variable.values or self.chance(self.risk):
            return Node(op, of, (dividend, divisor))
        is_zero, stand_in = condition("=", divisor, zero), constant(
            of, of.wrap(-1) if of.width else 3
        )
        if of.width or self.chance(0.5):
            return Node(op, of, (dividend, Node("?", of, (is_zero, stand_in, divisor))))
        return Node("?", of, (is_zero, stand_in, Node(op, of, (dividend, divisor))))

    def number(self, of, depth):
        op = self.pick(*"+ + - - * / / negate abs min max count toint toint".split())
        match op:
            case "/":
                return self.division(of, depth)
            case "negate" | "abs":
                return Node(op, of, (self.any(of, depth),))
            case "count":
                return Node(op, of, tuple(self.any(BOOLEAN, depth) for _ in self.some(range(3))))
            case "toint" if self.chance(0.05):
                return Node("sizeof", of, (replace(self, risk=0).leaf(self.some_word_type()),))
            case "toint":
                return Node(op, of, (self.any(self.pick(BOOLEAN, self.some_word_type()), depth),))
        return Node(op, of, (self.any(of, depth), self.any(of, depth)))

    def shift_amount(self, width, depth):
        _, risky = self.reference(lambda v: v.type.kind == "word" and not v.type.signed)
        if risky and self.chance(self.risk):
            return risky
        return self.pick(
            integer(self.random.randint(0, width)),
            self.within(range(width + 1)),
            self.any(word_type((width + 1).bit_length() - 1), depth),
        )

    def word(self, of, depth):
        op = self.pick(*"+ - * / / & | xor xnor -> <-> ! negate << >>".split(), *["reshape"] * 6)
        match op:
            case "reshape":
                return self.converted(self.reshaped(of, depth), of)
            case "/":
                return self.division(of, depth)
            case "!" | "negate":
                return Node(op, of, (self.any(of, depth),))
            case "<<" | ">>":
                return Node(op, of, (self.any(of, depth), self.shift_amount(of.width, depth)))
        return Node(op, of, (self.any(of, depth), self.any(of, depth)))

    def reshaped(self, of, depth):
        """A word made of other words, mostly as wide as `of`."""
        width, unsigned = of.width, word_type(of.width)
        part = self.random.randint(1, width)

        def any_word(bits):
            return self.any(word_type(bits, self.chance(0.5)), depth)

        match self.pick("::", "extend", "bits", "bits", "word1", "other"):
            case "::" if part < width:
                return Node("::", unsigned, (any_word(part), any_word(width - part)))
            case "extend":
                narrow = self.any(of._replace(width=part), depth)
                return Node("extend", of, (narrow, integer(width - part)))
            case "bits":
                whole = max(width, self.pick(width + 1, width + 2, self.pick(*WIDE)))
                low = self.pick(0, whole - width, self.random.randint(0, whole - width))
                return Node("bits", unsigned, (any_word(whole),), (low + width - 1, low))
            case "word1":
                return Node("word1", word_type(1), (self.any(BOOLEAN, depth),))
        return self.any(self.some_word_type(), depth)

    def value_for(self, variable, depth, sets=True):
        """A value, or a set of them, in the domain of `variable`, unless a risk is taken."""
        of, values = variable.type, variable.values
        is_range = of == INTEGER and len(values) == values[-1] - values[0] + 1
        if depth > 0 and self.chance(0.5):
            return self.choice(lambda: self.value_for(variable, depth - 1, sets), depth - 1)
        if sets and of.kind != "word" and self.chance(0.25):
            if (ranges := ranges_among(values)) and self.chance(0.3):
                return Node("range", set_of(of), (), self.pick(*ranges))
            if self.chance(0.3):
                parts = (self.value_for(variable, 0), self.value_for(variable, 0))
                return Node("union", set_of(of), parts)
            return self.subset(variable)
        if of.kind in ("boolean", "word"):
            return self.any(of, depth + self.pick(0, 1))
        fallback = constant(of, self.pick(*values))
        source, node = self.reference(lambda v: v.type == of and sorts(v) <= sorts(variable))
        if node is None or self.chance(0.25):
            return fallback
        if of == INTEGER and self.chance(0.6):
            node = self.pick(Node(self.pick("+", "-"), of, (node, integer(1))), self.any(of, 2))
        elif set(source.values) <= set(values):
            return node
        if self.chance(self.risk):
            return node
        if is_range and self.chance(0.6):
            return wrapped(node, values)
        domain = Node("set", set_of(of), tuple(constant(of, value) for value in values))
        return Node("?", of, (condition("in", node, domain), node, fallback))
