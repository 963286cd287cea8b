"""Run each `test_` function of a file in a fresh copy of the `models` beside it: `cases FILE`."""

import os
import runpy
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

from harness import tap


def judge(case, models):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(models, folder, dirs_exist_ok=True)
        os.chdir(folder)
        try:
            case()
        except Exception:
            return traceback.format_exc()
    return None


def main():
    file = Path(sys.argv[1]).resolve()
    cases = [item for item in runpy.run_path(str(file)).items() if item[0].startswith("test_")]
    tap.report((name, judge(case, file.parent / "models")) for name, case in cases)


if __name__ == "__main__":
    main()
