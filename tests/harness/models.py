"""Check models against what their leading comments say: `models FILE_OR_FOLDER...`."""

import json
import re
import shlex
import sys
from itertools import takewhile
from pathlib import Path

from harness import program, tap

FIELDS = ("options", "verdicts", "states", "warning", "refused")
FIELD = re.compile(rf"^\s*({'|'.join(FIELDS)}):(.*)", re.M)
LINE_COMMENTS = {".smv": "--", ".xta": "//", ".ta": "//", ".pml": "//", ".m": "--", ".ks": "//"}
SUFFIXES = (*LINE_COMMENTS, ".xml")


def leading_comments(model):
    text = model.read_text(encoding="utf-8-sig", errors="replace")
    if model.suffix == ".xml":
        return re.findall(r"<!--(.*?)-->", text.partition("<nta")[0], re.S)
    mark = LINE_COMMENTS[model.suffix]
    lines = takewhile(lambda line: line.startswith(mark), filter(str.strip, text.splitlines()))
    return [line.removeprefix(mark) for line in lines]


def read_header(model):
    header = {field: [] for field in FIELDS}
    for field, value in FIELD.findall("\n".join(leading_comments(model))):
        header[field].append(value.strip())
    return header


def judge_refusal(expected, run):
    place, _, text = expected.partition(" ")
    if run.returncode != 2:
        return f"exit {run.returncode}, expected a refusal\n{run.stderr}"
    if not re.search(rf":{re.escape(place)}\b", run.stderr) or text not in run.stderr:
        return f"expected a refusal at {place} with '{text}', got\n{run.stderr}"
    return None


def judge_report(header, run):
    expected = " ".join(header["verdicts"]).replace(",", " ").split()
    if run.returncode not in (0, 1, 3):
        return f"exit {run.returncode}\n{run.stderr}"
    report = json.loads(run.stdout)
    verdicts = [program.verdict_of(result) for result in report["properties"]]
    if verdicts != expected:
        return f"verdicts {', '.join(verdicts)}; expected {', '.join(expected)}"
    if run.returncode != program.exit_code_for(verdicts):
        return f"exit {run.returncode} does not match the verdicts\n{run.stderr}"
    if header["states"] and [report.get("states")] != header["states"]:
        return f"{report.get('states')} states, expected {header['states'][0]}"
    warnings = [warning["message"] for warning in report.get("warnings", [])]
    for text in header["warning"]:
        if not any(text in warning for warning in warnings):
            return f"no warning with '{text}' among {warnings}"
    return None


def judge(model):
    """What is wrong with the program's answer, or None."""
    header = read_header(model)
    if bool(header["verdicts"]) == bool(header["refused"]):
        return "the header needs either `verdicts:` or `refused:`"
    options = shlex.split(" ".join(header["options"]))
    run = program.check(model, *options, *(["--count-states"] if header["states"] else []))
    if header["refused"]:
        return judge_refusal(header["refused"][0], run)
    return judge_report(header, run)


def models_in(path):
    if path.is_dir():
        return sorted(file for file in path.iterdir() if file.suffix in SUFFIXES)
    return [path]


def main():
    models = [model for path in sys.argv[1:] for model in models_in(Path(path).resolve())]
    tap.report((model.name, judge(model)) for model in models)


if __name__ == "__main__":
    main()
