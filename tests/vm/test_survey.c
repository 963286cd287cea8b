/* The survey's claims against random runs of random networks, and how sharp it is on idioms. */
#include "term.h"

#include "expr/code_interval.h"

enum {
    PROCESSES = 3,
    CHANNELS = 2,
    STEPS = 150,
};

/* An edge, as terms. Each may be NULL. */
typedef struct {
    uint32_t process;
    const term *guard, *channel, *update;
    bool sends;
    cell selection; /* an address, or 0 */
} rule;

typedef struct {
    generator *maker;
    network network;
    VEC(rule) rules;
    const term *observed;
    survey *survey;
} world;

static world *new_world(generator *maker)
{
    world *made = arena_new(maker->arena, world);
    made->maker = maker;
    made->network = (network){.arena = maker->arena, .program.arena = maker->arena};
    maker->program = &made->network.program;
    maker->is_tame = true;
    for (int i = 0; i < PROCESSES; i++) {
        process added = {.address = program_add_cell(maker->program, (cell_info){0})};
        vec_push(maker->arena, &added.locations, (location){0});
        vec_push(maker->arena, &made->network.processes, added);
    }
    for (int i = 0; i < CHANNELS; i++)
        vec_push(maker->arena, &made->network.channels, (channel){0});
    return made;
}

static const code *code_of(const term *source)
{
    return source ? source->built : NULL;
}

static void add_rule(world *all, rule added)
{
    arena *arena = all->maker->arena;
    edge step = {.guard = code_of(added.guard),
                 .channel = code_of(added.channel),
                 .sends = added.sends,
                 .update = code_of(added.update)};
    if (added.selection)
        vec_push(arena, &step.selections, (selection){"e", (uint32_t)added.selection});
    vec_push(arena, &all->network.processes.items[added.process].edges, step);
    vec_push(arena, &all->rules, added);
}

static void make_survey(world *all)
{
    const code *observed = code_of(all->observed);
    all->survey = survey_new(all->maker->arena, &all->network, &observed, observed != NULL);
}

/* ---- Random networks ---- */

static const term *random_channel(generator *maker)
{
    if (below(maker, 3))
        return make_number(maker, (cell)below(maker, CHANNELS));
    return make_pair(maker, CODE_BIT_AND, random_value(maker, 0), make_number(maker, 1));
}

/* Senders mostly write `shared`, and receivers read it. */
static void add_random_rule(world *all, cell shared)
{
    generator *maker = all->maker;
    size_t visible = maker->arrays.count;
    rule added = {.process = below(maker, PROCESSES)};
    if (!below(maker, 3)) {
        added.selection = add_array(maker, CELL_SCRATCH, 1, (interval){0, 3}).first;
        vec_last(&maker->arrays).info.kind = CELL_CONSTANT;
    }
    maker->is_guarding = true;
    added.guard = below(maker, 4) ? random_condition(maker, (int)below(maker, 3)) : NULL;
    added.channel = below(maker, 2) ? random_channel(maker) : NULL;
    maker->is_guarding = false;
    added.update = random_statement(maker, (int)below(maker, 4));
    added.sends = added.channel && below(maker, 2);
    if (added.sends && below(maker, 4)) {
        const term *sent = make_store(maker, shared, random_value(maker, 0));
        added.update = make_pair(maker, CODE_SEQUENCE, added.update, sent);
    } else if (added.channel) {
        const term *got = make_load(maker, shared);
        got = make_term(maker, (term){.op = CODE_EMIT, .parts = {got, got, got}});
        added.update = make_pair(maker, CODE_SEQUENCE, got, added.update);
    }
    maker->arrays.count = visible;
    add_rule(all, added);
}

/* Two runs side by side. The second has junk in its dead cells at the start of each step. */
typedef struct {
    world *world;
    naive_run honest, junked;
} twin_run;

static void check_effects(const twin_run *twins, const term *source)
{
    const naive_run *run = &twins->honest;
    arena *scratch = arena_open_scratch(arena_budget(run->arena));
    possible_effect_vec claims = survey_effects(twins->world->survey, scratch, source->built);
    expect_foreseen(run, claims);
    arena_close(scratch);
}

