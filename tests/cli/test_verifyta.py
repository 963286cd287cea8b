"""`kripke verifyta`."""

import os
import subprocess
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from cli.client import has, kripke, network, same
from harness.program import KRIPKE

LAMP = """
clock x; chan press; bool lit;
process Lamp(int level) {
    state off, on {x <= 7};
    init off;
    trans off -> off { guard false; },
          off -> on { select k : int[3,3]; guard x > 2; sync press?; assign x = 0, lit = true; };
}
process User() { state idle; init idle; trans idle -> idle { sync press!; }; }
L = Lamp(5);
"""
XTR = (
    "0 0 \n.\n0 1 0\n.\n.\n0 5 \n.\n1 0 \n.\n0 1 0\n.\n1 0 14\n.\n.\n1 5 \n.\n1 0 ; 0 1 3 ; .\n.\n"
)
FORK = """<nta><declaration>clock x;</declaration><template><name>P</name>
<location id="a"><name>a</name></location><location id="b"><name>b</name></location>
<branchpoint id="p"/><init ref="a"/>
<transition><source ref="a"/><target ref="p"/></transition>
<transition><source ref="p"/><target ref="b"/></transition>
</template><system>system P;</system><queries><query><formula/></query>
<query><formula>E&lt;&gt; P.b</formula></query></queries></nta>"""


def verifyta(*flags, queries=("E<> L.on",), exits=0):
    Path("asked.q").write_text("\n".join(queries))
    return kripke("verifyta", *flags, network(LAMP, "L, User"), "asked.q", exits=exits)


def test_verdicts():
    run = verifyta("-q", queries=["E<> L.on", "// why", "A[] !lit"])
    first = "\nVerifying formula 1 at asked.q:1\n -- Formula is satisfied.\n"
    same(run.stdout, first + "\nVerifying formula 2 at asked.q:3\n -- Formula is NOT satisfied.\n")
    same(run.stderr, "")
    same(verifyta("-q", "--query-index", "0", queries=["E<> L.on", "A[] !lit"]).stdout, first)


def test_link_and_queries_of_a_model():
    os.symlink(KRIPKE, "verifyta")
    Path("fork.xml").write_text(FORK)
    command = ["./verifyta", "fork.xml", "-t", "1", "-f", "run"]
    printed = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    has(printed, "Options for the verification:\n  Generating shortest trace\n")
    has(printed, " at /nta/queries/query[2]/formula\n -- Formula is satisfied.\n")
    has(Path("run-1.xtr").read_text(), "\n0 1 ; 0 0 ; .\n")


def test_the_paths_of_queries_on_one_line():
    more = "<query><formula/></query><query><formula>E&lt;&gt; true</formula></query>" * 2
    Path("fork.xml").write_text(FORK.replace("</queries>", f"{more}</queries>").replace("\n", ""))
    printed = kripke("verifyta", "fork.xml", exits=0).stdout
    for number in 1, 2, 3:
        has(printed, f"{number} at /nta/queries/query[{2 * number}]/formula")


def test_the_path_of_a_query_however_the_file_is_saved():
    text = FORK.replace("<queries>", "<queries><!--\n<query/> -->\n")
    text = text.replace("</queries>", "\n<query><formula/></query></queries>")
    for end, encoding in [("\n", "utf-16"), ("\r", "ascii"), ("\r\n", "utf-8-sig"), ("", "ascii")]:
        Path("fork.xml").write_bytes(text.replace("\n", end).encode(encoding))
        has(kripke("verifyta", "fork.xml", exits=0).stdout, "1 at /nta/queries/query[2]/formula")


def test_a_file_of_another_language():
    Path("other.xta").write_text("MODULE main\nVAR x : boolean;\n")
    has(kripke("verifyta", "other.xta", exits=1).stderr, "[note] `other.xta` seems to be")


def test_flags_that_tune():
    plain = verifyta("-q").stdout
    for order in "012":
        same(verifyta("-qsCT", "-S2", "-n", "3", "-H", "27", f"-o{order}").stdout, plain)
    has(verifyta("-o1", "-S0").stdout, "is depth first\n  Using no space optimisation\n")


def test_what_is_lacked_is_refused_by_name():
    for flag in ["-E", "--learning-method", "-t3"]:
        run = verifyta(flag, exits=1)
        same(run.stdout, "")
        has(run.stderr, flag.rstrip("3"))


