"""Channels that carry values, and broadcasts to crowds, cost no more than the steps they allow."""

import json
import random

from cli.client import asking, has, kripke, network, report, same, verdicts
from harness import program

CHANNELS = (
    "c[row][{e}]",
    "c[{e}][row]",
    "c[(row + 1) % 3][2 - {e}]",
    "c[rows[row]][{e}]",
    "c[rows[{e}]][row]",
    "c[{e}][{e}]",
    "c[wild][{e}]",
    "c[row * {e} % 3][{e}]",
    "c[0][(row + {e}) % 3]",
    "c[row / 2 * {e}][0]",
    "c[pick(row)][{e}]",
)


def value_passing(seed, selects):
    """With the receiving edges as selections, or else written out for each value."""
    dice = random.Random(seed)
    edges = []
    for _ in range(2):
        guard = dice.choice(("true", "{e} != got % 3", "x > {e}"))
        edge = f"guard {guard}; sync {dice.choice(CHANNELS)}?; assign got = (3 * got + {{e}}) % 27;"
        written = [edge.format(e=value) for value in range(3)]
        edges += ["select e : int[0,2]; " + edge.format(e="e")] if selects else written
    sent = [f"sync c[{dice.randrange(3)}][{dice.randrange(3)}]!;" for _ in range(3)]
    sent += ["assign row = (row + 1) % 3;", f"guard wild < {dice.choice((2, 3))}; assign wild++;"]

    def process(name, labels):
        steps = ", ".join(f"s -> s {{ {each} }}" for each in labels)
        return f"process {name}() {{ state s; init s; trans {steps}; }}"

    return network(
        f"""{dice.choice(("", "broadcast"))} chan c[3][3]; clock x;
        int[0,2] row, rows[3] = {{2, 0, 2}}; int wild; int[0,26] got;
        int[0,2] pick(int[0,2] from) {{ return 2 - from; }}
        {process("Sender", sent)} {process("Receiver", edges)}""",
        "Sender, Receiver",
    )


def test_selected_channels_are_the_edges_written_out():
    queries, answers = asking("bounds: got * 3 + row", "A[] got < 27"), set()
    for seed in range(40):
        found = []
        for selects in (True, False):
            run = program.check(value_passing(seed, selects), *queries, "--threads", "1")
            found.append(verdicts(json.loads(run.stdout)))
        same(found[0], found[1])
        answers.add(tuple(found[0]))
    assert len(answers) > 10, answers


def crowd(size, priorities=""):
    """Listener i hears the one call if that comes in the time from i to i + 3."""
    return network(
        f"""broadcast chan call; int[0,{size}] heard; clock now; {priorities}
        process Listener(const int[1,{size}] me) {{ state deaf, told; init deaf;
          trans deaf -> told {{ guard now >= me && now < me + 3; sync call?; assign heard++; }}; }}
        process Caller() {{ state ready {{ now <= {size + 5} }}, done; init ready;
          trans ready -> done {{ sync call!; }}; }}""",
        "Caller, Listener",
    )


def test_a_crowd_answers_only_as_the_clocks_allow():
    for priorities in ("", "chan priority default < call;"):
        queries = (
            "sup: heard",
            "E<> Listener(20).told && Listener(22).told",
            "E<> Listener(20).told && Listener(23).told",
            "A[] deadlock imply Caller.done",
            "A<> heard > 0",
        )
        found = report(crowd(50, priorities), *asking(*queries), "--witness", exits=1)
        same(verdicts(found), ["=3", "holds", "fails", "holds", "fails"])
        call = found["properties"][1]["trace"]["steps"][0]
        same(call["delay"], "22")
        same(
            [move["process"] for move in call["moves"][1:]],
            [f"Listener({n})" for n in (20, 21, 22)],
        )


def test_a_crowd_is_simulated_and_replayed():
    model = crowd(50)
    asked = asking("A[] not Listener(40).told")
    kripke("check", model, *asked, "--save-trace", "run.json", exits=1)
    has(kripke("simulate", model, "--replay", "run.json", exits=0).stdout, "Listener(40)")
    late = kripke("simulate", model, typed="1\ndelay 52.5\nlist\nwhy\n", exits=0).stdout
    has(late, "49 transitions are not enabled")


def test_a_crowd_that_is_committed_is_blamed_by_its_guards():
    model = network(
        """broadcast chan call; clock now;
        process Listener(const int[1,30] me) { state deaf, told; commit deaf; init deaf;
          trans deaf -> told { guard now > 3; sync call?; },
          deaf -> deaf { guard now > 5; sync call?; }; }
        process Caller() { state s; init s; trans s -> s { sync call!; }; }""",
        "Caller, Listener",
    )
    why = kripke("simulate", model, typed="1\nwhy\n", exits=0).stdout
    has(why, "for its partner Listener(1): deaf -> told, `now > 3` cannot hold")


def chorus():
    return network(
        """broadcast chan call; int[0,6] heard; typedef scalar[6] id;
        process Listener(const id me) { clock x; state deaf, told; init deaf;
          trans deaf -> deaf { guard x > 2; assign x = 0; },
          deaf -> told { guard x == 1; sync call?; assign heard++; }; }
        process Caller() { clock y; state s; init s;
          trans s -> s { guard y > 2 && heard < 4; sync call!; assign y = 0; }; }""",
        "Caller, Listener",
    )


def test_members_of_a_crowd_keep_their_names_in_a_run():
    found = report(chorus(), *asking("E<> heard == 5", "A[] heard != 6"), "--witness", exits=1)
    same(verdicts(found), ["holds", "fails"])


def test_too_great_a_crowd_is_unknown():
    found = report(crowd(64), *asking("A[] heard <= 3"), exits=3)
    has(found["properties"][0]["reason"], "2^63 ways")
