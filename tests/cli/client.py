"""Call the program as a script would."""

import json
import re
from pathlib import Path

from harness import program


def kripke(*arguments, exits, typed=""):
    run = program.run(*arguments, typed=typed)
    assert run.returncode == exits, f"exit {run.returncode}\n{run.stdout}{run.stderr}"
    return run


def report(*arguments, exits):
    return json.loads(kripke("check", "--json", *arguments, exits=exits).stdout)


def verdicts(found):
    return [program.verdict_of(result) for result in found["properties"]]


def model(text):
    Path("model.smv").write_text(f"MODULE main\n{text}\n")
    return "model.smv"


def network(text, system="P"):
    Path("model.xta").write_text(f"{text}\nsystem {system};\n")
    return "model.xta"


def asking(*queries):
    return [f"--property={query}" for query in queries]


def without_times(text):
    return re.sub(r" +\[\w+, [<\d.]+ m?s\]", "", text)


def same(got, expected):
    assert got == expected, f"got\n{got}\nexpected\n{expected}"


def has(text, part):
    assert part in text, f"no {part!r} in\n{text}"
