"""Check random Murphi models in several ways, against each other and against a naive search."""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

from harness import program, tap
from murphi_fuzz.models import Model, survey

CANDIDATES, FEWEST_STATES, MOST_STATES = 10, 15, 400
WAYS = (
    ("--no-reductions", "--threads", "1", "--tier", "interpreted", "--count-states"),
    ("--threads", "1", "--tier", "interpreted"),
    ("--threads", "2"),
)
NATIVE = ("--threads", "1", "--tier", "native")


def can_always_recover(found, goal):
    saved, size = {key for key, truth in goal.items() if truth}, -1
    while size != len(saved):
        size = len(saved)
        saved |= {key for key, after in found.successors.items() if after & saved}
    return len(saved) == len(found.states)


def allowed_verdicts(found):
    """For each property, a set: where a fault stands in the way, `error` is right too."""
    *invariants, cover, liveness = found.truths
    blocked = {"error"} if found.has_fault else set()

    def judged(is_true, truths=None):
        verdicts = {"holds" if is_true else "fails"}
        return verdicts | blocked | ({"error"} if None in (truths or {}).values() else set())

    allowed = [{"fails" if found.has_fault else "holds"}, judged(not found.has_deadlock)]
    allowed += [judged(all(truths.values()), truths) for truths in invariants]
    allowed.append(judged(any(cover.values()), cover))
    return [*allowed, judged(can_always_recover(found, liveness), liveness)]


def compare_ways(file, found, ways):
    allowed = allowed_verdicts(found) if found else None
    for options in ways:
        run = program.check(file, "--keep-going", *options)
        if run.returncode not in (0, 1):
            return f"exit {run.returncode} with {' '.join(options)}\n{run.stderr}"
        report = json.loads(run.stdout)
        verdicts = [result["verdict"] for result in report["properties"]]
        allowed = allowed or [
            {"holds", "fails", "error"} if verdict == "error" else {verdict, "error"}
            for verdict in verdicts
        ]
        if any(verdict not in fitting for verdict, fitting in zip(verdicts, allowed)):
            return f"{verdicts} with {' '.join(options)}; expected {allowed}"
        if found and not found.has_fault and "--count-states" in options:
            if report.get("states") != str(len(found.states)):
                return f"{report.get('states')} states; expected {len(found.states)}"
    return None


def compare_with_rumur(file):
    """On safety and the number of states, as Rumur stops at the first property that fails."""
    bare, source, verifier = (file.with_suffix(suffix) for suffix in (".bare.m", ".c", ".run"))
    bare.write_text(re.sub(r"(?m)^(invariant|cover|liveness) .*$", "", file.read_text()))
    flags = "--threads 1 --symmetry-reduction off --deadlock-detection off --value-type int32_t"
    subprocess.run(["rumur", "--quiet", *flags.split(), "-o", source, bare], check=True)
    subprocess.run(
        ["cc", "-std=c11", "-mcx16", "-w", source, "-o", verifier, "-pthread"], check=True
    )
    theirs = subprocess.run([verifier], capture_output=True, text=True, timeout=60)
    ours = json.loads(program.check(bare, "--keep-going", "--count-states").stdout)
    if (ours["properties"][0]["verdict"] == "holds") != (theirs.returncode == 0):
        return f"safety {ours['properties'][0]['verdict']}, but Rumur says\n{theirs.stdout[-600:]}"
    count = re.search(r"(\d+) states, \d+ rules", theirs.stdout)[1]
    if theirs.returncode == 0 and ours.get("states") != count:
        return f"{ours.get('states')} states, but Rumur has {count}"
    return None


def sample(seed):
    """Most random models are soon stuck, so this takes the first of a few that is lively."""
    for candidate in range(seed * CANDIDATES, (seed + 1) * CANDIDATES):
        model = Model(candidate, is_portable=seed % 3 == 0)
        found = survey(model, MOST_STATES)
        if not found or (len(found.states) >= FEWEST_STATES and found.has_fault <= seed % 2):
            break
    return model, found


def judge(seed, folder, with_rumur):
    model, found = sample(seed)
    file = folder / f"{seed}.m"
    file.write_text(model.text)
    if with_rumur:
        return compare_with_rumur(file)
    ways = WAYS + (NATIVE,) * (seed % 20 == 0)
    return compare_ways(file, found, ways)


def main():
    parser = argparse.ArgumentParser(prog="murphi_fuzz", description=__doc__)
    parser.add_argument("first", type=int, help="seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for the models")
    parser.add_argument("--rumur", action="store_true", help="compare every third with Rumur")
    asked = parser.parse_args()
    seeds = range(asked.first, asked.first + asked.count)
    seeds = [seed for seed in seeds if seed % 3 == 0 or not asked.rumur]
    with tempfile.TemporaryDirectory() as temporary:
        folder = asked.keep or Path(temporary)
        tap.report((f"seed {seed}", judge(seed, folder, asked.rumur)) for seed in seeds)


if __name__ == "__main__":
    main()
