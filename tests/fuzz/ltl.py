"""LTL with past, by an explicit tableau that guesses the value of every `X p` at every position."""

from collections import defaultdict
from functools import cache, reduce
from itertools import product

from fuzz.cycles import on_fair_cycles
from fuzz.evaluate import CONNECTIVES, evaluate
from fuzz.model import BOOLEAN, condition, constant, walk

UNARY = ("X", "F", "G", "Y", "Z", "O", "H")
BINARY = ("U", "V", "S", "T")
DUALS = {"G": "F", "H": "O", "Z": "Y", "V": "U", "T": "S"}


class Tableau:
    """A formula as a list of (operator, operand positions), with only X, U, Y and S for time."""

    def __init__(self, formula):
        self.parts = []
        self.top = self.translate(formula)
        self.atoms = [args for op, args in self.parts if op == "atom"]
        # The parts whose value at the following, or at the preceding, position matters.
        self.ahead, self.behind = self.watched("X", "U"), self.watched("Y", "S")
        self.untils = [n for n, (op, _) in enumerate(self.parts) if op == "U"]
        self.moves = cache(self.moves)

    def watched(self, step, fixpoint):
        stepped = {args[0] for op, args in self.parts if op == step}
        return sorted(stepped | {n for n, (op, _) in enumerate(self.parts) if op == fixpoint})

    def add(self, op, args):
        if (op, args) not in self.parts:
            self.parts.append((op, args))
        return self.parts.index((op, args))

    def translate(self, formula):
        op, _, args, bounds = formula
        if not any(node.op in UNARY + BINARY for node in walk(formula)):
            return self.add("atom", formula)
        if op in DUALS:
            dual = condition(DUALS[op], *(condition("!", arg) for arg in args), value=bounds)
            return self.translate(condition("!", dual))
        if bounds:
            shifted = [args[0]]
            for _ in range(bounds[1]):
                shifted.append(condition("X" if op == "F" else "Y", shifted[-1]))
            return self.translate(reduce(lambda a, b: condition("|", a, b), shifted[bounds[0] :]))
        if op in ("F", "O"):
            op, args = "U" if op == "F" else "S", (constant(BOOLEAN, True), *args)
        return self.add(op, tuple(map(self.translate, args)))

    def values(self, atoms, before, after):
        atoms, values = iter(atoms), []
        for n, (op, args) in enumerate(self.parts):
            if op == "atom":
                values.append(next(atoms))
            elif op in ("X", "Y"):
                values.append((after if op == "X" else before)[args[0]])
            elif op in ("U", "S"):
                goes_on = (after if op == "U" else before)[n]
                values.append(values[args[1]] or values[args[0]] and goes_on)
            else:
                values.append(CONNECTIVES[op](*(values[arg] for arg in args)))
        return values

    def moves(self, atoms, memory):
        """Maps the guess that this position must bear out to each (memory, guess, marks) that may
        follow. The guess None is that the formula is false."""
        moves = defaultdict(list)
        for guess in product((False, True), repeat=len(self.ahead)):
            v = self.values(atoms, dict(zip(self.behind, memory)), dict(zip(self.ahead, guess)))
            fulfilled = frozenset(n for n in self.untils if not v[n] or v[self.parts[n][1][1]])
            move = (tuple(v[n] for n in self.behind), guess, fulfilled)
            moves[tuple(v[n] for n in self.ahead)].append(move)
            if not v[self.top]:
                moves[None].append(move)
        return moves


def holds(formula, graph, marks, demands):
    """`marks` has the fairness marks of each step."""
    tableau, steps = Tableau(formula), defaultdict(set)
    for step, its_marks in zip(graph.steps, marks):
        atoms = tuple(evaluate(atom, step.now, step.then) for atom in tableau.atoms)
        steps[step.source].add((step.target, atoms, its_marks))
    no_past = (False,) * len(tableau.behind)
    nodes = [(state, no_past, None) for state, depth in enumerate(graph.depths) if depth == 0]
    numbers, edges = {node: n for n, node in enumerate(nodes)}, set()
    for source, (state, memory, guess) in enumerate(nodes):
        for target, atoms, its_marks in steps[state]:
            for new_memory, new_guess, fulfilled in tableau.moves(atoms, memory)[guess]:
                node = (target, new_memory, new_guess)
                if node not in numbers:
                    numbers[node] = len(nodes)
                    nodes.append(node)
                edges.add((source, numbers[node], its_marks | fulfilled))
    return not on_fair_cycles(edges, demands + [(None, until) for until in tableau.untils])
