"""`kripke nusmv`. The expected lines are those of NuSMV 2.7.0, but where a test says otherwise."""

import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from cli.client import has, kripke, model, same
from harness.program import KRIPKE

BANNER_LINES = 16
COUNTER = """
VAR n : 0..2; IVAR i : boolean; FROZENVAR f : boolean;
DEFINE full := n = 2; low := n = 0; push := i & full; idle := !i;
ASSIGN init(n) := 0; next(n) := i ? (n + 1) mod 3 : n; init(f) := TRUE;
INVARSPEC NAME small := n < 1
LTLSPEC G n < 3
SPEC EF n = 2
COMPUTE MIN [n = 0, n = 2]
"""
RING = "VAR n : 0..1; ASSIGN init(n) := 0; next(n) := 1 - n; LTLSPEC F G n = 0"
ENDLESS = """VAR w : unsigned word[64]; ASSIGN init(w) := 0ud64_0; next(w) := w + 0ud64_1;
COMPUTE MIN [w = 0ud64_0, w = !0ud64_0] SPEC TRUE INVARSPEC TRUE"""
SMALL_FAILS = """\
-- invariant n < 1  is false
-- as demonstrated by the following execution sequence
Trace Description: AG alpha Counterexample\x20
Trace Type: Counterexample\x20
  -> State: 1.1 <-
    f = TRUE
    n = 0
    low = TRUE
    full = FALSE
    push = FALSE
  -> Input: 1.2 <-
    i = TRUE
    idle = FALSE
  -> State: 1.2 <-
    n = 1
    low = FALSE
"""
OTHERS = """\
-- specification EF n = 2  is true
-- the result of MIN [ n = 0 , n = 2 ]  is 2
-- specification  G n < 3  is true
"""


def nusmv(*arguments, exits=0, typed=""):
    run = kripke("nusmv", *arguments, exits=exits, typed=typed)
    run.stdout = "".join(run.stdout.splitlines(keepends=True)[BANNER_LINES:])
    return run


def script(text, *commands, exits=0):
    Path("commands").write_text("\n".join(["set on_failure_script_quits", *commands, "quit"]))
    return nusmv("-source", "commands", model(text), exits=exits)


def verdict_lines(text):
    return re.findall(r"^-- (?:specification|invariant).*", text, re.M)


def test_batch():
    run = nusmv(model(COUNTER))
    same(run.stdout, OTHERS + SMALL_FAILS)
    same(run.stderr, "")


def test_link_and_banner():
    os.symlink(KRIPKE, "NuSMV")
    printed = subprocess.check_output(["./NuSMV", model(COUNTER)], text=True).splitlines(True)
    banner = printed[:BANNER_LINES]
    assert all(line.startswith("***") or line == "\n" for line in banner)
    has(banner[0], "This is Kripke")
    same("".join(printed[BANNER_LINES:]), OTHERS + SMALL_FAILS)


def test_formulas():
    printed = {
        "SPEC a | b & a -> a xnor b": "((a | (b & a)) -> (a xnor b))",
        "SPEC AG !AF x = 1 & !!a": "(AG !(AF x = 1) & !(!a))",
        "SPEC A [a & b U AG a]": "A [ (a & b) U (AG a) ] ",
        "SPEC ABG 0..3 EX a": "ABG 0..3 (EX a)",
        "SPEC x + x * 2 - 1 = x / 2 mod 3": "(x + x * 2) - 1 = x / 2 mod 3",
        "SPEC x in {1, 2, 3} | x in 1..2": "(x in (1 union 2) union 3 | x in (1 .. 2))",
        "SPEC max(x, x + 1) = 1": " (x < x + 1 ? x + 1 : x)  = 1",
        "SPEC (w + w)[1:0] = 0ub2_01": "(w + w)[1 : 0] = 0ud2_1",
        "SPEC case a : b; TRUE : a & b; esac": "case\na : b;\nTRUE : (a & b);\nesac",
        "LTLSPEC G (a -> X F b)": " G (a ->  X ( F b))",
        "LTLSPEC (G a) U (a V b)": "(( G a) U !(!a U !b))",
        "LTLSPEC G F [1,2] (a & b)": " G  F [1,2] (a & b)",
        "PSLSPEC always (a -> next! b);": "always ((a -> next! (b)))",
        "PSLSPEC {a;b;a} |-> {b;a}!;": "({{a}; {{b}; {a}}} |-> {{b}; {a}}!)",
        "INVARSPEC next(a & b)": "next((a & b))",
    }
    variables = "VAR a : boolean; b : boolean; x : 0..3; w : unsigned word[4];\n"
    listed = nusmv("-lp", model(variables + "\n".join(printed))).stdout
    same(re.findall(r"^\d{3} :(.*?) \n  \[", listed, re.M | re.S), list(printed.values()))


