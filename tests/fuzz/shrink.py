"""Make a model smaller for as long as it shows the same fault."""

from fuzz.model import BOOLEAN, MAIN, constant, walk
from fuzz.trials import minimise, with_each_simpler, without_each


def simpler_nodes(node):
    if node.op == "constant":
        return
    element = node.type._replace(is_set=False)
    yield from (arg for arg in node.args if arg.type in (node.type, element))
    if element.kind != "symbol":
        values = (False, True) if element == BOOLEAN else (0,) if element.width else (0, 1)
        yield from (constant(element, value) for value in values)
    if node.op == "case":
        for n in range(0, len(node.args) - 2, 2):
            yield node._replace(args=node.args[:n] + node.args[n + 2 :])
    yield from with_simpler_args(node)


def with_simpler_args(whole):
    return (whole._replace(args=args) for args in with_each_simpler(whole.args, simpler_nodes))


def is_closed(model):
    """Whether all that the model mentions is declared."""
    items = model.rules + model.properties
    names = {name for v in model.variables for name in (v, *v.cells())}
    processes = {instance.name for instance in model.instances if instance.is_process}
    names |= processes | ({MAIN} if processes else set())
    used = {item.cell for item in items if item.cell}
    for node in (node for item in items for arg in item.args for node in walk(arg)):
        if node.op in ("variable", "element", "running"):
            used.add(node.value)
    owners = {MAIN, *(instance.name for instance in model.instances)}
    return used <= names and all(item.owner in owners for item in items)


def smaller_models(model):
    for part in ("properties", "rules", "instances", "variables"):
        for items in without_each(getattr(model, part)):
            yield model._replace(**{part: items})
    for part in ("properties", "rules"):
        for items in with_each_simpler(getattr(model, part), with_simpler_args):
            yield model._replace(**{part: items})


def shrink(model, still_fails):
    return minimise(model, smaller_models, lambda small: is_closed(small) and still_fails(small))
