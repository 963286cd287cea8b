/* From a circuit to a schematic. The bits of the netlist keep their numbers. */
#pragma once

#include "circuit/netlist.h"
#include "circuit/schematic.h"

/* What a run is wanted for. */
typedef struct {
    /* To meet one of these: in its first state, in its last one, or on its last step. It may end
     * in a dead end, and fairness plays no part. */
    literal at_start, in_state, on_step;

    /* Or else to be a fair lasso on which `refuted`, unless it is NULL, is false. */
    bool is_lasso;
    const formula *refuted;

    /* Only past operators may make the schematic take longer to repeat than the circuit does. That
     * leaves its own latches more freedom, which a proof must then cover. */
    bool is_tight;

    /* Every run goes on to a fair one, so a prefix that refutes the formula will do as well. */
    bool may_be_prefix;
} objective;

/* To reach a state or, if `condition` reads more than a state, a step where `met` holds. */
objective objective_of(blaster *blaster, const expr *condition, literal met);

/* The same, for where the condition has that value. */
objective objective_for(blaster *blaster, const expr *condition, bool value);

typedef struct {
    const netlist *bits;
    schematic *machine;
    literal ends_in_state; /* false where `bad` holds only because of the step that follows */
    literal was_legal;     /* for several objectives: every step so far was one of the circuit */
} encoding;

/* `holds` marks the variables of a cone that has all that the objective reads. */
encoding encode_objective(arena *arena, blaster *blaster, const bool *holds, objective wanted);

/* Several objectives on one schematic, whose own question is none of them. Each of `answers` gets
 * the question of one. */
typedef struct {
    literal bad;
    literal_vec justice;
} encoded_question;

encoding encode_objectives(arena *arena, blaster *blaster, const bool *holds,
                           const objective *wanted, size_t count, encoded_question *answers);
