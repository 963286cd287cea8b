"""Scalable timed networks. Each query holds, so a checker has to visit every state."""

from collections.abc import Callable

from twins import Edge, Integer, Network, Process


def lynch_shavit(n: int) -> Network:
    """Lynch and Shavit's lock: Fischer's, with a second gate that keeps it safe at any speed."""
    step = 4

    def contender(i: int) -> Process:
        x = f"x{i}"
        edges = [
            Edge("idle", "claim", "owner == 0", assign=f"{x} = 0"),
            Edge("claim", "pause", assign=f"owner = {i}, {x} = 0"),
            Edge("pause", "idle", f"owner != {i}"),
            Edge("pause", "gate", f"{x} > {step} && owner == {i}"),
            Edge("gate", "idle", "closed == 1"),
            Edge("gate", "close", "closed == 0", assign=f"{x} = 0"),
            Edge("close", "confirm", assign="closed = 1"),
            Edge("confirm", "idle", f"owner != {i}"),
            Edge("confirm", "critical", f"owner == {i}", assign=f"{x} = 0"),
            Edge("critical", "leave", assign=f"closed = 0, {x} = 0"),
            Edge("leave", "idle", assign="owner = 0"),
        ]
        return Process(
            f"P{i}", x, edges, {s: f"{x} <= {step}" for s in ("claim", "close", "leave")}
        )

    contenders = [contender(i) for i in range(1, n + 1)]
    shared = [Integer("owner", n), Integer("closed", 1)]
    return Network(shared, contenders, ("P1.critical", "P2.critical"))


def job_shop(n: int) -> Network:
    """Jobs go round three machines, each from its own first one, and give up if they wait long."""
    machines, patience = 3, 9

    def job(i: int) -> Process:
        x, edges = f"x{i}", []
        invariants: dict[str, str] = {}
        route = [(i + k) % machines for k in range(machines)]
        for m, following in zip(route, route[1:] + route[:1]):
            least = 2 + (3 * i + m) % 4
            edges += [
                Edge(f"wait{m}", f"use{m}", f"busy[{m}] == 0", assign=f"busy[{m}] = 1, {x} = 0"),
                Edge(f"wait{m}", f"wait{route[0]}", f"{x} == {patience}", assign=f"{x} = 0"),
                Edge(
                    f"use{m}", f"wait{following}", f"{x} >= {least}", "", f"busy[{m}] = 0, {x} = 0"
                ),
            ]
            invariants |= {f"wait{m}": f"{x} <= {patience}", f"use{m}": f"{x} <= {least + 2}"}
        return Process(f"J{i}", x, edges, invariants)

    return Network([Integer("busy", 1, machines)], list(map(job, range(n))), ("J0.use0", "J1.use0"))


def scheduler(n: int) -> Network:
    """Sporadic tasks queue for one processor, first come first served, and none is late."""
    longest = 3
    deadline = n * longest

    def task(i: int) -> Process:
        x = f"x{i}"
        enqueue = f"queue[(head + length) % {n}] = {i}, length = length + 1, {x} = 0"
        edges = [
            Edge("asleep", "ready", f"{x} >= {deadline + i}", "release!", enqueue),
            Edge("ready", "asleep", f"queue[head] == {i}", "finish?"),
            Edge("ready", "late", f"{x} > {deadline}"),
        ]
        return Process(f"T{i}", x, edges)

    dequeue = f"queue[head] = 0, head = (head + 1) % {n}, length = length - 1"
    edges = [
        Edge("idle", "busy", sync="release?", assign="y = 0"),
        Edge("busy", "busy", sync="release?"),
        Edge("busy", "retire", "y >= 1", "finish!"),
        Edge("retire", "choose", assign=dequeue),
        Edge("choose", "busy", "length > 0", assign="y = 0"),
        Edge("choose", "idle", "length == 0"),
    ]
    processor = Process("CPU", "y", edges, {"busy": f"y <= {longest}"}, ("retire", "choose"))
    shared = [Integer("queue", n - 1, n), Integer("head", n - 1), Integer("length", n)]
    return Network(shared, [*map(task, range(n)), processor], ("T0.late",), ("release", "finish"))


def field_bus(n: int) -> Network:
    """Nodes with a frame to send contend at each broadcast, and the highest number gets the bus."""

    def node(i: int) -> Process:
        x = f"x{i}"
        edges = [
            Edge("quiet", "pending", f"{x} >= {2 + i}", assign="waiting = waiting + 1"),
            Edge("pending", "contend", sync="start?", assign=f"winner = {i}"),
            Edge("contend", "pending", f"winner != {i}"),
            Edge("contend", "send", f"winner == {i}", assign=f"waiting = waiting - 1, {x} = 0"),
            Edge("send", "quiet", f"{x} >= 2", "end!", f"winner = 0, {x} = 0"),
        ]
        invariants = {"quiet": f"{x} <= {26 + i}", "send": f"{x} <= 4"}
        return Process(f"N{i}", x, edges, invariants, ("contend",))

    edges = [
        Edge("gap", "taken", "y >= 1 && waiting > 0", "start!"),
        Edge("gap", "gap", "y == 2 && waiting == 0", assign="y = 0"),
        Edge("taken", "gap", sync="end?", assign="y = 0"),
    ]
    processes = [Process("Bus", "y", edges, {"gap": "y <= 2"}), *map(node, range(n))]
    shared = [Integer("waiting", n), Integer("winner", n - 1)]
    return Network(shared, processes, ("N0.send", "N1.send"), ("end",), ("start",))


DEFAULT_SIZES: dict[Callable[[int], Network], int] = {
    lynch_shavit: 8,
    job_shop: 4,
    scheduler: 7,
    field_bus: 6,
}
