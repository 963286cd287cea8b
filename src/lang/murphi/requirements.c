/* What a model asks: safety, freedom from deadlock, and its own properties. */
#include "lang/murphi/lower.h"

enum {
    MOST_LIVENESS_INSTANCES = 10000
};

static void forbid_effects(mu_lowering *work, const code *condition, span place)
{
    if (mu_writes_state(work, condition))
        refuse(work->knows->messages, place,
               "a property cannot call a function that changes the state");
}

const code *mu_lower_condition(mu_lowering *work, const mu_node *condition, bool is_invariant)
{
    mu_begin(work, true);
    work->conjunct = is_invariant ? condition : NULL;
    const code *made = mu_lower_value(work, condition);
    forbid_effects(work, made, condition->place);
    return made;
}

/* The condition within quantifiers for the binders from `first` on. */
static const mu_node *quantified(mu_lowering *work, const mu_rule *rule, mu_node_kind kind)
{
    const mu_node *whole = rule->condition;
    for (size_t i = rule->binders.count; i-- > 0;) {
        mu_node around = *whole;
        around.kind = kind;
        around.binder = rule->binders.items[i];
        around.operands[0] = whole;
        whole = arena_copy(work->arena, &around, sizeof around);
    }
    return whole;
}

const code *mu_lower_assumptions(mu_lowering *work)
{
    program *owner = work->program;
    const code *all = NULL, *nothing = mu_number(work, 0);
    vec_each (rule, &work->knows->model->rules) {
        if (rule->kind != MU_ASSUMPTION)
            continue;
        code_fault veto = {.place = rule->place,
                           .message = "an assumption fails",
                           .kind = FAULT_VETO,
                           .is_move = true};
        const code *holds = mu_lower_condition(work, quantified(work, rule, MU_FORALL), false);
        all = mu_then(work, all, code_if(owner, holds, nothing, code_fail(owner, veto)));
    }
    return all ? mu_share(work, "assumptions", all, interval_of(0)) : NULL;
}

static void add_requirement(mu_lowering *work, const mu_rule *rule, requirement added)
{
    added.name = rule->name;
    added.text = added.text ? added.text : rule->text;
    added.place = rule->place;
    vec_push(work->arena, &work->protocol->requirements, added);
    if (!added.condition || !rule->name || (added.kind == REQUIRE_RECOVERY && rule->binders.count))
        return;
    proposition label = {
        .kind = PROPOSITION_CONDITION,
        .text = arena_format(work->arena, "\"%s\" at %u", rule->name, rule->place.begin),
        .condition = added.condition};
    vec_push(work->arena, &work->protocol->labels,
             (protocol_label){rule->name, vocabulary_add(work->protocol->vocabulary, label)});
}

static void add_liveness_instance(mu_lowering *work, const mu_rule *rule, const uint64_t *rounds)
{
    const code *setup = NULL;
    set_mask named = 0;
    mu_begin(work, true);
    for (size_t i = 0; i < rule->binders.count; i++) {
        const mu_binder *binder = rule->binders.items[i];
        if (binder->kind == MU_OVER_SLOTS)
            refuse(work->knows->messages, rule->place, "`liveness` cannot stand inside `choose`");
        if (binder->kind == MU_ALIAS) {
            work->bindings[binder->symbol->id] = mu_bind_alias(work, binder->from, &setup);
            continue;
        }
        mu_domain domain = mu_open_domain(work, binder, &setup);
        mu_bind_round(work, &domain, rounds[i]);
        named |= binder->symbol->type->sets;
    }
    const code *condition = mu_then(work, setup, mu_lower_value(work, rule->condition));
    forbid_effects(work, condition, rule->condition->place);
    const char *values = mu_instance_text(work, rule->binders, true);
    add_requirement(work, rule,
                    (requirement){.kind = REQUIRE_RECOVERY,
                                  .is_symmetric = !named,
                                  .condition = condition,
                                  .text = arena_format(work->arena, "%s%s%s", rule->text,
                                                       *values ? " " : "", values),
                                  .logic = "liveness"});
}

static void add_liveness(mu_lowering *work, const mu_rule *rule)
{
    size_t count = rule->binders.count;
    uint64_t *counts = arena_array(work->arena, uint64_t, count), total = 1;
    uint64_t *rounds = arena_array(work->arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        counts[i] = mu_instance_count(work, rule->binders.items[i]);
        total *= counts[i];
        if (total > MOST_LIVENESS_INSTANCES)
            refuse(work->knows->messages, rule->place,
                   "this property has too many instances: the limit is %d",
                   MOST_LIVENESS_INSTANCES);
    }
    for (bool goes_on = total > 0; goes_on; goes_on = mu_next_instance(counts, rounds, count))
        add_liveness_instance(work, rule, rounds);
}

static void add_property(mu_lowering *work, const mu_rule *rule)
{
    requirement added = {.kind = REQUIRE_COVER, .is_symmetric = true, .logic = "cover"};
    if (rule->kind == MU_INVARIANT) {
        added.kind = REQUIRE_INVARIANT;
        added.logic = "invariant";
        added.condition = mu_lower_condition(work, quantified(work, rule, MU_FORALL), true);
    } else if (rule->kind == MU_COVERAGE) {
        added.condition = mu_lower_condition(work, quantified(work, rule, MU_EXISTS), false);
    } else {
        added.mark = (uint32_t)rule->condition->value;
        vec_push(work->arena, &work->protocol->marks,
                 (protocol_mark){.text = arena_format(work->arena, "`%s` is covered", rule->text),
                                 .place = rule->place});
    }
    add_requirement(work, rule, added);
}

void mu_lower_requirements(mu_lowering *work)
{
    protocol *to = work->protocol;
    vec_push(
        work->arena, &to->requirements,
        (requirement){
            .kind = REQUIRE_SAFETY, .is_symmetric = true, .text = "safety", .logic = "safety"});
    vec_push(work->arena, &to->requirements,
             (requirement){.kind = REQUIRE_NO_DEADLOCK,
                           .is_symmetric = true,
                           .text = "deadlock",
                           .logic = "deadlock"});
    vec_each (rule, &work->knows->model->rules) {
        if (rule->kind == MU_LIVENESS)
            add_liveness(work, rule);
        else if (rule->kind != MU_RULE && rule->kind != MU_STARTSTATE &&
                 rule->kind != MU_ASSUMPTION)
            add_property(work, rule);
    }
}