def test_version():
    words = kripke("verifyta", "-v", exits=0).stdout.split()
    same((words[0], words[words.index("UPPAAL") + 1]), ("Kripke", "4.1"))


def test_approximations_claim_no_more_than_they_know():
    has(verifyta("-Z", queries=["A[] L.on imply x <= 7"]).stdout, " -- Formula MAY be satisfied.\n")
    has(verifyta("-Z").stdout, " -- Formula is satisfied.\n")
    has(verifyta("-A", queries=["A[] L.on imply x <= 7"]).stdout, " -- Formula is satisfied.\n")


def test_undecided_is_no_verdict():
    for query in ["Pr[<=10](<> L.on)", "E<> absent"]:
        run = verifyta("-q", queries=[query, "E<> L.on"], exits=1)
        same(run.stdout.count("satisfied"), 1)
        has(run.stderr, "asked.q:1: [error] ")
    has(kripke("verifyta", network("int n = ;"), exits=1).stderr, "model.xta:1: [error] ")


def test_values_and_statistics():
    printed = verifyta("-u", queries=["sup{L.on}: x"]).stdout
    has(printed, " -- Formula is satisfied.\nx <= 7\n -- States stored : ")
    assert " : 0 states" not in printed


def test_text_traces():
    states = ["( L.off User.idle )\nx=0 lit=0 #depth=0", "( L.off User.idle )\nx=3 lit=0 #depth=0"]
    moves = (
        "  User.idle->User.idle { 1, press!, 1 }\n"
        "  L.off->L.on { x > 2, press?, x = 0, lit = true }"
    )
    expected = (
        f"\nState:\n{states[0]}\n\nDelay: 3\n\nState:\n{states[1]}\n\nTransitions:\n{moves}\n"
        "\nState:\n( L.on User.idle )\nx=0 lit=1 #depth=1\n"
    )
    for kind in "01":
        run = verifyta(f"-t{kind}")
        has(run.stdout, "satisfied.\nShowing example trace.\n")
        same(run.stderr, expected)
    has(verifyta("-t2").stderr, "\nDelay: 2.")
    run = verifyta("-t0", "-y", queries=["A[] !lit"])
    has(run.stdout, "Showing counter example.\n")
    has(run.stderr, "( L.on User.idle )\nx>=0, x<=7, lit=1")


def test_xtr():
    same(verifyta("-t1", "-f", "run").stderr, "Writing example trace to run-1.xtr\n")
    same(Path("run-1.xtr").read_text(), XTR)
    verifyta("-t1", "-f", "absent/run", exits=1)


def test_xtr_with_global_time():
    with mock.patch.dict(os.environ, KRIPKE_UPPAAL_5="1"):
        verifyta("-t1", "-f", "run")
    has(Path("run-1.xtr").read_text(), "\n2 0 14\n.\n2 1 -3\n")


def test_a_loop_ends_where_it_starts():
    Path("asked.q").write_text("E[] true")
    ring = "process P() { state a, b; commit a, b; init a; trans a -> b {}, b -> a {}; }"
    kripke("verifyta", "-t0", "-f", "run", network(ring), "asked.q", exits=0)
    states = ["0 \n.\n.\n\n.\n", "1 \n.\n.\n\n.\n0 0 ; .\n", "0 \n.\n.\n\n.\n0 1 ; .\n"]
    same(Path("run-1.xtr").read_text(), "".join(states) + ".\n")


def test_xml_trace():
    verifyta("-t0", "-X", "run")
    trace = ElementTree.parse("run1.xml")
    same(trace.find("transition").get("edges"), "User.Edge1 L.Edge2 ")
    same(trace.find(".//edge[@id='L.Edge2']/guard").text, "x > 2")
    same(trace.find("location_vector[@id='LocVec2']").get("locations"), "L.on User.idle ")
    bound = trace.find("dbm_instance[@id='DBM2']/*[@clock1='sys.x'][@clock2='sys.t(0)']")
    same((bound.get("comp"), bound.get("bound")), ("<=", "7"))


def test_layout_for_readers_of_xtr():
    with mock.patch.dict(os.environ, UPPAAL_COMPILE_ONLY="1"):
        layout = verifyta().stdout
    has(layout, "layout\n0:clock:0:t(0)\n1:clock:1:x\n")
    has(layout, ":5:1:L.level\n4:location::off\n")
    has(layout, "processes\n0:4:L\n1:6:User\n")
