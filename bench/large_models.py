"""Models that are large in one way each. In a shape, «…» is repeated, with # for the number of the
round, @ for the next number and ^ for the one before; § is the number of rounds."""

import re

SMV = "MODULE main\nVAR x : boolean;\n"
EDGE = "process P() { state a; init a; trans a -> a { %s }; }\nsystem P;\n"
XML = "<nta><declaration>int[0,9] v; clock x;</declaration>\n%s</nta>\n"
LOCATION = '<location id="i%s" x="0" y="0"><name>s%s</name></location>\n'
TRANSITION = (
    '<transition>\n\t<source ref="i#"/>\n\t<target ref="i@"/>\n'
    '\t<label kind="guard" x="10" y="20">x &gt;= 1 &amp;&amp; v &lt; 9</label>\n'
    '\t<label kind="assignment" x="10" y="40">x = 0, v = 1</label>\n</transition>\n'
)
TEMPLATE = "<template><name>P%s</name>" + LOCATION % (0, 0) + '<init ref="i0"/></template>\n'
MURPHI = "var x : 0..9;\n%sstartstate x := 0; end;\nrule x := 1 - x; end;\n"
RULE = "%svar x : 0..§;\nstartstate x := 0; end;\nrule begin\n%send;\n"

# One for each language, in the manner of the programs that write large models.
TYPICAL = {
    "netlist.smv": SMV
    + "DEFINE gate_0 := x;\n«VAR latch_# : boolean;\nDEFINE gate_@ := latch_# & !x | latch_^;\n"
    "ASSIGN init(latch_#) := FALSE;\n  next(latch_#) := case x : gate_#; TRUE : latch_#; esac;\n»"
    "INVARSPEC !latch_0 | x\n",
    "edges.xta": "int[0,9] retry_count;\nclock retry_timer;\nprocess P() {\n  state\n"
    "«    location_#,\n»    location_§;\n  init location_0;\n  trans\n"
    "«    location_# -> location_@ {\n      guard retry_timer >= 1 && retry_count < 9;\n"
    "      assign retry_timer = 0, retry_count = 1;\n    },\n»"
    "    location_0 -> location_0 { };\n}\nsystem P;\n",
    "edges.xml": XML
    % (
        f"<template><name>P</name>\n«{LOCATION % ('#', '#')}»{LOCATION % ('§', '§')}"
        f'<init ref="i0"/>\n«{TRANSITION}»</template><system>system P;</system>'
    ),
    "options.pml": "int current_location, previous_location;\nactive proctype P() {\n    do\n"
    "«    :: atomic {\n        current_location == # && previous_location != @ ->\n"
    "            previous_location = current_location;\n            current_location = @\n"
    "    }\n»    od\n}\n",
    "rules.m": "var current_state, previous_state : 0..§;\n"
    "startstate current_state := 0; previous_state := 0; end;\n"
    '«rule "step #"\n  current_state = # & previous_state != @\n==>\n'
    "begin\n  previous_state := current_state;\n  current_state := @;\nend;\n»",
    "states.ks": "init location_0\n«location_# {waiting} -advance-> location_@\n"
    "location_# -retreat-> location_^\n»location_§ -> location_0\ncheck G F waiting\n",
    "steps.aut": 'des (0, §, §)\n«(#, "send(1)", ^)\n»',
}

