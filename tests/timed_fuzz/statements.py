"""Random updates, statements and functions, over the scope of an `Expressions`."""

from dataclasses import replace

from timed_fuzz.evaluate import STEPS
from timed_fuzz.expressions import arithmetic, is_kind
from timed_fuzz.model import BOOL, RETURNS, VOID, Function, Node, Variable, integers, number

COMPOUND = ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>")


def is_data(of):
    return all(leaf.kind not in ("clock", "chan") for _, leaf in of.leaves(()))


def block(*statements):
    return Node("block", VOID, statements)


def reset(scope):
    clock, dice = scope.place(is_kind("clock"), 1, scope.writable), scope.dice
    value = scope.fit(integers(0, dice.top)) if dice.chance(0.4, "non-zero resets") else number(0)
    return clock and Node("=", VOID, (clock, scope.duration(value)))


def assignment(scope):
    dice = scope.dice
    wanted = is_data if dice.chance(0.2, "records") else is_kind("int", "bool", "scalar")
    target = scope.place(wanted, 1, scope.writable)
    value = target and scope.fit(target.type, dice.choice((1, 1, 2)))
    return value and Node(":=" if dice.chance(0.1) else "=", VOID, (target, value))


def count_round(scope):
    """Counters that wrap make for long runs."""
    target = scope.place(lambda of: of.kind == "int" and of.low == 0, 1, scope.writable)
    if not target:
        return None
    if target.type.name != "int" and scope.takes_risk(0.5):
        return Node(scope.dice.choice(list(STEPS)), VOID, (target,))
    following = arithmetic("%", arithmetic("+", target, number(1)), number(target.type.high + 1))
    return Node("=", VOID, (target, following))


def compound_assignment(scope):
    """Such as `v += e`, where the result fits or a risk is taken."""
    target, op = scope.place(is_kind("int"), 1, scope.writable), scope.dice.choice(COMPOUND)
    result = target and arithmetic(op, target, scope.integer(0))
    if not result:
        return None
    fits = target.type.low <= result.type.low and result.type.high <= target.type.high
    if fits or target.type.name != "int" and scope.takes_risk(0.5):
        return Node(f"{op}=", VOID, result.args)
    return None


def update(scope):
    return scope.dice.first(
        (4, lambda: assignment(scope)),
        (2, lambda: count_round(scope)),
        (2 * ("operators" in scope.dice.features), lambda: compound_assignment(scope)),
        (5, lambda: procedure_call(scope)),
    )


def procedure_call(scope):
    """No function with an effect is called inside a larger expression, whose order is open."""
    call = scope.call(lambda function: not function.is_pure, 1)
    if not call or call.type == VOID:
        return call
    names = [root for root in scope.writable if root.type == call.type]
    if names:
        return Node("=", VOID, (scope.dice.choice(names), call))
    return call._replace(type=VOID)


def counted_loop(scope, result, depth):
    dice, rounds = scope.dice, scope.dice.randint(1, 3)
    counter = Variable(dice.fresh("k"), integers(0, rounds))
    seen = counter._replace(type=integers(0, rounds - 1), prefix="const").node()
    inner = replace(scope, readable=(*scope.readable, arithmetic("+", seen, number(0))))
    test = Node("<", BOOL, (counter.node(), number(rounds)))
    step = Node(dice.choice(("x++", "++x")), VOID, (counter.node(),))
    op, parts = dice.choice(("for", "while", "do")), (test, body(inner, result, depth), step)
    start = (Node("=", VOID, (counter.node(), number(0))),) * (op == "for")
    return Node("let", VOID, (number(len(start)), Node(op, VOID, start + parts)), counter)


def ranged_loop(scope, result, depth):
    variable, inner = scope.binding()
    return Node("each", VOID, (body(inner, result, depth),), variable)


def branch(scope, result, depth):
    dice = scope.dice
    then = returning(scope, result) if dice.chance(0.3) else body(scope, result, depth)
    other = body(scope, result, depth) if dice.chance(0.5) else block()
    return Node("if", VOID, (scope.condition(), then, other))


def guarded_step(scope):
    """Such as `if (v < 3) w = v++;`."""
    names = [root for root in scope.writable if root.type.kind == "int"]
    if not names:
        return None
    target, op = scope.dice.choice(names), scope.dice.choice(list(STEPS))
    limit = target.type.high if STEPS[op] > 0 else target.type.low
    step = Node(op, VOID, (target,))
    if copies := [name for name in names if name.type == target.type and name != target]:
        step = Node("=", VOID, (scope.dice.choice(copies), step))
    return Node("if", VOID, (Node("!=", BOOL, (target, number(limit))), step, block()))


def with_local(scope, of, make):
    """`make` gives the statements that see a new local variable."""
    initial = scope.fit(of) or scope.fit(BOOL)
    local = Variable(scope.dice.fresh("t"), of if initial.type != BOOL else BOOL)
    statements = make(scope.declaring(local))
    return Node("let", statements[-1].type, (initial, *statements), local)


def local_type(scope):
    data = scope.place(is_data) if scope.dice.chance(0.6) else None
    return data.type if data else integers(0, 3)


def statement(scope, result, depth):
    deep = depth > 0

    def nested():
        return with_local(scope, local_type(scope), lambda inner: [body(inner, result, depth - 1)])

    return scope.dice.first(
        (5, lambda: update(scope)),
        (1, lambda: reset(scope)),
        (1, lambda: guarded_step(scope)),
        (3 * deep, lambda: branch(scope, result, depth - 1)),
        (2 * deep, lambda: ranged_loop(scope, result, depth - 1)),
        (2 * deep, lambda: counted_loop(scope, result, depth - 1)),
        (deep, nested),
    )


def body(scope, result, depth):
    return block(*scope.dice.some(lambda: statement(scope, result, depth), 1, 1, 2))


def returning(scope, result):
    return Node("return", RETURNS, () if result == VOID else (scope.fit(result),))


def parameter(scope, is_pure):
    dice = scope.dice
    if not is_pure and dice.chance(0.6):
        place = scope.place(is_kind("clock") if dice.chance(0.2) else is_data, 1, scope.writable)
        if place:
            return Variable(dice.fresh("r"), place.type, is_reference=True)
    of = local_type(scope)
    prefix = "const" if dice.chance(0.3) else ""
    return Variable(dice.fresh("p"), of, prefix, is_reference=bool(prefix and of.parts))


def function(scope):
    """A pure one writes only its own variables, and never faults."""
    dice, is_pure = scope.dice, scope.dice.chance(0.5)
    result = dice.choice((BOOL, integers(0, 2), integers(-1, 3)) + (VOID,) * 6 * (not is_pure))
    parameters = dice.some(lambda: parameter(scope, is_pure), 0, 1, 1, 2)
    if is_pure:
        pure = tuple(known for known in scope.functions if known.is_pure)
        scope = replace(scope, writable=(), functions=pure, is_risky=False)

    def statements(inner):
        return [body(inner, result, 2), block() if result == VOID else returning(inner, result)]

    of = result if result != VOID and dice.chance(0.7) else local_type(scope)
    code = with_local(scope.declaring(*parameters), of, statements)
    return Function(dice.fresh("fun"), result, parameters, code, is_pure)