/* Returns the value, or 0 after a fault. */
static cell run_twins(twin_run *twins, const rule *within, cell choice, const term *source)
{
    naive_run *honest = &twins->honest, *junked = &twins->junked;
    if (within && within->selection)
        honest->memory[within->selection] = junked->memory[within->selection] = choice;
    honest->effects.count = junked->effects.count = 0;
    cell value = naive_evaluate(honest, source), other = naive_evaluate(junked, source);
    if (!within || source != within->update)
        assert_int_equal(other, value);
    assert_int_equal(junked->fault, honest->fault);
    assert_int_equal(junked->effects.count, honest->effects.count);
    if (honest->effects.count)
        assert_memory_equal(junked->effects.items, honest->effects.items,
                            honest->effects.count * sizeof(effect));
    check_effects(twins, source);
    for (uint32_t address = 0; address < twins->world->network.program.cells.count; address++)
        assert_true(
            interval_has(survey_cell(twins->world->survey, address), honest->memory[address]));
    return value;
}

typedef struct {
    const rule *rule;
    cell choice, channel;
} move;

/* False if its guard does not hold. */
static bool pick_move(twin_run *twins, move *picked)
{
    world *all = twins->world;
    const rule *tried = &all->rules.items[below(all->maker, (uint32_t)all->rules.count)];
    *picked = (move){tried, (cell)below(all->maker, 4), -1};
    if (tried->guard && !run_twins(twins, tried, picked->choice, tried->guard))
        return false;
    if (tried->channel)
        picked->channel = run_twins(twins, tried, picked->choice, tried->channel);
    return true;
}

/* An edge alone, or a broadcast that any of the others may hear. */
static void take_step(twin_run *twins)
{
    move moves[PROCESSES];
    if (!pick_move(twins, &moves[0]) || (moves[0].rule->channel && !moves[0].rule->sends))
        return;
    size_t count = 1;
    uint32_t movers = 1U << moves[0].rule->process;
    for (int attempt = 0; moves[0].rule->sends && attempt < 6 && count < PROCESSES; attempt++) {
        move *next = &moves[count];
        if (pick_move(twins, next) && next->channel == moves[0].channel && !next->rule->sends &&
            !(movers >> next->rule->process & 1)) {
            movers |= 1U << next->rule->process;
            count++;
        }
    }
    twins->honest.fault = 0;
    for (size_t i = 0; i < count && !twins->honest.fault; i++)
        run_twins(twins, moves[i].rule, moves[i].choice, moves[i].rule->update);
}

/* A run that has faulted starts again. */
static void prepare_step(twin_run *twins, bool restarts)
{
    const world *all = twins->world;
    for (uint32_t address = 0; address < all->network.program.cells.count; address++) {
        const cell_info *info = &all->network.program.cells.items[address];
        if (restarts || info->kind == CELL_SCRATCH)
            twins->honest.memory[address] = twins->junked.memory[address] = info->initial;
        if (info->kind == CELL_STATE && !survey_is_live(all->survey, address))
            twins->junked.memory[address] = random_in(all->maker, info->range);
    }
}

static void random_network_game(generator *maker)
{
    world *all = new_world(maker);
    populate(maker);
    cell shared = add_array(maker, CELL_STATE, 1, (interval){-32768, 32767}).first;
    maker->arrays.count -= below(maker, 2);
    for (uint32_t left = 2 + below(maker, 8); left > 0; left--)
        add_random_rule(all, shared);
    maker->is_guarding = true;
    all->observed = random_value(maker, 1);
    make_survey(all);

    twin_run twins = {all, {.arena = maker->arena}, {.arena = maker->arena}};
    twins.honest.memory = arena_array(maker->arena, cell, maker->program->cells.count);
    twins.junked.memory = arena_array(maker->arena, cell, maker->program->cells.count);
    for (int step = 0; step < STEPS; step++) {
        prepare_step(&twins, step == 0 || twins.honest.fault);
        run_twins(&twins, NULL, 0, all->observed);
        take_step(&twins);
    }
}

/* ---- Idioms ---- */

static cell add_integer(generator *maker, cell_kind kind)
{
    return (cell)program_add_cell(maker->program, (cell_info){kind, 0, {-32768, 32767}});
}

