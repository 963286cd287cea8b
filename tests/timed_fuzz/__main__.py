"""Check seeded random timed networks, and shrink those on which two judges disagree.

    cd tests
    python3 -m timed_fuzz 0 1000                               Kripke against the oracle
    python3 -m timed_fuzz 0 1000 --against tchecker            Kripke against TChecker
    python3 -m timed_fuzz 0 1000 --against tchecker --oracle   the oracle against TChecker
    python3 -m timed_fuzz 0 1000 --untimed                     both engines, without clocks
"""

import sys
import tempfile
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

from fuzz.trials import Disagreement, option_parser, print_tally
from harness import tap
from timed_fuzz import judge
from timed_fuzz.generate import candidates
from timed_fuzz.model import OutOfScope
from timed_fuzz.oracle import solve
from timed_fuzz.shrink import shrink
from timed_fuzz.tchecker import ask_tchecker
from timed_fuzz.text import texts_by_suffix

# Most random networks are soon stuck. Each seed looks for one with this many discrete states.
LIVELINESS = (1, 4, 8, 8, 12, 16, 24)
MOST_CANDIDATES = 20


def sample(seed, portable, is_untimed):
    """A model that the oracle can solve, with its solution."""
    solved = []
    for model in islice(candidates(seed, portable, is_untimed=is_untimed), MOST_CANDIDATES):
        try:
            solved.append((model, solve(model)))
        except OutOfScope:
            continue
        if solved[-1][1].discrete_states >= LIVELINESS[seed % len(LIVELINESS)]:
            break
    if not solved:
        raise OutOfScope("too large")
    return max(solved, key=lambda pair: pair[1].discrete_states)


def write(model, stem, header=()):
    """Returns the model's own file."""
    texts = texts_by_suffix(model)
    own = next(iter(texts))
    comment = "<!-- {} -->\n" if model.is_xml else "// {}\n"
    texts[own] = "".join(comment.format(" ".join(line.split())) for line in header) + texts[own]
    stem.with_suffix(".q").unlink(missing_ok=True)
    for suffix, text in texts.items():
        stem.with_suffix(suffix).write_text(text)
    return stem.with_suffix(own)


class Trial:
    def __init__(self, options, folder):
        self.options, self.stem = options, Path(folder, "model")
        self.is_portable = options.against == "tchecker"
        self.tally = Counter()

    def disagreement(self, model, expected, flags):
        if not self.options.oracle:
            return judge.disagreement(write(model, self.stem), model, expected, flags)
        have, want = ([a.verdict for a in s.answers] for s in (solve(model), expected))
        return Disagreement("verdicts", f"{have}, expected {want}") if have != want else None

    def judged(self, model, flags):
        expected = ask_tchecker(model) if self.is_portable else solve(model)
        return self.disagreement(model, expected, flags)

    def shows(self, kind, flags, model):
        try:
            found = self.judged(model, flags)
        except OutOfScope:
            return False
        return found is not None and found.kind == kind

    def shrunk(self, model, flags, found):
        if "--only" in flags:
            alone = model._replace(queries=(model.queries[int(flags[1]) - 1],))
            if not self.shows(found.kind, flags[2:], alone):
                return model, flags
            model, flags = alone, flags[2:]
        return shrink(model, partial(self.shows, found.kind, flags)), flags

    def describe(self, seed, model, flags, found):
        self.tally["disagreements"] += 1
        if self.tally["disagreements"] <= self.options.shrink:
            model, flags = self.shrunk(model, flags, found)
            found = self.judged(model, flags) or found
        header = [": ".join(found), *[f"options: {' '.join(flags)}"] * bool(flags)]
        if self.options.save:
            write(model, self.options.save / f"{self.options.against}-{seed}", header)
        return "\n".join((*header, *texts_by_suffix(model).values()))

    def case(self, seed):
        """A model and its expected answers."""
        if self.is_portable and seed % 2 and not self.options.oracle:
            model = next(candidates(seed, portable=True, is_large=True))
            return model, ask_tchecker(model)
        model, solution = sample(seed, self.is_portable, self.options.untimed)
        return model, ask_tchecker(model) if self.is_portable else solution

    def run(self, seed):
        """Returns the text of a small model that shows a disagreement, or None."""
        try:
            model, expected = self.case(seed)
        except OutOfScope as reason:
            print(f"seed {seed} is left out: {reason}", file=sys.stderr)
            self.tally["models left out"] += 1
            return None
        self.tally["models compared"] += 1
        self.tally.update(answer.verdict or "without an opinion" for answer in expected.answers)
        settings = judge.settings_for(model, self.options.untimed)
        for flags in [()] if self.options.oracle else settings:
            if found := self.disagreement(model, expected, flags):
                return self.describe(seed, model, flags, found)
        return None

    def outcomes(self):
        for seed in range(self.options.first, self.options.end):
            yield f"seed {seed}", self.run(seed)
        print_tally(self.tally)


def main():
    parser = option_parser("timed_fuzz", __doc__, "tchecker")
    parser.add_argument("--untimed", action="store_true", help="only networks without clocks")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(options, folder)
        if not options.show:
            tap.report(trial.outcomes())
        for seed in range(options.first, options.end):
            print(*texts_by_suffix(trial.case(seed)[0]).values(), sep="\n")


if __name__ == "__main__":
    main()
