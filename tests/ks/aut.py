"""Read the .aut files that Kripke writes."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

LINE = re.compile(r'\((\d+), *"?(.*?)"?, *(\d+)\)')


@dataclass
class Graph:
    """Its states are known by their sets of labels."""

    state_count: int
    initial: set
    edges: set


def read(path):
    header, *lines = Path(path).read_text().splitlines()
    root, _, count = map(int, re.findall(r"\d+", header))
    triples = [LINE.fullmatch(line).groups() for line in lines]
    triples = [(int(source), action, int(target)) for source, action, target in triples]
    labels = defaultdict(frozenset)
    for source, action, _ in triples:
        if action.startswith("kripke:label "):
            labels[source] |= {action.removeprefix("kripke:label ")}
    starts = [target for _, action, target in triples if action == "kripke:initial"]
    return Graph(
        count - bool(starts),
        {labels[state] for state in starts if state != root} if starts else {labels[root]},
        {
            (labels[source], "tau" if action == "i" else action, labels[target])
            for source, action, target in triples
            if not action.startswith("kripke:")
        },
    )
