"""Three clients that differ in one small way, for each thing that the proof of symmetry checks.

One client is elected, and then tries one step. If the clients are wrongly taken to be alike, the
elected one always gets the first name, or always the last, and what the odd one does is either all
that is seen or is never seen.
"""

from typing import NamedTuple


class Case(NamedTuple):
    """A part of a client is a text, or a pair: that of the others, and that of the odd one."""

    step: object = ""
    shared: str = ""
    own: object = ""
    election: object = ""
    invariant: object = ""
    kinds: object = ""
    service: str = "guard false;"
    system: str = "Server, {usual}, {odd}"


SHARED = """const int ODD = {odd}; typedef int[1,3] id_t;
int[0,3] owner, count; int[0,1] zero; bool taken, flag[id_t]; clock y; chan ask[id_t];
{shared}
process Server() {{ state s, t; init s; trans s -> t {{ {service} }},
  t -> t {{ guard false; assign zero = 1; }}; }}
"""
CLIENT = """process C{me}() {{ const int me = {me}; clock x; {own}
  state a, b {invariant}, c; {kinds} init a; trans
  a -> b {{ guard !taken; assign taken = true, owner = me, flag[me] = true, x = 0 {election}; }},
  b -> c {{ {step} }}; }}
"""
PARTS = ("step", "own", "election", "invariant", "kinds")
DIGEST = "C1.b + C2.b + C3.b + 2 * (C1.c + C2.c + C3.c) + 3 * Server.t + 6 * count"
QUERIES = [f"bounds{{{where}}}: {DIGEST}" for where in ("true", "deadlock", "y > 0")]

