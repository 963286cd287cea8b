"""The tree of a random model. The oracle reads this tree, and the checkers read its text."""

from functools import reduce
from itertools import product
from typing import NamedTuple


class Type(NamedTuple):
    kind: str  # boolean, integer, symbol (which may also be an integer) or word
    width: int = 0
    signed: bool = False
    is_set: bool = False

    def wrap(self, number):
        """The value of a word with the low bits of `number`."""
        lowest = -(1 << self.width - 1) if self.signed else 0
        return (number - lowest) % (1 << self.width) + lowest


BOOLEAN, INTEGER, SYMBOL = Type("boolean"), Type("integer"), Type("symbol")
SYMBOLS = ("red", "green", "blue", "grey")
MAIN = "main"


class Node(NamedTuple):
    """An expression or a formula. Most operators are named as in SMV."""

    op: str
    type: Type
    args: tuple = ()
    value: object = None  # a constant, a name, or bounds


def constant(of, value):
    return Node("constant", of, (), value)


def condition(op, *args, value=None):
    return Node(op, BOOLEAN, args, value)


def joined(op, conditions):
    return reduce(lambda left, right: condition(op, left, right), conditions)


def walk(node):
    yield node
    for arg in node.args:
        yield from walk(arg)


def cell_name(array, indices):
    return array + "".join(f"[{index}]" for index in indices)


class Variable(NamedTuple):
    name: str
    section: str  # VAR, IVAR or FROZENVAR
    type: Type
    values: tuple
    dimensions: tuple = ()  # of an array: a range of indices for each

    def cells(self):
        return [cell_name(self.name, indices) for indices in product(*self.dimensions)]


class Item(NamedTuple):
    """An assignment to `cell`, a constraint, or a property, in the module `owner`."""

    keyword: str  # init, next or always for an assignment; else as in SMV, or MIN or MAX
    args: tuple
    cell: str = ""
    owner: str = MAIN


class Instance(NamedTuple):
    """The one instance of a module, which gets every variable of `main` as a parameter."""

    name: str
    is_process: bool


class Model(NamedTuple):
    variables: tuple  # within one state, an assignment reads only earlier variables
    instances: tuple
    rules: tuple
    properties: tuple
