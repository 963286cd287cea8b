/* Expressions, with their types checked. */
#include "expr/code_note.h"
#include "lang/ks/translate.h"

static const char *sort_text(const ks_model *model, ks_type type)
{
    if (type.sort != KS_SYMBOL)
        return type.sort == KS_TRUTH ? "true or false" : "a number";
    return arena_format(model->arena, "a value such as `%s`", ks_value_text(model->arena, type, 0));
}

static const code *as_type(const ks_model *model, ks_value found, ks_type wanted, span place)
{
    if (found.type.sort == wanted.sort && found.type.symbols == wanted.symbols)
        return found.code;
    bool lacks_comparison = wanted.sort == KS_TRUTH && !code_is_constant(found.code);
    refuse_with_hint(model->messages, place,
                     lacks_comparison ? "compare it with something, by `=`, `!=` or `<`" : NULL,
                     "this should be %s, but it is %s", sort_text(model, wanted),
                     sort_text(model, found.type));
}

const code *ks_translate_as(ks_model *model, const ks_scope *scope, const ks_term *term,
                            ks_type wanted)
{
    ks_value found = ks_translate(model, scope, term);
    /* A state or a label may share its name with a symbol, or be a number. */
    bool may_be_state = term->kind == KS_NAME || term->kind == KS_NUMBER;
    if (wanted.sort == KS_TRUTH && found.type.sort != KS_TRUTH && may_be_state) {
        ks_value observed = ks_observe(model, scope, term);
        found = observed.code ? observed : found;
    }
    return as_type(model, found, wanted, term->place);
}

const code *ks_condition(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    return code_noted(model->program, ks_translate_as(model, scope, term, KS_BOOL),
                      (code_note){.kind = NOTE_CONDITION, .place = term->place});
}

/* In code that reads nothing, and is no constant. */
static const code *first_faulty(const code *within)
{
    for (size_t i = 0; i < 3; i++)
        if (within->operands[i] && within->operands[i]->may_fault)
            return first_faulty(within->operands[i]);
    return within;
}

ks_value ks_constant(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    ks_value found = ks_translate(model, scope, term);
    if (code_is_constant(found.code))
        return found;
    if (found.code->reads)
        refuse(model->messages, term->place,
               "this must be known before the system runs, but it depends on a variable");
    const code_fault *fault = first_faulty(found.code)->fault;
    refuse(model->messages, fault->place, "%s", fault->message);
}

cell ks_constant_in(ks_model *model, const ks_scope *scope, const ks_term *term, ks_type wanted)
{
    cell value = as_type(model, ks_constant(model, scope, term), wanted, term->place)->low;
    if (value < wanted.range.low || value > wanted.range.high)
        refuse(model->messages, term->place, "%d is not in the range %d..%d", value,
               wanted.range.low, wanted.range.high);
    return value;
}

static const code *fold(ks_model *model, ks_term_kind kind, const code *const *items, size_t count)
{
    if (count <= 1)
        return count ? items[0] : ks_number(model, kind == KS_FORALL);
    const code *left = fold(model, kind, items, count / 2);
    const code *right = fold(model, kind, items + count / 2, count - count / 2);
    if (kind == KS_COUNT)
        return code_binary(model->program, CODE_ADD, left, right, (span){0});
    return (kind == KS_FORALL ? code_and : code_or)(model->program, left, right);
}

const code *ks_any(ks_model *model, const code *const *conditions, size_t count)
{
    return fold(model, KS_EXISTS, conditions, count);
}

static ks_value quantified(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    code_vec cases = {0};
    for (ks_loop loop = ks_loop_over(model, scope, term->name, term->left);
         ks_loop_next(model, &loop);)
        vec_push(model->arena, &cases, ks_condition(model, &loop.inner, term->right));
    return (ks_value){fold(model, term->kind, cases.items, cases.count),
                      term->kind == KS_COUNT ? KS_ANY_INTEGER : KS_BOOL};
}

static const code *integer(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    return ks_translate_as(model, scope, term, KS_ANY_INTEGER);
}

/* It has the sign of the divisor, so that `(i - 1) % N` goes round. */
static const code *modulo(ks_model *model, const code *left, const code *right, span place)
{
    program *owner = model->program;
    const code *keep = NULL;
    if (left->low < 0 || right->low < 0) {
        if (right->depth > 2 && right->reads) {
            interval values = code_bounds(right);
            uint32_t kept = program_add_cell(owner, (cell_info){CELL_SCRATCH, values.low, values});
            keep = code_store(owner, ks_number(model, (cell)kept), right);
            right = code_load(owner, ks_number(model, (cell)kept), values);
        }
        left = code_binary(owner, CODE_REMAINDER, left, right, place);
        if (left->is_dead_end)
            return code_sequence(owner, keep, left);
        left = code_binary(owner, CODE_ADD, left, right, place);
    }
    return code_sequence(owner, keep, code_binary(owner, CODE_REMAINDER, left, right, place));
}

static const code *arithmetic(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    static const code_op OPS[K_KIND_COUNT] = {[K_PLUS] = CODE_ADD,
                                              [K_MINUS] = CODE_SUBTRACT,
                                              [K_TIMES] = CODE_MULTIPLY,
                                              [K_DIVIDE] = CODE_DIVIDE};
    const code *left = integer(model, scope, term->left);
    const code *right = integer(model, scope, term->right);
    if (term->value == K_MODULO)
        return modulo(model, left, right, term->place);
    return code_binary(model->program, OPS[term->value], left, right, term->place);
}

