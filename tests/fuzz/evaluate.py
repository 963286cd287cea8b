"""The value of an expression: a boolean, a number, a symbol, or a frozenset of these."""

import operator

from fuzz.model import cell_name

SCHEDULED = "running"  # the key, among a step's inputs, of the process that moves


class Fault(Exception):
    """A run-time error of the model."""


def members(value):
    return value if isinstance(value, frozenset) else frozenset([value])


def quotient(a, b):
    if b == 0:
        raise Fault
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def unchanged(value):
    return value


# On words these work on numbers in endless two's complement, and the result is wrapped.
STRICT = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "mod": lambda a, b: a - b * quotient(a, b),
    "negate": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "count": lambda *conditions: sum(conditions),
    "!": operator.invert,
    "&": operator.and_,
    "|": operator.or_,
    "xor": operator.xor,
    "xnor": lambda a, b: ~(a ^ b),
    "<->": lambda a, b: ~(a ^ b),
    "->": lambda a, b: ~a | b,
    "toint": int,
    "bool": bool,
    "word1": int,
    "signed": unchanged,
    "unsigned": unchanged,
    "define": unchanged,
    "extend": lambda word, _: word,
    "in": lambda a, b: members(a) <= members(b),
    "union": lambda a, b: members(a) | members(b),
    "set": lambda *parts: frozenset().union(*map(members, parts)),
}
CONNECTIVES = {
    "!": operator.not_,
    "&": operator.and_,
    "|": operator.or_,
    "xor": operator.ne,
    "xnor": operator.eq,
    "<->": operator.eq,
    "->": operator.le,
}
# The value of each operand that settles the result even if the other faults, and that result.
SETTLING = {"&": ((False, False), False), "|": ((True, True), True), "->": ((False, True), True)}


def settle(node, now, then):
    decisive, result = SETTLING[node.op]
    faulted = False
    for arg, settles in zip(node.args, decisive):
        try:
            if evaluate(arg, now, then) == settles:
                return result
        except Fault:
            faulted = True
    if faulted:
        raise Fault
    return not result


def rearrange_bits(node, values):
    word, width = values[0], node.args[0].type.width
    match node.op:
        case "bits":
            return word >> node.value[1]
        case "::":
            low_width = node.args[1].type.width
            return word << low_width | values[1] % (1 << low_width)
        case "resize" if node.type.signed and node.type.width < width:
            sign = 1 << node.type.width - 1
            return word % sign + (sign if word < 0 else 0)
        case "resize":
            return word
    if not 0 <= values[1] <= width:
        raise Fault
    return word << values[1] if node.op == "<<" else word >> values[1]


def evaluate(node, now, then=None):
    """`now` maps the cells of a state, and the inputs, to values; `then` is the next state."""
    op, of, args, value = node
    match op:
        case "variable":
            return now[value]
        case "constant" | "wconst":
            return value
        case "next":
            return evaluate(args[0], then)
        case "&" | "|" | "->" if of.kind == "boolean":
            return settle(node, now, then)
        case "?":
            return evaluate(args[1] if evaluate(args[0], now, then) else args[2], now, then)
        case "case":
            for guard, result in zip(args[::2], args[1::2]):
                if evaluate(guard, now, then):
                    return evaluate(result, now, then)
            raise Fault
        case "running":
            return now[SCHEDULED] == value
        case "range":
            return frozenset(range(value[0], value[1] + 1))
        case "sizeof":
            return args[0].type.width
    values = [evaluate(arg, now, then) for arg in args]
    if op == "element":
        if any(index not in indices for index, indices in zip(values, value.dimensions)):
            raise Fault
        return now[cell_name(value.name, values)]
    if of.kind == "word":
        return of.wrap(STRICT[op](*values) if op in STRICT else rearrange_bits(node, values))
    return (CONNECTIVES.get(op) or STRICT[op])(*values)
