"""Peers that write a verifier in C for each model. Only the run of that verifier is timed."""

import math
import re
import subprocess
from abc import abstractmethod
from pathlib import Path

from peers import Flags, Model, Peer

FIRST_DEPTH = 10**6
SCOUTING_BITS = 24


class Generator(Peer):
    """It has one setting, which is tuned."""

    is_tuned = True

    def settings(self, model: Model) -> list[Flags]:
        return [self.defaults]

    def command(self, model: Model, flags: Flags, workshop: Path, cap: float) -> list[str]:
        verifier, tuning = workshop / "verifier", workshop / "arguments"
        if not tuning.exists():
            for step in self.build_steps(model):
                subprocess.run(step, cwd=workshop, check=True, capture_output=True)
            tuning.write_text(" ".join(self.tune(model, verifier, cap)))
        return [str(verifier), *tuning.read_text().split()]

    @abstractmethod
    def build_steps(self, model: Model) -> list[list[str]]:
        """They leave `verifier` in the working folder."""

    def tune(self, model: Model, verifier: Path, cap: float) -> list[str]:
        return []

    def outcome(self, results: list[dict[str, str]]) -> list[str]:
        return ["holds" if all(result["verdict"] == "holds" for result in results) else "fails"]


class Spin(Generator):
    """Safety alone. A table gives the sizes of its hash table and stack, or a first run does."""

    name, program = "SPIN", "spin"
    switches: Flags = ("-DSAFETY", "-DNOCLAIM", "-DNOFAIR")
    search: Flags = ()
    our_property = 1

    def reads(self, model: Model) -> bool:
        return model.path.suffix == ".pml"

    def build_steps(self, model: Model) -> list[list[str]]:
        given = model.recipe.partition(";")[0].split() if not self.search else []
        compiler = given or ["gcc", "-O2", *self.switches]
        return [["spin", "-a", str(model.path)], [*compiler, "-w", "-o", "verifier", "pan.c"]]

    def tune(self, model: Model, verifier: Path, cap: float) -> list[str]:
        if model.recipe and not self.search:
            return model.recipe.partition("; pan")[2].split()
        depth = FIRST_DEPTH
        while True:
            loose = [*self.search, f"-w{SCOUTING_BITS}", f"-m{depth}"]
            try:
                output = subprocess.run(
                    [verifier, *loose],
                    cwd=verifier.parent,
                    capture_output=True,
                    text=True,
                    errors="replace",
                    timeout=2 * cap,
                ).stdout
            except subprocess.TimeoutExpired as late:
                if b"depth too small" not in (late.stdout or b""):
                    return loose
                output = "depth too small"
            if "depth too small" not in output:
                break
            depth *= 8
        found = re.search(r"depth reached (\d+).*?(\S+) states, stored", output, re.S)
        if not found:
            return loose
        bits = max(math.ceil(math.log2(1.5 * float(found[2]))), 18)
        return [*self.search, f"-w{bits}", f"-m{int(found[1]) + 10000}"]

    def verdicts(self, output: str) -> list[str]:
        errors = re.findall(r"errors: (\d+)", output)
        is_whole = "depth too small" not in output and "Search not completed" not in output
        return ["fails" if n != "0" else "holds" if is_whole else "unknown" for n in errors]

    def our_arguments(self, model: Model) -> list[str]:
        return ["--only", str(self.our_property), model.path.name]


class SpinLtl(Spin):
    """The first `ltl` block."""

    name = "SPIN (LTL)"
    switches, search, our_property = ("-DNOFAIR",), ("-a",), 2

    def reads(self, model: Model) -> bool:
        return super().reads(model) and bool(re.search(rb"^ltl\b", model.path.read_bytes(), re.M))


def has_scalarset(model: Model) -> bool:
    return b"scalarset" in model.path.read_bytes().lower()


class Rumur(Generator):
    """With no symmetry on either side."""

    name, program = "Rumur", "rumur"
    symmetry = "off"

    def reads(self, model: Model) -> bool:
        return model.path.suffix == ".m"

    def build_steps(self, model: Model) -> list[list[str]]:
        options = ["--threads", "1", "--symmetry-reduction", self.symmetry]
        options += ["--counterexample-trace", "off", "--output", "verifier.c"]
        compiler = ["gcc", "-std=c11", "-O3", "-march=native", "-mcx16", "-w"]
        return [
            ["rumur", *options, str(model.path)],
            [*compiler, "-o", "verifier", "verifier.c", "-lpthread"],
        ]

    def verdicts(self, output: str) -> list[str]:
        found = re.findall(r"^\s*(No error|\d+ error\(s\)) found", output, re.M)
        return ["holds" if words == "No error" else "fails" for words in found]

    def has_answered(self, status: int) -> bool:
        return status in (0, 1)

    def our_arguments(self, model: Model) -> list[str]:
        return [*(["--no-reductions"] if has_scalarset(model) else []), model.path.name]


class RumurSymmetric(Rumur):
    name, symmetry = "Rumur (symmetry)", "heuristic"

    def reads(self, model: Model) -> bool:
        return super().reads(model) and has_scalarset(model)

    def our_arguments(self, model: Model) -> list[str]:
        return [model.path.name]


VERIFIERS = (Spin(), SpinLtl(), Rumur(), RumurSymmetric())
