/* What properties and labels can see of components: their states, labels and variables. */
#include "lang/ks/translate.h"

static const ks_variable *own_variable(const ks_model *model, uint32_t component, const name *word)
{
    const ks_binding *found = ks_find_local(model, model->components.items[component].locals, word);
    return found && found->variable && found->variable->owner == component ? found->variable : NULL;
}

static const ks_variable *observe_variable(ks_model *model, const ks_scope *scope,
                                           const ks_term *root)
{
    const ks_variable *found = NULL;
    for (uint32_t i = scope->first; i < scope->end; i++) {
        const ks_variable *own = own_variable(model, i, root->name);
        if (own && found)
            refuse_with_hint(model->messages, root->place,
                             arena_format(model->arena, "say whose it is, as in `%s.%s`",
                                          model->protocol->actors.items[found->owner].name,
                                          found->name),
                             "several components have a variable `%s`", found->name);
        found = own ? own : found;
    }
    return found;
}

static bool has_range(const ks_term *reference)
{
    return reference->kind == KS_INDEX &&
           (reference->right->kind == KS_RANGE || has_range(reference->left));
}

typedef VEC(const char *) text_vec;

/* `wait[1..3]` stands for `wait[1]`, `wait[2]` and `wait[3]`. */
static text_vec spell_out_ranges(ks_model *model, const ks_scope *scope, const ks_term *reference)
{
    text_vec all = {0};
    if (!has_range(reference)) {
        vec_push(model->arena, &all, ks_reference_text(model, scope, reference));
        return all;
    }
    text_vec stems = spell_out_ranges(model, scope, reference->left);
    vec_each (stem, &stems) {
        ks_type indices;
        if (reference->right->kind == KS_RANGE) {
            indices = ks_loop_over(model, scope, NULL, reference->right).type;
        } else {
            ks_value only = ks_constant(model, scope, reference->right);
            indices = only.type;
            indices.range = (interval){only.code->low, only.code->low};
        }
        for (int64_t i = indices.range.low; i <= indices.range.high; i++)
            vec_push(model->arena, &all,
                     arena_format(model->arena, "%s[%s]", *stem,
                                  ks_value_text(model->arena, indices, (cell)i)));
    }
    return all;
}

static const code *observe_range(ks_model *model, const ks_scope *scope, const ks_scope *seen,
                                 const ks_term *reference)
{
    code_vec reasons = {0};
    text_vec texts = spell_out_ranges(model, scope, reference);
    vec_each (text, &texts) {
        vec_push(model->arena, &reasons, ks_observe_named(model, seen, *text));
        if (!vec_last(&reasons))
            refuse(model->messages, reference->place, "there is no label or state `%s`", *text);
    }
    return reasons.count ? ks_any(model, reasons.items, reasons.count) : ks_number(model, 0);
}

/* The indices are read in `scope`, and the name among the components of `seen`. */
static ks_value observe(ks_model *model, const ks_scope *scope, const ks_scope *seen,
                        const ks_term *reference)
{
    if (seen->first == seen->end)
        return (ks_value){0};
    const ks_variable *variable = observe_variable(model, seen, ks_root(reference));
    if (variable)
        return ks_load(model, scope, variable, reference);
    if (has_range(reference))
        return (ks_value){observe_range(model, scope, seen, reference), KS_BOOL};
    return (ks_value){ks_observe_named(model, seen, ks_reference_text(model, scope, reference)),
                      KS_BOOL};
}

ks_value ks_observe(ks_model *model, const ks_scope *scope, const ks_term *reference)
{
    return observe(model, scope, scope, reference);
}

static void consider_observables(const ks_model *model, const ks_scope *seen, spelling_guess *guess)
{
    if (seen->first == seen->end)
        return;
    vec_each (label, &model->labels.by_id)
        if (strcmp((*label)->text, guess->typed) != 0)
            spelling_consider(guess, (*label)->text);
    for (uint32_t i = seen->first; i < seen->end; i++) {
        vec_each (state, &model->components.items[i].states.by_id)
            spelling_consider(guess, (*state)->text);
        for (const ks_binding *each = model->components.items[i].locals; each; each = each->outer)
            if (each->variable)
                spelling_consider(guess, each->name->text);
    }
}

