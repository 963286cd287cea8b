"""A network of timed automata, written both for UPPAAL and for TChecker.

Guards and assignments are text in the syntax that the two share. TChecker runs the updates of a
synchronisation in the order of the processes, so a sender whose update matters must come first.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple


class Integer(NamedTuple):
    """From 0, where it starts, to `high`. An array if it has a length."""

    name: str
    high: int
    length: int = 0


class Edge(NamedTuple):
    source: str
    target: str
    guard: str = ""
    sync: str = ""  # such as "go!"; TChecker allows no guard on receiving a broadcast
    assign: str = ""  # assignments, with commas between them


def event(sync: str) -> str:
    return sync.replace("!", "_out").replace("?", "_in") or "tau"


def attributes(values: dict[str, str | bool]) -> str:
    pairs = [f"{key}:{'' if value is True else value}" for key, value in values.items() if value]
    return "{" + " : ".join(pairs) + "}"


@dataclass
class Process:
    """It has one clock, and starts at the source of its first edge."""

    name: str
    clock: str
    edges: list[Edge]
    invariants: dict[str, str] = field(default_factory=dict)
    committed: tuple[str, ...] = ()

    def locations(self) -> list[str]:
        return list(dict.fromkeys(end for edge in self.edges for end in (edge.source, edge.target)))

    def uses(self, sync: str) -> bool:
        return any(edge.sync == sync for edge in self.edges)

    def xta(self) -> Iterator[str]:
        def state(name: str) -> str:
            return f"{name} {{ {self.invariants[name]} }}" if name in self.invariants else name

        def transition(edge: Edge) -> str:
            labels = {"guard": edge.guard, "sync": edge.sync, "assign": edge.assign}
            text = "".join(f"{key} {value}; " for key, value in labels.items() if value)
            return f"    {edge.source} -> {edge.target} {{ {text}}}"

        yield f"process {self.name}() {{"
        yield f"  clock {self.clock};"
        yield f"  state {', '.join(map(state, self.locations()))};"
        if self.committed:
            yield f"  commit {', '.join(self.committed)};"
        yield f"  init {self.edges[0].source};"
        yield "  trans\n" + ",\n".join(map(transition, self.edges)) + ";\n}"

    def tck(self) -> Iterator[str]:
        yield f"process:{self.name}"
        yield f"clock:1:{self.clock}"
        for name in self.locations():
            yield f"location:{self.name}:{name}" + attributes(
                {
                    "initial": name == self.edges[0].source,
                    "committed": name in self.committed,
                    "invariant": self.invariants.get(name, ""),
                    "labels": f"{self.name}_{name}",
                }
            )
        for edge in self.edges:
            labels = attributes({"provided": edge.guard, "do": edge.assign.replace(",", ";")})
            yield f"edge:{self.name}:{edge.source}:{edge.target}:{event(edge.sync)}{labels}"


@dataclass
class Network:
    integers: list[Integer]
    processes: list[Process]
    forbidden: tuple[str, ...]  # locations, such as "P1.busy", that are never all occupied
    channels: tuple[str, ...] = ()
    broadcasts: tuple[str, ...] = ()

    def query(self) -> str:
        labels = ",".join(self.forbidden).replace(".", "_")
        return (
            f"// The benchmark query (labels {labels} in the .tck file).\n"
            f"A[] not ({' && '.join(self.forbidden)})\n"
        )

    def xta(self) -> str:
        lines = [
            f"int[0,{high}] {name}{f'[{length}]' if length else ''};"
            for name, high, length in self.integers
        ]
        lines += [f"chan {name};" for name in self.channels]
        lines += [f"broadcast chan {name};" for name in self.broadcasts]
        lines += [line for process in self.processes for line in process.xta()]
        lines += [f"system {', '.join(process.name for process in self.processes)};"]
        return "\n".join(lines) + "\n"

    def synchronisations(self) -> Iterator[str]:
        for name in self.channels:
            for sender, receiver in permutations(self.processes, 2):
                if sender.uses(f"{name}!") and receiver.uses(f"{name}?"):
                    yield f"sync:{sender.name}@{name}_out:{receiver.name}@{name}_in"
        for name in self.broadcasts:
            for sender in (process for process in self.processes if process.uses(f"{name}!")):
                others = [p for p in self.processes if p is not sender and p.uses(f"{name}?")]
                receivers = "".join(f":{process.name}@{name}_in?" for process in others)
                yield f"sync:{sender.name}@{name}_out{receivers}"

    def tck(self) -> str:
        events = {event(edge.sync) for process in self.processes for edge in process.edges}
        lines = ["system:twin", *(f"event:{name}" for name in sorted(events))]
        lines += [f"int:{length or 1}:0:{high}:0:{name}" for name, high, length in self.integers]
        lines += [line for process in self.processes for line in process.tck()]
        return "\n".join([*lines, *self.synchronisations()]) + "\n"
