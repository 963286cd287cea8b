"""TRANS constraints in the shapes that the engine takes apart into moves."""

from fuzz.expressions import following, read
from fuzz.model import BOOLEAN, INTEGER, Node, condition, constant, joined

TRUE, FALSE = constant(BOOLEAN, True), constant(BOOLEAN, False)


class Shapes:
    """Draws constraints on `cells`, which are pairs of a variable and one of its cells."""

    def __init__(self, generator, cells):
        self.generator, self.cells = generator, cells
        self.random, self.chance, self.pick = generator.random, generator.chance, generator.pick

    def guard(self):
        generator = self.generator
        return generator.view(generator.state + generator.inputs, running=generator.owners).test()

    def guards(self):
        return [self.guard() for _ in range(self.pick(0, 1, 1, 2))]

    def turns(self):
        """Conditions that choose among a few alternatives."""
        if selector := self.generator.selector:
            turns = [self.generator.is_turn(turn) for turn in selector.values]
            return [
                condition("&", turn, self.guard()) if self.chance(0.2) else turn for turn in turns
            ]
        return [self.guard() for _ in range(self.pick(2, 3, 4))]

    def frame(self, variable, cell):
        now = read(variable, cell)
        op = self.pick("=", "=", "<->") if variable.type == BOOLEAN else "="
        return condition(op, *self.random.sample([following(now), now], 2))

    def update(self, variable, cell):
        scope = self.generator.view(self.generator.state + self.generator.inputs, own=(variable,))
        now, value = read(variable, cell), scope.value_for(variable, self.pick(0, 0, 1))
        if variable.type == INTEGER and self.chance(0.3):  # out of range, this is a dead end
            value = Node("+", INTEGER, (now, constant(INTEGER, self.pick(1, -1))))
        return condition("in" if value.type.is_set else "=", following(now), value)

    def effect(self, cells):
        """Changes one or two of the cells, and keeps nearly all of the others."""
        changed = self.random.sample(cells, min(len(cells), self.pick(1, 1, 2)))
        parts = [self.update(*cell) for cell in changed]
        parts += [self.frame(*cell) for cell in cells if cell not in changed and self.chance(0.97)]
        return joined("&", self.random.sample(parts, len(parts)))

    def move(self, cells, depth):
        """An effect, or a choice within some cells beside a frame for the rest."""
        if depth == 0 or len(cells) < 2 or self.chance(0.5):
            return self.effect(cells)
        inner = self.random.sample(cells, self.random.randint(2, len(cells)))
        frames = [self.frame(*cell) for cell in cells if cell not in inner]
        return joined("&", [self.choice(inner, depth - 1), *frames])

    def choice(self, cells, depth):
        """Moves as a disjunction or as a `case`."""
        idle = joined("&", [self.frame(*cell) for cell in cells])
        if self.chance(0.35):
            arms = [part for turn in self.turns() for part in (turn, self.move(cells, depth))]
            return Node("case", BOOLEAN, (*arms, TRUE, self.pick(idle, idle, FALSE)))
        guards = [self.guards() for _ in range(self.pick(2, 3, 4, 6))]
        if self.generator.selector and self.chance(0.7):
            guards = [[turn] for turn in self.turns()]
        moves = [joined("&", [*guard, self.move(cells, depth)]) for guard in guards]
        return joined("|", moves + [idle] * self.chance(0.3))

    def moves(self):
        """One large choice, or two side by side."""
        cut = self.random.randrange(len(self.cells)) if self.chance(0.2) else 0
        halves = (self.cells[:cut], self.cells[cut:])
        return [self.choice(half, self.pick(0, 0, 1, 2)) for half in halves if half]

    def commands(self):
        """Implications from a guard to what becomes of several cells."""
        if self.generator.selector:
            return [condition("->", turn, self.move(self.cells, 1)) for turn in self.turns()]
        first, second = self.guard(), self.guard()
        other = condition("!", first)
        guards = self.pick(
            [first],
            [first, other],
            [first, condition("&", other, second), condition("&", other, condition("!", second))],
        )
        return [condition("->", guard, self.demands(1)) for guard in guards]

    def demands(self, depth):
        parts = [self.pick(self.update, self.frame)(*cell) for cell in self.cells]
        parts = [condition("->", self.guard(), p) if self.chance(0.15) else p for p in parts]
        whole = joined("&", parts + [self.guard()] * self.chance(0.1))
        if depth and self.chance(0.3):
            return Node("?", BOOLEAN, (self.guard(), whole, self.demands(depth - 1)))
        return whole

    def updates(self):
        """A constraint for each cell."""
        updates = [self.update(*cell) for cell in self.cells]
        return [self.pick(update, condition("->", self.guard(), update)) for update in updates]

    def interlocks(self):
        """What asynchronous gates may not do: most of these allow a step that changes nothing."""
        rules = []
        for _ in range(self.pick(0, 1, 1, 2, 3)):
            first, second = self.pick(*self.cells), self.pick(*self.cells)
            state = self.generator.view(self.generator.state)
            both = condition("&", state.test(), state.test())
            rules.append(
                self.pick(
                    condition("|", self.frame(*first), self.frame(*second)),
                    condition("->", self.guard(), self.frame(*first)),
                    condition("->", self.guard(), self.update(*first)),
                    condition("=", self.frame(*first), self.frame(*second)),
                    condition("!", following(both)),
                    condition("->", both, condition("!", self.frame(*first))),
                )
            )
        return rules