/* Components of one name are told apart by number, as in `T[2]`. */
static uint32_t find_component(ks_model *model, const ks_scope *scope, const ks_term *owner)
{
    bool is_numbered = owner->kind == KS_INDEX && owner->left->kind != KS_INDEX;
    const char *called = ks_instance_name(model, scope, ks_root(owner));
    spelling_guess guess = {.typed = called};
    index_vec matches = {0};
    ks_spend(model, scope->end - scope->first);
    for (uint32_t i = scope->first; i < scope->end; i++)
        if (strcmp(model->components.items[i].name, called) == 0)
            vec_push(model->arena, &matches, i);
    for (uint32_t i = scope->first; i < scope->end && !matches.count; i++)
        spelling_consider(&guess, model->components.items[i].name);
    if (!matches.count)
        ks_refuse_guessing(model, owner->place, "this system has no component `%s`", &guess,
                           arena_format(model->arena, "its components have names such as `%s`",
                                        model->components.items[scope->first].name));
    ks_type numbers = {.sort = KS_INTEGER, .range = {1, (cell)matches.count}};
    if (is_numbered)
        return matches.items[ks_constant_in(model, scope, owner->right, numbers) - 1];
    if (matches.count > 1 || owner->kind == KS_INDEX)
        refuse(model->messages, owner->place, "say which `%s` is meant, from `%s[1]` to `%s[%zu]`",
               called, called, called, matches.count);
    return matches.items[0];
}

ks_value ks_observe_member(ks_model *model, const ks_scope *scope, const ks_term *member)
{
    if (scope->first == scope->end)
        refuse_with_hint(model->messages, member->place,
                         "share a variable, declared outside all systems, or use a handshake",
                         "only a property or a label can look into a component");
    uint32_t owner = find_component(model, scope, member->left);
    ks_scope seen = {.first = owner, .end = owner + 1};
    ks_value found = observe(model, scope, &seen, member->right);
    if (found.code)
        return found;
    spelling_guess guess = {.typed = ks_reference_text(model, scope, member->right)};
    consider_observables(model, &seen, &guess);
    ks_refuse_guessing(model, member->right->place,
                       "this component has no state, label or variable `%s`", &guess, NULL);
}

static bool begins_some(const name_table *table, const name *word)
{
    vec_each (each, &table->by_id)
        if (strncmp((*each)->text, word->text, word->length) == 0 &&
            strchr("[", (*each)->text[word->length]))
            return true;
    return false;
}

static bool is_label(const ks_model *model, const char *text)
{
    return name_find(&model->labels, text, strlen(text));
}

void ks_refuse_unknown(ks_model *model, const ks_scope *scope, const ks_term *reference)
{
    bool observes = scope->first < scope->end;
    const ks_term *root = ks_root(reference);
    spelling_guess guess = {.typed = root->name->text};
    if (!observes && is_label(model, guess.typed))
        refuse_with_hint(model->messages, root->place, "write out its condition",
                         "`%s` is a label, which only properties and labels can read", guess.typed);
    if (!observes) {
        ks_consider_names(model, scope, &guess);
        ks_refuse_guessing(model, root->place, "there is no variable or constant `%s`", &guess,
                           "declare it first, as in `var x : 0..3 = 0` or `const N = 3`");
    }
    guess.typed = ks_reference_text(model, scope, reference);
    if (is_label(model, guess.typed))
        refuse(model->messages, reference->place,
               "the label `%s` is defined by itself, or belongs to another system", guess.typed);
    bool is_action = begins_some(&model->protocol->actions, root->name);
    if (!is_action) {
        ks_consider_names(model, scope, &guess);
        consider_observables(model, scope, &guess);
    }
    const char *hint =
        is_action ? arena_format(model->arena, "for the action, write `@%s`", guess.typed)
        : ks_is_observable(model, scope, root->name)
            ? "there are some with other indices"
            : arena_format(model->arena, "a label that no state has needs `label %s = false`",
                           guess.typed);
    ks_refuse_guessing(model, reference->place, "there is no label, state or variable `%s`", &guess,
                       hint);
}

bool ks_is_observable(ks_model *model, const ks_scope *scope, const name *word)
{
    if (ks_lookup(model, scope, word) || begins_some(&model->labels, word))
        return true;
    for (uint32_t i = scope->first; i < scope->end; i++) {
        const name_table *states = &model->components.items[i].states;
        ks_spend(model, states->by_id.count);
        if (own_variable(model, i, word) || begins_some(states, word))
            return true;
    }
    return false;
}