def test_order_goes_by_kind_and_then_by_cone():
    text = """VAR c : cell; x : boolean; y : boolean; ASSIGN next(x) := y;
        INVARSPEC x | !x SPEC EF x SPEC EF y MODULE cell VAR v : boolean; SPEC EF v"""
    ctl = [f"-- specification EF {name} is true" for name in ["v IN c", "y ", "x "]]
    same(verdict_lines(nusmv(model(text)).stdout), [*ctl, "-- invariant (x | !x)  is true"])
    unsorted = script(text, "unset use_coi_size_sorting", "go", "check_ctlspec").stdout
    same(verdict_lines(unsorted), [ctl[0], ctl[2], ctl[1]])


def test_order_in_a_script_goes_by_cone_alone():
    text = """VAR x : boolean; y : boolean; ASSIGN next(x) := y;
        SPEC AG x LTLSPEC G x LTLSPEC G y INVARSPEC y"""

    def subjects(run):
        return [" ".join(line.split()[2:-2]) for line in verdict_lines(run.stdout)]

    same(subjects(script(text, "go", "check_property")), ["G y", "y", "AG x", "G x"])
    same(subjects(script(text, "process_model")), ["AG x", "G y", "G x", "y"])
    same(subjects(script(text, "go_bmc", "check_ltlspec_bmc")), ["G y", "G x"])
    same(subjects(nusmv("-bmc", "-ii", "model.smv")), ["G x", "G y"])


def test_process_model_checks_everything():
    same(script(COUNTER, "process_model -i model.smv").stdout, OTHERS + SMALL_FAILS)


def test_a_verdict_is_never_about_another_model_or_property():
    Path("ring.smv").write_text(f"MODULE main {RING}")
    for mistake in ["set input_file ring.smv", "process_model -i ring.smv"]:
        same(script(COUNTER, "go", mistake, "go", "check_property", exits=255).stdout, "")
    same(script(COUNTER, "go", 'check_invar -n 3 -p "n < 3"', exits=255).stdout, "")


def test_properties_by_name_or_index():
    for style, small in [("name", "'small'"), ("index", "[3] ")]:
        run = script(COUNTER, f"set prop_print_method {style}", "go", "check_property")
        has(run.stdout, "-- specification [0]  is true\n-- the result of [1] is 2\n")
        has(run.stdout, f"-- invariant {small} is false\n")


def test_flags_that_choose():
    same(
        kripke("nusmv", "-quiet", "-n", "-1", model(COUNTER), exits=0).stdout, OTHERS + SMALL_FAILS
    )
    same(nusmv("-n", "3", model(COUNTER)).stdout, SMALL_FAILS)
    same(nusmv("-is", "-ic", "-ils", "-dcx", "model.smv").stdout, "-- invariant n < 1  is false\n")
    has(nusmv("-n", "4", "model.smv", exits=1).stderr, "must be in the range [0,3]")
    counted = "system diameter: 3\nreachable states: 3 (2^1.58496) out of 6 (2^2.58496)\n"
    same(nusmv("-ii", "-r", "model.smv").stdout, OTHERS + counted)


