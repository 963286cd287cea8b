"""Check seeded random Promela models in several ways, which must all give the same verdicts.

    cd tests
    python3 -m promela_fuzz 0 1000           with and without reductions, compiler and threads
    python3 -m promela_fuzz 0 100 --spin     also against SPIN's verdicts and state counts
    python3 -m promela_fuzz 7 8 --show       print a model
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import program, tap
from promela_fuzz.generate import generate
from promela_fuzz.spin import NoAnswer, ask_spin

PLAIN = ("--no-reductions", "--tier", "interpreted", "--threads", "1", "--count-states")
SETTINGS = (("--tier", "interpreted", "--threads", "1"), ("--threads", "2"))
FAIR = ("--weak-fairness", "--non-progress", "--stuck")
NATIVE = ("--tier", "native")
NATIVE_EVERY = 8  # since each may need the C compiler
ROOM = ("--memory", "200M", "--timeout", "10")


class Disagreement(Exception):
    pass


def ask_kripke(model, options):
    run = program.check(model, *options, *ROOM)
    if run.returncode not in (0, 1, 3):
        raise Disagreement(f"exit {run.returncode} with {' '.join(options)}\n{run.stderr}")
    report = json.loads(run.stdout)
    verdicts = [result["verdict"] for result in report["properties"]]
    if "unknown" in verdicts:
        raise NoAnswer("too large")
    return verdicts, report.get("states")


def compare(model, seed, with_spin):
    plain = ask_kripke(model, PLAIN)
    for options in SETTINGS + (NATIVE,) * (seed % NATIVE_EVERY == 0):
        verdicts = ask_kripke(model, options)[0]
        if verdicts != plain[0]:
            raise Disagreement(f"{verdicts} with {' '.join(options)}, but {plain[0]} unreduced")
    fair, unreduced = (ask_kripke(model, FAIR + more)[0] for more in (SETTINGS[0], PLAIN))
    if fair != unreduced:
        raise Disagreement(f"{fair} with {' '.join(FAIR)}, but {unreduced} unreduced")
    if with_spin and (theirs := ask_spin(model)) != plain:
        raise Disagreement(f"{plain}, but SPIN has {theirs}")
    return plain[0]


def outcomes(options, folder):
    tally = Counter()
    model = Path(folder, "model.pml")
    for seed in range(options.first, options.end):
        model.write_text(generate(seed))
        try:
            tally.update(compare(model, seed, options.spin))
            yield f"seed {seed}", None
        except NoAnswer as reason:
            print(f"seed {seed} is left out: {reason}", file=sys.stderr)
            tally["left out"] += 1
        except Disagreement as found:
            yield f"seed {seed}", str(found)
    print(f"# {dict(tally)}")


def main():
    parser = argparse.ArgumentParser(
        "promela_fuzz", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("end", type=int, help="the seed after the last")
    parser.add_argument("--spin", action="store_true", help="compare with SPIN")
    parser.add_argument("--show", action="store_true", help="only print the models")
    options = parser.parse_args()
    if options.show:
        print(*map(generate, range(options.first, options.end)), sep="\n")
        return
    with tempfile.TemporaryDirectory() as folder:
        tap.report(outcomes(options, folder))


if __name__ == "__main__":
    main()
