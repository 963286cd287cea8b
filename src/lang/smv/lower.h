/* From the trees of expressions to values. */
#pragma once

#include "lang/smv/model.h"

/* A name that PSL's `forall` or `forany` binds. */
typedef struct smv_binding {
    const name *name;
    smv_value value;
    const struct smv_binding *outer;
} smv_binding;

/* Where an expression stands. */
typedef struct {
    smv_model *model;
    smv_entity *scope;
    const char *where; /* such as "INIT"; needed only if something is forbidden */
    bool forbids_inputs, forbids_next;
    bool is_inside_next;
    const smv_binding *bindings;
} smv_context;

static inline smv_context smv_context_in(smv_model *model, smv_entity *scope)
{
    return (smv_context){.model = model, .scope = scope};
}

/* lower.c */
smv_value smv_lower(const smv_context *context, const smv_node *node);
const expr *smv_lower_boolean(const smv_context *context, const smv_node *node);

/* A constant integer from `low` to `high`. `what` is such as "a word's width". */
int64_t smv_lower_constant(const smv_context *context, const smv_node *node, const char *what,
                           int64_t low, int64_t high);

/* The integers of a NODE_RANGE. */
type smv_lower_range(const smv_context *context, const smv_node *node);

/* Around each recursion over the user's text, to keep to PARSE_MAX_NESTING. */
void smv_descend(smv_model *model, span place);

static inline void smv_ascend(smv_model *model)
{
    model->nesting--;
}

/* choices.c */
smv_value smv_lower_case(const smv_context *context, const smv_node *node);
smv_value smv_lower_set(const smv_context *context, const smv_node *node);

/* The set of all the values of a domain that is not of words. */
const expr *smv_all_values(smv_model *model, const domain *of);

/* Whether this stands where a `?` or a `case` leaves the assigned variable free. */
bool smv_is_open_end(const smv_model *model, const expr *checked);

/* operators.c: those from NODE_NOT to NODE_TOINT. `right` is unused where there is one operand. */
smv_value smv_apply_operator(smv_model *model, const smv_node *node, smv_value left,
                             smv_value right);
smv_value smv_lower_count(const smv_context *context, const smv_node *node);

/* words.c: those from NODE_SHIFT_LEFT to NODE_TO_SIGNED. */
smv_value smv_lower_word_operator(const smv_context *context, const smv_node *node);

/* arrays.c */
smv_array *smv_array_new(smv_model *model, smv_indices indices);
bool smv_same_indices(const smv_array *first, const smv_array *second);

static inline smv_value smv_array_value(const smv_array *array)
{
    return (smv_value){.kind = VALUE_ARRAY, .array = array};
}

/* An integer or a word, and an integer if it is constant. */
const expr *smv_lower_index(const smv_context *context, const smv_node *node);
smv_value smv_select(smv_model *model, const smv_array *array, const expr *index, span place);

/* NODE_READ, NODE_WRITE and NODE_CONSTARRAY. */
smv_value smv_lower_array_operator(const smv_context *context, const smv_node *node);

/* paths.c: names, `self`, members and elements. */
bool smv_is_path(const smv_node *node);

/* The entity that a path names, with parameters followed; or else its value. */
smv_value smv_resolve(const smv_context *context, const smv_node *path);

/* Replaces a variable, array, DEFINE or parameter by its value. */
smv_value smv_settle(smv_model *model, smv_value value, span place);

/* undefined.c: refuses a NODE_NAME or NODE_MEMBER that `owner` lacks, with a hint. */
_Noreturn void smv_refuse_undefined(smv_model *model, const smv_entity *owner,
                                    const smv_node *node);

/* timing.c: the next state, inputs, and where they may be read. */
smv_value smv_lower_next(const smv_context *context, const smv_node *node);
smv_contents smv_contents_of(smv_model *model, const expr *whole);

/* Refuses the value of the path at `place` if it reads what the context forbids. */
void smv_check_timing(const smv_context *context, smv_value value, span place);