LOPSIDED = {
    "case.smv": "MODULE main\nVAR x : 0..§;\nASSIGN init(x) := 0;\n"
    "next(x) := case\n«x = # : ^;\n»TRUE : 0; esac;\nINVARSPEC x = 0\n",
    "defines.smv": SMV + "DEFINE d0 := x;\n«d@ := d# & x;\n»INVARSPEC d§ = x\n",
    "later-defines.smv": SMV + "DEFINE «d# := d@ & x;\n»d§ := x;\nINVARSPEC d0 = x\n",
    "symbols.smv": SMV
    + "VAR e : {«s#, »s§};\nASSIGN next(e) := case «e = s# : s@; »TRUE : e; esac;",
    "set.smv": SMV + "VAR n : 0..§;\nASSIGN next(n) := {«#, »§};\nINVARSPEC n in {«#, »§}\n",
    "enumerations.smv": SMV + "«VAR e# : {s#, s@};\nASSIGN next(e#) := s#;\n»",
    "modules.smv": SMV + "«VAR i# : m#(x);\n»«MODULE m#(p)\nVAR y : boolean;\nINIT y = p\n»",
    "parameters.smv": SMV + "VAR i : m(«x, »x);\nMODULE m(«p#, »p§)\nINIT «p# & »TRUE\n",
    "processes.smv": SMV + "«VAR i# : process m(x);\n»MODULE m(p)\nASSIGN next(p) := !p;\n",
    "properties.smv": SMV + "«LTLSPEC NAME p# := G F x »",
    "constraints.smv": SMV + "«VAR v# : boolean;\nTRANS next(v#) = v^\n»",
    "assignments.smv": SMV + "VAR v0 : boolean;\n«VAR v@ : boolean; ASSIGN v@ := !v#;\n»",
    "array.smv": SMV + "VAR a : array 0..§ of boolean;\n«ASSIGN next(a[#]) := a[@];\n»",
    "macros.smv": SMV + "«\\#define M# x\nINIT M#\n»",
    "variables.xta": "«int v# = 1;\n»" + EDGE % "assign «v# = 0, »v0 = 1;",
    "constants.xta": "const int c0 = 0;\n«const int c@ = c#;\n»" + EDGE % "guard c§ == 0;",
    "functions.xta": "int v;\n«void f#() { v = (v + 1) % 7; }\n»" + EDGE % "assign f0();",
    "statements.xta": "int v;\nvoid f() {\n«if (v == 1) v = 2; else v = 1;\n»}\n"
    + EDGE % "assign f();",
    "table.xta": "const int t[§ + 1] = {«1, »1};\nint v;\n" + EDGE % "guard t[v] == 1;",
    "fields.xta": "struct {«int f#; »} r;\nvoid f() {«r.f# = 1; »}\n" + EDGE % "assign f();",
    "channels.xta": "«chan c#;\n»process P() { state a; init a; trans\n"
    "«a -> a { sync c#!; }, a -> a { sync c#?; },\n»a -> a { }; }\nsystem P;\n",
    "calls.xta": "int v;\nvoid f0() { v = 1; }\n«void f@() { f#(); }\n»" + EDGE % "assign f§();",
    "committed.xta": "process P() { state «s#, »s§; commit «s#, »s§; init s0; }\nsystem P;\n",
    "templates.xml": XML % f"«{TEMPLATE % '#'}»<system>system P0;</system>",
    "queries.xml": XML
    % (
        TEMPLATE % "" + "<system>system P;</system><queries>"
        "«<query><formula>A[] v != #</formula></query>»</queries>"
    ),
    "variables.pml": "«byte v#;\n»active proctype P() {\n«v# = v^ + 1;\n»}\n",
    "locals.pml": "active proctype P() {\n«byte v#;\n»«v# = v^ + 1;\n»}\n",
    "labels.pml": "byte x;\nactive proctype P() {\n"
    "«l#: if :: x++; goto l@ :: goto l^ fi;\n»l§: skip }",
    "atomic.pml": "byte x;\nactive proctype P() { atomic {\n«x = x + 1;\n»} }\n",
    "d_step.pml": "byte x;\nactive proctype P() { d_step {\n«x = x + 1;\n»} }\n",
    "inlines.pml": "byte x;\n«inline f#(a) { a++ }\n»active proctype P() {\n«f#(x);\n»}\n",
    "fields.pml": "typedef T {«byte f#; »bit z};\nT r;\nactive proctype P() {«r.f# = 1; »}\n",
    "messages.pml": "chan c = [0] of {int};\nactive proctype P() {«c!#; »}\n"
    "active proctype Q() { int y; do :: c?y od }\n",
    "sends.pml": "chan c = [2] of {int};\nactive proctype P() { int y; «c!#; c?y; »}\n",
    "choices.pml": "int x;\nactive proctype P() { d_step { if «:: x == # -> x = @\n»fi } }\n",
    "jumps.pml": "active proctype P() {\n«l#: goto l@;\n»l§: skip }\n",
    "copies.pml": "int v0;\n«int v@;\n»active proctype P() { «v# = v@; »v§ = 7 }\n",
    "sum.pml": "int x;\nactive proctype P() { x = «x + »1 }\n",
    "properties.pml": "int x;\nactive proctype P() { x++ }\n«ltl p# { [] (x != #) }\n»",
    "variables.m": "var «v# : boolean;\n»startstate «v# := true;\n»end;\nrule v0 := !v0; end;\n",
    "statements.m": RULE % ("", "«if x = # then x := ^; end;\n»"),
    "switch.m": RULE % ("", "switch x «case #: x := ^;\n»end;\n"),
    "elsif.m": RULE % ("", "if x = 0 then x := 1;\n«elsif x = @ then x := #;\n»end;\n"),
    "symbols.m": RULE % ("var e : enum {«s#, »s§};\n", "«e := s#;\n»"),
    "fields.m": RULE % ("var r : record «f# : boolean; »end;\n", "«r.f# := true;\n»"),
    "functions.m": RULE
    % ("«function f#() : boolean; begin return true; end;\n»", "«assert f#();»"),
    "sum.m": RULE % ("", "assert «x = # | »x = §;"),
    "starts.m": "var x : 0..§;\n«startstate x := #; end;\n»rule x := 0; end;\n",
    "invariants.m": MURPHI % "" + "«invariant x != 2 + #;\n»",
    "actions.ks": "init s\n«s -a#-> s\n»",
    "labels.ks": "init s0\n«s# {p#} -> s@\n»",
    "variables.ks": "«var v# : bool = false\n»init s\n«s -> s when v^ do v# := true\n»",
    "locals.ks": "system S {\n«var v# : bool = false\n»init s\n«s -> s when v^ do v# := true\n»}\n",
    "definitions.ks": "var x : bool\nlabel p0 = x\n«label p@ = p# && x\n»"
    "init s\ns -> s\ncheck G (p§ -> x)\n",
    "constants.ks": "const c0 = 0\n«const c@ = c#\n»init s\ns -> s when c§ = 0\n",
    "systems.ks": "«system S# { init s; s -> s }\n»",
    "properties.ks": "var x : 0..9 = 0\ninit s\ns -> s\n«check p#: G x != #\n»",
    "symbols.ks": "var e : {«s#, »s§} = s0\ninit s\n«s -> s when e = s# do e := s@\n»",
    "initial.ks": "init «s#, »s§\n«s# {p} -> s@\n»",
    "handshakes.ks": "system S { init s\n«s -a#-> s\n»}\nsystem Both = S || S\n",
    "actions.aut": 'des (0, §, §)\n«(#, "a#", ^)\n»',
    "labels.aut": 'des (0, §, §)\n«(#, "kripke:label p#", #)\n»',
}


