"""Interchangeable processes, convex hulls and random walks save work, and change no answer.

The random networks are made of pieces that treat all clients alike, with now and then one that
does not quite. Their `bounds` query lists every value of a digest of the state, so a symmetry that
is wrongly assumed shows as a value that is lost or gained.
"""

import json
import random
from itertools import product
from pathlib import Path

from cli import oddity
from cli.client import same, verdicts
from harness import program

SEEDS = range(30 if program.IS_STRESSED else 90)

DECLARATIONS = """
const int N = {size};
typedef int[1,N] id_t;
typedef int[0,N] opt_t;
const int LIMIT[id_t] = {{{limits}}};
{holder} owner, last;
opt_t queue[2], friend[id_t];
bool flag[id_t];
int[0,2] length, count;
chan ask[id_t], grant[id_t];
broadcast chan all;
clock y;
void push(opt_t who) {{ if (length < 2) queue[length++] = who; }}
void pop() {{ queue[0] = queue[1]; queue[1] = 0; length = length > 0 ? length - 1 : 0; }}
opt_t front() {{ return queue[0]; }}
void raise(id_t who) {{ flag[who] = true; }}
"""
GUARDS = (
    "",
    "",
    "x >= 1",
    "x > 2",
    "owner == 0",
    "owner == me",
    "owner != me && x <= 1",
    "owner > 0",
    "owner == last",
    "front() == me",
    "!flag[me]",
    "owner != 0 && flag[owner]",
    "friend[me] == owner",
    "seen == owner",
    "forall (i : id_t) i != me imply !flag[i]",
    "marks[count % 2]",
)
UPDATES = (
    "",
    "x = 0",
    "x = 0",
    "owner = me",
    "owner = me, x = 0",
    "owner = 0",
    "last = owner",
    "push(me)",
    "pop()",
    "raise(me)",
    "flag[me] = false",
    "friend[me] = owner",
    "seen = owner",
    "count = (count + 1) % 3",
    "owner = flag[me] ? me : 0",
    "marks[count % 2] = flag[me]",
    "flag[owner] = true",
)
SYNCS = ("", "", "", "", "ask[me]!", "grant[me]?", "all?", "all!")
SERVICES = (
    "select e : id_t; sync ask[e]?; assign push(e);",
    "select e : id_t; sync ask[e]?; assign owner = e, y = 0;",
    "select e : id_t; guard e == front(); sync grant[e]!; assign pop();",
    "guard owner != 0; sync grant[owner]!;",
    "guard y > 1; sync all!;",
    "guard y >= 2; assign owner = 0, y = 0;",
    "select e : opt_t; assign last = e;",
)
ODD_GUARDS = (
    "owner < 2",
    "owner >= last",
    "owner == 2",
    "flag[1]",
    "flag[count + 1]",
    "x < me",
    "x <= LIMIT[me]",
    "owner == count",
    "owner + last == 3",
    "queue[me % 2] == 0",
    "me > 1",
    "friend[N] == me",
)
ODD_UPDATES = (
    "owner = 1",
    "owner = (owner + 1) % (N + 1)",
    "count = owner % 3",
    "count = owner",
    "owner = count",
    "owner = N + 1 - me",
    "flag[me % N + 1] = true",
    "push(N)",
    "raise(1)",
    "x = me",
    "owner = owner >? me",
    "queue[owner % 2] = me",
)
ODD_SERVICES = (
    "sync ask[1]?;",
    "select e : int[1,2]; sync grant[e]!;",
    "select e : int[0,2]; assign owner = e;",
    "select e : id_t; sync ask[e]?; assign count = e % 3;",
    "select e : id_t; sync grant[N + 1 - e]!; assign owner = e;",
)
DIGEST = (
    "(sum (i : id_t) (Client(i).b + 5 * Client(i).c + 25 * flag[i] + 125 * (owner == i) *"
    " (Client(i).b + 2 * Client(i).c))) + 400 * count + 1200 * length + 3600 * (owner == last)"
)
QUERIES = (
    f"bounds: {DIGEST}",
    "A[] forall (i : id_t) forall (j : id_t) Client(i).c && Client(j).c imply i == j",
    "E<> Client(1).c && Client(2).b && owner == 2",
    "A[] not (Client(N).c && Client(N).x > 2 && last != N)",
    "E<> exists (i : id_t) Client(i).b && Client(i).x > 3 && flag[i]",
    "A[] not deadlock",
    "(exists (i : id_t) Client(i).b) --> owner != 0",
)


