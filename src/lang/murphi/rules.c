/* Rules and start states. Each instance of a rule is an actor with one command. */
#include "lang/murphi/lower.h"

enum {
    MOST_START_INSTANCES = 16
};

/* What a binder does before the guard of an instance, and what it asks. */
typedef struct {
    const code *setup, *exists;
} binder_code;

typedef struct {
    const mu_rule *rule;
    const char *name, *text;
    const code *assumptions;
    uint64_t *counts; /* by binder: its instances, or 0 if it stays a parameter */
    uint64_t *rounds; /* by binder: of the present instance */
    uint32_t *cells;  /* by binder that stays a parameter */
    bool has_command;
} rule_lowering;

void mu_begin(mu_lowering *work, bool is_condition)
{
    mu_rewind(work, 0);
    mu_enter_frame(work, &work->outermost);
    work->pending.count = 0;
    work->is_starting = false;
    work->is_condition = is_condition;
    work->conjunct = NULL;
    work->visible = NULL;
    work->probed = 0;
    work->copies = 1;
}

/* ---- Instances ---- */

static mu_domain constant_domain(mu_lowering *work, const mu_binder *binder)
{
    mu_binder plain = *binder;
    const code *setup = NULL;
    plain.kind = binder->kind == MU_OVER_SLOTS ? MU_OVER_TYPE : binder->kind;
    mu_domain domain = mu_open_domain(work, &plain, &setup);
    domain.binder = binder;
    return domain;
}

uint64_t mu_instance_count(mu_lowering *work, const mu_binder *binder)
{
    if (binder->kind == MU_ALIAS)
        return 1;
    mu_domain domain = constant_domain(work, binder);
    return mu_round_count(&domain);
}

bool mu_next_instance(const uint64_t *counts, uint64_t *rounds, size_t binder_count)
{
    while (binder_count--) {
        if (++rounds[binder_count] < counts[binder_count])
            return true;
        rounds[binder_count] = 0;
    }
    return false;
}

/* Folds the outer binders while that makes few instances. Returns whether there is any. */
static bool plan_instances(mu_lowering *work, rule_lowering *job)
{
    uint64_t room = work->knows->policy->most_instances, choices = 1;
    if (job->rule->kind == MU_STARTSTATE && room > MOST_START_INSTANCES)
        room = MOST_START_INSTANCES;
    for (size_t i = 0; i < job->rule->binders.count; i++) {
        const mu_binder *binder = job->rule->binders.items[i];
        uint64_t count = mu_instance_count(work, binder);
        if (!count)
            return false;
        if (count <= room || count == 1 || (binder->by && binder->by->value != 1)) {
            job->counts[i] = count;
            room /= count;
            continue;
        }
        choices *= count;
        if (choices > UINT32_MAX)
            refuse(work->knows->messages, job->rule->place,
                   "this rule has too many instances: the limit is %u", UINT32_MAX);
        mu_domain domain = constant_domain(work, binder);
        job->cells[i] = mu_add_cells(work, &MU_INTEGER, CELL_SCRATCH);
        work->program->cells.items[job->cells[i]] =
            (cell_info){CELL_SCRATCH, domain.first->low, {domain.first->low, domain.last->low}};
    }
    return true;
}

const char *mu_instance_text(mu_lowering *work, mu_binders binders, bool has_names)
{
    const char *text = "";
    vec_each (binder, &binders) {
        const mu_symbol *symbol = (*binder)->symbol;
        const code *value = work->bindings[symbol->id].constant;
        if ((*binder)->kind != MU_ALIAS && value && (has_names || (*binder)->kind != MU_OVER_SLOTS))
            text = arena_format(work->arena, "%s%s%s%s%s", text, *text ? ", " : "",
                                has_names ? symbol->name->text : "", has_names ? " = " : "",
                                mu_value_text(work->arena, symbol->type, &value->low));
    }
    return *text ? arena_format(work->arena, "(%s)", text) : text;
}

static binder_code bind_name(mu_lowering *work, const rule_lowering *job, size_t which,
                             command *made)
{
    const mu_binder *binder = job->rule->binders.items[which];
    const mu_symbol *symbol = binder->symbol;
    binder_code bound = {0};
    if (binder->kind == MU_ALIAS) {
        work->bindings[symbol->id] = mu_bind_alias(work, binder->from, &bound.setup);
        return bound;
    }
    mu_domain domain = mu_open_domain(work, binder, &bound.setup);
    uint32_t address = job->cells[which];
    if (job->counts[which]) {
        mu_bind_round(work, &domain, job->rounds[which]);
    } else {
        work->bindings[symbol->id] =
            mu_bind_cell(work, address, work->program->cells.items[address].range);
        vec_push(work->arena, &made->parameters,
                 mu_shown(symbol->name->text, symbol->type, address, false));
    }
    bound.exists = code_noted(work->program, mu_round_exists(work, &domain),
                              (code_note){.kind = NOTE_QUEUE,
                                          .place = symbol->place,
                                          .text = "that slot of the multiset is empty"});
    mu_assume(work, bound.exists, true);
    return bound;
}

/* Sets the guard, and returns what the effect must begin with. */
static const code *lower_guard(mu_lowering *work, const rule_lowering *job, command *made)
{
    const mu_rule *rule = job->rule;
    binder_code *bound = arena_array(work->arena, binder_code, rule->binders.count);
    const code *setup = NULL;
    for (size_t i = 0; i < rule->binders.count; i++) {
        bound[i] = bind_name(work, job, i, made);
        mu_make_visible(work, rule->binders.items[i]->symbol);
        setup = mu_then(work, setup, bound[i].setup);
    }
    const code *guard = rule->condition ? mu_noted(work, mu_lower_value(work, rule->condition),
                                                   NOTE_CONDITION, rule->condition)
                                        : mu_number(work, 1);
    mu_assume(work, guard, true);
    for (size_t i = rule->binders.count; i-- > 0;)
        guard = mu_then(work, bound[i].setup,
                        bound[i].exists ? code_and(work->program, bound[i].exists, guard) : guard);

    made->guard = code_is_constant(guard) && guard->low ? NULL : guard;
    return setup;
}