def test_flags_that_tune():
    Path("order").write_text("i\nn\n")
    tuning = ["-dynamic", "-df", "-coi", "-old", "-pre", "cpp", "-m", "sift", "-i", "order"]
    same(nusmv(*tuning, model(COUNTER)).stdout, OTHERS + SMALL_FAILS)
    has(nusmv("-i", "absent", "model.smv", exits=1).stderr, "absent")
    nusmv("-reorder", "-o", "saved", "model.smv")
    same(nusmv("-i", "saved", "model.smv").stdout, OTHERS + SMALL_FAILS)


def test_what_is_lacked_is_refused_by_name():
    for flags in [["-old_div_op"], ["-AG"], ["-ofm", "flat"], ["-pre", "m4"], ["-zz"]]:
        has(nusmv(*flags, model(COUNTER), exits=255).stderr, flags[-1].replace("flat", "-ofm"))
    settings = ["set output_word_format 2", "set ag_only_search"]
    for command in ["write_flat_model", "check_ltlspec_bmc -l X", "!ls", *settings]:
        has(script(COUNTER, "go", command, exits=255).stderr, "does not support")
    nusmv("-int", "model.smv", typed="go\nprint_fair_states\nquit\n", exits=1)


def test_mistakes_in_a_model():
    run = nusmv(model("VAR x : boolean;\nSPEC AG (x"), exits=1)
    has(run.stderr, "file model.smv: line 3: syntax error")
    has(run.stderr, "Aborting batch mode")
    same(nusmv(model("VAR x : 0..1; ASSIGN next(x) := x + 1;"), exits=1).stdout, "")
    Path("other.smv").write_text("active proctype P() { skip }")
    has(nusmv("other.smv", exits=1).stderr, "seems to be Promela")
    nusmv(exits=1)
    nusmv("-source", "absent", exits=255)


def test_undecided_is_no_verdict():
    run = nusmv(model("VAR a : boolean; PSLSPEC (always a) abort a; INVARSPEC a | !a"), exits=1)
    same(run.stdout, "-- invariant (a | !a)  is true\n")
    has(run.stderr, "property 0 is undecided")
    assert not re.search("true|false", run.stderr)


def test_vacuity_warnings():
    def empty_sets(run):
        return re.findall(
            r"^(.*) states set of the finite state machine is empty", run.stderr, re.M
        )

    ends = "VAR x : 0..1; TRANS next(x) = x + 1 SPEC AG FALSE LTLSPEC FALSE"
    same(empty_sets(nusmv(model(ends))), ["Fair"])
    same(empty_sets(nusmv("-is", "model.smv")), [])
    same(empty_sets(script(ends, "go", "check_ltlspec", "check_ctlspec")), ["Fair"])
    same(empty_sets(script(ends, "go", "check_fsm")), ["Fair"])
    same(empty_sets(script(COUNTER, "go", "check_fsm")), [])
    never = "VAR x : boolean; INIT FALSE"
    same(empty_sets(nusmv(model(never))), ["The initial"])
    same(empty_sets(nusmv(model(f"{never} SPEC AG x"))), ["The initial", "Fair"])
    same(empty_sets(nusmv(model("VAR x : boolean; INVAR x & !x"))), ["The"])


def test_a_lasso_ends_where_its_loop_starts():
    states = "  -- Loop starts here\n  -> State: 1.1 <-\n    n = 0\n  -> State: 1.2 <-\n    n = 1\n"
    assert nusmv(model(RING)).stdout.endswith(states + "  -> State: 1.3 <-\n    n = 0\n")


def test_a_lasso_repeats_what_the_property_does_not_read():
    text = "VAR b : boolean; n : 0..4; ASSIGN next(b) := b; next(n) := (n + 1) mod 5; LTLSPEC F b"
    run = script(text, "set default_trace_plugin 1", "go", "check_ltlspec")
    loop = re.findall(r"n = (\d)", run.stdout.partition("Loop starts here")[2])
    assert len(loop) % 5 == 1 and loop[0] == loop[-1], run.stdout


