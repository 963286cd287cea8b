"""A seed gives small networks."""

from dataclasses import replace
from itertools import count, groupby

from timed_fuzz import statements
from timed_fuzz.expressions import Dice, Expressions, is_kind
from timed_fuzz.model import BOOL, CLOCK, CONSTRAINT, VOID, array, integers, number, truth
from timed_fuzz.model import Edge, Instance, Location, Model, Node, Template, Type, Variable
from timed_fuzz.queries import queries

# The share of models that have each feature. TChecker can express the first group.
PORTABLE = {
    "strict": 0.7,
    "non-zero resets": 0.3,
    "arrays": 0.5,
    "binary": 0.6,
    "broadcast": 0.45,
    "urgent locations": 0.3,
    "committed locations": 0.35,
    "data invariants": 0.2,
}
FEATURES = PORTABLE | {
    "operators": 0.6,
    "records": 0.35,
    "meta": 0.2,
    "functions": 0.45,
    "quantifiers": 0.5,
    "parameters": 0.45,
    "select": 0.4,
    "branch points": 0.2,
    "channel arrays": 0.4,
    "urgent channels": 0.3,
    "receiver guards": 0.85,
    "channel priorities": 0.25,
    "process priorities": 0.2,
    "computed bounds": 0.4,
    "conditional constraints": 0.3,
    "diagonals": 0.25,
    "scalars": 0.2,
    "faults": 0.2,
    "stopwatches": 0.08,
    "long times": 0.15,
    "xml": 0.15,
}
GUARD_OPS = ("<", "<=", "==", ">=", ">=", ">", ">")
UNITS = (20, 31, 5000, 8191)  # such that zones outgrow 8 and 16 bits
RANGES = ((0, 1), (0, 2), (0, 2), (0, 3), (-1, 1), (1, 3))


