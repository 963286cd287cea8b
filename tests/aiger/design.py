"""AIGER designs in ASCII, and what they mean, by enumeration. It shares no code with Kripke."""

from dataclasses import dataclass, field
from itertools import product


@dataclass
class Design:
    inputs: list = field(default_factory=list)
    latches: list = field(default_factory=list)  # (literal, next, reset)
    outputs: list = field(default_factory=list)
    bads: list = field(default_factory=list)
    constraints: list = field(default_factory=list)
    justice: list = field(default_factory=list)
    fairness: list = field(default_factory=list)
    gates: list = field(default_factory=list)  # operands first
    symbols: dict = field(default_factory=dict)

    def text(self, shuffle=list):
        before = [self.inputs, self.latches, self.outputs]
        after = [self.bads, self.constraints, self.justice, self.fairness]
        most = len(self.inputs) + len(self.latches) + len(self.gates)
        rows = [("aag", most, *map(len, [*before, self.gates, *after]))]
        rows += [
            *zip(self.inputs),
            *self.latches,
            *zip(self.outputs + self.bads + self.constraints),
        ]
        rows += [*zip(map(len, self.justice)), *zip(sum(self.justice, []) + self.fairness)]
        return "".join(" ".join(map(str, row)) + "\n" for row in rows + shuffle(self.gates))

    def values(self, state, inputs):
        """By literal."""
        known = {0: 0, **dict(zip(self.inputs, inputs))}
        known.update(zip((latch[0] for latch in self.latches), state))
        known.update({literal + 1: 1 - value for literal, value in known.items()})
        for output, left, right in self.gates:
            known[output] = known[left] & known[right]
            known[output + 1] = 1 - known[output]
        return known

    def successor(self, values):
        return tuple(values[latch[1]] for latch in self.latches)

    def is_legal(self, values):
        return all(values[literal] for literal in self.constraints)

    def starts(self):
        return list(product(*((reset,) if reset < 2 else (0, 1) for _, _, reset in self.latches)))

    def steps(self, state):
        every = (self.values(state, inputs) for inputs in product((0, 1), repeat=len(self.inputs)))
        return [values for values in every if self.is_legal(values)]


def parse(text):
    rows = iter(text.splitlines())
    counts = [*map(int, next(rows).split()[2:]), 0, 0, 0, 0]

    def tuples(count):
        return [tuple(map(int, next(rows).split())) for _ in range(count)]

    def literals(count):
        return [row[0] for row in tuples(count)]

    made = Design(literals(counts[0]), [(*row, 0)[:3] for row in tuples(counts[1])])
    made.outputs, made.bads, made.constraints = (literals(counts[n]) for n in (2, 4, 5))
    made.justice = [literals(size) for size in literals(counts[6])]
    made.fairness, made.gates = literals(counts[7]), tuples(counts[3])
    made.symbols = dict(row.split(" ", 1) for row in rows)
    return made


def generate(rng):
    made, literal = Design(), 2

    def some(most, least=0):
        return [rng.randrange(literal) for _ in range(rng.randint(least, most))]

    def conjoin(left, right):
        nonlocal literal
        made.gates.append((literal, left, right))
        literal += 2
        return literal - 2

    made.inputs = [2 * n for n in range(1, rng.randint(1, 3))]
    latches = [2 * (len(made.inputs) + n) for n in range(1, rng.randint(3, 8))]
    literal = latches[-1] + 2
    carry, counting = rng.choice([1, *made.inputs]), {}
    for bit in latches[: rng.randint(0, 4)]:
        both, neither = conjoin(bit, carry), conjoin(bit ^ 1, carry ^ 1)
        carry, counting[bit] = both, conjoin(both ^ 1, neither ^ 1)
    for _ in range(rng.randint(0, 20)):
        conjoin(*some(2, 2))
    for bit in latches:
        reset = rng.choice([0, 0, 0, 0, 1, bit])
        made.latches.append((bit, counting.get(bit, rng.randrange(literal)), reset))
    for _ in range(rng.randint(1, 2)):
        first, second = (rng.choice(latches) ^ rng.randrange(2) for _ in range(2))
        made.bads.append(conjoin(conjoin(first, second), rng.choice([carry, *some(1, 1)])))
    made.constraints = [each for each in some(2) if rng.random() < 0.4]
    made.justice = [some(3) for _ in range(rng.randint(0, 2))]
    made.fairness = [each for each in some(2) if rng.random() < 0.4]
    return made


def explore(design, starts):
    """The distance of each state that is reached, and its steps."""
    found = {state: (0, design.steps(state)) for state in starts}
    queue = list(found)
    for state in queue:
        for target in map(design.successor, found[state][1]):
            if target not in found:
                found[target] = found[state][0] + 1, design.steps(target)
                queue.append(target)
    return found


def shortest_bad_run(found, bad):
    """Its number of positions, or None."""
    depths = [depth + 1 for depth, steps in found.values() if any(step[bad] for step in steps)]
    return min(depths, default=None)


def has_lasso(design, found, conditions):
    """Shrinks the states to those from which each condition can be met again."""
    edges = [(s, v, design.successor(v)) for s, (_, steps) in found.items() for v in steps]
    core, before = set(found), None
    while core != before:
        before = core
        for condition in conditions + design.fairness + [1]:
            inside = [edge for edge in edges if edge[0] in core and edge[2] in core]
            core = {source for source, values, _ in inside if values[condition]}
            while more := {source for source, _, target in inside if target in core} - core:
                core |= more
    return bool(core)


def judge_stimulus(design, text):
    """Asserts that it is a counterexample, and returns its number of positions."""
    status, name, first, *inputs, end = text.splitlines()
    assert (status, end) == ("1", ".")
    states, run = [tuple(map(int, first))], []
    assert states[0] in design.starts()
    for line in inputs:
        assert len(line) == len(design.inputs)
        run.append(design.values(states[-1], map(int, line)))
        states.append(design.successor(run[-1]))
    assert all(map(design.is_legal, run))
    if name[0] == "b":
        assert run[-1][design.bads[int(name[1:])]]
    else:
        loop = run[states.index(states[-1]) :]
        for condition in design.justice[int(name[1:])] + design.fairness + [1]:
            assert any(values[condition] for values in loop)
    return len(run)