def gates(rounds: int) -> str:
    """Each latch takes the conjunction of the input and the latch before it."""
    first = 2 * rounds + 4
    latches = "".join(f"{2 * i + 4} {first + 2 * i}\n" for i in range(rounds))
    ands = "".join(f"{first + 2 * i} {2 * i + 3} 2\n" for i in range(rounds))
    return f"aag {2 * rounds + 1} 1 {rounds} 1 {rounds}\n2\n{latches}4\n{ands}"


TYPICAL_NAMES = [*TYPICAL, "gates.aag"]
NAMES = [*TYPICAL_NAMES, *LOPSIDED]


def written_out(shape: str, rounds: int) -> str:
    def repeat(found: re.Match[str]) -> str:
        form = found[1].replace("{", "{{").replace("}", "}}")
        form = re.sub(r"(?<!\\)#", "{0}", form).replace("\\#", "#")
        form = form.replace("@", "{1}").replace("^", "{2}")
        return "".join(form.format(i, i + 1, max(i - 1, 0)) for i in range(rounds))

    return re.sub("«(.*?)»", repeat, shape.replace("§", str(rounds)), flags=re.DOTALL)


def text_of(name: str, rounds: int) -> str:
    if name == "gates.aag":
        return gates(rounds)
    return written_out({**TYPICAL, **LOPSIDED}[name], rounds)
