/* PSL's regular expressions, rewritten to LTL. That is possible where only conditions repeat
 * without limit, and where one side of each `&&` and both sides of each `&` have a longest match.
 *
 * A match here has at least one step. Whether a sequence also matches none is asked separately. */
#include "lang/smv/property.h"

enum {
    LONGEST_COMPARED = 64 /* steps, of the operands of `&&` and `&` */
};

#define UNLIMITED UINT32_MAX

typedef enum {
    SERE_EMPTY,
    SERE_STEP, /* one step that meets `condition` */
    SERE_STAR, /* any number of them */
    SERE_THEN,
    SERE_FUSE,
    SERE_OR,
    SERE_BOTH,     /* `&&`: they end together */
    SERE_TOGETHER, /* `&`: they start together, and the longer one decides the end */
} sere_op;

typedef struct sere {
    sere_op op;
    struct sere *left, *right;
    const formula *condition;
    bool matches_nothing;
    uint32_t longest;          /* or UNLIMITED */
    const formula **by_length; /* up to LONGEST_COMPARED; NULL until needed */
} sere;

static uint32_t smaller(uint32_t first, uint32_t second)
{
    return first < second ? first : second;
}

static sere *sere_new(smv_translation *job, sere made)
{
    smv_count_part(job);
    return arena_copy(job->context.model->arena, &made, sizeof made);
}

static sere *steps_of(smv_translation *job, sere_op op, const formula *condition)
{
    return sere_new(job, (sere){.op = op,
                                .condition = condition,
                                .matches_nothing = op != SERE_STEP,
                                .longest = op == SERE_STAR ? UNLIMITED : op == SERE_STEP});
}

static sere *joined(smv_translation *job, sere_op op, sere *left, sere *right)
{
    if (op == SERE_THEN && (left->op == SERE_EMPTY || right->op == SERE_EMPTY))
        return left->op == SERE_EMPTY ? right : left;
    sere made = {op, left, right, .longest = smaller(left->longest, right->longest)};
    made.matches_nothing = op == SERE_OR ? left->matches_nothing || right->matches_nothing
                                         : left->matches_nothing && right->matches_nothing;
    made.matches_nothing &= op != SERE_FUSE;
    if (op == SERE_THEN || op == SERE_FUSE)
        made.longest = left->longest + smaller(right->longest, UNLIMITED - left->longest);
    else if (op != SERE_BOTH)
        made.longest = left->longest > right->longest ? left->longest : right->longest;
    return sere_new(job, made);
}

/* From `low` to `high` copies of `one`. Without a `high`, `low` copies and then `more`. */
static sere *repeated(smv_translation *job, const smv_node *node, sere *one, sere *more)
{
    uint32_t low = smv_lower_steps(job, node->operands[1], 0);
    sere *empty = steps_of(job, SERE_EMPTY, NULL), *rest = more;
    if (node->operands[2]) {
        rest = empty;
        for (uint32_t i = smv_lower_steps(job, node->operands[2], low); i > low; i--)
            rest = joined(job, SERE_OR, empty, joined(job, SERE_THEN, one, rest));
    } else if (!more) {
        smv_unsupported(job, "only a condition can be repeated without limit, not a sequence");
        return empty;
    }
    for (uint32_t i = 0; i < low; i++) {
        smv_count_part(job);
        rest = joined(job, SERE_THEN, one, rest);
    }
    return rest;
}

static sere *lower_sere(smv_translation *job, const smv_node *node);

/* `b[->n]` ends at the nth b, and `b[=n]` anywhere before the one after it. */
static sere *counted(smv_translation *job, const smv_node *node)
{
    const sere *step = lower_sere(job, node->operands[0]);
    if (step->op != SERE_STEP)
        refuse(job->context.model->messages, node->operands[0]->place,
               "only a condition can be counted, not a sequence");
    sere *hit = steps_of(job, SERE_STEP, step->condition);
    sere *wait = steps_of(job, SERE_STAR, smv_not(job, step->condition));
    sere *later_hit = joined(job, SERE_THEN, steps_of(job, SERE_STAR, smv_truth(job, true)), hit);
    sere *more = joined(job, SERE_OR, steps_of(job, SERE_EMPTY, NULL), later_hit);
    sere *hits = repeated(job, node, joined(job, SERE_THEN, wait, hit), more);
    return node->op == NODE_PSL_GOTO ? hits : joined(job, SERE_THEN, hits, wait);
}

static sere_op joining_op(const smv_node *node)
{
    switch (node->op) {
    case NODE_PSL_THEN:
        return SERE_THEN;
    case NODE_PSL_FUSE:
        return SERE_FUSE;
    case NODE_OR:
        return SERE_OR;
    case NODE_AND:
        return strcmp(node->text->text, "&&") == 0 ? SERE_BOTH : SERE_TOGETHER;
    default:
        return SERE_EMPTY;
    }
}

static sere *lower_sere_node(smv_translation *job, const smv_node *node)
{
    if (!node->has_ltl)
        return steps_of(job, SERE_STEP, smv_lower_formula(job, node));
    if (node->op == NODE_PSL_SEQUENCE)
        return lower_sere(job, node->operands[0]);
    if (node->op == NODE_PSL_GOTO || node->op == NODE_PSL_OCCURS)
        return counted(job, node);
    if (node->op == NODE_PSL_REPEAT) {
        sere *one = node->operands[0] ? lower_sere(job, node->operands[0])
                                      : steps_of(job, SERE_STEP, smv_truth(job, true));
        bool is_condition = one->op == SERE_STEP || one->op == SERE_STAR;
        return repeated(job, node, one,
                        is_condition ? steps_of(job, SERE_STAR, one->condition) : NULL);
    }
    if (joining_op(node) == SERE_EMPTY)
        refuse(job->context.model->messages, node->place,
               "a sequence is made of conditions and sequences, so `%s` cannot stand here",
               node->text->text);
    sere *left = lower_sere(job, node->operands[0]);
    return joined(job, joining_op(node), left, lower_sere(job, node->operands[1]));
}

