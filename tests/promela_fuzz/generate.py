"""Seeded random Promela: small, finite, free of run-time errors, and acceptable to SPIN."""

import random

# With a claim, SPIN still reports the model's assertions, and counts the claim as a process.
PRELUDE = """\
#ifdef BESIDE_A_CLAIM
#define check(e) skip
#define PROCESSES (_nr_pr - 1)
#else
#define check(e) assert(e)
#define PROCESSES _nr_pr
#endif
mtype = { red, green };
typedef Pair { byte low = 1; bit high[2] };
byte g, h = 1, row[2];
bool flag;
unsigned u : 2;
Pair pair;
inline bump(v) { v = (v + 1) % 3 }
inline await(c) { atomic { c -> h = 0 } }
"""
CLAIMS = 4  # the last is a never claim
SHARED = ("g", "h", "row[0]", "row[1]", "pair.low", "u")
FEATURES = (
    *("shared", "queues", "queues", "rendezvous", "atomic", "d_step", "unless", "timeout", "goto"),
    *("polls", "orders", "run", "moving channels", "loops", "provided", "priority", "remote"),
)


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.features = set(self.random.sample(FEATURES, self.random.randint(3, 7)))
        if "rendezvous" in self.features:
            self.features.discard("priority")
        self.count = self.random.randint(2, 3)
        capacities = [self.random.randint(1, 3) for _ in range(self.count * self.has("queues"))]
        self.capacities = capacities + [0] * self.has("rendezvous") * self.random.randint(1, 2)
        self.own = 0
        self.names = 0

    def has(self, feature):
        return feature in self.features

    def chance(self, share):
        return self.random.random() < share

    def pick(self, *choices):
        """Each choice is a function, or a (weight, function) pair."""
        pairs = [choice if isinstance(choice, tuple) else (1, choice) for choice in choices]
        return self.random.choices([f for _, f in pairs], [w for w, _ in pairs])[0]()

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    # ---- Expressions ----

    def variable(self):
        if self.chance(0.6 if self.has("shared") else 0.12):
            return self.random.choice((*SHARED, "row[a % 2]"))
        return self.random.choice("ab")

    def number(self):
        return str(self.random.randrange(3))

    def value(self):
        return self.pick(
            (3, self.number),
            (2, self.variable),
            (2, lambda: f"({self.variable()} + {self.value()}) % 3"),
            (0.4, lambda: f"({self.variable()} == 1 -> {self.number()} : {self.variable()})"),
            (0.3, lambda: f"(_pid {self.random.choice('&^|')} {self.variable()}) % 3"),
        )

    def channel(self, sends=False, buffered=False):
        """Mostly, each process reads one buffered channel and writes the next."""
        numbers = [i for i, size in enumerate(self.capacities) if size or not buffered]
        if self.has("moving channels") and not buffered and self.chance(0.3):
            return "link"
        if self.has("queues") and self.chance(0.5 if self.has("rendezvous") else 0.85):
            return f"c{(self.own + sends) % self.count}"
        return f"c{self.random.choice(numbers)}"

    def channel_test(self):
        channel = self.channel(self.chance(0.4), buffered=True)
        return self.pick(
            lambda: f"{self.random.choice(('empty', 'nempty', 'full', 'nfull'))}({channel})",
            lambda: f"len({channel}) == {self.number()}",
            lambda: f"{channel}{self.random.choice(('?', '??'))}[{self.pattern()}]",
        )

    def comparison(self, variable):
        return f"{variable} {self.random.choice(('==', '!=', '!=', '<=', '>='))} {self.number()}"

    def condition(self):
        simple = lambda: self.comparison(self.variable())  # noqa: E731
        return self.pick(
            (4, simple),
            (1, lambda: f"({simple()} {self.random.choice(('&&', '||'))} {simple()})"),
            (0.5 * self.has("shared"), lambda: self.random.choice(("flag", "(!flag)"))),
            (0.5 * self.has("run"), lambda: f"PROCESSES <= {self.random.randint(2, 4)}"),
        )

    def pattern(self):
        first = self.random.choice(("red", "green", "_", "_", "_", "_"))
        return f"{first},{self.random.choice(('a', 'b', 'a', '_', '1', 'eval(a)', 'g'))}"

    # ---- Statements ----

    def assignment(self):
        return self.pick(
            (6, lambda: f"{self.variable()} = {self.value()}"),
            (self.has("shared"), lambda: "flag = !flag"),
            (0.4 * self.has("shared"), lambda: "u--; u = u % 3"),
            (0.3, lambda: "i = 0; skip; i = 0"),  # SPIN drops a `skip` beside another
            (0.3, lambda: f'printf("%d\\n", {self.value()})'),
            (0.4, lambda: f"check({self.condition()} || {self.condition()})"),
        )

    def send(self):
        sign = "!!" if self.has("orders") and self.chance(0.3) else "!"
        colour = self.random.choice(("red", "green"))
        return f"{self.channel(sends=True, buffered=sign == '!!')}{sign}{colour},{self.value()}"

    def receive(self):
        if self.has("orders") and self.chance(0.4):
            form = self.random.choice(("??{}", "?<{}>", "??<{}>"))
            return self.channel(buffered=True) + form.format(self.pattern())
        return f"{self.channel()}?{self.pattern()}"

    def guard(self):
        channels = bool(self.capacities)
        return self.pick(
            (2, self.condition),
            (2, self.assignment),
            (3 * channels, self.send),
            (3 * channels, self.receive),
            (1.5 * self.has("polls"), self.channel_test),
            (self.has("timeout"), lambda: "timeout"),
        )

    def options(self, depth, *more):
        options = [
            f"{self.guard()}; {self.sequence(depth)}" for _ in range(self.random.randint(1, 2))
        ]
        options += more
        if self.chance(0.35):
            options.append(f"else -> {self.sequence(depth)}")
        return "".join(f"\n:: {option}" for option in options) + "\n"

    def d_step(self):
        first = self.pick(
            self.condition, (self.has("queues"), lambda: f"{self.channel(buffered=True)}?_,a")
        )
        inner = self.pick(
            self.assignment,
            lambda: f"if :: {self.condition()} -> a = 1 :: {self.condition()} -> b = 2 :: else fi",
            lambda: "do :: a < 2 -> a++; if :: b == a -> break :: else fi :: else -> break od",
            lambda: "if :: a == 1 -> goto {0} :: else fi; b = 0; {0}: skip".format(self.fresh("L")),
        )
        return f"d_step {{ {first}; {inner}; {self.assignment()} }}; i = 0"

    def statement(self, depth):
        inner = depth - 1
        nested = depth > 0
        return self.pick(
            (6, self.guard),
            (2, self.assignment),
            (0.5, lambda: f"bump({self.variable()})"),
            (0.5 * self.has("atomic"), lambda: f"await({self.condition()})"),
            (0.3, lambda: "i = 0; byte {0} = {1}; a = {0}".format(self.fresh("t"), self.value())),
            (2 * nested, lambda: f"if{self.options(inner)}fi"),
            (nested, lambda: f"do{self.options(inner, f'{self.guard()}; break')}od; i = 0"),
            (3 * nested * self.has("atomic"), lambda: f"atomic {{ {self.sequence(inner, 2)} }}"),
            (2 * self.has("d_step"), self.d_step),
            (2 * nested * self.has("unless"), lambda: self.unless(inner)),
            (self.has("goto"), lambda: f"if :: {self.condition()} -> goto again :: i = 0 fi"),
            (self.has("loops"), lambda: "select(a : 0 .. 2)"),
            (self.has("loops"), lambda: f"for (i : 0 .. 1) {{ {self.guard()} }}; i = 0"),
            (self.has("moving channels"), lambda: f"link = {self.channel()}"),
            (self.has("priority"), lambda: f"set_priority(_pid, {self.random.randint(1, 2)})"),
        )

    def unless(self, depth):
        escape = self.pick((3, self.condition), (bool(self.capacities), self.receive))
        return f"{{ {self.sequence(depth, 2)} }} unless {{ {escape}; {self.assignment()} }}"

    def sequence(self, depth, least=1):
        return "; ".join(
            self.statement(depth) for _ in range(self.random.randint(least, least + 1))
        )

    # ---- The whole ----

    def proctype(self, number):
        self.own = number
        head = f"{'' if self.has('run') else 'active '}proctype P{number}(byte a)"
        if self.has("priority") and not self.has("run") and self.chance(0.4):
            head += " priority 2"
        if self.has("provided") and self.chance(0.4):
            head += f" provided ({self.comparison('g')} || h == 1)"
        body = f"{self.sequence(1)};\nspot: progress: {self.assignment()}; {self.sequence(1)}"
        if self.chance(0.5):
            body = f"do{self.options(1, f'{self.guard()}; {body}')}od"
        link = " chan link = c0;" * self.has("moving channels")
        end = "end: " if self.chance(0.7) else ""
        return f"{head} {{\nbyte b, i;{link}\nagain: i = 0;\n{end}{body}\n}}\n"

    def init(self):
        runs = [f"run P{i}({self.random.choice(('0', '1', 'g'))})" for i in range(self.count)]
        if self.chance(0.3):
            runs[-1] = f"if :: {runs[-1]} :: run P0(2) :: skip fi"
        body = "; ".join(runs)
        return f"init {{ atomic {{ {body} }} }}\n" if self.chance(0.5) else f"init {{ {body} }}\n"

    def atom(self):
        process = self.random.randrange(self.count)
        remote = self.has("remote") and not self.has("run")
        return self.pick(
            (4, lambda: f"({self.comparison(self.random.choice(('g', 'g', *SHARED)))})"),
            (2 * self.has("queues"), lambda: f"(len(c{process}) == {self.number()})"),
            (4 * remote, lambda: f"(P{process}[{process}]@spot)"),
        )

    def formula(self):
        shape = self.random.choice(
            (
                *("[] !({} && {})", "[] ({} || {})", "<> {}", "[] <> {}", "<> [] {}"),
                *("[] ({} -> <> {})", "{} U {}", "{} W {}", "{} V {}", "[] ({} -> [] {})"),
            )
        )
        return shape.format(self.atom(), self.atom())

    def never(self):
        """About half of these count steps."""
        shape = self.random.choice(
            (
                "do :: true :: {0} && !{1} -> break od; accept: do :: !{1} od",
                "start: do :: true :: {0} -> goto accept od; accept: true; goto start",
                "do :: atomic {{ {0} && {1} -> assert(!{0}) }} :: true od",
                "do :: {0} :: !{0} && !{1} -> break od; true",
                "do :: true :: {0} -> break od; {0}; {0}; {0}; {0}; !{0}",
                "do :: true :: !{0} -> break od; {0}; !{0} || {1}",
                "do :: true; true :: {0} -> break od; accept: do :: {1} od",
            )
        )
        return shape.format(self.atom(), self.atom())

    def model(self):
        if not self.has("queues"):
            self.features -= {"polls", "orders"}
        if not self.capacities:
            self.features.discard("moving channels")
        parts = [PRELUDE]
        for number, capacity in enumerate(self.capacities):
            parts.append(f"chan c{number} = [{capacity}] of {{ mtype, byte }};\n")
        parts += [self.proctype(number) for number in range(self.count)]
        parts += [self.init()] if self.has("run") else []
        parts += [f"ltl p{number} {{ {self.formula()} }}\n" for number in range(CLAIMS - 1)]
        parts += [f"never p{CLAIMS - 1} {{ {self.never()} }}\n"]
        return "".join(parts)


def generate(seed):
    return Generator(seed).model()
