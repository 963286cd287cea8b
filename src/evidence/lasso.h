/* What formulas, automata and fairness say of one run of any form, computed from their definitions.
 */
#pragma once

#include "evidence/verdict.h"
#include "logic/automaton.h"

/* Positions 0 to `length - 1`, after which those from `loop` on repeat for ever. With NO_LOOP it is
 * a prefix, and nothing is known of what follows. */
typedef struct {
    size_t length, loop;
    bool (*holds_at)(const void *context, const expr *condition, size_t position);
    const void *context;
} lasso_word;

/* Whether a formula without quantifiers holds at the start. Of a prefix, it is false only if the
 * prefix itself shows that, whatever follows. */
bool lasso_satisfies(budget *budget, const lasso_word *word, const formula *checked);

/* The same, at the first visit of a position. */
bool lasso_satisfies_at(budget *budget, const lasso_word *word, const formula *checked,
                        size_t position);

/* For many such questions: it works out each subformula once, from the atoms up. So
 * `holds_at` must bear with an atom that faults where a connective guards it. */
typedef struct lasso lasso;
lasso *lasso_open(arena *arena, const lasso_word *word);

/* Where a prefix leaves the formula open, it has the value `doubt`. */
bool lasso_value(lasso *of, const formula *checked, size_t position, bool doubt);

/* The word has a loop. */
bool lasso_is_fair(const lasso_word *word, const fairness *demands, size_t count);

/* Whether each claim lies within the word and, if it is about a plain condition, is true. */
bool lasso_bears_out(const lasso_word *word, const claim *claims, size_t count);

/* Whether the automaton accepts the word. A prefix must lead it to a state from which edges that
 * ask for nothing make an accepting run. */
bool lasso_is_accepted(budget *budget, const lasso_word *word, const automaton *by);
