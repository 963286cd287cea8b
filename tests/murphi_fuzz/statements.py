"""Random statements, each as its text and a function that runs it."""

from murphi_fuzz.expressions import Expressions, Name, Term, bound, fetch
from murphi_fuzz.values import Fault, Return, Simple, Veto, blank, copied, overwrite


def in_turn(statements):
    def run(names):
        for statement in statements:
            statement.run(names)

    return Term("".join(f"{statement.text};\n" for statement in statements), run)


def assigning(target, value):
    def run(names):
        holder, key = target.run(names)
        overwrite(holder, key, copied(value.run(names)))

    return Term(f"{target.text} := {value.text}", run)


def stopping(text, test, signal):
    def run(names):
        if not test.run(names):
            raise signal

    return Term(text, run)


class Statements(Expressions):
    def __init__(self, chance, is_portable):
        super().__init__(chance, is_portable)
        self.whole_types = []
        self.procedures = []
        self.result = None  # the type that the present function returns

    def block(self, scope, depth):
        makers = [self.assignment] * 12 + [self.blanking, self.procedure_call, self.procedure_call]
        makers += [self.addition] * 3 + [self.removal, self.tally, self.rarity]
        if depth > 0:
            makers += [self.branch] * 3 + [self.loop] * 3 + [self.switch, self.alias, self.steps]
        made = (self.chance.choice(makers)(scope, depth) for _ in range(self.chance.randint(2, 3)))
        return in_turn([statement for statement in made if statement])

    def target(self, scope):
        return self.place(scope, self.chance.choice(self.simple_types * 3 + self.whole_types), True)

    def assignment(self, scope, _):
        target = self.target(scope)
        value = target and self.copy(scope, target.type, 2)
        return value and assigning(target, value)

    def tally(self, scope, _):
        counted = next(of for of in self.simple_types if of.kind == "range")
        if not (target := self.place(scope, counted, True)):
            return None
        low, size = counted.values[0], len(counted.values)
        text = f"({target.text} + {1 - low}) % {size} + ({low})"

        def successor(names):
            if fetch(target, names) is None:
                raise Fault
            return (fetch(target, names) + 1 - low) % size + low

        return assigning(target, Term(text, successor))

    def blanking(self, scope, _):
        target, clears = self.target(scope), self.chance.random() < 0.4
        if not target:
            return None
        run = assigning(target, Term("", lambda _: blank(target.type, clears))).run
        return Term(f"{'clear' if clears else 'undefine'} {target.text}", run)

    def procedure_call(self, scope, _):
        return self.procedures and self.call(scope, self.chance.choice(self.procedures), 1)

    def returning(self, scope):
        value = self.copy(scope, self.result, 1) if self.result else Term("", lambda _: None)

        def run(names):
            raise Return(copied(value.run(names)))

        return value and Term(f"return {value.text}", run)

    def rarity(self, scope, _):
        test = self.condition(scope, 1)
        if self.chance.random() < 0.2:
            return stopping(f"assert {test.text}", test, Fault)
        if self.chance.random() < 0.2 and not self.result:
            return stopping(f"assume {test.text}", test, Veto)
        leave = self.returning(scope)
        return leave and Term(
            f"if {test.text} then {leave.text} end", lambda e: test.run(e) and leave.run(e)
        )

    def addition(self, scope, _):
        place = self.multisets and self.place(scope, self.chance.choice(self.multisets), True)
        value = place and self.copy(scope, place.type.element, 1)
        if not value:
            return None
        room = f"MultisetCount(k: {place.text}, true) < {place.type.size}"
        text, is_careful = f"MultisetAdd({value.text}, {place.text})", self.chance.random() < 0.9

        def run(names):
            if is_careful and None not in fetch(place, names):
                return
            element, slots = copied(value.run(names)), fetch(place, names)
            if None not in slots:
                raise Fault
            slots[slots.index(None)] = {"it": element}

        return Term(f"if {room} then {text} end" if is_careful else text, run)

    def removal(self, scope, _):
        if not (found := self.selection(scope, 1)):
            return None
        place, text, select = found

        def run(names):
            slots = fetch(place, names)
            for slot in select(names):
                slots[slot] = None

        return Term(f"MultisetRemovePred({text})", run)

    def branch(self, scope, depth):
        test, then = self.condition(scope, 1), self.block(scope, depth - 1)
        otherwise = self.block(scope, depth - 1) if self.chance.random() < 0.5 else in_turn([])
        return Term(
            f"if {test.text} then\n{then.text}else\n{otherwise.text}end",
            lambda e: then.run(e) if test.run(e) else otherwise.run(e),
        )

    def switch(self, scope, depth):
        of = self.chance.choice([t for t in self.simple_types if t.kind in ("range", "enum")])
        subject = self.value(scope, of, 1)
        cases = [(self.constant(of), self.block(scope, depth - 1)) for _ in range(2)]

        def run(names):
            value = subject.run(names)
            for label, body in cases:
                if label.run(names) == value:
                    return body.run(names)

        text = "".join(f"case {label.text}:\n{body.text}" for label, body in cases)
        return Term(f"switch {subject.text}\n{text}end", run)

    def loop(self, scope, depth):
        name = self.counter()
        body = self.block([*scope, name], depth - 1)
        if self.chance.random() < 0.6:
            body = in_turn([s for s in [self.assignment([*scope, name], 0)] if s])

        def run(names):
            for value in name.type.values:
                body.run(bound(names, name.text, value))

        return Term(f"for {name.text}: {name.type.name} do\n{body.text}end", run)

    def steps(self, scope, depth):
        counted = next(of for of in self.simple_types if of.kind == "range")
        name, low = Name(self.fresh("i"), counted, False), counted.values[0]
        place, body = self.place(scope, counted), self.block([*scope, name], depth - 1)
        if not place:
            return None

        def run(names):
            if fetch(place, names) is None:
                raise Fault
            for value in range(low, fetch(place, names) + 1):
                body.run(bound(names, name.text, value))

        return Term(f"for {name.text} := {low} to {place.text} do\n{body.text}end", run)

    def alias(self, scope, depth):
        if not (target := self.target(scope)):
            return None
        name = Name(self.fresh("w"), target.type, True)
        body = self.block([*scope, name, name], depth - 1)
        return Term(
            f"alias {name.text}: {target.text} do\n{body.text}end",
            lambda e: body.run({**e, name.text: target.run(e)}),
        )

    def initial(self, scope, text, run, of):
        """Statements that give most of what lies at a place a value."""
        place = Term(text, run)
        if isinstance(of, Simple):
            chosen = self.constant(of) or self.copy(scope, of, 0)
            return [assigning(place, chosen)] if chosen and self.chance.random() < 0.98 else []
        made = []
        for field, part in getattr(of, "fields", ()):
            inside = lambda e, field=field: (fetch(place, e), field)  # noqa: E731
            made += self.initial(scope, f"{text}.{field}", inside, part)
        if hasattr(of, "index"):
            index = self.fresh("i")
            inside = lambda e: (fetch(place, e), e[index][0][0])  # noqa: E731
            body = in_turn(self.initial(scope, f"{text}[{index}]", inside, of.element))
            made.append(
                Term(
                    f"for {index}: {of.index.name} do\n{body.text}end",
                    lambda e: [body.run(bound(e, index, value)) for value in of.index.values],
                )
            )
        return made
