"""Random queries, over the scope of an `Expressions` that has the network's instances."""

from dataclasses import replace
from functools import reduce
from itertools import product

from timed_fuzz.expressions import is_kind
from timed_fuzz.model import BOOL, CONSTRAINT, Node, Query, integers, number, truth

KINDS = ("A[]", "E<>", "A<>", "E[]", "-->") * 3 + ("sup", "inf", "bounds") * 2
ANY_INTEGER = integers(0, 0)._replace(name="int")
DEADLOCK = Node("deadlock", CONSTRAINT)
HEAVIEST = 200


def total(terms):
    return reduce(lambda *pair: Node("+", ANY_INTEGER, pair), terms, number(0))


def fingerprint(scope):
    """A hash of all locations. Its `bounds` change with almost any change to what is reachable."""

    def weighted(instance, template, arguments):
        tests = (Node("at", BOOL, arguments, (instance.name, at.name)) for at in template.locations)
        weights = (number(scope.dice.randrange(HEAVIEST)) for _ in template.locations)
        return total(Node("*", ANY_INTEGER, pair) for pair in zip(weights, tests))

    terms = []
    for instance, template in scope.instances:
        if instance.parameters and instance.parameters[0].type.kind == "scalar":
            member = instance.parameters[0]._replace(name=scope.dice.fresh("i"))
            term = weighted(instance, template, (member.node(),))
            terms.append(Node("sum", ANY_INTEGER, (term,), member))
        else:
            for values in product(*(parameter.type.values() for parameter in instance.parameters)):
                terms.append(weighted(instance, template, tuple(map(number, values))))
    return total(terms)


def census(scope):
    """Which locations go together: anywhere, in a deadlock, or with some values of the clocks."""
    dice = scope.dice
    predicate = dice.first(
        (1, lambda: truth(True)),
        (1, lambda: DEADLOCK),
        (2, lambda: scope.clock_comparison(("<", "<=", "==", ">=", ">"))),
    )
    data = dice.some(lambda: scope.place(is_kind("int")), 0, 1)
    return Query("bounds", (predicate,), (total((fingerprint(scope), *data)),))


def is_fixed(place):
    """Whether it names the same cell in every state."""
    indices = place.args[1:] if place.op == "index" else place.args
    return all(index.op == "constant" for index in indices)


def measure(scope):
    fixed = replace(scope, readable=(), functions=())
    clock = fixed.place(is_kind("clock"), 0, (*scope.readable, *fixed.members(-2)))
    return clock if clock and scope.dice.chance(0.7) and is_fixed(clock) else scope.integer()


def query(scope):
    dice, kind = scope.dice, scope.dice.choice(KINDS)
    if kind == "A[]" and dice.chance(0.4):
        return Query(kind, (Node("not", CONSTRAINT, (DEADLOCK,)),))
    count = 2 if kind == "-->" else 1
    predicates = dice.some(lambda: scope.predicate(dice.choice((0, 1, 1, 2))), count)
    if kind.isalpha():
        measures = tuple(dict.fromkeys(dice.some(lambda: measure(scope), 1, 1, 2)))
        return Query(kind, predicates if dice.chance(0.8) else (truth(True),), measures)
    if kind != "-->" and dice.chance(0.6):  # or else most are settled in the first state
        op = "&&" if "<>" in kind else "||"
        predicates = (Node(op, CONSTRAINT, (scope.predicate(0), *predicates)),)
    return Query(kind, predicates)


def meeting(scope):
    return Query("E<>", (Node("&&", BOOL, scope.dice.some(scope.location_test, 2)),))


def queries(scope, portable):
    if portable:
        return scope.dice.some(lambda: meeting(scope), 8)
    return scope.dice.some(lambda: query(scope), 7) + scope.dice.some(lambda: census(scope), 2)
