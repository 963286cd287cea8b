#include "engine/symbolic/ctl.h"

#include "engine/symbolic/ctl_star.h"

ctl_labeller *ctl_labeller_new(arena *arena, symbolic_system *system)
{
    ctl_labeller *made = arena_new(arena, ctl_labeller);
    *made = (ctl_labeller){arena, system, .labels = bdd_roots(system->bdds, arena, 0)};
    return made;
}

path_question path_question_of(const formula *read)
{
    const formula *temporal = read->left;
    bool exists = read->op == FORMULA_EXISTS;
    path_question asked = {.is_next = temporal->op == FORMULA_NEXT,
                           .hold = temporal->right ? temporal->left : NULL,
                           .goal = temporal->right ? temporal->right : temporal->left,
                           .path_value = exists,
                           .bounds = temporal->bounds};
    bool is_dual = temporal->op == FORMULA_GLOBALLY || temporal->op == FORMULA_RELEASE;
    asked.operand_value = asked.is_next ? exists : !is_dual;
    asked.is_universal = !asked.is_next && exists == is_dual;
    return asked;
}

path_sets path_sets_of(ctl_labeller *labels, const path_question *asked)
{
    bdd_manager *bdds = labels->system->bdds;
    bdd care = system_care(labels->system);
    bdd hold = asked->hold ? label_now(labels, asked->hold, asked->operand_value) : BDD_TRUE;
    bdd goal = label_now(labels, asked->goal, asked->operand_value);
    bdd wait = bdd_and(bdds, asked->is_universal ? bdd_not(goal) : hold, care);
    bdd done = asked->is_universal ? bdd_without(bdds, wait, hold) : bdd_and(bdds, goal, care);
    if (done != BDD_FALSE)
        done = bdd_and(bdds, done, system_fair_states(labels->system));
    return (path_sets){hold, wait, done};
}

/* Adds up to `steps` layers, each `done`, or in `wait` with a step to the layer before. */
static void add_layers(ctl_labeller *labels, arena *arena, bdd_vec *layers, uint32_t steps,
                       bdd done, bdd wait)
{
    bdd_manager *bdds = labels->system->bdds;
    bdd_frame frame = bdd_enter(bdds);
    while (steps--) {
        bdd before = relation_step(system_relation(labels->system), BACKWARD, vec_last(layers));
        bdd layer = bdd_leave(bdds, frame, bdd_or(bdds, done, bdd_and(bdds, wait, before)));
        if (layer == vec_last(layers))
            break;
        vec_push(arena, layers, layer);
    }
}

bounded_layers bounded_layers_of(ctl_labeller *labels, arena *arena, const path_question *asked)
{
    bdd_manager *bdds = labels->system->bdds;
    path_sets sets = path_sets_of(labels, asked);
    bdd fair = bdd_and(bdds, system_care(labels->system), system_fair_states(labels->system));
    bounded_layers made = {bdd_roots(bdds, arena, 1), bdd_roots(bdds, arena, 1)};
    made.late->items[0] = asked->is_universal ? bdd_and(bdds, sets.wait, fair) : sets.done;
    add_layers(labels, arena, made.late, asked->bounds.high - asked->bounds.low, sets.done,
               sets.wait);
    made.early->items[0] = vec_last(made.late);
    add_layers(labels, arena, made.early, asked->bounds.low,
               asked->is_universal ? bdd_without(bdds, fair, sets.hold) : BDD_FALSE,
               asked->is_universal ? fair : sets.wait);
    return made;
}

static bdd states_with_path(ctl_labeller *labels, const path_question *asked)
{
    symbolic_system *system = labels->system;
    if (asked->bounds.present) {
        arena *scratch = arena_open_scratch(system->space->budget);
        const bdd_vec *early = bounded_layers_of(labels, scratch, asked).early;
        bdd states = bdd_keep(system->bdds, vec_last(early));
        arena_close(scratch);
        return states;
    }
    path_sets sets = path_sets_of(labels, asked);
    if (asked->is_next)
        return bdd_and(system->bdds, sets.wait,
                       relation_step(system_relation(system), BACKWARD, sets.done));
    bdd ending = close_under(system_relation(system), BACKWARD, sets.done, sets.wait);
    if (!asked->is_universal)
        return ending;
    return bdd_or(system->bdds, ending, fair_globally(system_fair_graph(system), sets.wait));
}

static bdd states_with_any_path(ctl_labeller *labels, const formula *quantified)
{
    if (ctl_star_is_general(labels, quantified))
        return ctl_star_states(labels, quantified);
    path_question asked = path_question_of(quantified);
    return states_with_path(labels, &asked);
}

