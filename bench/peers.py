"""The checkers that Kripke is raced against: how to run each, and how to read its verdicts."""

import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

Flags = tuple[str, ...]


class Model(NamedTuple):
    path: Path  # of the file that Kripke reads
    favourite: Flags = ()  # the peer's best setting, where a table gives it
    recipe: str = ""  # likewise, how to build and run its verifier

    @staticmethod
    def at(path: Path, tck_arguments: str = "", recipe: str = "") -> "Model":
        ours = path.with_suffix(".xta") if path.suffix == ".tck" else path
        return Model(ours, tuple(re.sub(r"-l \S+", "", tck_arguments).split()), recipe)


class Peer(ABC):
    name: str
    program: str
    defaults: Flags = ()
    unsound: tuple[Flags, ...] = ()  # settings that are known to change verdicts
    is_tuned = False  # it has only one setting, its best

    @abstractmethod
    def reads(self, model: Model) -> bool:
        ...

    @abstractmethod
    def settings(self, model: Model) -> list[Flags]:
        """The likeliest to win first. One is `defaults`."""

    @abstractmethod
    def verdicts(self, output: str) -> list[str]:
        ...

    def comparable(self, kind: str, verdict: str) -> str:
        """One of Kripke's results, in the form that `verdicts` gives."""
        return verdict

    def outcome(self, results: list[dict[str, str]]) -> list[str]:
        return [self.comparable(r["kind"], r.get("value", r["verdict"])) for r in results]

    def has_answered(self, status: int) -> bool:
        return status == 0

    def command(self, model: Model, flags: Flags, workshop: Path, cap: float) -> list[str]:
        """`workshop` is a folder for this peer and model alone."""
        return [self.program, *flags, *self.arguments(model)]

    def arguments(self, model: Model) -> list[str]:
        return [model.path.name]

    def our_arguments(self, model: Model) -> list[str]:
        return [model.path.name]


class NuSMV(Peer):
    name = program = "NuSMV"
    unsound = (("-coi",),)

    def reads(self, model: Model) -> bool:
        return model.path.suffix.lower() == ".smv"

    def settings(self, model: Model) -> list[Flags]:
        order = model.path.with_suffix(".ord")
        ordered: list[Flags] = [("-i", order.name)] if order.exists() else []
        return [("-dynamic",), *ordered, self.defaults, ("-df",), ("-coi",)]

    def verdicts(self, output: str) -> list[str]:
        """It reorders properties and rewrites their text, so only kinds and verdicts can match."""
        result = r"^-- (specification|invariant|the result of) .*? is (\w+)$"
        return [f"{kind} {word}" for kind, word in re.findall(result, output, re.M | re.S)]

    def comparable(self, kind: str, verdict: str) -> str:
        heading = {"invariant": "invariant", "compute": "the result of"}.get(kind, "specification")
        return f"{heading} {dict(holds='true', fails='false').get(verdict, verdict)}"


class TChecker(Peer):
    """It reads the `.tck` twin of an `.xta`. The race is on the first query of the `.q`, which says
    that some locations are never all occupied; a comment there gives their labels in the twin."""

    name, program = "TChecker", "tck-reach"
    defaults = ("-a", "covreach", "-s", "bfs")  # it has no default algorithm

    def labels(self, model: Model) -> str | None:
        found = re.search(r"labels (\S+) in the \.tck", model.path.with_suffix(".q").read_text())
        return found[1] if found else None

    def reads(self, model: Model) -> bool:
        has_twin = all(model.path.with_suffix(suffix).exists() for suffix in (".q", ".tck"))
        return model.path.suffix == ".xta" and has_twin and self.labels(model) is not None

    def settings(self, model: Model) -> list[Flags]:
        algorithms = ("aLU-covreach", "covreach", "concur19")
        every: list[Flags] = [
            ("-a", a, "-s", order) for a in algorithms for order in ("bfs", "dfs")
        ]
        return list(dict.fromkeys(filter(None, [model.favourite, *every])))

    def verdicts(self, output: str) -> list[str]:
        return re.findall(r"^REACHABLE (\w+)$", output, re.M)

    def comparable(self, kind: str, verdict: str) -> str:
        return {"holds": "false", "fails": "true"}.get(verdict, verdict)

    def arguments(self, model: Model) -> list[str]:
        return ["-l", str(self.labels(model)), model.path.with_suffix(".tck").name]

    def our_arguments(self, model: Model) -> list[str]:
        return ["--only", "1", model.path.name, model.path.with_suffix(".q").name]


class Pdr(Peer):
    """Without the commands before `pdr` it starts every latch at 0, and takes constraints for
    properties. It gives one verdict for a whole file."""

    name, program = "ABC", "berkeley-abc"
    is_tuned = True

    def reads(self, model: Model) -> bool:
        return model.path.suffix == ".aig"

    def settings(self, model: Model) -> list[Flags]:
        return [self.defaults]

    def verdicts(self, output: str) -> list[str]:
        words = re.findall(r"Property proved|was asserted in frame", output)
        return ["holds" if "proved" in word else "fails" for word in words[:1]]

    def outcome(self, results: list[dict[str, str]]) -> list[str]:
        return ["fails" if any(result["verdict"] == "fails" for result in results) else "holds"]

    def command(self, model: Model, flags: Flags, workshop: Path, cap: float) -> list[str]:
        (workshop / "model.aig").write_bytes(model.path.read_bytes())
        return [self.program, "-c", "read model.aig; logic; undc; strash; zero; fold; pdr"]


PEERS = (NuSMV(), TChecker(), Pdr())