def labelled(**labels):
    return " ".join(f"{key} {text};" for key, text in labels.items() if text)


def network(seed):
    dice = random.Random(seed)
    size = dice.choice((3, 3, 3, 3, 4))
    ends = ["a -> b", "b -> c", "c -> a", dice.choice(("b -> a", "a -> c", "c -> b"))]
    edges = [[dice.choice(GUARDS), dice.choice(SYNCS), dice.choice(UPDATES)] for _ in ends]
    edges[0][:2] = dice.choice(("", "owner == 0", "x >= 1")), ""
    edges[1][2] = dice.choice(("owner = me", "owner = me, x = 0", "push(me)", "raise(me)"))
    services = dice.sample(SERVICES, 3)
    oddity = dice.randrange(8)
    if oddity == 0:
        dice.choice(edges)[0] = dice.choice(ODD_GUARDS)
    elif oddity in (1, 2):
        dice.choice(edges)[2] = dice.choice(ODD_UPDATES)
    elif oddity == 3:
        services.append(dice.choice(ODD_SERVICES))
    steps = ",\n".join(
        f"{end} {{ {labelled(guard=guard, sync=sync, assign=update)} }}"
        for end, (guard, sync, update) in zip(ends, edges)
    )
    served = ",\n".join(f"s -> s {{ {service} }}" for service in services)
    limits = ", ".join(str(dice.choice((1, 1, 2))) for _ in range(size))
    return DECLARATIONS.format(size=size, limits=limits, holder=dice.choice(("int", "opt_t"))) + (
        "process Client(const id_t me) { clock x; opt_t seen; bool marks[2];\n"
        f"state a, b {dice.choice(('', '{ x <= 2 }'))}, c; init a; trans\n{steps},\n"
        "c -> a { guard owner == me; assign last = owner, flag[me] = false; }; }\n"
        f"process Server() {{ state s; init s; trans\n{served}; }}\n"
        "system Client, Server;\n"
    )


def report(model, *options):
    run = program.check(model, "--threads", "1", "--statistics", *options)
    assert run.returncode in (0, 1), (run.stderr, Path(model).read_text())
    return json.loads(run.stdout)


def work(found):
    return found["statistics"]["zones_explored"]


def write(text, *queries):
    Path("model.xta").write_text(text)
    Path("model.q").write_text("\n".join(queries))
    return "model.xta"


def check_seed(seed):
    """Returns whether the search for the digest was reduced."""
    text = network(seed)
    others = random.Random(seed).sample(QUERIES[1:], seed % 3)
    model = write(text, QUERIES[0], *others)
    plain = report(model, "--no-reductions")
    assert verdicts(report(model, "--witness")) == verdicts(plain), (seed, text)
    for number in range(1, len(others) + 1):
        alone = report(model, "--witness", "--only", str(number + 1))
        assert verdicts(alone) == verdicts(plain)[number : number + 1], (seed, text)
    return not others and work(report(model)) < 0.6 * work(plain)


def test_random_clients():
    assert sum(map(check_seed, SEEDS)) > len(SEEDS) / 10


def lock(size, slowest=1):
    """Each process is written out, and only the constants say which is which."""
    processes = "".join(
        f"""process P{n}() {{ clock x; state idle, try {{ x <= {slowest if n == size else 1} }},
        wait, inside; init idle; trans idle -> try {{ guard turn == 0; assign x = 0; }},
        try -> wait {{ assign turn = {n}, x = 0; }}, wait -> idle {{ guard turn != {n}; }},
        wait -> inside {{ guard x > 1 && turn == {n}; }}, inside -> idle {{ assign turn = 0; }}; }}
        """
        for n in range(1, size + 1)
    )
    return f"int turn; {processes} system {', '.join(f'P{n}' for n in range(1, size + 1))};"


