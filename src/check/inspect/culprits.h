/* The values that make a run show what it does: which conditions matter in which states, and which
 * signals decide each of those. */
#pragma once

#include "base/diagnostic.h"
#include "check/inspect/legend.h"
#include "check/saved_trace.h"
#include "evidence/lasso.h"

typedef VEC(const char *) name_list;

/* A condition whose value matters in some states. */
typedef struct {
    const formula *formula;
    bool value;
    bool *matters; /* by position */
} suspect;

typedef VEC(suspect) suspect_list;

/* For a run that shows that `asked` has `value`. Claims, if there are any, say how. */
suspect_list find_suspects(arena *arena, const lasso_word *word, const formula *asked, bool value,
                           const claim *claims, size_t claim_count);

/* As the user wrote it, in a copy of its own. `whole` is the property, which reads `whole_text`. */
const char *suspect_text(arena *arena, const suspect *of, const formula *whole,
                         const char *whole_text);

/* Finds the parts of a condition that decide it: of a false `a & b`, only one side that is false.
 */
typedef struct {
    bool (*holds)(void *context, const expr *condition);
    void (*meet)(void *context, const expr *part);
    void *context;
} condition_slicer;

void slice_condition(arena *scratch, const condition_slicer *by, const expr *condition);

/* Set `arena` and leave the rest zero. */
typedef struct {
    arena *arena;
    VEC(kripke_culprit) all;
    map latest; /* by the address of a text: its last culprit, from 1 */
} indictment;

/* Accuse in the order of the states. A culprit grows while the same text has the same signals. The
 * text and the names must last; it copies the list. */
void accuse(indictment *in, const char *text, bool value, size_t state, name_list signals);

/* Adds the names of the signals that the walker has read, unless they are there. */
void add_read_names(arena *arena, const legend *names, const walker *in, name_list *to);
void add_name(arena *arena, name_list *to, const char *name);

/* A copy of the trace that has them. */
const kripke_trace *with_culprits(const indictment *of, const kripke_trace *told);

/* Those of a saved trace that lie in its first `length` states. */
kripke_culprits read_culprits(arena *arena, const saved_trace *file, size_t length);
