"""Searches that are saved, and go on."""

import ctypes
import resource
import shutil
import struct
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from cli.client import has, same, verdicts
from cluster import ranks
from cluster.wheels import FAR_CORNER, wheels
from harness import program

SELDOM = ("--checkpoint=saved",)
OFTEN = (*SELDOM, "--checkpoint-every=0.000001")
GENERATION, CONDUCT = slice(24, 32), 32  # places in a file


def save_midway(count, *options):
    """A stressed build has such short stretches that it would save thousands of times."""
    for seconds in ("0.05", "0.005", "0.000001"):
        ranks.report(count, *options, "--checkpoint=saved", f"--checkpoint-every={seconds}")
        if list(Path().glob("saved/*.checkpoint")):
            return
    raise AssertionError("nothing was saved")


def test_a_search_goes_on_with_other_threads():
    options = (wheels(invariant=FAR_CORNER), "--count-states", "--keep-going", "--engine=explicit")
    expected = ranks.outcome(ranks.report(0, *options))
    for count, first, second in ((0, "2", "1"), (0, "1", "3"), (2, "1", "2")):
        shutil.rmtree("saved", ignore_errors=True)
        save_midway(count, *options, "--threads", first)
        found = ranks.report(count, *options, *SELDOM, "--threads", second)
        same((ranks.outcome(found), ranks.has_resumed(found)), (expected, True))


def test_a_time_limit_loses_no_state():
    options = (wheels(14), "--count-states", "--engine=explicit", "--threads=2", *SELDOM)
    seconds = 0.004
    while "states" not in (found := ranks.report(0, *options, f"--timeout={seconds}")):
        seconds *= 1.5
    same((verdicts(found), found["states"]), (["holds"] * 4, str(14**5)))


def refusal(count, *options):
    done = ranks.run(count, *options, *SELDOM)
    same((done.returncode, done.stdout), (2, ""))
    return done.stderr


def test_foreign_and_damaged_checkpoints_are_refused():
    save_midway(0, wheels())
    has(refusal(0, wheels(8)), "of another model")
    has(refusal(0, wheels(), "--only=1"), "other properties")
    has(refusal(2, wheels()), "another number of ranks")
    (file,) = Path().glob("saved/*.checkpoint")
    whole = file.read_bytes()
    middle = len(whole) // 2
    for damaged in (whole[:-1], whole[:9], whole[:middle] + b"\x5a\xa5" + whole[middle + 2 :]):
        file.write_bytes(damaged)
        has(refusal(0, wheels()), "is damaged")
        same(file.read_bytes(), damaged)


def test_every_file_and_constant_of_a_model_counts():
    Path("most.h").write_text("#define MOST 200\n")
    Path("pair.pml").write_text(
        """#include "most.h"
        byte left, right;
        active proctype walk() {
            do :: left < MOST -> left++ :: right < MOST -> right++ :: assert(left + right < SUM) od
        }"""
    )
    save_midway(0, "pair.pml", "-DSUM=401", "--engine=explicit")
    has(refusal(0, "pair.pml", "-DSUM=2"), "of another model")
    has(refusal(0, "pair.pml", "-DSUM=401", "--no-reductions"), "or options")
    Path("most.h").write_text("#define MOST 201\n")
    has(refusal(0, "pair.pml", "-DSUM=401"), "of another model")


def test_properties_with_one_text_are_told_apart():
    model = Path(wheels())
    twin = "ruleset i : {0} .. {0} do invariant wheel[2] != 0 | i = 1 end;\n"
    model.write_text(model.read_text() + twin.format(1) + twin.format(2))
    save_midway(0, model, "--only=5", "--no-reductions", "--engine=explicit")
    has(refusal(0, model, "--only=6", "--no-reductions"), "other properties")


def test_a_model_that_is_lowered_anew_is_searched_anew():
    for count in (0, 0, 2):
        found = ranks.report(count, "deep.m", "--only=small", *OFTEN, f"--checkpoint=of-{count}")
        same(verdicts(found), ["fails"])


def test_a_build_that_searches_in_another_way_refuses():
    save_midway(0, wheels())
    (file,) = Path().glob("saved/*.checkpoint")
    body = bytearray(file.read_bytes()[:-8])
    body[CONDUCT] ^= 1
    xxh64 = ctypes.CDLL("libxxhash.so.0").XXH64
    xxh64.argtypes = (ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64)
    xxh64.restype = ctypes.c_uint64
    file.write_bytes(
        body + struct.pack("Q", xxh64(bytes(body), len(body), int(file.name[:16], 16)))
    )
    has(refusal(0, wheels()), "searches this model in another way")


@contextmanager
def endless_search(**how):
    command = [program.KRIPKE, "check", wheels(80), "--engine=explicit", "--threads=1", *OFTEN]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **how) as job:
        try:
            while job.poll() is None and not list(Path().glob("saved/*.checkpoint")):
                time.sleep(0.01)
            yield job
        finally:
            job.kill()


def test_a_folder_serves_one_run_at_a_time():
    with endless_search():
        has(refusal(0, "wheels.m"), "another check is using it")


def test_a_checkpoint_outlasts_a_kill_and_a_full_disk():
    def confine():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    with endless_search():
        (file,) = Path().glob("saved/*.checkpoint")
    last = file.read_bytes()
    with endless_search(preexec_fn=confine) as job:
        has(job.stderr.readline(), "went on from the checkpoint")
        has(job.stderr.readline(), "could not be saved in `saved`: File too large")
    same(file.read_bytes(), last)


def test_other_files_in_the_folder_are_left_alone():
    Path("saved").mkdir()
    Path("saved/weights.checkpoint").write_text("mine")
    same(verdicts(ranks.report(0, wheels(3), *OFTEN)), ["holds"] * 4)
    same(Path("saved/weights.checkpoint").read_text(), "mine")


def test_ranks_go_on_only_together():
    save_midway(2, wheels(), "--threads=1")
    (second,) = Path().glob("saved/*-1.checkpoint")
    draft = second.rename(f"{second}.new")  # as after a crash between the two renamings
    assert ranks.has_resumed(ranks.report(2, wheels(), *SELDOM)) and not draft.exists()

    (first,) = Path().glob("saved/*-0.checkpoint")
    shutil.copy(first, second)
    has(refusal(2, wheels()), f"rank 1 could not go on: the checkpoint `{second}` is damaged")

    older = bytearray(second.read_bytes())
    older[GENERATION] = struct.pack("Q", 1)
    second.write_bytes(older)
    draft.write_bytes(older[:100])
    has(refusal(2, wheels()), "is damaged")
    same(second.read_bytes(), older)

    second.unlink()
    draft.unlink()
    has(refusal(2, wheels()), "is missing")


def test_what_cannot_be_saved_is_refused():
    has(refusal(0, wheels(), "--engine=bdd"), "rules out `--engine bdd`")
    Path("saved").write_text("")
    has(refusal(0, wheels()), "cannot keep checkpoints in `saved`")


def test_each_format_still_opens():
    for count, folder in ((0, "dials-1"), (2, "dials-2")):
        found = ranks.report(
            count, "dials.m", "--keep-going", "--count-states", "--checkpoint", folder
        )
        same(verdicts(found), ["holds", "holds", "fails", "fails", "holds"])
        same((ranks.has_resumed(found), found["states"]), (True, "400"))
