"""The first inputs and the dictionary of each parser, made from the project's own files."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_BYTES = 4096

EXTENSIONS = {
    "smv": [".smv"],
    "aiger": [".aag", ".aig"],
    "xml": [".xml"],
    "xta": [".xta", ".ta"],
    "promela": [".pml"],
    "murphi": [".m"],
    "ks": [".ks"],
    "aut": [".aut"],
    "hoa": [".hoa"],
    "formula": [],
    "trace": [],
    "order": [],
}

# The sources whose string literals are a parser's words.
PREPROCESSOR = ["lang/preprocess.c", "lang/condition.c", "lang/macros.c"]
WORDS = {
    "smv": ["lang/smv/tokens.c", "lang/smv/parse_psl.c", *PREPROCESSOR],
    "aiger": ["lang/aiger/read.c"],
    "xml": ["lang/uppaal/tokens.c", "lang/uppaal/parse_xml.c", "lang/uppaal/version.c"],
    "xta": ["lang/uppaal/tokens.c", "lang/uppaal/query.c", "lang/uppaal/reals.c"],
    "promela": ["lang/promela/tokens.c", *PREPROCESSOR],
    "murphi": ["lang/murphi/tokens.c"],
    "ks": ["lang/ks/tokens.c", "lang/ks/parse_*.c", "lang/temporal*.c"],
    "aut": ["lang/aut/*.c"],
    "hoa": ["lang/hoa/*.c"],
    "formula": ["lang/temporal*.c"],
    "trace": ["check/write/trace.c", "check/*/read_run.c"],
    "order": [],
}

# The hosts of fuzzer.c, each with a formula that fails in it or has a witness.
HOSTS = {
    "examples/request.smv": "G (request -> X status = ready)",
    "examples/handshake.smv": "AG EF FALSE",
    "examples/door.xta": "A[] deadlock",
    "examples/fischer.xta": "A<> P(1).cs",
    "examples/philosophers.pml": "[] <> false",
    "examples/token_ring.m": "F G false",
    "examples/vending.ks": "A (true U G false)",
    "examples/semaphore.ks": "AG AX false",
    "tests/equivalence/models/early.aut": "AG <a> true",
}
FORMULAS = ["G (p -> F q)", "p U (q R X r)", "G (p -> O q) & (p S !q)", "[]<>p && <>[](q W r)"]


def own_files(extensions):
    files = [*(ROOT / "examples").rglob("*"), *(ROOT / "tests").rglob("*")]
    return [path for path in files if path.suffix in extensions]


def with_queries(path):
    queries = path.with_suffix(".q")
    return path.read_bytes() + (b"\f" + queries.read_bytes() if queries.exists() else b"")


def made_by_kripke(parser, kripke, scratch):
    def output(*arguments):
        return subprocess.run([kripke, *arguments], cwd=ROOT, capture_output=True).stdout

    def converted(model, extension):
        output(
            "graph" if extension == ".aut" else "convert", model, "-o", scratch / f"seed{extension}"
        )
        return (scratch / f"seed{extension}").read_bytes()

    if parser == "aiger":
        models = ["examples/request.smv", "examples/gray.smv"]
        return [converted(model, extension) for model in models for extension in EXTENSIONS[parser]]
    if parser == "aut":
        return [converted(model, ".aut") for model in HOSTS if model.endswith(".ks")]
    if parser == "hoa":
        return [output("automaton", "--hoa", formula) for formula in FORMULAS]
    if parser == "trace":
        return [
            f"{host}\n".encode() + b"".join(line.strip() for line in report.splitlines())
            for host, formula in HOSTS.items()
            for report in [output("check", "--json", host, "--property", formula)]
        ]
    if parser == "formula":
        return [text.encode() for text in FORMULAS + [f"{h}\n{f}" for h, f in HOSTS.items()]]
    if parser == "order":
        return [b"tests/smv/order-file.smv\n" + path.read_bytes() for path in own_files([".ord"])]
    return []


def seeds(parser, kripke, scratch, more_folders):
    files = own_files(EXTENSIONS[parser])
    for folder in more_folders:
        found = (path for path in folder.rglob("*") if path.suffix in EXTENSIONS[parser])
        files += [path for path in found if path.stat().st_size <= MOST_BYTES]
    read = with_queries if parser == "xta" else Path.read_bytes
    return [read(path) for path in files] + made_by_kripke(parser, kripke, scratch)


def dictionary(parser):
    words = {"2147483647", "2147483648", "4294967296", "9223372036854775807", "65536", "-1", ".."}
    for pattern in WORDS[parser]:
        for source in (ROOT / "src").glob(pattern):
            for literal in re.findall(r'(?<!include )"([^"\\\n]+)"', source.read_text()):
                if " " not in literal or literal[0] == literal[-1] == " ":
                    words.update(word for word in literal.split() if word.isascii())
    return "".join(f'"{word}"\n' for word in sorted(words) if len(word) < 32)
