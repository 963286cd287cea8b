"""`kripke automaton` and `kripke check --never`."""

from pathlib import Path

from cli.client import has, kripke, model, network, report, same, verdicts

LIGHT = """init red
red {stop}
green {go}
red -> green -> red
green -> green
never finite sudden {
  init a
  accept c
  a -> a
  a -> b when go
  b -> c when stop
}
never buchi lazy {
  init a
  accept b
  a -> a
  a -> b when go
  b -> b when go
}
"""

HEAD = 'HOA: v1\nStart: 0\nAP: 2 "p" "q"\n'

# Each is G F p & G F q.
RECURRENCES = [
    "Acceptance: 2 Inf(0)&Inf(1) --BODY-- State: 0 0 0 {0} 0 {1} 0 {0 1} --END--",
    """Alias: @p 0 Alias: @neither !(@p | 1) /* a /* nested */ comment */
    Acceptance: 3 ((Inf(2)) & t) & Inf(!0) tool: "some" "1.0" --BODY--
    State: 0 "only" [@neither] 0 {0} [@p] 0 {0 2} [1 & t] 0 {1} [f] 0 {2} --END--""",
    """Start: 1 Start: 2 Acceptance: 2 Inf(0) & Inf(1) --BODY--
    State: [0] 0 {0} 0 1 2 State: [1] 1 {1} 0 1 2 State: [t] 2 0 1 2 --END--""",
]


def written(name, text):
    Path(name).write_bytes(text.encode())
    return name


def accepted(subject, *words):
    lines = kripke("automaton", *subject, *[f"--accepts={word}" for word in words], exits=1).stdout
    return [line.startswith("accepts") for line in lines.splitlines()]


def test_the_manual_shows_real_output():
    manual = (Path(__file__).parents[2] / "docs" / "logic.md").read_text()
    has(
        manual,
        "$ kripke automaton 'G (p -> F q)'\n" + kripke("automaton", "G (p -> F q)", exits=0).stdout,
    )


def test_every_style_of_hoa():
    words = ["{} (p q)^w", "({p, q})", "q (p)ω", "p q ({})"]
    for text in RECURRENCES:
        for saved in (HEAD + text, "\ufeff" + (HEAD + text).replace("\n", "\r\n")):
            same(accepted([written("a.hoa", saved)], *words), [True, True, False, False])
        kripke("automaton", "a.hoa", "-o", "b.hoa", exits=0)
        same(accepted(["b.hoa"], *words), [True, True, False, False])


def test_a_repeated_label_keeps_its_meaning():
    edges = "[0 /* ] */ & 1] 0 {0} [!0] 1 State: 1 [0 /* ] */ & !1] 0 [!0] 1"
    text = f"{HEAD} Start: 0 Acceptance: 1 Inf(0) --BODY-- State: 0 {edges} --END--"
    words = ["({p, q})", "({} p {p, q})", "({} {p, q})", "({} {} p {p, q})"]
    same(accepted([written("a.hoa", text)], *words), [True, True, False, True])


def test_large_conditions_survive_hoa():
    kripke("automaton", "G (a xor b xor c xor d xor x > 1)", "-o", "a.hoa", exits=0)
    has(Path("a.hoa").read_text(), "Alias:")
    same(accepted(["a.hoa"], "(a {b, c, x>1})", "(a {b, c})"), [True, False])


def test_hoa_refusals():
    for rest, message in [
        ("Acceptance: 1 Fin(0)", "4:15: error: Kripke reads Büchi"),
        ("Acceptance: 2 Inf(0) | Inf(1)", "is a disjunction"),
        ("Start: 0&1", "alternating"),
        ("Unheard: 1", "may change the meaning"),
        ("--BODY--", "needs a line such as `Acceptance"),
        ("Acceptance: 0 t --BODY-- State: 0 [2] 0 --END--", "there is no proposition 2"),
        ("Acceptance: 0 t --BODY-- State: 0 [@a] 0 --END--", "defines `@a`"),
        ("Acceptance: 0 t --BODY-- State: 0 [t] 0 {0} --END--", "set must be below 0"),
        ("Acceptance: 0 t --BODY-- State: 0 0 0 --END--", "needs 2^2"),
        ("Acceptance: 0 t --BODY-- State: 0 [t] 0 0 --END--", "on all its edges"),
        ("Acceptance: 0 t --BODY-- State: 4000000000 --END--", "state must be below"),
        ("Acceptance: 0 t --BODY-- State: 0 [t] 0", "but the file ends"),
        ("Acceptance: 0 t --BODY-- --END-- HOA: v1", "more follows"),
    ]:
        has(kripke("automaton", written("a.hoa", HEAD + rest), exits=2).stderr, message)