class Generator:
    def __init__(self, dice, portable, is_large):
        self.dice = dice
        kind, low = "scalar" if "scalars" in dice.features else "int", 0
        if kind == "int" and dice.chance(0.2, "parameters"):
            low = 1
        self.ids = Type(kind, low, low + dice.choice((1, 1, 2)), "id_t")
        self.indices = (integers(0, 1),) + (self.ids,) * 3 * (not portable)
        self.typedefs = [self.ids]
        self.clocks_left = dice.choice((2, 2, 3, 3, 3, 4) if dice.top < 3 else (1, 2, 2, 3))
        self.sizes = (1, 2, 2) if "parameters" in dice.features else (1, 2, 2, 2, 3, 3)
        if is_large:
            self.clocks_left, self.sizes = 12, (4, 5, 6)
        if "no clocks" in dice.features:
            self.clocks_left = 0
        self.portable, self.is_large = portable, is_large
        self.syncs, self.earlier_syncs = set(), set()

    def named(self, of):
        self.typedefs.append(of._replace(name=self.dice.fresh("type")))
        return self.typedefs[-1]

    def data_type(self, depth):
        dice = self.dice
        if depth > 0 and dice.chance(0.3, "arrays"):
            return array(
                self.data_type(0 if self.portable else depth - 1), dice.choice(self.indices)
            )
        if depth > 0 and dice.chance(0.4, "records"):
            parts = dice.some(lambda: self.data_type(depth - 1), 1, 2, 2)
            return self.named(Type("record", parts=parts))
        if dice.chance(0.3, "scalars"):
            return self.ids
        if dice.chance(0.1, "operators"):
            return integers(0, 2)._replace(name="int")
        return BOOL if dice.chance(0.3, "operators") else integers(*dice.choice(RANGES))

    def constant(self, of):
        if of.parts:
            return Node("list", of, tuple(self.constant(part) for _, part in of.children()))
        value = self.dice.choice(of.values())
        return truth(value) if of == BOOL else number(value)

    def variable(self):
        dice, of = self.dice, self.data_type(2)
        leaves = [leaf for _, leaf in of.leaves(())]
        can_default = all(0 in leaf.values() for leaf in leaves)
        if "scalar" in repr(of):  # its members have no names to initialise with
            return Variable(dice.fresh("v"), of) if can_default else None
        if self.portable and of.parts:  # TChecker starts all elements alike
            return Variable(dice.fresh("v"), of) if can_default else None
        prefix = "const" if dice.chance(0.15, "operators") else "meta" * dice.chance(0.4, "meta")
        is_default = can_default and prefix != "const" and dice.chance(0.6)
        return Variable(dice.fresh("v"), of, prefix, None if is_default else self.constant(of))

    def clock(self, copies=1, of=CLOCK):
        needed = copies * len(of.leaves(()))
        if needed > self.clocks_left:
            return None
        self.clocks_left -= needed
        return Variable(self.dice.fresh("x"), of)

    def shared_clock(self):
        is_array = self.dice.chance(0.3, "arrays") and not self.portable
        return self.clock(of=array(CLOCK, self.dice.choice(self.indices)) if is_array else CLOCK)

    def channel(self):
        dice = self.dice
        if not (kinds := sorted(dice.features & {"binary", "broadcast"})):
            return None
        flags = ("urgent",) * dice.chance(0.5, "urgent channels")
        of = Type("chan", flags=flags + ("broadcast",) * (dice.choice(kinds) == "broadcast"))
        if dice.chance(0.5, "channel arrays"):
            of = array(of, dice.choice(self.indices))
        return Variable(dice.fresh("c"), of)

    def channel_levels(self, channels):
        if not channels or "channel priorities" not in self.dice.features:
            return ()
        entries = [None]
        for node in (channel.node() for channel in channels):
            if node.type.parts and node.type.index.kind == "int" and self.dice.chance(0.5):
                index = self.constant(node.type.index)
                node = Node("index", node.type.parts[0], (node, index))
            entries += [node] * self.dice.chance(0.85)
        ranked = sorted((self.dice.randrange(3), n) for n in range(len(entries)))
        levels = groupby(ranked, key=lambda pair: pair[0])
        return tuple(tuple(entries[n] for _, n in level) for _, level in levels)

    def functions(self, scope, *counts):
        made = []
        for _ in range(self.dice.choice(counts) if "functions" in self.dice.features else 0):
            risky = replace(scope, is_risky="faults" in self.dice.features)
            made.append(statements.function(risky))
            scope = replace(scope, functions=(*scope.functions, made[-1]))
        return tuple(made), scope

    def rate(self, scope):
        clock = scope.place(is_kind("clock"))
        rate = scope.fit(integers(0, 1)) if self.dice.chance(0.3) else number(0)
        return clock and Node("rate", CONSTRAINT, (clock, rate))

    def location(self, scope, index):
        dice = self.dice
        kind = "urgent" * dice.chance(0.2, "urgent locations")
        if dice.chance(0.25 if index else 0.05, "committed locations"):
            kind = "commit"
        low = int(index == 0 or dice.chance(0.8))
        invariant = (
            *dice.some(lambda: scope.constraint(("<", "<=", "<="), low), 0, 0, 1, 1, 1, 1, 2),
            scope.condition() if index and dice.chance(0.4, "data invariants") else None,
            self.rate(scope) if dice.chance(0.35, "stopwatches") else None,
        )
        return Location(f"s{index}", kind, tuple(filter(None, invariant)))

    def direction(self, channel):
        """Mostly the one that another process has left unanswered."""
        name = (channel.args[0] if channel.args else channel).value
        is_awaited = (name, "receive") in self.earlier_syncs
        is_offered = (name, "send") in self.earlier_syncs
        op = "send" if self.dice.chance(0.5 + 0.4 * (is_awaited - is_offered)) else "receive"
        self.syncs.add((name, op))
        return op

    def edge(self, scope, source, target, own):
        dice, selects = self.dice, []
        while len(selects) < 2 and dice.chance(0.3, "select"):
            variable, scope = scope.binding("e")
            selects.append(variable)
        channel = scope.place(is_kind("chan")) if dice.chance(0.5) else None
        sync = (Node(self.direction(channel), VOID, (channel,)),) if channel else ()
        flags = channel.type.flags if channel else ()
        receives = bool(sync) and sync[0].op == "receive"
        guard = list(dice.some(scope.condition, 0, 0, 0, 1, 1))
        if "urgent" not in flags:
            guard += dice.some(lambda: scope.constraint(GUARD_OPS), 0, 0, 1, 1, 1, 2)
        dice.shuffle(guard)
        if receives and "broadcast" in flags and "receiver guards" not in dice.features:
            guard = []
        risky = replace(scope, is_risky="faults" in dice.features)
        if not sync and "committed locations" not in dice.features and risky.takes_risk(0.15):
            guard = [risky.condition(2)]
        if receives and self.portable:  # TChecker does not run the sender's updates first
            risky = Expressions(dice, self.indices).declaring(*own)
        updates = list(dice.some(lambda: statements.update(risky), 0, 1, 1, 2))
        updates += dice.some(lambda: statements.reset(risky), 0, 1, 1, 1, 2)
        dice.shuffle(updates)
        return Edge(source, target, tuple(selects), tuple(guard), sync, tuple(updates))

    def branches(self, scope, stem, names):
        """The edge itself, or those that share it up to a branch point."""
        dice = self.dice
        if not dice.chance(0.3, "branch points"):
            return (stem,)
        return tuple(
            stem._replace(
                target=target,
                updates=stem.updates + dice.some(lambda: statements.update(scope), 0, 1),
                branches_after=len(stem.updates),
            )
            for target in (stem.target, dice.choice(names))
        )

    def template(self, name, scope, parameters, copies):
        dice = self.dice
        clocks = (1, 2, 2) if self.is_large else (0, 1, 1, 1)
        own = (
            *dice.some(self.variable, 0, 0, 1),
            *dice.some(lambda: self.clock(copies), *clocks),
        )
        scope = scope.declaring(*parameters, *own, *own)
        functions, scope = self.functions(scope, 0, 0, 1)
        size = dice.choice((2, 2, 3) if copies > 1 else (1, 2, 3, 3, 4))
        locations = tuple(self.location(scope, index) for index in range(size))
        self.earlier_syncs = set(self.syncs)
        names = [location.name for location in locations]
        ends = list(zip(names, names[1:] + names[: dice.chance(0.8)]))
        ends += dice.some(lambda: (dice.choice(names), dice.choice(names)), 0, 1, 2, 2, 3)
        stems = [self.edge(scope, *pair, own) for pair in ends]
        edges = tuple(edge for stem in stems for edge in self.branches(scope, stem, names))
        return Template(name, parameters, own, functions, locations, edges)

    def template_parameter(self, fixed, shared):
        """A parameter, and a maker of arguments for it, from a scope of constants."""
        dice = self.dice
        if dice.chance(0.4):
            of = integers(0, 2)
            parameter = Variable(dice.fresh("a"), of, "const" * dice.chance(0.7))
            return parameter, lambda: fixed.fit(of)
        wanted = is_kind(dice.choice(("int", "int", "bool", "record", "array", "clock", "chan")))
        if not (first := fixed.place(wanted, 1, shared)):
            return None
        parameter = Variable(dice.fresh("a"), first.type, is_reference=True)
        return parameter, lambda: fixed.place(first.type.__eq__, 1, shared) or first

    def processes(self, name, scope, shared, is_family):
        """A template and its instances."""
        dice = self.dice
        free = (Variable(dice.fresh("id"), self.ids, "const"),) * is_family
        fixed = Expressions(dice, (integers(0, 1),)).declaring(*free)
        extra = ()
        if dice.chance(0.6, "parameters"):
            extra = dice.some(lambda: self.template_parameter(fixed, shared), 1, 1, 2)
        names = [name]
        if extra:
            names = [f"{name}_{n}" for n in range(1 if is_family else dice.choice((1, 1, 2)))]
        copies = len(self.ids.values()) if is_family else len(names)
        template = self.template(name, scope, free + tuple(p for p, _ in extra), copies)
        passed = tuple(parameter.node() for parameter in free)
        return template, [
            Instance(each, name, free, passed + tuple(make() for _, make in extra))
            for each in names
        ]

    def model(self):
        dice = self.dice
        channels = dice.some(self.channel, 1, 1, 1, 2)
        variables = (*dice.some(self.variable, 1, 2, 2, 3), *dice.some(self.shared_clock, 0, 1, 1))
        variables += channels
        functions, scope = self.functions(
            Expressions(dice, self.indices).declaring(*variables), 1, 2, 3
        )
        shared = tuple(variable.node() for variable in variables if not variable.prefix)
        has_family = "scalars" in dice.features or dice.chance(0.6, "parameters")
        templates, instances = [], []
        for name in "PQRSTV"[: dice.choice(self.sizes)]:
            template, made = self.processes(name, scope, shared, has_family and name == "P")
            templates.append(template)
            instances += made
        dice.shuffle(instances)
        if "process priorities" in dice.features:
            levels = sorted(dice.randrange(3) for _ in instances)
            instances = [i._replace(priority=level) for i, level in zip(instances, levels)]
        model = Model(
            tuple(self.typedefs),
            variables,
            functions,
            self.channel_levels(channels),
            tuple(templates),
            tuple(instances),
            (),
            "xml" in dice.features,
            dice.choice(UNITS) if "long times" in dice.features else 1,
        )
        scope = replace(scope, instances=tuple((i, model.template(i.template)) for i in instances))
        return model._replace(queries=queries(scope, self.portable))


def candidates(seed, portable=False, is_large=False, is_untimed=False):
    """Endlessly many models with the same features. A large one is beyond the oracle."""
    dice = Dice(seed, PORTABLE if portable else FEATURES)
    if "stopwatches" in dice.features:
        dice.features -= {"diagonals"}
    if "scalars" in dice.features:
        dice.features |= {"parameters", "quantifiers", "select", "arrays"}
    if is_untimed:
        dice.features |= {"no clocks"}
    while True:
        dice.serials = count()
        yield Generator(dice, portable, is_large).model()
