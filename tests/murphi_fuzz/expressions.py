"""Random expressions. Each is its text, and a function that gives its meaning from the manual.

Such a function takes a dict from each name in scope to a holder and a key."""

import operator
from collections import namedtuple

from murphi_fuzz.values import BOOLEAN, Array, Record, Return, Simple
from murphi_fuzz.values import Fault, blank, copied, defined, fitted

Term = namedtuple("Term", "text run")
Place = namedtuple("Place", "text run type is_writable")
Name = namedtuple("Name", "text type is_writable")
Routine = namedtuple("Routine", "name parameters result locals body")

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def bound(names, name, value):
    return {**names, name: ([value], 0)}


def fetch(place, names):
    holder, key = place.run(names)
    return holder[key]


def holds(whole, wanted):
    if isinstance(whole, Record):
        return whole == wanted or any(holds(field, wanted) for _, field in whole.fields)
    return whole == wanted or (isinstance(whole, Array) and holds(whole.element, wanted))


class Expressions:
    """A portable model is one that Rumur reads too, and with the same meaning."""

    def __init__(self, chance, is_portable):
        self.chance = chance
        self.is_portable = is_portable
        self.simple_types = []
        self.multisets = []
        self.functions = []
        self.name_count = 0

    def fresh(self, stem):
        self.name_count += 1
        return f"{stem}{self.name_count}"

    def place(self, scope, wanted, to_write=False, depth=1):
        """None if there is none in scope."""
        roots = [n for n in scope if holds(n.type, wanted) and (n.is_writable or not to_write)]
        if not roots:
            return None
        root = self.chance.choice(roots + roots[-2:])
        found = Place(root.text, lambda names: names[root.text], root.type, root.is_writable)
        while found and found.type != wanted:
            found = self.select(scope, found, wanted, depth)
        return found

    def select(self, scope, whole, wanted, depth):
        if isinstance(whole.type, Record):
            name, part = self.chance.choice([f for f in whole.type.fields if holds(f[1], wanted)])
            return Place(f"{whole.text}.{name}", lambda e: (fetch(whole, e), name), part, True)
        indexing = whole.type.index
        counters = [name for name in scope if name.type == indexing and not name.is_writable]
        near = counters if counters and self.chance.random() < 0.8 else scope
        index = self.term(near, indexing, depth - 1) if depth >= 0 else None
        return index and Place(
            f"{whole.text}[{index.text}]",
            lambda e: (fetch(whole, e), fitted(defined(index.run(e)), indexing)),
            whole.type.element,
            True,
        )

    def constant(self, wanted):
        nameable = [v for v in wanted.values if not isinstance(v, str) or "_" not in v]
        if not nameable:
            return None
        value = self.chance.choice(nameable)
        return Term(str(value).lower() if wanted == BOOLEAN else str(value), lambda _: value)

    def term(self, scope, wanted, depth):
        """Its value may be undefined, or outside the type."""
        draw = self.chance.random()
        if depth > 0 and draw < 0.4 and (made := self.compound(scope, wanted, depth)):
            return made
        if draw < 0.65 and isinstance(wanted, Simple) and (made := self.constant(wanted)):
            return made
        kin = [wanted] * 4 + [t for t in self.simple_types if self.are_kin(t, wanted)]
        place = self.place(scope, self.chance.choice(kin), depth=depth)
        if place:
            return Term(place.text, lambda e: fetch(place, e))
        return self.constant(wanted) if isinstance(wanted, Simple) else None

    def are_kin(self, given, wanted):
        if not isinstance(wanted, Simple) or BOOLEAN in (given, wanted):
            return False
        if set(given.values) <= set(wanted.values):
            return True
        return bool(set(given.values) & set(wanted.values)) and self.chance.random() < 0.1

    def value(self, scope, wanted, depth):
        made = self.term(scope, wanted, depth)
        return made and Term(made.text, lambda e: defined(made.run(e)))

    def copy(self, scope, wanted, depth):
        """For an assignment. In Rumur it is an error to copy an undefined simple value."""
        if self.is_portable and wanted == BOOLEAN:
            made = self.value(scope, wanted, depth)
            return Term(f"({made.text} | false)", made.run)
        if self.is_portable and isinstance(wanted, Simple):
            made = self.value(scope, wanted, depth)
            made = made and Term(
                f"({made.text} = {made.text} ? {made.text} : {made.text})", made.run
            )
        elif not self.is_portable and isinstance(wanted, Simple) and self.chance.random() < 0.03:
            return Term("UNDEFINED", lambda _: None)
        else:
            made = self.term(scope, wanted, depth)
        return made and Term(made.text, lambda e: fitted(made.run(e), wanted))

    def compound(self, scope, wanted, depth):
        fitting = [function for function in self.functions if function.result == wanted]
        if fitting and self.chance.random() < 0.4:
            return self.call(scope, self.chance.choice(fitting), depth)
        if wanted == BOOLEAN:
            return self.condition(scope, depth)
        if not isinstance(wanted, Simple) or wanted.kind != "range":
            return None
        left, right = (self.value(scope, wanted, depth - 1) for _ in range(2))
        if self.chance.random() < 0.3:
            test = self.condition(scope, depth - 1)
            text = f"({test.text} ? {left.text} : {right.text})"
            return Term(text, lambda e: left.run(e) if test.run(e) else right.run(e))
        sign, apply = self.chance.choice(list(ARITHMETIC.items()))
        low, size = wanted.values[0], len(wanted.values)
        text = f"({left.text}) {sign} ({right.text})"
        if self.chance.random() < 0.1:
            return Term(f"({text})", lambda e: apply(left.run(e), right.run(e)))
        return Term(
            f"(({text} + {20 * size}) % {size} + ({low}))",
            lambda e: (apply(left.run(e), right.run(e)) + 20 * size) % size + low,
        )

    def condition(self, scope, depth):
        makers = [self.comparison] * 4 + [self.test]
        if depth > 0:
            makers += [self.connective] * 4 + [self.quantifier] * 2 + [self.count]
        return self.chance.choice(makers)(scope, depth) or self.condition(scope, depth)

    def comparison(self, scope, depth):
        of = self.chance.choice(self.simple_types)
        is_strict = self.is_portable or of.kind in ("range", "enum")
        place = self.place(scope, of, depth=depth)
        other = self.term(scope, of, depth - 1)
        if not place or not other:
            return None
        if not is_strict and (second := self.place(scope, of, depth=depth)):
            other = self.chance.choice([self.constant(of)] * 2 + [None])
            other = other or Term(second.text, lambda e: fetch(second, e))
        elif not is_strict:
            return None
        read = defined if is_strict else lambda value: value
        signs = {"=": operator.eq, "!=": operator.ne, **(COMPARISONS if of.kind == "range" else {})}
        sign, apply = self.chance.choice(list(signs.items()))
        return Term(
            f"({place.text} {sign} {other.text})",
            lambda e: apply(read(fetch(place, e)), read(other.run(e))),
        )

    def test(self, scope, depth):
        of = self.chance.choice(self.simple_types)
        place = self.place(scope, of, to_write=True, depth=depth)
        if place and of.kind == "union" and self.chance.random() < 0.7:
            part = next(t for t in self.simple_types if t.kind == "scalarset")
            text = f"ismember({place.text}, {part.name})"
            return Term(text, lambda e: fetch(place, e) in part.values)
        return place and Term(f"isundefined({place.text})", lambda e: fetch(place, e) is None)

    def connective(self, scope, depth):
        left, right = (self.value(scope, BOOLEAN, depth) for _ in range(2))
        left = self.condition(scope, depth - 1) if self.chance.random() < 0.8 else left
        right = self.condition(scope, depth - 1) if self.chance.random() < 0.8 else right
        return self.chance.choice(
            [
                Term(f"({left.text} & {right.text})", lambda e: left.run(e) and right.run(e)),
                Term(f"({left.text} | {right.text})", lambda e: left.run(e) or right.run(e)),
                Term(f"({left.text} -> {right.text})", lambda e: not left.run(e) or right.run(e)),
                Term(f"(!{left.text})", lambda e: not left.run(e)),
            ]
        )

    def counter(self):
        sets = [of for of in self.simple_types if of.kind in ("scalarset", "union")]
        return Name(self.fresh("i"), self.chance.choice(self.simple_types + sets[:1] * 6), False)

    def quantifier(self, scope, depth):
        name = self.counter()
        body = self.condition([*scope, name], depth - 1)
        word, join = self.chance.choice([("forall", all), ("exists", any)])
        return Term(
            f"{word} {name.text}: {name.type.name} do {body.text} end",
            lambda e: join(body.run(bound(e, name.text, value)) for value in name.type.values),
        )

    def selection(self, scope, depth):
        """A multiset, the text `i: m, condition`, and a function for the slots that it selects."""
        place = self.multisets and self.place(scope, self.chance.choice(self.multisets), True)
        if not place:
            return None
        index = self.fresh("k")
        element = Name(f"{place.text}[{index}]", place.type.element, False)
        test = self.condition([*scope, element, element], depth - 1)
        test = Term("true", lambda _: True) if self.chance.random() < 0.3 else test

        def select(names):
            slots = enumerate(fetch(place, names))
            return [n for n, s in slots if s and test.run({**names, element.text: (s, "it")})]

        return place, f"{index}: {place.text}, {test.text}", select

    def count(self, scope, depth):
        if not (found := self.selection(scope, depth)):
            return None
        _, text, select = found
        least = self.chance.randint(1, 2)
        return Term(f"(MultisetCount({text}) >= {least})", lambda e: len(select(e)) >= least)

    def argument(self, scope, parameter, depth):
        """A function that gives a holder and a key."""
        follows = not self.is_portable and self.chance.random() < 0.5
        if parameter.is_writable or follows:
            return self.place(scope, parameter.type, parameter.is_writable, depth)
        made = self.copy(scope, parameter.type, depth - 1)
        if made and not self.is_portable and not made.text.startswith("("):
            made = isinstance(parameter.type, Simple) and self.constant(parameter.type)
        return made and Term(made.text, lambda e: ([copied(made.run(e))], 0))

    def call(self, scope, routine, depth):
        given = [self.argument(scope, parameter, depth) for parameter in routine.parameters]
        if not all(given):
            return None

        def run(names):
            passed = {name.text: each.run(names) for name, each in zip(routine.parameters, given)}
            own = {name.text: ([blank(name.type)], 0) for name in routine.locals}
            try:
                routine.body.run({**names, **passed, **own})
            except Return as left:
                return left.value
            if routine.result:
                raise Fault

        return Term(f"{routine.name}({', '.join(each.text for each in given)})", run)