def test_processes():
    text = """VAR p : process flip; q : process flip; INVARSPEC !p.v
        MODULE flip VAR v : boolean; ASSIGN init(v) := FALSE; next(v) := !v;"""
    inputs = ["_process_selector_ = p", "running = FALSE", "q.running = FALSE", "p.running = TRUE"]
    has(nusmv(model(text)).stdout, "".join(f"    {line}\n" for line in inputs))


def test_bounded_search():
    bounds = [f"-- no counterexample found with bound {k}\n" for k in range(4)]
    failed = "-- specification  F ( G n = 0)    is false\n"
    same(nusmv("-bmc", "-dcx", model(RING)).stdout, "".join(bounds[:2]) + failed)
    same(nusmv("-bmc", "-bmc_length", "1", "-r", "-ctt", "model.smv").stdout, "".join(bounds[:2]))
    long = "VAR n : 0..99; INIT n = 0 TRANS next(n) = (n + 1) mod 100 LTLSPEC G n < 3"
    run = script(long, "go_bmc", "check_ltlspec_bmc_inc -k 5")
    has(run.stdout, "".join(bounds[:3]) + "-- specification  G n < 3    is false\n")
    has(run.stdout, "Trace Description: BMC Counterexample")


def test_induction():
    """NuSMV's line for a failed induction says "is true or false"."""
    text = "VAR n : 0..9; ASSIGN init(n) := 0; next(n) := (n + 1) mod 10; INVARSPEC n < 5"
    run = script(text, "go_bmc", "check_invar_bmc", 'check_invar_bmc -p "n < 10"')
    unproved = "-- cannot prove the invariant n < 5  : the induction fails\n"
    same(run.stdout, unproved + "-- invariant n < 10   is true\n")
    run = script(text, "go_bmc", "check_invar_bmc -a een-sorensson -k 8")
    has(run.stdout, "counterexample found with bound 4\n-- invariant n < 5   is false\n")


def test_steps_of_a_script():
    steps = ["read_model", "flatten_hierarchy", "encode_variables", "build_model -f"]
    checks = ["check_invar -P small; echo done # why", "check_invar", "check_property"]
    same(script(COUNTER, *steps, *checks).stdout, SMALL_FAILS + "done \n" + OTHERS)
    has(script(COUNTER, "check_ctlspec", exits=255).stderr, "A model must be read before.")
    has(script(COUNTER, "go", "check_ltlspec -n 0", exits=255).stderr, "type is CTL")
    has(script(COUNTER, "frobnicate", exits=255).stderr, "unknown command 'frobnicate'")


def test_checks_that_are_run_together_answer_each_for_itself():
    asked = [f'check_ctlspec -p "EF n = {n}"' for n in [3, 1, 3]]
    asked += ['add_property -i -p "n < 3" -n extra', "check_invar -P extra", "check_ltlspec"]
    run = script(COUNTER, "go", *asked, 'check_ctlspec -p "AG z"', "check_ctlspec", exits=255)
    verdicts = [line.split()[-1] for line in verdict_lines(run.stdout)]
    same(verdicts, ["false", "true", "false", "true", "true"])
    has(run.stderr, "`z`")


def test_a_trace_is_found_once_it_is_wanted():
    twice = ['check_invar -p "n < 1"', "set counter_examples 1", 'check_invar -p "n < 1"']
    run = script(COUNTER, "go", "unset counter_examples", *twice)
    same(run.stdout, "-- invariant n < 1  is false\n" + SMALL_FAILS)


def test_reset_and_variables():
    Path("ring.smv").write_text(f"MODULE main {RING}")
    again = [
        "reset",
        "set name ring",
        'read_model -i "$name.smv"',
        "alias c check_ltlspec",
        "go",
        "c",
    ]
    run = script(COUNTER, "go", "check_invar", *again)
    has(run.stdout.partition("F ( G n = 0)")[2], "State: 1.1")


