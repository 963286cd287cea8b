"""Make a network smaller for as long as it shows the same fault."""

from fuzz.trials import minimise, with_each_simpler, without_each
from timed_fuzz.model import VOID, Function, Node, Template, Type, Variable, number, truth, walk

PLACES = ("name", "index", "field", "member")
CONDITIONS = ("bool", "constraint")


def with_simpler(whole, part, simpler):
    return (whole._replace(**{part: x}) for x in with_each_simpler(getattr(whole, part), simpler))


def with_fewer(whole, part):
    return (whole._replace(**{part: items}) for items in without_each(getattr(whole, part)))


def with_simpler_args(node):
    """What may be assigned to, or passed by reference, stays a place, and a process stays one."""
    if node.op in ("at", "member"):
        return
    if node.op == "block":
        yield from with_fewer(node, "args")
    for n, arg in enumerate(node.args):
        is_target = n == 0 and node.type == VOID and node.op not in ("if", "let")
        stays = arg.op in PLACES and (is_target or node.op == "call")
        for other in with_simpler_args(arg) if stays else simpler_nodes(arg):
            yield node._replace(args=(*node.args[:n], other, *node.args[n + 1 :]))


def simpler_nodes(node):
    kind = node.type.kind
    if node.op == "constant":
        yield from [number(node.value - 1)] if kind == "int" and node.value > 0 else []
        return
    if kind in CONDITIONS:
        yield from (truth(False), truth(True))
        yield from (arg for arg in node.args if arg.type.kind in CONDITIONS)
    elif kind in ("int", "void", "returns"):
        yield from map(number, (0, 1, 2) if kind == "int" else ())
        yield from (arg for arg in node.args if arg.type.kind == kind)
    yield from with_simpler_args(node)


def simpler_functions(function):
    return (function._replace(body=body) for body in simpler_nodes(function.body))


def simpler_locations(location):
    yield from [location._replace(kind="")] if location.kind else []
    yield from with_fewer(location, "invariant")
    yield from with_simpler(location, "invariant", simpler_nodes)


def simpler_edges(edge):
    for part in ("updates", "guard", "sync", "selects"):
        yield from with_fewer(edge, part)
    for part in ("updates", "guard", "sync"):
        yield from with_simpler(edge, part, simpler_nodes)


def smaller_templates(template):
    for part in ("edges", "locations", "functions", "variables"):
        yield from with_fewer(template, part)
    yield from with_simpler(template, "edges", simpler_edges)
    yield from with_simpler(template, "locations", simpler_locations)
    yield from with_simpler(template, "functions", simpler_functions)


def simpler_queries(query):
    yield from with_fewer(query, "measures") if len(query.measures) > 1 else []
    yield from with_simpler(query, "predicates", simpler_nodes)
    yield from with_simpler(query, "measures", simpler_nodes)


def smaller_models(model):
    yield from [model._replace(is_xml=False)] if model.is_xml else []
    yield from [model._replace(unit=1)] if model.unit > 1 else []
    if len(model.queries) > 1:
        yield from (model._replace(queries=(query,)) for query in model.queries)
    for part in ("queries", "instances", "templates", "functions", "variables", "typedefs"):
        yield from with_fewer(model, part)
    yield from [model._replace(channel_levels=())] if model.channel_levels else []
    if any(instance.priority for instance in model.instances):
        yield model._replace(instances=tuple(i._replace(priority=0) for i in model.instances))
    yield from with_simpler(model, "queries", simpler_queries)
    yield from with_simpler(model, "templates", smaller_templates)
    yield from with_simpler(model, "functions", simpler_functions)


def is_closed(model):
    """Whether all that it mentions is declared. No name is declared twice, but a location's."""
    declared, used = {of.name for of in model.typedefs} | {"", "int"}, set()
    for instance in model.instances:
        used.add(instance.template)
        for template in (t for t in model.templates if t.name == instance.template):
            declared |= {(instance.name, x.name) for x in template.locations + template.variables}
    for item in walk(model):
        if isinstance(item, (Variable, Function, Template)):
            declared.add(item.name)
        if isinstance(item, Type):
            used.add(item.name)
        elif isinstance(item, Node) and item.op in ("name", "call", "at", "member"):
            used.add(item.value)
    for template in model.templates:
        ends = {end for edge in template.edges for end in (edge.source, edge.target)}
        if not ends <= {location.name for location in template.locations}:
            return False
    has_parts = model.instances and model.queries and all(t.locations for t in model.templates)
    return bool(has_parts) and used <= declared


def shrink(model, still_fails):
    return minimise(model, smaller_models, lambda small: is_closed(small) and still_fails(small))
