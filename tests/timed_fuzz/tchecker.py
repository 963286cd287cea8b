"""Ask TChecker about a model that has only the portable features."""

import re
import subprocess
from itertools import permutations

from timed_fuzz.evaluate import Machine
from timed_fuzz.model import Node, OutOfScope, walk
from timed_fuzz.oracle import Answer, Solution
from timed_fuzz.text import expression

TIMEOUT_S = 2


def declaration(variable):
    leaves = variable.type.leaves(())
    of = leaves[0][1]
    if of.kind == "clock":
        return f"clock:1:{variable.name}"
    initial = Machine({}).value(variable.initial, {}) if variable.initial else 0
    return f"int:{len(leaves)}:{of.low}:{of.high}:{initial}:{variable.name}"


def event(edge):
    return f"{edge.sync[0].op}_{expression(edge.sync[0].args[0])}" if edge.sync else "tau"


def attributes(values):
    pairs = (f"{key}:{'' if value is True else value}" for key, value in values.items() if value)
    return "{" + " : ".join(pairs) + "}"


def synchronisations(model):
    """Each is a list of (process, event, mark); the mark "?" lets a process stay out."""
    events = {template.name: set(map(event, template.edges)) for template in model.templates}
    for channel in (variable for variable in model.variables if variable.type.kind == "chan"):
        send, receive = f"send_{channel.name}", f"receive_{channel.name}"
        if "broadcast" in channel.type.flags:
            for sender in (name for name in events if send in events[name]):
                others = (name for name in events if name != sender and receive in events[name])
                yield [(sender, send, ""), *((name, receive, "?") for name in others)]
        else:
            for sender, receiver in permutations(events, 2):
                if send in events[sender] and receive in events[receiver]:
                    yield [(sender, send, ""), (receiver, receive, "")]


def process_lines(template, usable):
    yield f"process:{template.name}"
    for at in template.locations:
        yield f"location:{template.name}:{at.name}" + attributes(
            {
                "initial": at is template.locations[0],
                "urgent": at.kind == "urgent",
                "committed": at.kind == "commit",
                "invariant": " && ".join(map(expression, at.invariant)),
                "labels": f"{template.name}_{at.name}",
            }
        )
    for edge in template.edges:
        if not edge.sync or (template.name, event(edge)) in usable:
            updates = "; ".join(map(expression, edge.updates)).replace(":=", "=")
            labels = {"provided": " && ".join(map(expression, edge.guard)), "do": updates}
            ends = f"{template.name}:{edge.source}:{edge.target}"
            yield f"edge:{ends}:{event(edge)}{attributes(labels)}"


def tck_text(model):
    """An edge without a partner is left out, as TChecker would let it move alone."""
    syncs = list(synchronisations(model))
    usable = {(name, label) for sync in syncs for name, label, _ in sync}
    variables = [v for owner in (model, *model.templates) for v in owner.variables]
    events = {"tau"} | {label for _, label in usable}
    lines = ["system:random", *(f"event:{label}" for label in sorted(events))]
    lines += [declaration(variable) for variable in variables if variable.type.kind != "chan"]
    lines += [line for template in model.templates for line in process_lines(template, usable)]
    lines += ["sync" + "".join(":{}@{}{}".format(*p) for p in sync) for sync in syncs if sync[1:]]
    return "\n".join(lines) + "\n"


def ask_tchecker(model):
    """Each query asks whether some locations can be occupied together."""
    text, answers = tck_text(model), []
    for query in model.queries:
        nodes = [item for item in walk(query) if isinstance(item, Node)]
        if any(node.op not in ("&&", "at") for node in nodes):
            raise OutOfScope("not portable")
        labels = ",".join(sorted({"_".join(node.value) for node in nodes if node.op == "at"}))
        try:
            run = subprocess.run(
                ["tck-reach", "-a", "covreach", "-l", labels],
                input=text,
                capture_output=True,
                text=True,
                timeout=TIMEOUT_S,
            )
        except subprocess.TimeoutExpired:
            raise OutOfScope("TChecker ran out of time") from None
        if not (found := re.search(r"^REACHABLE (\w+)", run.stdout, re.M)):
            raise OutOfScope(f"TChecker: {run.stderr.strip()[:60]}")
        answers.append(Answer(*["holds" if found[1] == "true" else "fails"] * 2))
    return Solution(tuple(answers))
