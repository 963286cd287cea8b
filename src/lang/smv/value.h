/* What SMV expressions stand for, and the rules of their types. */
#pragma once

#include "expr/expr.h"
#include "lang/smv/smv.h"
#include "lang/smv/syntax.h"

typedef struct smv_entity smv_entity;

typedef enum {
    VALUE_EXPR,
    VALUE_ARRAY,
    VALUE_ENTITY,    /* an instance; in the middle of a path, anything that has a name */
    VALUE_SELECTION, /* one of an array of instances, by an index that is not constant */
} smv_value_kind;

typedef struct {
    smv_value_kind kind;
    bool has_integers, has_symbols; /* a scalar's type as written, which folding may narrow */
    union {
        const expr *expr;
        const struct smv_array *array;
        smv_entity *entity;
        const struct smv_selection *selection;
    };
} smv_value;

typedef struct {
    int64_t low;
    uint32_t count;
} smv_indices;

typedef struct smv_array {
    uint32_t id;
    smv_indices indices;
    smv_value elements[];
} smv_array;

typedef struct smv_selection {
    const smv_array *among;
    const expr *index;
    span place;
} smv_selection;

smv_value smv_value_of(const expr *plain);

static inline bool smv_is_kind(smv_value value, type_kind kind)
{
    return value.kind == VALUE_EXPR && value.expr->type.kind == kind;
}

/* Such as "a set of integers" or "an unsigned word[8]". */
const char *smv_type_text(smv_model *model, smv_value value);

/* Refuses the value at `place`. `wanted` is such as "a word". */
_Noreturn void smv_refuse_type(smv_model *model, smv_value value, span place, const char *wanted);

/* Each of these refuses any other type, and a set. As in older SMV, an integer that can only be 0
 * or 1 serves as a boolean, and a boolean as an integer. */
const expr *smv_as_boolean(smv_model *model, smv_value value, span place);
const expr *smv_as_integer(smv_model *model, smv_value value, span place);
const expr *smv_as_word(smv_model *model, smv_value value, span place);

/* Whether this is a boolean, an integer that can only be 0 or 1, or a set of either. */
bool smv_is_bit(smv_value value);

/* A bit or set of bits as the other kind: a boolean for an integer, an integer for a boolean. */
smv_value smv_convert_bit(smv_model *model, smv_value value);

/* Whether two values or sets are of one kind, after turning an integer bit into a boolean. */
bool smv_reconcile(smv_model *model, smv_value *first, smv_value *second);

/* `then` where `condition` holds, else `otherwise`. Refuses at `place` if their types differ. */
smv_value smv_choose(smv_model *model, const expr *condition, smv_value then, smv_value otherwise,
                     span place);

/* A fault of the same type as `like`, which is an expression or an array of them. */
smv_value smv_fault_like(smv_model *model, smv_value like, fault_site site);

/* `value` where `is_safe` holds, and otherwise a fault. */
smv_value smv_guard(smv_model *model, const expr *is_safe, smv_value value, fault_site site);

/* Refuses an expression that passes INTEGER_LIMIT or EXPR_MAX_DEPTH. */
const expr *smv_within_limits(smv_model *model, const expr *checked, span place);

/* A boolean or scalar as a constant if it is one in all but form; otherwise itself. */
const expr *smv_folded(smv_model *model, const expr *value);

/* The word of that type with the low bits of `number`. */
const expr *smv_word_constant(smv_model *model, type of, int64_t number);