def test_a_script_as_windows_saves_it():
    Path("commands").write_bytes(b"\xef\xbb\xbfgo\r\ncheck_invar\r\nquit")
    same(nusmv("-source", "commands", model(COUNTER)).stdout, SMALL_FAILS)
    Path("commands").write_bytes(b"go # first\rcheck_invar\rquit\r")
    same(nusmv("-source", "commands", "model.smv").stdout, SMALL_FAILS)
    has(nusmv("-source", ".").stderr, "Is a directory")
    Path("commands").write_text("source commands")
    has(nusmv("-source", "commands").stderr, "nest more than")


def dialogue(text, *commands):
    """Sends each command only after a prompt, and returns the answers."""
    command = [KRIPKE, "nusmv", "-int", model(text)]
    answers = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        for typed in ["", *(f"{line}\n" for line in commands)]:
            os.write(shell.stdin.fileno(), typed.encode())
            heard = b""
            while not heard.endswith(b"NuSMV > "):
                byte = os.read(shell.stdout.fileno(), 1)
                assert byte, heard
                heard += byte
            answers.append(heard.decode().removesuffix("NuSMV > "))
    same(shell.returncode, 0)
    return answers[1:]


def test_a_dialogue_waits_at_each_prompt():
    same(dialogue(COUNTER, "go", "check_invar"), ["", SMALL_FAILS])


def test_a_dialogue_keeps_its_diagrams_across_cones_and_engines():
    text = "VAR n : 0..7; m : 0..3;\nASSIGN init(n) := 0; next(n) := n = 5 ? 0 : n + 1;\n"
    text += "init(m) := 0; next(m) := m = 2 ? m : m + 1;"
    checks = [
        ('check_invar -p "n < 6"', "true"),
        ('check_ctlspec -p "AG EF m = 0"', "false"),
        ('check_ltlspec -p "G F n = 5"', "true"),
        ('check_invar_bmc -p "m < 3"', "true"),
        ('check_ltlspec -p "F G m = 1"', "false"),
        ('check_invar -p "n = 5 -> m = 2"', "true"),
        ('check_invar -p "n < 5"', "false"),
    ]
    answers = dialogue(text, "go", *(command for command, _ in checks), "reset")[1:]
    for (_, verdict), answer in zip(checks, answers):
        has(answer, f" is {verdict}\n")


def test_show_property():
    run = script(
        COUNTER, "go", "check_invar -o out", "show_property -i", "show_property -F xml -o xml"
    )
    same(Path("out").read_text(), SMALL_FAILS)
    has(run.stdout, "003 :n < 1 \n  [Invar          False          1      small]\n")
    statuses = ElementTree.parse("xml").findall(".//{*}status")
    same([status.text for status in statuses], ["UNCHECKED"] * 3 + ["FALSE"])
    script(COUNTER, "go", "show_property -o model.smv", exits=255)
    has(Path("model.smv").read_text(), "MODULE")


def test_output_goes_through_links_and_pipes():
    Path("kept").write_text("")
    os.symlink("kept", "link")
    script(COUNTER, "go", "check_invar -o link")
    same((Path("link").is_symlink(), Path("kept").read_text()), (True, SMALL_FAILS))
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        script(COUNTER, "go", "check_invar -o pipe")
        same((Path("pipe").is_fifo(), pipe.read()), (True, SMALL_FAILS))


def test_output_to_the_file_that_is_standard_output():
    Path("commands").write_text("go\ncheck_invar -o log\necho last\nquit")
    with open("log", "w") as log:
        command = [KRIPKE, "nusmv", "-quiet", "-source", "commands", model(COUNTER)]
        subprocess.run(command, stdout=log, check=True)
    same(Path("log").read_text(), f"Output to file: log\n{SMALL_FAILS}last \n")


def test_traces_as_xml():
    script(COUNTER, "go", "check_invar", "show_traces -a -v -p 4 -o trace.xml")
    first, second = ElementTree.parse("1_trace.xml").findall("node")
    same(
        [(part.tag, part.get("id")) for part in first],
        [("state", "1"), ("combinatorial", "2"), ("input", "2")],
    )
    values = {value.get("variable"): value.text for value in second.find("state")}
    same(values, {"f": "TRUE", "n": "1", "low": "FALSE", "full": "FALSE"})
    has(script(RING, "go", "check_ltlspec", "show_traces -p 6").stdout, "\t<loops> 1 </loops>\n")


