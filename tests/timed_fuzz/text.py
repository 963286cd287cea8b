"""Print a tree as UPPAAL's XTA or XML, with only the parentheses that symbols need."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from timed_fuzz.model import Edge, Node, field_name, walk

TIERS = ("||", "&&", "|", "^", "&", "== !=", "< <= >= >", "<? >?", "<< >>", "+ -", "* / %")
PRECEDENCE = {op: level for level, ops in enumerate(TIERS, 2) for op in ops.split()}
LOOSE, CONDITIONAL, UNARY, PRIMARY = 0, 1, 20, 21


def listed(nodes):
    return ", ".join(map(expression, nodes))


def binder(variable):
    return f"{variable.name} : {type_text(variable.type)}"


def phrase(node):
    """The text, and how tightly it binds. Words get parentheses, as UPPAAL's versions differ."""
    op, args = node.op, node.args
    match op:
        case "constant" if node.type.kind == "bool":
            return ("true" if node.value else "false"), PRIMARY
        case "constant":
            return str(node.value), UNARY if node.value < 0 else PRIMARY
        case "name":
            return node.value, PRIMARY
        case "deadlock":
            return op, PRIMARY
        case "list":
            return f"{{ {listed(args)} }}", PRIMARY
        case "index":
            return f"{expression(args[0])}[{expression(args[1])}]", PRIMARY
        case "field":
            return f"{expression(args[0])}.{field_name(node.value)}", PRIMARY
        case "at" | "member":
            return f"{node.value[0]}{f'({listed(args)})' if args else ''}.{node.value[1]}", PRIMARY
        case "call":
            return f"{node.value}({listed(args)})", PRIMARY
        case "send" | "receive":
            return expression(args[0]) + ("!" if op == "send" else "?"), LOOSE
        case "units":
            return f"unit * {expression(args[0], UNARY)}", PRECEDENCE["*"]
        case "rate":
            return f"{expression(args[0])}' == {expression(args[1], UNARY)}", PRECEDENCE["=="]
        case "!" | "negative":
            return ("!" if op == "!" else "-") + expression(args[0], PRIMARY), UNARY
        case "++x" | "--x" | "x++" | "x--":
            return op.replace("x", expression(args[0])), UNARY
        case "not":
            return f"not {expression(args[0], PRIMARY)}", LOOSE
        case "and" | "or" | "imply":
            return f" {op} ".join(expression(arg, PRECEDENCE["|"]) for arg in args), LOOSE
        case "forall" | "exists" | "sum":
            return f"{op} ({binder(node.value)}) {expression(args[0], PRECEDENCE['||'])}", LOOSE
        case "?:":
            test, then, other = map(expression, args, (PRECEDENCE["||"], CONDITIONAL, CONDITIONAL))
            return f"{test} ? {then} : {other}", CONDITIONAL
    if level := PRECEDENCE.get(op):
        return f"{expression(args[0], level)} {op} {expression(args[1], level + 1)}", level
    return f"{expression(args[0])} {op} {expression(args[1], CONDITIONAL)}", LOOSE


def expression(node, context=LOOSE):
    text, level = phrase(node)
    return f"({text})" if level < context else text


def conjunction(nodes):
    return " && ".join(expression(node, PRECEDENCE["&&"] * (len(nodes) > 1)) for node in nodes)


def type_text(of):
    if of.name:
        return of.name
    match of.kind:
        case "int":
            return f"int[{of.low},{of.high}]"
        case "scalar":
            return f"scalar[{of.high + 1}]"
        case "record":
            fields = (f"{declarator(part, field_name(key))}; " for key, part in of.children())
            return f"struct {{ {''.join(fields)}}}"
    return " ".join((*of.flags, of.kind))


def declarator(of, name):
    while of.kind == "array" and not of.name:
        is_plain = not of.index.name and of.index.low == 0
        name += f"[{of.index.high + 1 if is_plain else type_text(of.index)}]"
        of = of.parts[0]
    return f"{type_text(of)} {name}"


def declaration(variable):
    text = declarator(variable.type, "&" * variable.is_reference + variable.name)
    initial = f" = {expression(variable.initial, CONDITIONAL)}" if variable.initial else ""
    return f"{variable.prefix} {text}{initial}".strip()


def parameter_list(owner):
    return ", ".join(map(declaration, owner.parameters))


def braced(node):
    return statement(node) if node.op in ("block", "let") else f"{{ {statement(node)} }}"


def statement(node):
    args = node.args
    match node.op:
        case "block":
            return " ".join(("{", *map(statement, args), "}"))
        case "let":
            local = declaration(node.value._replace(initial=args[0]))
            return f"{{ {local}; {' '.join(map(statement, args[1:]))} }}"
        case "if" if args[2].op == "block" and not args[2].args:
            return f"if ({expression(args[0])}) {statement(args[1])}"
        case "if":
            return f"if ({expression(args[0])}) {braced(args[1])} else {statement(args[2])}"
        case "each":
            return f"for ({binder(node.value)}) {statement(args[0])}"
        case "for":
            start, test, step = (expression(args[n]) for n in (0, 1, 3))
            return f"for ({start}; {test}; {step}) {statement(args[2])}"
        case "while":
            return f"while ({expression(args[0])}) {{ {' '.join(map(statement, args[1:]))} }}"
        case "do":
            return f"do {{ {' '.join(map(statement, args[1:]))} }} while ({expression(args[0])});"
        case "return":
            return f"return {listed(args)};"
    return f"{expression(node)};"


