"""A model's tree as SMV text."""

from fuzz.model import MAIN, SYMBOLS, cell_name

# From the loosest binding to the tightest. All but `->` associate to the left.
LEVELS = ("->", "<->", "| xor xnor", "&", "= != < > <= >=", "in", "union", "<< >>", "+ -")
LEVELS += ("* / mod", "::")
PRECEDENCE = {op: level for level, ops in enumerate(LEVELS) for op in ops.split()}
TIGHTEST = len(LEVELS)
FUNCTIONS = "abs min max count toint bool word1 signed unsigned extend resize sizeof next".split()


def literal(of, value):
    if of.kind == "boolean":
        return "TRUE" if value else "FALSE"
    if of.kind == "word":
        bits = value % (1 << of.width)
        return f"0{'s' if of.signed else 'u'}b{of.width}_{bits:0{of.width}b}"
    return str(value)


def declared_type(variable):
    of, values = variable.type, variable.values
    if of.kind == "boolean":
        element = "boolean"
    elif of.kind == "word":
        element = f"{'signed' if of.signed else 'unsigned'} word[{of.width}]"
    elif of.kind == "integer" and values == tuple(range(values[0], values[-1] + 1)):
        element = f"{values[0]}..{values[-1]}"
    else:
        element = "{" + ", ".join(map(str, values)) + "}"
    return "".join(f"array {r[0]}..{r[-1]} of " for r in variable.dimensions) + element


class ModuleWriter:
    def __init__(self, name):
        self.name = name
        self.defines = {}  # from text to name

    def show(self, node, context=0):
        """With parentheses unless it binds at least as tightly as `context`."""
        text, level = self.phrase(node)
        return text if level >= context else f"({text})"

    def phrase(self, node):
        if node.op in PRECEDENCE:
            level = PRECEDENCE[node.op]
            left, right = (level + 1, level) if node.op == "->" else (level, level + 1)
            return (
                f"{self.show(node.args[0], left)} {node.op} {self.show(node.args[1], right)}",
                level,
            )
        if text := self.primary(node):
            return text, -1 if text.startswith("-") else TIGHTEST
        return self.compound(node), -1

    def primary(self, node):
        op, of, args, value = node
        if op in FUNCTIONS:
            return f"{op}({', '.join(map(self.bare, args))})"
        match op:
            case "constant":
                return literal(of, value)
            case "wconst":
                return f"{'s' if of.signed else 'u'}wconst({value}, {of.width})"
            case "variable":
                return value
            case "element":
                return cell_name(value.name, map(self.bare, args))
            case "running":
                return "running" if value == self.name else f"{value}.running"
            case "define":
                body = self.bare(args[0])
                return self.defines.setdefault(body, f"d{len(self.defines)}")
            case "set":
                return "{" + ", ".join(map(self.bare, args)) + "}"
            case "case":
                arms = zip(args[::2], args[1::2])
                return f"case {' '.join(f'{self.bare(c)} : {self.bare(v)};' for c, v in arms)} esac"
        return None

    def compound(self, node):
        op, _, args, value = node
        parts = [self.show(arg, TIGHTEST) for arg in args]
        match op:
            case "range":
                return f"{value[0]}..{value[1]}"
            case "negate":
                return f"-{parts[0]}"
            case "!":
                return f"!{parts[0]}"
            case "?":
                return "{} ? {} : {}".format(*parts)
            case "bits":
                return f"({self.bare(args[0])})[{value[0]}:{value[1]}]"
            case "EU" | "AU":
                until = f"BU {value[0]}..{value[1]}" if value else "U"
                return f"{op[0]} [{parts[0]} {until} {parts[1]}]"
            case "EF" | "AF" | "EG" | "AG" if value:
                return f"{op[0]}B{op[1]} {value[0]}..{value[1]} {parts[0]}"
            case "U" | "V" | "S" | "T":
                return f"{parts[0]} {op} {parts[1]}"
        return f"{op} [{value[0]}, {value[1]}] {parts[0]}" if value else f"{op} {parts[0]}"

    def bare(self, node):
        return self.phrase(node)[0]

    def item(self, item):
        body = ", ".join(map(self.bare, item.args))
        match item.keyword:
            case "init" | "next":
                return f"ASSIGN {item.keyword}({item.cell}) := {body};"
            case "always":
                return f"ASSIGN {item.cell} := {body};"
            case "COMPASSION":
                return f"COMPASSION ({body})"
            case "MIN" | "MAX":
                return f"COMPUTE {item.keyword} [{body}]"
        return f"{item.keyword} {body}"

    def body(self, items):
        lines = [self.item(item) for item in items if item.owner == self.name]
        return [f"DEFINE {name} := {text};" for text, name in self.defines.items()] + lines


def smv_text(model):
    variables = sorted(model.variables, key=lambda variable: variable.name)
    parameters = f"({', '.join(variable.name for variable in variables)})" if variables else ""
    lines = ["MODULE main"]
    lines += [f"{v.section} {v.name} : {declared_type(v)};" for v in variables]
    for name, is_process in model.instances:
        lines.append(f"VAR {name} : {'process ' if is_process else ''}{name}_type{parameters};")
    lines += ModuleWriter(MAIN).body(model.rules + model.properties)
    for name, _ in model.instances:
        lines += ["", f"MODULE {name}_type{parameters}", *ModuleWriter(name).body(model.rules)]
    declared = {value for variable in variables for value in variable.values}
    if others := [s for s in SYMBOLS if s not in declared and any(s in line for line in lines)]:
        lines.insert(1, f"CONSTANTS {', '.join(others)};")
    return "\n".join(lines) + "\n"