def test_traces_as_tables():
    tables = {
        2: "Name\tn\ti\t\nS1\t0\t-\t\n\nC2\t-\t-\t\nI2\t-\tTRUE\t\nS2\t1\t-\t\n",
        3: "Step\tS1\tC2\tI2\tS2\t\nn\t0\t-\t-\t1\ni\t-\t-\tTRUE\t-\n",
        5: "Steps\\Vars\ti\tn\t\nStep1\t-\t0\t\nStep2\tTRUE\t1\t\n",
    }
    shown = [f"show_traces -p {plugin} -o {plugin} 1" for plugin in tables]
    script(COUNTER, "go", "check_invar", 'set traces_regexp "^[ni]$"', *shown)
    same({plugin: Path(str(plugin)).read_text() for plugin in tables}, tables)


def test_check_fsm():
    has(script(COUNTER, "go", "check_fsm").stdout, "is total: No deadlock state exists")
    stays = nusmv("-ctt", model("VAR x : 0..2; INIT x = 0 TRANS next(x) = x & x != 2")).stdout
    has(stays, "successors is:\nx = 2\nHowever, all the states without successors are\n")
    ends = script("VAR x : 0..2; INIT x = 0 TRANS next(x) = x + 1", "go", "check_fsm").stdout
    has(ends, "not deadlock-free.\nA deadlock state is:\nx = 2\n")


def test_print_reachable_states():
    run = script(RING, "go", "compute_reachable", "print_reachable_states", "show_vars")
    has(run.stdout, "#\nsystem diameter: 2\nreachable states: 2 (2^1) out of 2 (2^1)\n#")
    has(run.stdout, "  n : {0, 1}\n")


def test_simulation():
    steps = ["pick_state -r", 'simulate -r -k 2 -c "i"', 'simulate -k 1 -c "!i"', "show_traces -v"]
    run = script(COUNTER, "go", *steps, "goto_state 1.2", "print_current_state -v")
    has(run.stdout, "********  Simulation Starting From State 1.3   ********\n")
    same(re.findall(r"^    n = (\d)", run.stdout, re.M), list("01221"))
    has(run.stdout, "Current state is 2.2\nf = TRUE\nn = 1\n")
    has(script(COUNTER, "go", "simulate", exits=255).stderr, "No current state set.")
    has(script(COUNTER, "go", 'pick_state -c "n = 1"', exits=255).stderr, "EMPTY")


def test_choosing_by_hand():
    typed = "go\npick_state -i\n7\n2\nprint_current_state -v\nquit\n"
    run = nusmv("-int", model("VAR n : 0..2;"), typed=typed)
    same(run.stdout.count("Choose a state from the above (0-2): "), 2)
    has(run.stdout, "Current state is 1.1\nn = 2\n")
    nusmv("-int", "model.smv", typed="go\npick_state -i\n")


def test_a_signal_keeps_the_verdicts_so_far():
    command = [KRIPKE, "nusmv", model(ENDLESS)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        same(next(line for line in run.stdout if "--" in line), "-- specification TRUE  is true\n")
        run.terminate()
        assert "the result of" not in run.stdout.read()
        has(run.stderr.read(), "property 1 is undecided")
    same(run.returncode, 1)


def test_a_later_check_that_never_ends_holds_up_nothing_before_it():
    Path("commands").write_text("go\ncheck_invar\necho next\ncheck_ctlspec\ncheck_compute\nquit\n")
    command = [KRIPKE, "nusmv", "-quiet", "-source", "commands", model(ENDLESS)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as run:
        heard = [run.stdout.readline() for _ in range(3)]
        run.kill()
    same(heard, ["-- invariant TRUE  is true\n", "next \n", "-- specification TRUE  is true\n"])