def declarations(owner):
    return [f"{declaration(variable)};" for variable in owner.variables] + [
        f"{type_text(f.type)} {f.name}({parameter_list(f)}) {braced(f.body)}"
        for f in owner.functions
    ]


def global_lines(model):
    lines = [f"typedef {declarator(of._replace(name=''), of.name)};" for of in model.typedefs]
    if any(isinstance(item, Node) and item.op == "units" for item in walk(model)):
        lines.append(f"const int unit = {model.unit};")
    levels = [
        ", ".join(expression(node) if node else "default" for node in level)
        for level in model.channel_levels
    ]
    return lines + declarations(model) + [f"chan priority {' < '.join(levels)};"] * bool(levels)


def system_lines(model):
    lines = [
        f"{i.name}{f'({parameter_list(i)})' if i.parameters else ''}"
        f" = {i.template}({listed(i.arguments)});"
        for i in model.instances
        if i.name != i.template
    ]
    levels = groupby(model.instances, key=lambda instance: instance.priority)
    names = " < ".join(", ".join(instance.name for instance in level) for _, level in levels)
    return [*lines, f"system {names};"]


def labels(edge):
    """The XTA keyword, the XML kind and the text of each label."""
    every = (
        ("select", "select", ", ".join(map(binder, edge.selects))),
        ("guard", "guard", conjunction(edge.guard)),
        ("sync", "synchronisation", listed(edge.sync)),
        ("assign", "assignment", listed(edge.updates)),
    )
    return [label for label in every if label[2]]


def drawn(template):
    """The names of its branch points, and its edges as they are drawn between those."""
    points, edges = {}, []
    for edge in template.edges:
        cut = edge.branches_after
        if cut is None:
            edges.append(edge)
            continue
        stem = edge._replace(target=None, updates=edge.updates[:cut])
        if stem not in points:
            points[stem] = f"fork{len(points)}"
            edges.append(stem._replace(target=points[stem]))
        edges.append(Edge(points[stem], edge.target, updates=edge.updates[cut:]))
    return list(points.values()), edges


def xta_template(template):
    points, arrows = drawn(template)
    states = [
        at.name + (f" {{ {conjunction(at.invariant)} }}" if at.invariant else "")
        for at in template.locations
    ]
    lines = [*declarations(template), f"state {', '.join(states)};"]
    if points:
        lines.append(f"branchpoint {', '.join(points)};")
    for kind in ("commit", "urgent"):
        if names := [at.name for at in template.locations if at.kind == kind]:
            lines.append(f"{kind} {', '.join(names)};")
    lines.append(f"init {template.locations[0].name};")
    if edges := [
        f"{e.source} -> {e.target} {{ {''.join(f'{key} {text}; ' for key, _, text in labels(e))}}}"
        for e in arrows
    ]:
        lines.append("trans " + ",\n        ".join(edges) + ";")
    return "\n  ".join((f"process {template.name}({parameter_list(template)}) {{", *lines)) + "\n}"


def child(parent, tag, text=None, **attributes):
    element = SubElement(parent, tag, attributes)
    element.text = text
    return element


def add_xml_template(parent, template):
    def identifier(name):
        return f"{template.name}_{name}"

    element = child(parent, "template")
    child(element, "name", template.name)
    child(element, "parameter", parameter_list(template))
    child(element, "declaration", "\n".join(declarations(template)))
    for at in template.locations:
        location = child(element, "location", id=identifier(at.name))
        child(location, "name", at.name)
        if at.invariant:
            child(location, "label", conjunction(at.invariant), kind="invariant")
        if at.kind:
            child(location, "committed" if at.kind == "commit" else "urgent")
    points, arrows = drawn(template)
    for name in points:
        child(element, "branchpoint", id=identifier(name))
    child(element, "init", ref=identifier(template.locations[0].name))
    for edge in arrows:
        transition = child(element, "transition")
        child(transition, "source", ref=identifier(edge.source))
        child(transition, "target", ref=identifier(edge.target))
        for _, kind, text in labels(edge):
            child(transition, "label", text, kind=kind)


def query_text(query):
    first = query.predicates[0]
    if query.kind == "-->":
        return " --> ".join(expression(p, CONDITIONAL) for p in query.predicates)
    if not query.measures:
        return f"{query.kind} {expression(first)}"
    condition = "" if (first.op, first.value) == ("constant", 1) else f"{{{expression(first)}}}"
    return (
        f"{query.kind}{condition}: {', '.join(expression(m, CONDITIONAL) for m in query.measures)}"
    )


def xml_text(model):
    root = Element("nta")
    child(root, "declaration", "\n".join(global_lines(model)))
    for template in model.templates:
        add_xml_template(root, template)
    child(root, "system", "\n".join(system_lines(model)))
    queries = child(root, "queries")
    for query in model.queries:
        child(child(queries, "query"), "formula", query_text(query))
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def texts_by_suffix(model):
    """The model's own file comes first."""
    if model.is_xml:
        return {".xml": xml_text(model)}
    lines = [*global_lines(model), *map(xta_template, model.templates), *system_lines(model)]
    queries = "".join(f"{query_text(query)}\n" for query in model.queries)
    return {".xta": "\n".join(lines) + "\n", ".q": queries}
