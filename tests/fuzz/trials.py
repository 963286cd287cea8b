"""What the fuzzers share: their options, running Kripke, and the loop that shrinks a model."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from harness import program


class Disagreement(NamedTuple):
    kind: str  # shrinking keeps this
    detail: str


class NoAnswer(Exception):
    pass


class Refusal(NoAnswer):
    pass


def report_on(file, options):
    """Kripke's JSON report."""
    try:
        run = program.check(file, "--timeout", "10", *options)
    except subprocess.TimeoutExpired:
        raise NoAnswer("ran past its time limit") from None
    if run.returncode == 2:
        raise Refusal(run.stderr.partition("\n")[0])
    if run.returncode not in (0, 1, 3):
        raise NoAnswer(f"exit {run.returncode}: {run.stderr.strip()[:300]}")
    report = json.loads(run.stdout)
    if run.returncode != program.exit_code_for([*map(program.verdict_of, report["properties"])]):
        raise NoAnswer(f"exit {run.returncode} does not match the verdicts")
    return report


def without_each(items):
    return (items[:n] + items[n + 1 :] for n in range(len(items)))


def with_each_simpler(items, simpler):
    for n, item in enumerate(items):
        yield from (items[:n] + (other,) + items[n + 1 :] for other in simpler(item))


def minimise(model, smaller_models, is_kept):
    """After a success, goes on from the same place: what came before will mostly fail again."""
    changed = True
    while changed:
        changed, place, candidates = False, 0, list(smaller_models(model))
        while place < len(candidates):
            if is_kept(candidates[place]):
                changed, model = True, candidates[place]
                candidates = list(smaller_models(model))
            else:
                place += 1
    return model


def option_parser(name, description, peer):
    parser = argparse.ArgumentParser(
        name, description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("end", type=int, help="the seed after the last")
    parser.add_argument("--against", choices=("oracle", peer), default="oracle")
    parser.add_argument("--oracle", action="store_true", help="test the oracle, not Kripke")
    parser.add_argument("--shrink", type=int, default=5, metavar="N", help="shrink the first N")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write disagreements here")
    parser.add_argument("--show", action="store_true", help="only print the models")
    return parser


def print_tally(tally):
    print("# " + ", ".join(f"{count} {what}" for what, count in sorted(tally.items())))