static const term *plus(generator *maker, cell address, cell amount)
{
    return make_pair(maker, CODE_ADD, make_load(maker, address), make_number(maker, amount));
}

static const term *compared(generator *maker, cell address, code_op op, cell with)
{
    return make_pair(maker, (int)op, make_load(maker, address), make_number(maker, with));
}

static void expect_values(const world *all, cell address, cell low, cell high)
{
    assert_int_equal(survey_cell(all->survey, (uint32_t)address).low, low);
    assert_int_equal(survey_cell(all->survey, (uint32_t)address).high, high);
}

static void counters_game(generator *maker)
{
    world *all = new_world(maker);
    cell length = add_integer(maker, CELL_STATE), turn = add_integer(maker, CELL_STATE);
    cell copy = add_integer(maker, CELL_STATE), total = add_integer(maker, CELL_STATE);
    add_rule(all, (rule){.guard = compared(maker, length, CODE_LESS, 50),
                         .channel = make_number(maker, 0),
                         .update = make_store(maker, length, plus(maker, length, 1))});
    add_rule(all, (rule){.guard = compared(maker, length, CODE_UNEQUAL, 0),
                         .update = make_store(maker, length, plus(maker, length, -1))});
    const term *next =
        make_pair(maker, CODE_REMAINDER, plus(maker, turn, 1), make_number(maker, 30));
    add_rule(all, (rule){.update = make_store(maker, turn, next)});
    add_rule(all, (rule){.update = make_store(maker, copy, plus(maker, turn, 2))});
    add_rule(all, (rule){.update = make_store(maker, total, plus(maker, total, 1))});
    make_survey(all);
    expect_values(all, length, 0, 50);
    expect_values(all, turn, 0, 29);
    expect_values(all, copy, 0, 31);
    expect_values(all, total, 0, 32767);
}

/* The receiver's guard saw 0, but the sender's update runs before the receiver's. */
static void overtaking_game(generator *maker)
{
    world *all = new_world(maker);
    cell sent = add_integer(maker, CELL_STATE), got = add_integer(maker, CELL_STATE);
    add_rule(all, (rule){.channel = make_number(maker, 0),
                         .sends = true,
                         .update = make_store(maker, sent, make_number(maker, 7))});
    add_rule(all, (rule){.process = 1,
                         .guard = compared(maker, sent, CODE_AT_MOST, 0),
                         .channel = make_number(maker, 0),
                         .update = make_store(maker, got, make_load(maker, sent))});
    make_survey(all);
    expect_values(all, got, 0, 7);
}

static void renaming_game(generator *maker)
{
    world *all = new_world(maker);
    cell holder = add_integer(maker, CELL_STATE);
    cell first = add_integer(maker, CELL_STATE), second = add_integer(maker, CELL_STATE);
    const uint32_t row[] = {(uint32_t)first, (uint32_t)second};
    scalar_set set = {.size = 2};
    vec_push(maker->arena, &set.holders, (uint32_t)holder);
    vec_push(maker->arena, &set.cell_rows, row);
    vec_push(maker->arena, &all->network.scalar_sets, set);
    add_rule(all, (rule){.update = make_store(maker, first, make_number(maker, 3))});
    all->observed = make_load(maker, first);
    make_survey(all);
    expect_values(all, holder, 0, 1);
    expect_values(all, second, 0, 3);
    assert_true(survey_is_live(all->survey, (uint32_t)second));
}

static void handover_game(generator *maker)
{
    world *all = new_world(maker);
    cell message = add_integer(maker, CELL_STATE), kept = add_integer(maker, CELL_STATE);
    cell source = add_integer(maker, CELL_STATE), unread = add_integer(maker, CELL_STATE);
    const term *line = make_number(maker, 0);
    add_rule(all, (rule){.channel = line,
                         .sends = true,
                         .update = make_store(maker, message, make_number(maker, 7))});
    add_rule(all, (rule){.process = 1,
                         .channel = line,
                         .update = make_store(maker, kept, make_load(maker, message))});
    add_rule(all, (rule){.update = make_store(maker, unread, make_load(maker, source))});
    all->observed = make_load(maker, kept);
    make_survey(all);
    assert_true(survey_is_live(all->survey, (uint32_t)kept));
    assert_false(survey_is_live(all->survey, (uint32_t)message));
    assert_false(survey_is_live(all->survey, (uint32_t)source));
    assert_false(survey_is_live(all->survey, (uint32_t)unread));

    add_rule(all, (rule){.process = 2, .channel = line, .sends = true});
    make_survey(all);
    assert_true(survey_is_live(all->survey, (uint32_t)message));
}

