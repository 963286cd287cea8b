"""Run the commands of docs/tutorial.md, and compare its output, pictures and models with theirs."""

import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import program, tap

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "tutorial.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


def plain(text):
    """Without the engine and its time, and without empty lines."""
    return re.sub(r"\n+", "\n", re.sub(r" +\[\w+, [<\d.]+ m?s\]", "", text))


def output_of(command, folder):
    return subprocess.run(
        [program.KRIPKE, *shlex.split(command)[1:]],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=program.TIMEOUT_S,
    ).stdout


def judge_command(command, shown, folder):
    found = plain(output_of(command, folder))
    pattern = ".*".join(map(re.escape, re.split(r"(?m)^ *\.\.\.\n", plain(shown))))
    return None if re.fullmatch(pattern, found, re.S) else f"got\n{found}expected\n{shown}"


def judge_picture(name, folder):
    """Layouts differ between versions of Graphviz, and texts do not."""
    shown, drawn = (
        sorted(re.findall(r">([^<]*)</text>", path.read_text()))
        for path in (ROOT / "docs" / "pictures" / name, Path(folder) / name)
    )
    return None if shown == drawn else f"got {drawn}\nexpected {shown}"


def judge_model(shown):
    is_quoted = any(shown in path.read_text() for path in (ROOT / "examples").glob("*.ks"))
    return None if is_quoted else "no example has this text"


def trials(folder):
    for block in blocks("console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            yield command, judge_command(command, shown, folder)
    for name in re.findall(r"\(pictures/(.*?)\)", PAGE):
        yield name, judge_picture(name, folder)
    for shown in blocks("ks"):
        yield shown.splitlines()[0], judge_model(shown)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "examples", scratch, dirs_exist_ok=True)
        tap.report(trials(scratch))