ASK = "sync ask[me]!;"
RESTART = "guard taken; assign count = 1, y = 0;"
CASES = {
    "a name": Case("guard owner == ODD;"),
    "a bound on names": Case("guard ODD == 1 ? owner < 2 : owner > 2;"),
    "a bound that is a name": Case("guard other < me;", "int[0,3] other = 2;"),
    "the order of two names": Case(
        "guard owner < other;", "int[0,3] other = 2;", election=", other = zero ? owner : other"
    ),
    "arithmetic on a name": Case("guard owner % 3 == ODD % 3;"),
    "a name that is computed": Case("assign owner = zero + ODD, count = flag[owner];"),
    "a name that is a sum": Case("guard owner == zero + count + ODD - 1 + taken;"),
    "a name that is a truth": Case("guard owner == (taken && !zero);"),
    "a name as a time": Case("guard x > owner;", invariant="{ x <= 2 }"),
    "a name as a reset": Case(
        "assign y = owner, count = 1;", kinds="urgent c;", service="guard count && y == ODD;"
    ),
    "a name that is checked": Case(
        "assign part = owner;", "int[2 - ODD / 3, 3 - ODD / 3] part = 2;"
    ),
    "a name that is returned": Case("guard owner == odd();", "id_t odd() { return ODD; }"),
    "a name that is passed": Case("guard owns(ODD);", "bool owns(id_t i) { return owner == i; }"),
    "a name in a copied record": Case(
        "assign to = from, count = to.who == me;",
        "typedef struct { id_t who; bool b; } pair; const pair FIRST = {ODD, 0};"
        "pair to = {2, 0}, from = {2, 0};",
        election=", from = FIRST",
    ),
    "a name in a table": Case("guard owner == NAMES[zero];", "const id_t NAMES[2] = {ODD, 2};"),
    "a selection of some names": Case("select e : int[ODD, ODD + 1 - ODD / 3]; guard e == me;"),
    "a selection of two names": Case(
        ASK, service="select e : int[1 + ODD / 3, 2 + ODD / 3]; sync ask[e]?;"
    ),
    "a table by name": Case(
        "guard IS_ODD[owner];", "const bool IS_ODD[id_t] = {ODD == 1, 0, ODD == 3};"
    ),
    "an index that is off by one": Case(
        "guard wide[owner + 1];", "bool wide[5] = {0, 0, 0, 0, 1};", election=", wide[me] = true"
    ),
    "an index that one name misses": Case(
        "guard pair[owner];", "bool pair[int[1 + ODD % 3, 2 + ODD % 3]];"
    ),
    "an index that is no name": Case(
        "guard wide[count + ODD];", "bool wide[7];", election=", wide[me] = true"
    ),
    "an element": Case("guard flag[ODD];"),
    "a reference": Case("guard is(flag[ODD]);", "bool is(bool &b) { return b; }"),
    "two arrays compared": Case(
        "guard flag == ONLY;", "const bool ONLY[id_t] = {ODD == 1, 0, ODD == 3};"
    ),
    "the first match": Case(
        "assign flag[2] = true, count = first() == me;",
        "id_t first() { for (i : id_t) if (flag[i]) return i; return 1; }",
    ),
    "a constant of its own": Case(
        "guard K[zero];", own=("const int K[2] = {0, 1};", "const int K[2] = {1, 0};")
    ),
    "the range of a selection": Case(
        ("select e : int[0,1]; assign count = e;", "select e : int[0,2]; assign count = e;")
    ),
    "a clock of another": Case(
        "guard z[ODD] < 1 && y > 2;", "clock z[id_t];", election=", z[me] = 0"
    ),
    "a strict bound": Case(("guard x > 1;", "guard x >= 1;"), invariant="{ x <= 1 }"),
    "an invariant": Case("guard x > 1;", invariant=("{ x <= 1 }", "{ x <= 2 }")),
    "an urgent location": Case("guard count && y > 1;", kinds=("urgent b;", ""), service=RESTART),
    "a committed location": Case(
        "assign count = 1;", kinds=("commit b;", ""), service="guard taken && !count;"
    ),
    "a direction": Case(("sync ask[me]?;", ASK), service="select e : id_t; sync ask[e]?;"),
    "one channel": Case(ASK, service="sync ask[ODD]?;"),
    "a broadcast channel": Case("sync mine!;", own=("chan mine;", "broadcast chan mine;")),
    "an urgent channel": Case(
        "guard count; sync mine!;",
        own=("urgent broadcast chan mine;", "broadcast chan mine;"),
        service=RESTART,
    ),
    "the priority of a channel": Case(
        "sync tell[me]!; assign count = 1;",
        "broadcast chan tell[id_t]; chan priority tell[ODD] < default < tell[2], tell[4 - ODD];",
        service="guard taken && !count;",
    ),
    "the priority of a process": Case(
        "assign count = 1;", service="guard taken && !count;", system="{odd} < Server < {usual}"
    ),
    "an invariant that faults": Case(
        shared="process Wall() { state w { !count }; init w; }",
        own="bool mark;",
        election=", mark = true",
        invariant="{ mark / (1 - count) }",
        service="guard taken; assign count = 1;",
        system="C1, C2, Wall, C3, Server",
    ),
    "the order of terms, one of which faults": Case(
        "guard flag[ODD] || count / zero || flag[2] || flag[4 - ODD];"
    ),
}

# `#` is the number of a client.
TELLING_QUERIES = (
    "E<> C#.c",
    "E<> owner == #",
    "E<> flag[#]",
    "E<> C#.x < 1 && y > 2",
    "E<> C#.b && C#.x > 1 || deadlock && !taken",
    "E<> exists (i : id_t) flag[i] && i == #",
    "E<> exists (i : id_t) (i == # ? flag[i] : false) || (owner == i && 1 / zero)",
    "sup{!taken || flag[#] && y >= 0 || 1 / zero && y >= 0"
    " || flag[2] && y >= 0 || flag[4 - #] && y >= 0}: taken",
    "bounds: owner",
    "bounds: flag[#]",
    "bounds{flag[#]}: taken",
    "inf{y > 2}: C#.x",
)


def elected(case, odd):
    text = SHARED.format(odd=odd, shared=case.shared, service=case.service)
    for me in (1, 2, 3):
        parts = {name: getattr(case, name) for name in PARTS}
        chosen = {
            k: part if isinstance(part, str) else part[me == odd] for k, part in parts.items()
        }
        text += CLIENT.format(me=me, **chosen)
    usual = ", ".join(f"C{me}" for me in (1, 2, 3) if me != odd)
    return f"{text}system {case.system.format(usual=usual, odd=f'C{odd}')};"
