"""Run the expressions and statements of a tree.

Memory maps the path of each cell, such as ("a", 1), to its value, and a clock or a channel is known
by its path. Clocks have no value here: a condition on them evaluates to a residue, a tuple that
regions.py decides.
"""

import operator
from collections import Counter
from itertools import count

from timed_fuzz.model import OutOfScope

LONGEST_LOOP = 50


class Fault(Exception):
    """A run-time error of the model."""


class Return(Exception):
    pass


def divide(a, b):
    if b == 0:
        raise Fault("division by zero")
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "%": lambda a, b: a - b * divide(a, b),
    "<?": min,
    ">?": max,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
SYNONYMS = {"and": "&&", "or": "||", "not": "!", ":=": "="}
STEPS = {"++x": 1, "x++": 1, "--x": -1, "x--": -1}


def is_residue(value):
    return isinstance(value, tuple)


def negation(value):
    return ("!", value) if is_residue(value) else int(not value)


def junction(op, operands):
    """Of lazy operands: those after one that settles it are not evaluated."""
    settling, residues = op == "||", []
    for value in operands:
        if is_residue(value):
            residues.append(value)
        elif bool(value) == settling:
            return int(settling)
    return (op, *residues) if residues else int(not settling)


class Machine:
    """A scope maps a name to a path, to a number, or to a function and its own scope."""

    def __init__(self, memory):
        self.memory, self.resets, self.frames = dict(memory), {}, count()

    def all_of(self, nodes, scope):
        return junction("&&", (self.value(node, scope) for node in nodes))

    def path(self, node, scope):
        if node.op == "name":
            return scope[node.value]
        if node.op == "member":
            return (self.process(node, scope), node.value[1])
        base = self.path(node.args[0], scope)
        if node.op == "field":
            return (*base, node.value)
        key = self.value(node.args[1], scope)
        if key not in node.args[0].type.index.values():
            raise Fault("bad index")
        return (*base, key)

    def process(self, node, scope):
        return (node.value[0], *(self.value(arg, scope) for arg in node.args))

    def cells(self, node, scope):
        """The values in an expression of any type, flattened."""
        if node.op == "list":
            return [value for arg in node.args for value in self.cells(arg, scope)]
        if node.type.parts:
            return [self.memory[path] for path, _ in node.type.leaves(self.path(node, scope))]
        return [self.value(node, scope)]

    def store(self, path, of, values):
        for (cell, leaf), value in zip(of.leaves(path), values):
            if not (value >= 0 if leaf.kind == "clock" else leaf.holds(value)):
                raise Fault("out of range")
            (self.resets if leaf.kind == "clock" else self.memory)[cell] = value

    def declare(self, path, of, initial, scope):
        if initial:
            self.store(path, of, self.cells(initial, scope))
        else:
            data = (cell for cell, leaf in of.leaves(path) if leaf.kind not in ("clock", "chan"))
            self.memory.update(dict.fromkeys(data, 0))
        return path

    def bind(self, owner, parameters, arguments, scope):
        return {
            parameter.name: self.path(argument, scope)
            if parameter.is_reference
            else self.declare((owner, parameter.name), parameter.type, argument, scope)
            for parameter, argument in zip(parameters, arguments)
        }

    def call(self, node, scope):
        function, home = scope[node.value]
        arguments = self.bind(next(self.frames), function.parameters, node.args, scope)
        try:
            self.run(function.body, home | arguments)
        except Return as result:
            if result.args and not function.type.holds(result.args[0]):
                raise Fault("result out of range") from None
            return result.args and result.args[0]
        return 0

    def linear(self, node, scope):
        """The coefficient of each clock in a sum, with its constant under None."""
        if node.type.kind != "clock":
            return Counter({None: self.value(node, scope)})
        if node.op not in ("+", "-"):
            return Counter({self.path(node, scope): 1})
        left, right = (self.linear(arg, scope) for arg in node.args)
        (left.update if node.op == "+" else left.subtract)(right)
        return left

    def compare(self, node, scope):
        left, right = node.args
        if "clock" not in (left.type.kind, right.type.kind):
            return int(COMPARISONS[node.op](self.cells(left, scope), self.cells(right, scope)))
        terms = self.linear(left, scope)
        terms.subtract(self.linear(right, scope))
        bound = -terms.pop(None, 0)
        plus, minus = (next((x for x in terms if terms[x] == sign), None) for sign in (1, -1))
        if plus:
            return (node.op, plus, minus, bound)
        if minus:
            return (MIRRORED[node.op], minus, None, -bound)
        return int(COMPARISONS[node.op](0, bound))

    def assign(self, op, node, scope):
        target = node.args[0]
        path = self.path(target, scope)
        if op == "=":
            values = self.cells(node.args[1], scope)
        elif op in STEPS:
            values = [self.memory[path] + STEPS[op]]
        else:
            values = [ARITHMETIC[op[:-1]](self.memory[path], self.value(node.args[1], scope))]
        self.store(path, target.type, values)
        return values[0] - (STEPS[op] if op in ("x++", "x--") else 0)

    def value(self, node, scope):
        op, args = SYNONYMS.get(node.op, node.op), node.args
        match op:
            case "constant":
                return node.value
            case "name" | "index" | "field" | "member":
                path = self.path(node, scope)
                return path if isinstance(path, int) else self.memory[path]
            case "at":
                return int(self.memory[(self.process(node, scope),)] == node.value[1])
            case "deadlock":
                return ("deadlock",)
            case "rate":
                return self.value(args[1], scope) or ("stop", self.path(args[0], scope))
            case "!":
                return negation(self.value(args[0], scope))
            case "units":
                return self.value(args[0], scope)
            case "negative":
                return -self.value(args[0], scope)
            case "&&" | "||":
                return junction(op, (self.value(arg, scope) for arg in args))
            case "imply":
                return self.value(node._replace(op="||", args=negate_first(args)), scope)
            case "?:":
                return self.value(args[1 if self.value(args[0], scope) else 2], scope)
            case "forall" | "exists" | "sum":
                values = (self.value(args[0], inner) for inner in each_binding(node.value, scope))
                if op == "sum":
                    return sum(values)
                return junction("&&" if op == "forall" else "||", values)
            case "call":
                return self.call(node, scope)
        if op in COMPARISONS:
            return self.compare(node, scope)
        if op in ARITHMETIC:
            return ARITHMETIC[op](*(self.value(arg, scope) for arg in args))
        return self.assign(op, node, scope)

    def repeat(self, condition, body, scope):
        for _ in range(LONGEST_LOOP):
            if not self.value(condition, scope):
                return
            self.run_all(body, scope)
        raise OutOfScope("an endless loop")

    def run_all(self, statements, scope):
        for statement in statements:
            self.run(statement, scope)

    def run(self, node, scope):
        args = node.args
        match node.op:
            case "block":
                self.run_all(args, scope)
            case "let":
                local = node.value
                path = self.declare((next(self.frames),), local.type, args[0], scope)
                self.run_all(args[1:], scope | {local.name: path})
            case "if":
                self.run(args[1 if self.value(args[0], scope) else 2], scope)
            case "each":
                for inner in each_binding(node.value, scope):
                    self.run(args[0], inner)
            case "for":
                self.run(args[0], scope)
                self.repeat(args[1], args[2:], scope)
            case "while":
                self.repeat(args[0], args[1:], scope)
            case "do":
                self.run_all(args[1:], scope)
                self.repeat(args[0], args[1:], scope)
            case "return":
                raise Return(*(self.value(arg, scope) for arg in args))
            case _:
                self.value(node, scope)


def negate_first(args):
    return (args[0]._replace(op="!", args=args[:1]), args[1])


def each_binding(variable, scope):
    return (scope | {variable.name: value} for value in variable.type.values())
