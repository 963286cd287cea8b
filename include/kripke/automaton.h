/* Automata on their own: of a formula, or from a file. Include kripke.h, not this. */
#ifndef KRIPKE_AUTOMATON_H
#define KRIPKE_AUTOMATON_H

typedef enum {
    KRIPKE_AUTOMATON_NONE,
    KRIPKE_AUTOMATON_TEXT,
    KRIPKE_AUTOMATON_HOA,
    KRIPKE_AUTOMATON_DOT,
    KRIPKE_AUTOMATON_SVG, /* it needs Graphviz's program `dot` */
} kripke_automaton_format;

typedef struct {
    const char *subject; /* the path of a .hoa or .ks file, or else a formula without quantifiers */
    const char *name;    /* of one of the automata in a .ks file; NULL for the last */
    bool negates;        /* the formula */
    kripke_automaton_format format;
    bool tests_emptiness;
    const char *const *words; /* each such as "{p} {} ({p, q} q)^w", with a loop or without */
    size_t word_count;
} kripke_automaton_options;

typedef struct {
    size_t state_count, edge_count, mark_count;
    bool is_finite;
    const char *text;    /* in the format that was asked for, or NULL */
    const char *witness; /* with `tests_emptiness`: a word that it accepts, or NULL if none */
    const bool *accepts; /* by word */
} kripke_automaton;

/* The model, which needs nothing loaded, lends its limits and gets the diagnostics in its report.
 * What is found lasts as long as that report. Propositions count as independent of each other. */
kripke_status kripke_examine_automaton(kripke_model *model, const kripke_automaton_options *options,
                                       kripke_automaton *found);

#endif
