"""Reproduce the quotients and relations of a corpus: `python3 -m equivalence.corpus FOLDER`."""

import csv
import json
import sys
from pathlib import Path

from harness import program, tap

RELATIONS = {
    "strongly_bisimilar": "bisimulation",
    "simulated_by": "simulation",
    "simulation_equivalent": "simulation-equivalence",
    "ready_simulated_by": "ready-simulation",
    "traces_included_in": "trace-inclusion",
    "trace_equivalent": "trace",
    "weak_trace_equivalent": "weak-trace",
}


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def judge_quotient(folder, row, relation, column):
    run = program.run("reduce", "--json", "--relation", relation, folder / row["model"])
    if run.returncode:
        return run.stderr
    found = json.loads(run.stdout)
    got = [size[key] for size in (found["original"], found) for key in ("states", "transitions")]
    keys = ["states", "transitions", f"{column}_states", f"{column}_transitions"]
    expected = [int(row[key]) for key in keys]
    return None if got == expected else f"got {got}, expected {expected}"


def judge_pair(folder, row):
    sides = {"left": folder / row["left"], "right": folder / row["right"]}
    run = program.run(
        "compare", "--json", "--relation", RELATIONS[row["relation"]], *sides.values()
    )
    if run.returncode != (row["verdict"] == "fails"):
        return f"exit {run.returncode}, expected `{row['verdict']}`\n{run.stderr}"
    found = json.loads(run.stdout)
    for side, path in {} if found["related"] else sides.items():
        checked = program.run("check", path, "--property", found["formula"])
        if checked.returncode != (side != found["holds_in"]):
            return f"`{found['formula']}` gives exit {checked.returncode} on {path}"
    return None


def outcomes(folder):
    for row in rows(folder / "expected.tsv"):
        for relation, column in ("bisimulation", "strong"), ("branching", "branching"):
            yield f"{row['model']} {relation}", judge_quotient(folder, row, relation, column)
    for row in rows(folder / "pairs.tsv"):
        yield f"{row['left']} {row['relation']} {row['right']}", judge_pair(folder, row)


if __name__ == "__main__":
    tap.report(outcomes(Path(sys.argv[1])))
