"""The tree of a random network. The oracle reads this tree, and the checkers read its text."""

from typing import NamedTuple


class Type(NamedTuple):
    kind: str
    low: int = 0
    high: int = 0
    name: str = ""  # of a typedef, or "int" for one that is declared without its range
    index: "Type" = None  # of an array
    parts: tuple = ()  # an array's element, or a record's fields, which `field_name` names
    flags: tuple = ()  # of a channel: "urgent", "broadcast"

    def values(self):
        return range(self.low, self.high + 1)

    def holds(self, value):
        return -(1 << 15) <= value < 1 << 15 if self.name == "int" else value in self.values()

    def children(self):
        """The key and type of each element or field."""
        if self.kind == "array":
            return [(key, self.parts[0]) for key in self.index.values()]
        return list(enumerate(self.parts))

    def leaves(self, path):
        """The path and type of each cell."""
        if not self.parts:
            return [(path, self)]
        return [leaf for key, part in self.children() for leaf in part.leaves((*path, key))]


BOOL, CLOCK = Type("bool", 0, 1), Type("clock")
DURATION = Type("duration")  # an integer number of `Model.unit`
CONSTRAINT = Type("constraint")  # a condition that may read clocks
VOID, RETURNS = Type("void"), Type("returns")  # statements; the second ends with `return`


def integers(low, high):
    return Type("int", low, high)


def array(element, index):
    return Type("array", index=index, parts=(element,))


def field_name(number):
    return f"f{number}"


class Node(NamedTuple):
    """An expression or a statement. Most operators are named as in UPPAAL."""

    op: str
    type: Type
    args: tuple = ()
    value: object = None  # a constant, a name, a field's number, or the Variable that it binds


def number(value):
    return Node("constant", integers(value, value), (), value)


def truth(value):
    return Node("constant", BOOL, (), int(value))


class Variable(NamedTuple):
    name: str
    type: Type
    prefix: str = ""  # "const" or "meta"
    initial: Node = None
    is_reference: bool = False

    def node(self):
        return Node("name", self.type, (), self.name)


class Function(NamedTuple):
    name: str
    type: Type
    parameters: tuple
    body: Node
    is_pure: bool


class Location(NamedTuple):
    name: str
    kind: str = ""  # "urgent" or "commit"
    invariant: tuple = ()  # conjuncts


class Edge(NamedTuple):
    source: str
    target: str
    selects: tuple = ()
    guard: tuple = ()  # conjuncts
    sync: tuple = ()  # at most one node, "send" or "receive", over the channel
    updates: tuple = ()
    branches_after: int = None  # so many updates come before a branch point, if it has one


class Template(NamedTuple):
    name: str
    parameters: tuple
    variables: tuple
    functions: tuple
    locations: tuple  # the first is the initial one
    edges: tuple


class Instance(NamedTuple):
    """An entry of the system line: one process for each value of its parameters."""

    name: str  # if it is the template's, the parameters are the template's too
    template: str
    parameters: tuple
    arguments: tuple
    priority: int = 0


class Query(NamedTuple):
    kind: str  # A[], E<>, A<>, E[], -->, sup, inf or bounds
    predicates: tuple
    measures: tuple = ()


class Model(NamedTuple):
    typedefs: tuple
    variables: tuple
    functions: tuple
    channel_levels: tuple  # ascending; each is a tuple of channels, with None for `default`
    templates: tuple
    instances: tuple  # by ascending priority
    queries: tuple
    is_xml: bool = False
    unit: int = 1  # in the text, each duration is so many times what it is to the oracle

    def template(self, name):
        return next(template for template in self.templates if template.name == name)


def walk(item):
    """Every part of a tree, down to the types."""
    if isinstance(item, tuple):
        yield item
        for part in item:
            yield from walk(part)


class OutOfScope(Exception):
    """The judge has no opinion on this model."""