static sere *lower_sere(smv_translation *job, const smv_node *node)
{
    smv_descend(job->context.model, node->place);
    sere *made = lower_sere_node(job, node);
    smv_ascend(job->context.model);
    return made;
}

/* Matches of one length */

static const formula *of_length(smv_translation *job, sere *matched, uint32_t length);

static const formula *after(smv_translation *job, uint32_t steps, const formula *later)
{
    if (steps == 1)
        return smv_temporal(job, FORMULA_NEXT, later, NULL);
    return smv_within(job, FORMULA_FINALLY, steps, steps, later);
}

/* The ways in which the left operand has `part` steps, and the whole has `length`. */
static const formula *split_at(smv_translation *job, sere *matched, uint32_t part, uint32_t length)
{
    const formula *first = of_length(job, matched->left, part);
    if (matched->op == SERE_TOGETHER) {
        const formula *left_ends = smv_and(job, first, of_length(job, matched->right, length));
        const formula *whole = of_length(job, matched->left, length);
        return smv_or(job, left_ends, smv_and(job, whole, of_length(job, matched->right, part)));
    }
    if (matched->op == SERE_FUSE && !part)
        return smv_truth(job, false);
    uint32_t start = part - (matched->op == SERE_FUSE);
    return smv_and(job, first, after(job, start, of_length(job, matched->right, length - start)));
}

static const formula *build_of_length(smv_translation *job, sere *matched, uint32_t length)
{
    if (matched->condition)
        return smv_within(job, FORMULA_GLOBALLY, 0, length - 1, matched->condition);
    if (matched->op == SERE_OR || matched->op == SERE_BOTH) {
        const formula *left = of_length(job, matched->left, length);
        const formula *right = of_length(job, matched->right, length);
        return matched->op == SERE_OR ? smv_or(job, left, right) : smv_and(job, left, right);
    }
    const formula *any = smv_truth(job, false);
    for (uint32_t part = 0; part <= length; part++)
        any = smv_or(job, any, split_at(job, matched, part, length));
    return any;
}

static const formula *of_length(smv_translation *job, sere *matched, uint32_t length)
{
    if (!length || length > matched->longest)
        return smv_truth(job, !length && matched->matches_nothing);
    if (!matched->by_length)
        matched->by_length =
            arena_array(job->context.model->arena, const formula *, LONGEST_COMPARED + 1);
    if (!matched->by_length[length])
        matched->by_length[length] = build_of_length(job, matched, length);
    return matched->by_length[length];
}

/* Matches of any length */

static const formula *match(smv_translation *job, sere *matched, const formula *then,
                            bool is_strong);

static const formula *match_both(smv_translation *job, sere *matched, const formula *then,
                                 bool is_strong)
{
    bool ends_freely = then->condition && expr_is(then->condition, true);
    if (matched->op == SERE_TOGETHER && ends_freely && !matched->left->matches_nothing &&
        !matched->right->matches_nothing) {
        const formula *left = match(job, matched->left, then, is_strong);
        return smv_and(job, left, match(job, matched->right, then, is_strong));
    }
    if (matched->longest > LONGEST_COMPARED)
        return smv_unsupported(job, "the sequences around `&&` or `&` can match too many steps");
    const formula *any = smv_truth(job, false);
    for (uint32_t length = 1; length <= matched->longest; length++) {
        const formula *whole = of_length(job, matched, length);
        any = smv_or(job, any, smv_and(job, whole, after(job, length - 1, then)));
    }
    return any;
}

static const formula *match_in_turn(smv_translation *job, sere *matched, const formula *then,
                                    bool is_strong)
{
    const formula *second = match(job, matched->right, then, is_strong);
    if (matched->op == SERE_FUSE)
        return match(job, matched->left, second, is_strong);
    const formula *rest = after(job, 1, second);
    if (matched->right->matches_nothing)
        rest = smv_or(job, then, rest);
    const formula *whole = match(job, matched->left, rest, is_strong);
    return matched->left->matches_nothing ? smv_or(job, second, whole) : whole;
}

static const formula *match(smv_translation *job, sere *matched, const formula *then,
                            bool is_strong)
{
    smv_count_part(job);
    switch (matched->op) {
    case SERE_EMPTY:
        return smv_truth(job, false);
    case SERE_STEP:
        return smv_and(job, matched->condition, then);
    case SERE_STAR:
        return smv_until(job, matched->condition, smv_and(job, matched->condition, then),
                         is_strong);
    case SERE_THEN:
    case SERE_FUSE:
        return match_in_turn(job, matched, then, is_strong);
    case SERE_OR: {
        const formula *left = match(job, matched->left, then, is_strong);
        return smv_or(job, left, match(job, matched->right, then, is_strong));
    }
    default:
        return match_both(job, matched, then, is_strong);
    }
}

const formula *smv_match(smv_translation *job, const smv_node *sequence, const formula *then,
                         bool is_strong)
{
    return match(job, lower_sere(job, sequence), then, is_strong);
}

bool smv_matches_nothing(smv_translation *job, const smv_node *sequence)
{
    return lower_sere(job, sequence)->matches_nothing;
}
