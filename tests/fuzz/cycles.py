"""Fair cycles in a graph of (source, target, marks) edges.

A demand is a pair of marks: a fair cycle that has the first has the second too. A first mark of
None stands for one that every edge has.
"""

from collections import defaultdict


def closure(start, neighbours):
    found, work = set(start), list(start)
    while work:
        for other in neighbours(work.pop()):
            if other not in found:
                found.add(other)
                work.append(other)
    return found


def adjacency(pairs):
    neighbours = defaultdict(set)
    for source, target in pairs:
        neighbours[source].add(target)
    return neighbours


def finishing_order(successors):
    order, seen = [], set()
    stack = [(None, iter(list(successors)))]
    while stack:
        for node in stack[-1][1]:
            if node not in seen:
                seen.add(node)
                stack.append((node, iter(successors[node])))
                break
        else:
            order.append(stack.pop()[0])
    return order[:-1]


def components(edges):
    """The edges inside each strongly connected component that has any (Kosaraju)."""
    predecessors = adjacency((target, source) for source, target, _ in edges)
    leader = {}
    for node in reversed(finishing_order(adjacency(edge[:2] for edge in edges))):
        if node not in leader:
            found = closure([node], lambda n: (p for p in predecessors[n] if p not in leader))
            leader.update(dict.fromkeys(found, node))
    inside = defaultdict(list)
    for edge in edges:
        if leader[edge[0]] == leader[edge[1]]:
            inside[leader[edge[0]]].append(edge)
    return inside.values()


def on_fair_cycles(edges, demands):
    nodes = set()
    for component in components(edges):
        marks = {None}.union(*(marks for _, _, marks in component))
        unmet = {first for first, second in demands if first in marks and second not in marks}
        if not unmet:
            nodes.update(source for source, _, _ in component)
        elif None not in unmet:
            nodes |= on_fair_cycles([edge for edge in component if not edge[2] & unmet], demands)
    return nodes


def with_fair_path(edges, demands):
    predecessors = adjacency((target, source) for source, target, _ in edges)
    return closure(on_fair_cycles(edges, demands), predecessors.__getitem__)