def test_emptiness():
    odd = "(a xor b xor c xor d xor e)"
    for formula in ["G p & F !p", f"G {odd} & F G !(a | b | c | d | e)"]:
        has(kripke("automaton", formula, "--empty", exits=0).stdout, "empty")
    for formula in ["true", "p U X q", "G F p & G F !p & G (p -> Y q)", f"G F {odd}"]:
        word = kripke("automaton", formula, "--empty", exits=1).stdout.split("accepts ")[1]
        kripke("automaton", formula, "--accepts", word, exits=0)
        kripke("automaton", formula, "--negate", "--accepts", word, exits=1)


def test_automata_of_a_ks_file():
    written("light.ks", LIGHT)
    words = ["go stop", "go stop stop", "", "go stop ({})"]
    same(accepted(["light.ks", "sudden"], *words), [True, False, False, True])
    same(accepted(["light.ks:lazy"], "stop (go)", "(go stop)"), [True, False])
    has(kripke("automaton", "light.ks", "sudden", "--empty", exits=1).stdout, "{go} {stop}\n")
    has(kripke("automaton", "light.ks", "--accepts=go", exits=2).stderr, "infinite words")


def test_pictures_keep_text_as_text():
    kripke("automaton", 'F "<b>&"', "-o", "a.svg", exits=0)
    has(Path("a.svg").read_text(), "&lt;b&gt;&amp;")


def test_never_agrees_with_its_formula():
    smv = model("VAR go : boolean; DEFINE stop := !go; INIT stop TRANS stop -> next(go)")
    formulas = ["G F go", "G F stop", "G (stop -> X go)", "G (go -> Y stop)", "F G go | G F stop"]
    never = []
    for number, formula in enumerate(formulas):
        kripke("automaton", "--negate", formula, "-o", f"{number}.hoa", exits=0)
        never.append(f"--never={number}.hoa")
    aut = written("light.aut", 'des (0,3,2)\n(0,"s",1)\n(1,"g",1)\n(1,"g",0)\n')
    expected = ["holds", "fails", "holds", "fails", "holds"]
    for system in (smv, written("light.ks", LIGHT)):
        same(verdicts(report(system, *never, exits=1)), expected)
    has(kripke("check", aut, never[0], exits=2).stderr, "0.hoa:5:7: note")
    for path in Path().glob("?.hoa"):
        path.write_text(path.read_text().replace('"go"', '"@g"').replace('"stop"', '"@s"'))
    same(verdicts(report(aut, *never, exits=1)), expected)


def test_never_respects_fairness_and_all_marks():
    written("both.hoa", HEAD + RECURRENCES[2])
    for rules, verdict in [
        ("", "fails"),
        ("TRANS p -> next(p & !q)", "holds"),
        ("COMPASSION (p, FALSE)", "holds"),
    ]:
        system = model(f"VAR p : boolean; q : boolean; INVAR !(p & q) {rules}")
        same(verdicts(report(system, "--never=both.hoa", exits=int(verdict == "fails"))), [verdict])


def test_never_on_a_network_without_clocks():
    body = "process P() { state a, b; init a; trans a -> a {}, a -> b { assign n = 1; }; }"
    for formula, verdict in ("F P.b", "fails"), ("G (P.b -> G n == 1)", "holds"):
        kripke("automaton", "--negate", formula, "-o", "bad.hoa", exits=0)
        found = report(network(f"int n; {body}"), "--never=bad.hoa", exits=int(verdict == "fails"))
        same(verdicts(found), [verdict])
    timed = network(f"int n; clock x; {body}")
    has(kripke("check", timed, "--never=bad.hoa", exits=2).stderr, "a model with clocks")


def test_a_proposition_with_operators_is_bracketed():
    has(kripke("automaton", 'G (!"a|b" & x<1)', exits=0).stdout, "when !(a|b) & (x<1)")


def test_a_quoted_proposition_keeps_its_text_in_hoa():
    has(kripke("automaton", r'G "a\"b\\"', "--hoa", exits=0).stdout, r'AP: 1 "a\"b\\"')


def test_a_long_automaton_takes_memory_in_proportion():
    states = "".join(f"State: {i}\n[0] {i + 1}\n[!0] 0\n" for i in range(50000))
    for marks, exits in ("{0}", 1), ("", 0):
        last = f"State: 50000\n[0] 50000 {marks}\n--END--\n"
        written("long.hoa", f"{HEAD}Acceptance: 1 Inf(0)\n--BODY--\n{states}{last}")
        kripke("automaton", "long.hoa", "--empty", "--memory=150M", exits=exits)
        kripke("automaton", "long.hoa", "--accepts=(p)^w", "--memory=150M", exits=1 - exits)