/* What a guard changes is a part of the step, and is undone if the guard is false. */
static const code *absorb_guard(mu_lowering *work, command *made, const code *body)
{
    const code *guard = made->guard;
    made->guard = NULL;
    code_fault veto = {.place = made->place, .message = "the guard is false", .kind = FAULT_VETO};
    return code_if(work->program, guard, body, code_fail(work->program, veto));
}

static void begin_start(mu_lowering *work)
{
    work->is_starting = true;
    mu_spend(work, work->knows->model->state_size / 16);
    for (uint32_t address = 0; address < work->knows->model->state_size; address++)
        mu_learn(work, address, interval_of(work->cells.items[address].usual.low));
}

static void note_instance(mu_lowering *work, const rule_lowering *job, const command *made)
{
    for (size_t i = 0; i < job->rule->binders.count; i++) {
        const mu_binder *binder = job->rule->binders.items[i];
        const code *value = work->bindings[binder->symbol->id].constant;
        if (binder->kind == MU_OVER_TYPE && binder->symbol->type->sets && job->counts[i] && value) {
            vec_push(work->arena, &work->instances,
                     (mu_instance){made->id, binder->symbol->type, value->low});
            return;
        }
    }
}

static void add_actor(mu_lowering *work, const rule_lowering *job, command made)
{
    protocol *to = work->protocol;
    const char *values = mu_instance_text(work, job->rule->binders, false);
    const char *named = mu_instance_text(work, job->rule->binders, true);
    made.actor = (uint32_t)to->actors.count;
    made.action = protocol_action(to, arena_format(work->arena, "%s%s", job->name, values));
    actor added = {.name = arena_format(work->arena, "%s%s%s", job->text, *named ? " " : "", named),
                   .address = NO_CELL_ADDRESS};
    control_point only = {.name = ""};
    vec_push(work->arena, &only.menu, protocol_add_command(to, made));
    note_instance(work, job, only.menu.items[0]);
    vec_push(work->arena, &added.points, only);
    vec_push(work->arena, &to->actors, added);
}

/* One that is never enabled is left out, unless it `must_show` in the report of what never ran. */
static void lower_instance(mu_lowering *work, rule_lowering *job, bool must_show)
{
    const mu_rule *rule = job->rule;
    command made = {.actor = NO_ACTOR, .text = job->text, .place = rule->place};
    mu_spend(work, 8);
    mu_begin(work, true);
    if (rule->kind == MU_STARTSTATE)
        begin_start(work);
    const code *effect = lower_guard(work, job, &made);
    work->is_condition = false;
    if (!made.guard || mu_may_be(made.guard, true) || made.guard->writes) {
        const code *body = mu_lower_closed(work, &rule->body, NULL, (mu_place){0});
        effect = made.guard && mu_writes_state(work, made.guard) ? absorb_guard(work, &made, body)
                                                                 : mu_then(work, effect, body);
        effect = mu_then(work, effect, mu_sort_changed(work, effect));
        effect = mu_then(work, effect, job->assumptions);
        made.effect = code_is_pure(effect) ? NULL : effect;
    } else if (code_is_constant(made.guard) && !must_show) {
        return;
    }
    job->has_command = true;
    if (rule->kind == MU_RULE) {
        add_actor(work, job, made);
        return;
    }
    mu_expose(work, mu_place_at(work, 0), work->knows->model->state_size);
    const char *named = mu_instance_text(work, rule->binders, true);
    made.text = arena_format(work->arena, "%s%s%s", job->text, *named ? " " : "", named);
    vec_push(work->arena, &work->protocol->start, protocol_add_command(work->protocol, made));
}

static void lower_rule(mu_lowering *work, const mu_rule *rule, size_t number,
                       const code *assumptions)
{
    arena *arena = work->arena;
    size_t count = rule->binders.count;
    const char *keyword = rule->kind == MU_RULE ? "rule" : "startstate";
    rule_lowering job = {.rule = rule,
                         .name = rule->name ? rule->name : arena_format(arena, "rule %zu", number),
                         .text = rule->name ? arena_format(arena, "%s \"%s\"", keyword, rule->name)
                                            : arena_format(arena, "%s %zu", keyword, number),
                         .assumptions = assumptions,
                         .counts = arena_array(arena, uint64_t, count),
                         .rounds = arena_array(arena, uint64_t, count),
                         .cells = arena_array(arena, uint32_t, count)};
    if (!plan_instances(work, &job))
        return;
    do
        lower_instance(work, &job, false);
    while (!work->is_sampling && mu_next_instance(job.counts, job.rounds, count));
    if (!job.has_command)
        lower_instance(work, &job, true);
}

void mu_lower_rules(mu_lowering *work)
{
    static const mu_rule_kind IN_ORDER[] = {MU_STARTSTATE, MU_RULE};
    const code *assumptions = mu_lower_assumptions(work);
    for (size_t i = 0; i < 2; i++) {
        size_t number = 0;
        vec_each (rule, &work->knows->model->rules)
            if (rule->kind == IN_ORDER[i])
                lower_rule(work, rule, ++number, assumptions);
    }
    if (!work->protocol->start.count)
        refuse(work->knows->messages, (span){0}, "every `startstate` is in an empty ruleset");
}