def test_members_that_a_query_names_stay_apart_from_the_rest():
    model = write(lock(7), "A[] not (P1.inside && P2.inside)")
    reduced, plain = report(model), report(model, "--no-reductions")
    same(verdicts(reduced), ["holds"])
    assert 10 * work(reduced) < work(plain), (work(reduced), work(plain))


def test_one_slow_process_is_no_member_and_its_run_has_the_true_names():
    found = report(write(lock(5, slowest=2), "A[] not (P3.inside && P5.inside)"))
    same(verdicts(found), ["fails"])
    last = {}
    for step in found["properties"][0]["trace"]["steps"]:
        last |= step["state"]
    same([name for name, at in last.items() if at == "inside"], ["P3", "P5"])


def test_the_order_of_receivers_tells_them_apart():
    text = """broadcast chan go; int[0,3] last;
    process R(const int[1,3] me) { clock x; state a, b; init a;
      trans a -> b { guard x > 1; sync go?; assign last = me; }, b -> b { guard last == me; }; }
    process S() { state a, b; init a; trans a -> b { sync go!; }; }
    system R, S;"""
    for member, verdict in ((1, "fails"), (2, "fails"), (3, "holds")):
        same(verdicts(report(write(text, f"E<> last == {member}"))), [verdict])


def test_the_order_of_receivers_counts_though_no_query_names_one():
    text = """broadcast chan go; bool taken, came_last;
    process R(const int[1,3] me) { clock x; state a, b, c; init a; trans
      a -> b { guard !taken && x > 1; assign taken = true; },
      a -> c { sync go?; assign came_last = false; },
      b -> c { sync go?; assign came_last = true; }; }
    process S() { state a, b; init a; trans a -> b { guard taken; sync go!; }; }
    system R, S;"""
    same(verdicts(report(write(text, "bounds{S.b}: came_last"))), ["=[0, 1]"])


def test_the_search_for_oddities_is_reduced_where_there_is_none():
    model = write(oddity.elected(oddity.Case(), 1), *oddity.QUERIES)
    assert work(report(model)) < 0.7 * work(report(model, "--no-reductions"))


def test_one_odd_client_is_told_from_the_rest():
    for (name, case), odd in product(oddity.CASES.items(), (1, 3)):
        model = write(oddity.elected(case, odd), *oddity.QUERIES)
        assert verdicts(report(model)) == verdicts(report(model, "--no-reductions")), (name, odd)


def test_a_query_tells_the_clients_that_it_treats_apart():
    for query, odd in product(oddity.TELLING_QUERIES, (1, 3)):
        model = write(oddity.elected(oddity.Case(), odd), query.replace("#", str(odd)))
        assert verdicts(report(model)) == verdicts(report(model, "--no-reductions")), (query, odd)


def test_a_clock_that_is_known_not_to_matter_under_one_name_only():
    """A range can leave out its first or last number, but not one between."""
    text = """typedef int[1,3] id_t; id_t owner = 1; clock c[id_t];
    process P(const id_t me) { state a, b, d; init a; trans a -> b { assign owner = me; },
      b -> d { guard owner != me && owner == me && c[me] > 2; }; }
    system P;"""
    same(verdicts(report(write(text, "E<> exists (i : id_t) P(i).d"))), ["fails"])


def test_a_run_keeps_the_edge_whose_last_reset_it_needs():
    text = """typedef int[1,3] id_t;
    process P(const id_t me) { clock x; state a, b, d; urgent b; init a; trans
      a -> b { assign x = 1, x = 0; }, a -> b { assign x = 0, x = 1; }, b -> d { guard x == 1; }; }
    system P;"""
    same(verdicts(report(write(text, "A[] forall (i : id_t) not P(i).d"))), ["fails"])


