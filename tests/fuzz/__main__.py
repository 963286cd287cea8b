"""Check seeded random models, and shrink those on which two judges disagree.

    cd tests
    python3 -m fuzz 0 5000                            Kripke against the oracle
    python3 -m fuzz 0 5000 --style gates              only asynchronous gates
    python3 -m fuzz 0 5000 --against nusmv            Kripke against NuSMV
    python3 -m fuzz 0 5000 --against nusmv --oracle   the oracle against NuSMV
"""

import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from fuzz.checkers import BOUND, KRIPKE_OPTIONS, SAT_OPTIONS, ask_kripke, ask_nusmv
from fuzz.evaluate import Fault
from fuzz.generate import STYLES, generate
from fuzz.oracle import solve
from fuzz.shrink import shrink
from fuzz.text import smv_text
from fuzz.trials import Disagreement, NoAnswer, option_parser, print_tally
from harness import tap


def is_excused(have, want, shortest):
    """A lasso has no known shortest length, so a bounded search may miss any."""
    if have == "bounded":
        return want != "error" and (shortest is None or shortest > BOUND)
    return have == "?"


def compare(got, expected, model):
    if got.refused != expected.refused:
        kind = "refused" if got.refused else "accepted a reachable fault"
        return Disagreement(f"{kind} {got.remark.partition('error')[2][:16]}", got.remark)
    if len(got.verdicts) != len(expected.verdicts):
        return Disagreement("number of verdicts", str(got.verdicts))
    for n, (have, want) in enumerate(zip(got.verdicts, expected.verdicts)):
        shortest = expected.lengths[n] if expected.lengths else None
        if have != want and not is_excused(have, want, shortest):
            return Disagreement(model.properties[n].keyword, f"#{n + 1} {have}, expected {want}")
    if None not in (got.states, expected.states) and got.states != expected.states:
        return Disagreement("states", f"{got.states}, expected {expected.states}")
    pairs = zip(got.lengths or (), expected.lengths or ())
    if any(have not in (want, None) for have, want in pairs):
        return Disagreement("trace lengths", f"{got.lengths}, expected {expected.lengths}")
    return None


def model_for(seed, options):
    return generate(seed, options.against == "nusmv", options.style or STYLES)


class Trial:
    def __init__(self, options, folder):
        self.options, self.file = options, Path(folder, "model.smv")
        self.tally = Counter()

    def expected(self, model):
        self.file.write_text(smv_text(model))
        return ask_nusmv(self.file, model) if self.options.against == "nusmv" else solve(model)

    def disagreement(self, model, expected, flags):
        try:
            got = solve(model) if self.options.oracle else ask_kripke(self.file, flags)
        except NoAnswer as error:
            return Disagreement(str(error)[:48], str(error)[48:])
        return compare(got, expected, model)

    def shows(self, kind, flags, model):
        try:
            found = self.disagreement(model, self.expected(model), flags)
        except (NoAnswer, Fault):
            return False
        return found is not None and found.kind == kind

    def describe(self, model, flags):
        """The model with the header of a regression test."""
        expected = self.expected(model)
        header = [": ".join(self.disagreement(model, expected, flags) or ["does not repeat"])]
        header += [f"options: {' '.join(flags)}"] if flags else []
        header += ["refused:" if expected.refused else f"verdicts: {', '.join(expected.verdicts)}"]
        header += [] if expected.states is None else [f"states: {expected.states}"]
        return "".join(f"-- {' '.join(line.split())}\n" for line in header) + smv_text(model)

    def run(self, seed):
        """Returns the text of a small model that shows a disagreement, or None."""
        model = model_for(seed, self.options)
        try:
            expected = self.expected(model)
        except NoAnswer as error:
            print(f"seed {seed} is left out: {error}", file=sys.stderr)
            self.tally["models left out"] += 1
            return None
        self.tally.update(["models compared"] + ["refused"] * expected.refused)
        self.tally.update("values" if v[0] == "=" else v for v in expected.verdicts)
        for flags in [()] if self.options.oracle else KRIPKE_OPTIONS + SAT_OPTIONS:
            if found := self.disagreement(model, expected, flags):
                self.tally["disagreements"] += 1
                if self.tally["disagreements"] <= self.options.shrink:
                    model = shrink(model, partial(self.shows, found.kind, flags))
                return self.describe(model, flags)
        return None

    def outcomes(self):
        for seed in range(self.options.first, self.options.end):
            text = self.run(seed)
            if text and self.options.save:
                (self.options.save / f"{self.options.against}-{seed}.smv").write_text(text)
            yield f"seed {seed}", text and f"\n{text}"
        print_tally(self.tally)


def main():
    parser = option_parser("fuzz", __doc__, "nusmv")
    parser.add_argument("--style", choices=STYLES, action="append", help="only such models")
    options = parser.parse_args()
    if options.show:
        for seed in range(options.first, options.end):
            print(smv_text(model_for(seed, options)))
        return
    with tempfile.TemporaryDirectory() as folder:
        tap.report(Trial(options, folder).outcomes())


main()
