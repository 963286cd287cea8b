"""Real output fits the schema, and the schema has nothing that real output never has."""

import json
import re
import shlex
from pathlib import Path

import jsonschema

from cli.client import same
from harness import program
from package.common import ROOT

SCHEMA = json.loads((ROOT / "data" / "kripke.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)

MODELS = {
    "expecting.smv": "MODULE main VAR x : 0..1; COMPUTE MIN [x = 0, x = 0] -- kripke-expect: 1 = 0",
    "empty.smv": "MODULE main VAR x : boolean; INIT FALSE INVARSPEC x",
    "twice.ks": "system A { init s }\nsystem A { init s }",
    "parts.smv": "MODULE part VAR x : boolean; ASSIGN init(x) := FALSE; next(x) := TRUE;"
    " INVARSPEC !x MODULE main IVAR i : boolean; VAR p : process part; DEFINE d := !i;"
    " LTLSPEC G d",
    "start.m": 'var x : 0..1; startstate "s" begin put "hello"; x := 0; end; invariant x = 1;',
    "alarm.pml": "byte x; active proctype P() { assert(false); x = 1 } ltl p { [] (x == 0) }",
    "circling.pml": "bit b; active proctype q() { b = 1 } ltl { <> b }\n"
    "bit c; active proctype p() { atomic { do :: c = !c od } }",
    "counting.xta": "process P() { clock x; int n; state a { x <= 1 }; init a; trans a -> a"
    " { guard x == 1; assign x = 0, n = (n + 1) & 1023; }; } system P;",
    "counting.q": "A<> false",
}

# The start of a run is written as any step is, though no language gives it these today.
UNSEEN = ["trace.start.action", "trace.start.alarm"]

# Below `tests`, or else one of those above.
COMMANDS = """
check cli/models/counter.smv --count-states --witness --vacuity --explain
check cli/models/counter.smv --engine bmc --bound 1
check cli/models/counter.smv --property 'AG (level < 4 | full)' --vacuity
check cli/models/counter.smv --property 'AG AF level = 1' --property 'A G F full' --explain
check cli/models/counter.smv --engine cegar
check cli/models/lamp.xta cli/models/lamp.q --statistics --coverage --witness
check cli/models/lamp.xta --property 'bounds: level' --property 'Pr[<=1](<> true)'
check uppaal/ranges.xta uppaal/ranges.q --coverage
check cli/models/bank.pml --coverage --statistics
check cli/models/forks.pml --stuck --non-progress
check cli/models/tank.m --keep-going --coverage
check aiger/models/lock.aag
check ../examples/semaphore.ks --explain
check ../examples/link.ks --abstract
check ../examples/channel.ks --only order --engine learn
check smv/fault-division.smv
check smv/refuse-misspelt-name.smv
check uppaal/refuse-xml-other.xml
check absent.smv
check equivalence/models/early.aut --property 'AG !deadlock'
compare equivalence/models/early.aut equivalence/models/late.aut
compare equivalence/models/early.aut equivalence/models/early.aut --show-relation
compare ../examples/similar.ks ../examples/similar.ks --show-relation \
    --relation simulation-equivalence
compare equivalence/models/early.aut absent.aut
compare equivalence/models/early.aut equivalence/models/late.aut --memory 1K
reduce equivalence/models/late.aut
reduce absent.aut
"""


def documents():
    for name, text in MODELS.items():
        Path(name).write_text(text + "\n")
    for name in MODELS:
        files = ["counting.xta", name] if name.endswith(".q") else [name]
        yield program.run("check", *files, "--json", "--save-trace", "saved.json").stdout
    yield Path("saved.json").read_text()
    for line in COMMANDS.strip().splitlines():
        yield program.run(*shlex.split(line), "--json", folder=ROOT / "tests").stdout


def resolved(schema, path):
    name = schema.get("$ref", "").rpartition("/")[2]
    return (SCHEMA["$defs"][name], name) if name else (schema, path)


def keys_used(value, schema, path):
    schema, path = resolved(schema, path)
    for item in value if isinstance(value, list) else []:
        yield from keys_used(item, schema["items"], path)
    for key in value if "properties" in schema else []:
        yield f"{path}.{key}"
        yield from keys_used(value[key], schema["properties"][key], f"{path}.{key}")


def keys_allowed(schema, path):
    if "items" in schema:
        yield from keys_allowed(schema["items"], path)
    for key, part in schema.get("properties", {}).items():
        same(schema["additionalProperties"], False)
        yield f"{path}.{key}"
        yield from keys_allowed(part, f"{path}.{key}")


def test_schema_and_output_agree():
    VALIDATOR.check_schema(SCHEMA)
    used = set()
    for document in map(json.loads, documents()):
        VALIDATOR.validate(document)
        assert not VALIDATOR.is_valid({**document, "other": 1})
        kind = next(each for each in SCHEMA["oneOf"] if fits(document, each))
        used.update(keys_used(document, kind, ""))
    allowed = {key for name, part in SCHEMA["$defs"].items() for key in keys_allowed(part, name)}
    same(sorted(allowed - used), UNSEEN)


def fits(document, kind):
    return set(resolved(kind, "")[0]["required"]) <= set(document)


def test_every_key_that_is_written_is_in_the_schema():
    """Also one that no command above brings out."""
    known = {
        key.rpartition(".")[2]
        for part in SCHEMA["$defs"].values()
        for key in keys_allowed(part, "")
    }
    for writer in ("write/report.c", "write/trace.c", "compare/write.c"):
        written = re.findall(
            r'scribe_set\w*\(by, \w+, "(\w+)"', (ROOT / "src/check" / writer).read_text()
        )
        assert written, writer
        same(set(written) - known, set())