static const code *comparison(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    ks_value first = ks_translate(model, scope, term->left);
    if (term->value >= K_LESS && first.type.sort == KS_TRUTH)
        as_type(model, first, KS_ANY_INTEGER, term->left->place);
    const code *second = ks_translate_as(model, scope, term->right, first.type);
    bool swaps = term->value == K_GREATER || term->value == K_AT_LEAST;
    code_op op = term->value == K_EQUAL                              ? CODE_EQUAL
                 : term->value == K_UNEQUAL                          ? CODE_UNEQUAL
                 : term->value == K_LESS || term->value == K_GREATER ? CODE_LESS
                                                                     : CODE_AT_MOST;
    return code_binary(model->program, op, swaps ? second : first.code, swaps ? first.code : second,
                       term->place);
}

/* What constants rule out is not read, so `i > 0 && crit[i - 1]` needs no `crit[-1]`. */
static const code *connective(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    program *owner = model->program;
    const code *left = ks_condition(model, scope, term->left);
    if (term->value == K_IFF)
        return code_binary(owner, CODE_EQUAL, left, ks_condition(model, scope, term->right),
                           term->place);
    if (term->value == K_ARROW)
        left = code_not(owner, left);
    if (code_is_constant(left) && left->low == (term->value != K_AND))
        return left;
    return (term->value == K_AND ? code_and : code_or)(owner, left,
                                                       ks_condition(model, scope, term->right));
}

static ks_value choice(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    const code *condition = ks_condition(model, scope, term->left);
    if (code_is_constant(condition))
        return ks_translate(model, scope, condition->low ? term->right : term->third);
    ks_value then = ks_translate(model, scope, term->right);
    const code *otherwise = ks_translate_as(model, scope, term->third, then.type);
    return (ks_value){code_if(model->program, condition, then.code, otherwise), then.type};
}

static ks_value call(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    bool is_least = strcmp(term->name->text, "min") == 0;
    if (!is_least && strcmp(term->name->text, "max") != 0)
        refuse_with_hint(model->messages, term->place,
                         map_find(&model->systems, term->name->id)
                             ? "to test the state of a component, write `P(1).state`"
                             : "the functions are `min` and `max`; an index goes in `[ ]`",
                         "there is no function `%s`", term->name->text);
    if (term->list.count != 2)
        refuse(model->messages, term->place, "`%s` takes two numbers", term->name->text);
    const code *left = integer(model, scope, term->list.items[0]);
    const code *right = integer(model, scope, term->list.items[1]);
    return (ks_value){code_binary(model->program, is_least ? CODE_MINIMUM : CODE_MAXIMUM, left,
                                  right, term->place),
                      KS_ANY_INTEGER};
}

static ks_value reference(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    const ks_term *root = ks_root(term);
    if (root->kind != KS_NAME)
        refuse(model->messages, root->place, "only a name can have an index");
    const ks_binding *found = ks_lookup(model, scope, root->name);
    if (found && found->kind == KS_VARIABLE)
        return ks_load(model, scope, found->variable, term);
    if (found && found->kind == KS_CONSTANT && root == term)
        return found->value;
    ks_value observed = ks_observe(model, scope, term);
    if (observed.code)
        return observed;
    if (found)
        refuse(model->messages, root->place, "`%s` is %s", root->name->text,
               found->kind == KS_CONSTANT ? "a constant, not an array"
               : found->kind == KS_TYPE   ? "a type, not a value"
                                          : "a set of actions, not a value");
    ks_refuse_unknown(model, scope, term);
}

ks_value ks_translate(ks_model *model, const ks_scope *scope, const ks_term *term)
{
    program *owner = model->program;
    ks_spend(model, 1);
    switch (term->kind) {
    case KS_NUMBER:
    case KS_BOOLEAN:
        return (ks_value){ks_number(model, term->value),
                          term->kind == KS_NUMBER ? KS_ANY_INTEGER : KS_BOOL};
    case KS_NAME:
    case KS_INDEX:
        return reference(model, scope, term);
    case KS_CALL:
        return call(model, scope, term);
    case KS_MEMBER:
        return ks_observe_member(model, scope, term);
    case KS_UNARY:
        if (term->value == K_NOT)
            return (ks_value){code_not(owner, ks_condition(model, scope, term->left)), KS_BOOL};
        return (ks_value){code_binary(owner, CODE_SUBTRACT, ks_number(model, 0),
                                      integer(model, scope, term->left), term->place),
                          KS_ANY_INTEGER};
    case KS_BINARY:
        if (term->value >= K_PLUS)
            return (ks_value){arithmetic(model, scope, term), KS_ANY_INTEGER};
        return (ks_value){(term->value >= K_EQUAL ? comparison : connective)(model, scope, term),
                          KS_BOOL};
    case KS_CHOICE:
        return choice(model, scope, term);
    case KS_FORALL:
    case KS_EXISTS:
    case KS_COUNT:
        return quantified(model, scope, term);
    default:
        refuse(model->messages, term->place, "expected one value here");
    }
}