def test_a_receiver_that_faults_is_heard_by_some_members_only():
    for members, sent in product(("int[0,2]", "scalar[3]"), (0, 1)):
        text = f"""typedef {members} id_t; id_t owner; chan c[id_t][2]; int[0,1] zero; bool taken;
        process P(const id_t me) {{ clock x; state a, b, d; init a; trans
          a -> b {{ guard !taken && x > 1; assign taken = true; }},
          b -> d {{ sync c[me][{sent}]!; }}; }}
        process S() {{ state s; init s;
          trans s -> s {{ guard 1 / zero; sync c[owner][{1 - sent}]?; }}; }}
        system P, S;"""
        same(verdicts(report(write(text, "E<> exists (i : id_t) P(i).d"))), ["error"])


CROWDED = """const int N = 5; int[0,1] busy;
process P(const int[1,N] me) { clock x; state wait { x <= 6 }, use { x <= 2 + me }; init wait;
  trans wait -> use { guard busy == 0; assign busy = 1, x = 0; },
  wait -> wait { guard x == 6; assign x = 0; },
  use -> wait { guard x >= me; assign busy = 0, x = 0; }; }
"""


def test_hulls_prove_what_does_not_depend_on_the_order_of_clocks():
    model = write(CROWDED + "system P;", "A[] not (P(1).use && P(2).use)")
    reduced, plain = report(model), report(model, "--no-reductions")
    same(verdicts(reduced), ["holds"])
    assert 2 * work(reduced) < work(plain), (work(reduced), work(plain))


def with_gap(update):
    """`inside` needs a time between two that are possible, so only a hull gets there."""
    return f"""{CROWDED} int[0,1] zero; void spin() {{ while (!zero) {{}} }}
    process Gap() {{ clock x, y; state a {{ x <= 2 }}, b, inside; init a; trans
      a -> b {{ guard x == 0; assign y = 0; }}, a -> b {{ guard x == 2; assign y = 0; }},
      b -> inside {{ guard x == 1 && y == 0; assign {update}; }}; }}
    system Gap, P;"""


def test_what_only_a_hull_reaches_is_no_goal_no_error_and_no_trap():
    for update, threads in (("zero = 0", "1"), ("zero /= zero", "1"), *product(["spin()"], "12")):
        model = write(with_gap(update), "A[] not Gap.inside")
        same(verdicts(report(model, "-D", "N=4", "--threads", threads)), ["holds"])


def test_hulls_hide_no_error():
    for update, query in (
        ("uses++", "A[] not (P(1).use && P(2).use)"),
        ("uses += uses < 6", "A[] 1 / (6 - uses) >= 0"),
    ):
        text = CROWDED.replace("busy = 0,", f"busy = 0, {update},")
        model = write(f"int[0,6] uses; {text} system P;", query)
        same(verdicts(report(model, "-D", "N=4")), ["error"])


def test_a_walk_reaches_a_goal_that_is_too_deep_for_levels():
    """Every run ends with all lamps lit, and most of the 3^40 states come before that."""
    text = """int[0,40] lit; int[0,2] shade[40];
    process P() { clock x; state s { x <= 1 }; init s; trans s -> s {
      select i : int[0,39], k : int[1,2]; guard !shade[i]; assign shade[i] = k, lit++, x = 0; }; }
    system P;"""
    found = report(write(text, "A[] lit < 40"))
    same(verdicts(found), ["fails"])
    same(len(found["properties"][0]["trace"]["steps"]), 41)


def test_many_hunts_take_little_memory():
    text = """int[0,9] n; process P() { clock x; state s { x <= 1 }; init s;
      trans s -> s { guard x == 1; assign n = (n + 1) % 10, x = 0; }; } system P;"""
    queries = [f"n == {i % 10} --> n == {i // 10}" for i in range(100)]
    same(verdicts(report(write(text, *queries), "--memory", "400M")), ["holds"] * 100)