/* for (i = 0; i < 100; i++) reset(i + 1) */
static void resets_game(generator *maker)
{
    world *all = new_world(maker);
    cell clock = add_integer(maker, CELL_SCRATCH), i = add_integer(maker, CELL_SCRATCH);
    const term *zero = make_number(maker, 0);
    const term *body = make_term(maker, (term){.op = CODE_EMIT,
                                               .number = EMIT_RESET,
                                               .parts = {make_load(maker, clock), zero, zero}});
    callee reset = {{"reset", (uint32_t)clock, 1, body->built, {1, 1}}, body};
    body =
        make_term(maker, (term){.op = CODE_CALL, .callee = &reset, .parts = {plus(maker, i, 1)}});
    body = make_pair(maker, CODE_SEQUENCE, body, make_store(maker, i, plus(maker, i, 1)));
    body = make_pair(maker, CODE_WHILE, compared(maker, i, CODE_LESS, 100), body);
    body = make_pair(maker, CODE_SEQUENCE, make_store(maker, i, zero), body);
    add_rule(all, (rule){.update = body});
    make_survey(all);
    possible_effect_vec effects = survey_effects(all->survey, maker->arena, body->built);
    assert_int_equal(effects.count, 100);
    cell expected = 1;
    vec_each (found, &effects) {
        assert_true(found->is_certain && interval_is_single(found->operands[0]));
        assert_int_equal(found->operands[0].low, expected++);
    }
}

/* Each cell copies the next, so each pass carries the value one link further. */
static void chain_game(generator *maker)
{
    world *all = new_world(maker);
    cell first = add_integer(maker, CELL_STATE), last = first;
    for (int link = 0; link < 2000; link++) {
        last = add_integer(maker, CELL_STATE);
        add_rule(all, (rule){.update = make_store(maker, last - 1, make_load(maker, last))});
    }
    add_rule(all, (rule){.update = make_store(maker, last, make_number(maker, 9))});
    make_survey(all);
    assert_true(interval_has(survey_cell(all->survey, (uint32_t)first), 9));
    expect_values(all, last, 0, 9);
}

static void claims_hold(void **state)
{
    (void)state;
    for_each_seed(1000, random_network_game);
}

static void counters_are_bounded(void **state)
{
    (void)state;
    assert_int_equal(play(0, UNLIMITED_EFFORT, counters_game), STOP_NONE);
}

static void a_sender_outdates_a_guard(void **state)
{
    (void)state;
    assert_int_equal(play(0, UNLIMITED_EFFORT, overtaking_game), STOP_NONE);
}

static void claims_survive_renaming(void **state)
{
    (void)state;
    assert_int_equal(play(0, UNLIMITED_EFFORT, renaming_game), STOP_NONE);
}

static void handed_over_cells_are_dead(void **state)
{
    (void)state;
    assert_int_equal(play(0, UNLIMITED_EFFORT, handover_game), STOP_NONE);
}

static void resets_in_a_loop_are_certain(void **state)
{
    (void)state;
    assert_int_equal(play(0, UNLIMITED_EFFORT, resets_game), STOP_NONE);
}

static void a_long_chain_takes_few_passes(void **state)
{
    (void)state;
    assert_int_equal(play(0, 1 << 20, chain_game), STOP_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_are_bounded),
        cmocka_unit_test(a_sender_outdates_a_guard),
        cmocka_unit_test(claims_survive_renaming),
        cmocka_unit_test(handed_over_cells_are_dead),
        cmocka_unit_test(resets_in_a_loop_are_certain),
        cmocka_unit_test(a_long_chain_takes_few_passes),
        cmocka_unit_test(claims_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