/* Whether the form of `read` alone gives it `value` in every state with a fair path. Such a state
 * has a path for any operator, so `EX TRUE` is true and `AF FALSE` is false. */
static bool is_plainly(const formula *read, bool value, unsigned depth)
{
    if (read->condition || !depth--)
        return read->condition && expr_is(read->condition, value);
    switch (read->op) {
    case FORMULA_NOT:
        return is_plainly(read->left, !value, depth);
    case FORMULA_AND:
    case FORMULA_OR:
    case FORMULA_IMPLIES: {
        bool left = is_plainly(read->left, value != (read->op == FORMULA_IMPLIES), depth);
        return left == (value == (read->op == FORMULA_AND)) ? is_plainly(read->right, value, depth)
                                                            : left;
    }
    case FORMULA_EXISTS:
    case FORMULA_FORALL:
        return formula_is_future(read->left) && !read->left->right &&
               is_plainly(read->left->left, value, depth);
    default:
        return false;
    }
}

static bool is_plain(const formula *read)
{
    return is_plainly(read, true, LOOK_AHEAD) || is_plainly(read, false, LOOK_AHEAD);
}

static bdd compute_label(ctl_labeller *labels, const formula *read)
{
    bdd_manager *bdds = labels->system->bdds;
    if (read->condition)
        return space_condition(labels->system->space, read->condition);
    if (is_plain(read))
        return is_plainly(read, true, LOOK_AHEAD) ? BDD_TRUE : BDD_FALSE;
    if (formula_is_quantifier(read)) {
        bdd states = states_with_any_path(labels, read);
        return read->op == FORMULA_EXISTS ? states : bdd_not(states);
    }
    bdd left = label_now(labels, read->left, true);
    bdd right = read->right ? label_now(labels, read->right, true) : left;
    switch (read->op) {
    case FORMULA_NOT:
        return bdd_not(left);
    case FORMULA_AND:
        return bdd_and(bdds, left, right);
    case FORMULA_OR:
        return bdd_or(bdds, left, right);
    case FORMULA_IMPLIES:
        return bdd_or(bdds, bdd_not(left), right);
    case FORMULA_IFF:
        return bdd_xor(bdds, bdd_not(left), right);
    default:
        budget_require(labels->system->space->budget, read->op == FORMULA_XOR,
                       "a CTL formula has a temporal operator without a quantifier");
        return bdd_xor(bdds, left, right);
    }
}

void label_as(ctl_labeller *labels, const formula *read, bdd states)
{
    vec_push(labels->arena, labels->labels, states);
    map_insert(labels->arena, &labels->places, (uintptr_t)read)->number = labels->labels->count - 1;
}

bdd label_now(ctl_labeller *labels, const formula *read, bool value)
{
    if (!map_find(&labels->places, (uintptr_t)read)) {
        bdd_frame frame = bdd_enter(labels->system->bdds);
        label_as(labels, read, compute_label(labels, read));
        bdd_leave(labels->system->bdds, frame, BDD_FALSE);
    }
    bdd states = labels->labels->items[map_find(&labels->places, (uintptr_t)read)->number];
    return value ? states : bdd_not(states);
}

typedef struct {
    ctl_labeller *labels;
    const formula *read;
} request;

static void label_job(void *argument)
{
    const request *asked = argument;
    label_now(asked->labels, asked->read, true);
}

static bool takes_work(const ctl_labeller *labels, const formula *read)
{
    return !read->condition && !is_plain(read) && !map_find(&labels->places, (uintptr_t)read);
}

static void label_conditions(ctl_labeller *labels, const formula *read, map *seen)
{
    if (!read || map_insert(labels->arena, seen, (uintptr_t)read)->number++)
        return;
    if (read->condition) {
        label_now(labels, read, true);
    } else if (takes_work(labels, read)) {
        label_conditions(labels, read->left, seen);
        label_conditions(labels, read->right, seen);
    }
}

bdd label(ctl_labeller *labels, const formula *read, bool value)
{
    if (takes_work(labels, read)) {
        /* An order that was sifted for the relation alone may be ruinous for them. */
        label_conditions(labels, read, &(map){0});
        system_run_with_care(labels->system, label_job, &(request){labels, read});
    }
    return label_now(labels, read, value);
}

static void fair_states_job(void *argument)
{
    system_fair_states(argument);
}

bdd label_fair_states(ctl_labeller *labels)
{
    symbolic_system *system = labels->system;
    if (!system->is_unconstrained && !system->has_fair_states)
        system_run_with_care(system, fair_states_job, system);
    return system_fair_states(system);
}
