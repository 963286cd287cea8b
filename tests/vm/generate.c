#include "term.h"

#include <stdlib.h>

#include "expr/code_interval.h"

uint32_t below(generator *maker, uint32_t bound)
{
    return (uint32_t)random_below(&maker->random, bound);
}

cell random_in(generator *maker, interval range)
{
    static const cell edges[] = {INT32_MIN, INT32_MIN + 1, -65536,   -1, 0, 1, 2, 31,
                                 32,        46341,         INT32_MAX};
    cell edge = edges[below(maker, sizeof edges / sizeof *edges)];
    if (interval_has(range, edge) && below(maker, 2))
        return edge;
    uint64_t width = (uint64_t)((int64_t)range.high - range.low) + 1;
    return (cell)(range.low + (int64_t)random_below(&maker->random, width));
}

/* ---- Terms ---- */

static const code *build(program *owner, const term *made)
{
    const code *parts[MOST_PARAMETERS] = {0};
    for (size_t i = 0; i < MOST_PARAMETERS; i++)
        parts[i] = made->parts[i] ? made->parts[i]->built : NULL;
    code_fault fault = {.place.begin = made->tag, .message = "a fault"};
    switch (made->op) {
    case CODE_CONSTANT:
        return code_constant(owner, made->number);
    case CODE_LOAD:
        return code_load(owner, parts[0], made->allowed);
    case CODE_STORE:
        return code_store(owner, parts[0], parts[1]);
    case CODE_COPY:
    case CODE_SAME:
        return code_block(owner, made->op, parts[0], parts[1], (uint32_t)made->number);
    case CODE_CHECK:
        return code_check(owner, parts[0], made->allowed, fault);
    case CODE_FAULT:
        return code_fail(owner, fault);
    case CODE_IF:
        return code_if(owner, parts[0], parts[1], parts[2]);
    case CODE_SEQUENCE:
        return code_sequence(owner, parts[0], parts[1]);
    case CODE_WHILE:
        return code_while(owner, parts[0], parts[1]);
    case CODE_CALL:
        return code_call(owner, &made->callee->routine, parts);
    case CODE_RETURN:
        return code_return(owner, parts[0]);
    case CODE_EMIT:
        return code_emit(owner, (uint32_t)made->number, parts[0], parts[1], parts[2]);
    case TERM_NOT:
        return code_not(owner, parts[0]);
    case TERM_AND:
        return code_and(owner, parts[0], parts[1]);
    case TERM_OR:
        return code_or(owner, parts[0], parts[1]);
    default:
        return code_binary(owner, made->op, parts[0], parts[1], fault.place);
    }
}

term *make_term(generator *maker, term made)
{
    made.tag = ++maker->tags;
    made.built = build(maker->program, &made);
    return arena_copy(maker->arena, &made, sizeof made);
}

term *make_number(generator *maker, cell value)
{
    return make_term(maker, (term){.op = CODE_CONSTANT, .number = value});
}

term *make_pair(generator *maker, int op, const term *first, const term *second)
{
    return make_term(maker, (term){.op = op, .parts = {first, second}});
}

term *make_check(generator *maker, const term *value, interval allowed)
{
    return make_term(maker, (term){.op = CODE_CHECK, .parts = {value}, .allowed = allowed});
}

static term *load_at(generator *maker, const term *address, interval range)
{
    return make_term(maker, (term){.op = CODE_LOAD, .parts = {address}, .allowed = range});
}

term *make_load(generator *maker, cell address)
{
    return load_at(maker, make_number(maker, address), maker->program->cells.items[address].range);
}

term *make_store(generator *maker, cell address, const term *value)
{
    return make_pair(maker, CODE_STORE, make_number(maker, address),
                     make_check(maker, value, maker->program->cells.items[address].range));
}

/* ---- Random terms ---- */

/* Mostly without a fault. */
static const term *value_in(generator *maker, interval range, int depth)
{
    const term *value = random_value(maker, below(maker, 3) ? depth : 0);
    if (!interval_covers(range, code_bounds(value->built)) &&
        below(maker, maker->is_tame ? 12 : 3)) {
        value = make_pair(maker, CODE_MAXIMUM, value, make_number(maker, range.low));
        value = make_pair(maker, CODE_MINIMUM, value, make_number(maker, range.high));
    }
    return make_check(maker, value, range);
}

static array random_array(generator *maker, bool is_written)
{
    for (;;) {
        array chosen = maker->arrays.items[below(maker, (uint32_t)maker->arrays.count)];
        if (!is_written || chosen.info.kind == CELL_SCRATCH ||
            (chosen.info.kind == CELL_STATE && !maker->is_guarding))
            return chosen;
    }
}

/* Of `length` cells in the array. */
static const term *random_address(generator *maker, array in, cell length, int depth)
{
    interval places = {0, in.count - length};
    if (depth <= 0 || below(maker, 2))
        return make_number(maker, in.first + random_in(maker, places));
    cell shift = (cell)below(maker, 2);
    const term *index = value_in(maker, (interval){shift, places.high + shift}, depth - 1);
    return make_pair(maker, CODE_ADD, make_number(maker, in.first - shift), index);
}

static const term *random_load(generator *maker, int depth)
{
    array from = random_array(maker, false);
    return load_at(maker, random_address(maker, from, 1, depth), from.info.range);
}

static const term *random_store(generator *maker, int depth)
{
    array to = random_array(maker, true);
    const term *address = random_address(maker, to, 1, depth);
    return make_pair(maker, CODE_STORE, address, value_in(maker, to.info.range, depth - 1));
}

static const term *random_block(generator *maker, code_op op, int depth)
{
    array first = random_array(maker, op == CODE_COPY), second = random_array(maker, false);
    if (!interval_covers(first.info.range, second.info.range))
        second = first;
    cell length =
        random_in(maker, (interval){1, first.count < second.count ? first.count : second.count});
    term made = {.op = (int)op, .number = length};
    made.parts[0] = random_address(maker, first, length, depth);
    made.parts[1] = random_address(maker, second, length, depth);
    return make_term(maker, made);
}

static const term *random_call(generator *maker, int depth)
{
    if (!maker->callees.count)
        return random_load(maker, depth);
    /* The first routine writes no state. */
    uint32_t choices = maker->is_guarding ? 1 : (uint32_t)maker->callees.count;
    term made = {.op = CODE_CALL, .callee = maker->callees.items[below(maker, choices)]};
    const routine *called = &made.callee->routine;
    for (uint32_t i = 0; i < called->parameter_count; i++) {
        interval range = maker->program->cells.items[called->first_parameter + i].range;
        made.parts[i] = i && !below(maker, 4) ? make_check(maker, random_store(maker, 0), range)
                                              : value_in(maker, range, depth - 1);
    }
    return make_term(maker, made);
}

static const term *random_emit(generator *maker, int depth)
{
    term made = {.op = CODE_EMIT, .number = (cell)below(maker, 4)};
    for (size_t i = 0; i < 3; i++)
        made.parts[i] = random_value(maker, (int)below(maker, (uint32_t)depth + 1) - 1);
    return make_term(maker, made);
}

static const term *random_choice(generator *maker, const term *(*branch)(generator *, int),
                                 int depth)
{
    term made = {.op = CODE_IF, .parts = {random_condition(maker, depth - 1)}};
    made.parts[1] = branch(maker, depth - 1);
    made.parts[2] = branch(maker, below(maker, 3) ? depth - 1 : 0);
    return make_term(maker, made);
}

/* Its counter is a cell that nothing else writes, so it ends. */
static const term *random_loop(generator *maker, int depth)
{
    interval range = {0, 100};
    cell counter = (cell)program_add_cell(maker->program, (cell_info){CELL_SCRATCH, 0, range});
    vec_push(maker->arena, &maker->arrays, (array){counter, 1, {CELL_CONSTANT, 0, range}});
    size_t visible = maker->arrays.count - 1;
    const term *limit = below(maker, 2) ? make_number(maker, (cell)below(maker, 5))
                                        : value_in(maker, (interval){0, 4}, 1);
    const term *goes_on = make_pair(maker, CODE_LESS, make_load(maker, counter), limit);
    if (!below(maker, 3))
        goes_on = make_pair(maker, TERM_AND, goes_on, random_condition(maker, 1));
    const term *body = random_statement(maker, depth - 1);
    maker->arrays.count = visible;
    const term *next = make_pair(maker, CODE_ADD, make_load(maker, counter), make_number(maker, 1));
    body = make_pair(maker, CODE_SEQUENCE, body, make_store(maker, counter, next));
    return make_pair(maker, CODE_SEQUENCE, make_store(maker, counter, make_number(maker, 0)),
                     make_pair(maker, CODE_WHILE, goes_on, body));
}

/* Such as `if (n < 5) n++`. */
static const term *random_count(generator *maker)
{
    array in = random_array(maker, true);
    cell address = in.first + (cell)below(maker, (uint32_t)in.count);
    const term *now = make_load(maker, address), *limit = make_number(maker, (cell)below(maker, 6));
    bool rises = below(maker, 2);
    const term *next =
        make_pair(maker, rises ? CODE_ADD : CODE_SUBTRACT, now, make_number(maker, 1));
    int op = CODE_UNEQUAL + (int)below(maker, 3);
    const term *may = make_pair(maker, op, rises ? now : limit, rises ? limit : now);
    return make_term(maker,
                     (term){.op = CODE_IF, .parts = {may, make_store(maker, address, next), now}});
}

static const term *random_operation(generator *maker, int first, int last, int depth)
{
    int op = first + (int)below(maker, (uint32_t)(last - first + 1));
    const term *left = random_value(maker, below(maker, 3) ? depth - 1 : 0);
    if (!below(maker, 8))
        return make_pair(maker, op, left, random_store(maker, depth - 1));
    if (op >= CODE_DIVIDE && op <= CODE_SHIFT_RIGHT)
        return make_pair(maker, op, left,
                         below(maker, maker->is_tame ? 30 : 2)
                             ? value_in(maker, (interval){1, 4}, depth - 1)
                             : random_value(maker, depth - 1));
    return make_pair(maker, op, left, below(maker, 16) ? random_value(maker, depth - 1) : left);
}

const term *random_condition(generator *maker, int depth)
{
    switch (below(maker, depth > 0 ? 8 : 4)) {
    case 0:
        return random_value(maker, depth);
    case 4:
        return make_pair(maker, TERM_NOT, random_condition(maker, depth - 1), NULL);
    case 5:
    case 6: {
        int op = below(maker, 2) ? TERM_AND : TERM_OR;
        const term *left = random_condition(maker, depth - 1);
        return make_pair(maker, op, left, random_condition(maker, depth - 1));
    }
    case 7:
        return random_choice(maker, random_condition, depth);
    default:
        return random_operation(maker, CODE_EQUAL, CODE_AT_MOST, depth);
    }
}

const term *random_value(generator *maker, int depth)
{
    switch (below(maker, depth > 0 ? 14 : 2)) {
    case 0:
        return make_number(
            maker,
            random_in(maker, maker->is_tame || below(maker, 3) ? (interval){-2, 5} : ANY_CELL));
    case 1:
    case 2:
        return random_load(maker, depth);
    case 3:
        return random_condition(maker, depth - 1);
    case 4:
        return random_choice(maker, random_value, depth);
    case 5:
        return random_call(maker, depth);
    case 6:
        return random_statement(maker, depth - 1);
    case 7:
        return random_block(maker, CODE_SAME, depth);
    case 8:
    case 9:
        return random_operation(maker, CODE_ADD, CODE_MULTIPLY, depth);
    default:
        return random_operation(maker, CODE_ADD, CODE_MAXIMUM, depth);
    }
}

const term *random_statement(generator *maker, int depth)
{
    if (maker->is_in_routine && !below(maker, 8))
        return make_pair(maker, CODE_RETURN, random_value(maker, depth - 1), NULL);
    switch (below(maker, depth > 0 ? 14 : 4)) {
    case 0:
        return random_emit(maker, depth > 0 ? depth : 0);
    case 1:
        return random_count(maker);
    case 4:
    case 5:
        return random_choice(maker, random_statement, depth);
    case 6:
        return random_loop(maker, depth);
    case 7:
        return random_call(maker, depth);
    case 8:
        return random_block(maker, CODE_COPY, depth);
    case 9:
        return below(maker, 8) ? random_store(maker, depth)
                               : make_term(maker, (term){.op = CODE_FAULT});
    case 10:
    case 11:
    case 12: {
        const term *first = random_statement(maker, depth - 1);
        return make_pair(maker, CODE_SEQUENCE, first, random_statement(maker, depth - 1));
    }
    default:
        return random_store(maker, depth);
    }
}

/* ---- Programs ---- */

array add_array(generator *maker, cell_kind kind, cell count, interval range)
{
    array added = {(cell)maker->program->cells.count, count, {kind, 0, range}};
    interval initials = kind == CELL_CONSTANT ? range : interval_meet(range, (interval){0, 2});
    for (cell i = 0; i < count; i++)
        program_add_cell(maker->program, (cell_info){kind, random_in(maker, initials), range});
    vec_push(maker->arena, &maker->arrays, added);
    return added;
}

static interval random_range(generator *maker)
{
    static const interval ranges[] = {
        {0, 1}, {0, 7}, {-5, 5}, {1, 40}, {-32768, 32767}, {0, INT32_MAX}, {INT32_MIN, INT32_MAX}};
    return ranges[below(maker, maker->is_tame ? 5 : sizeof ranges / sizeof *ranges)];
}

static void add_routine(generator *maker)
{
    size_t visible = maker->arrays.count;
    callee *added = arena_new(maker->arena, callee);
    added->routine = (routine){.name = "f",
                               .first_parameter = (uint32_t)maker->program->cells.count,
                               .parameter_count = below(maker, MOST_PARAMETERS + 1),
                               .result = ANY_CELL};
    for (uint32_t i = 0; i < added->routine.parameter_count; i++)
        add_array(maker, CELL_SCRATCH, 1, random_range(maker));
    maker->is_guarding = !maker->callees.count;
    maker->is_in_routine = true;
    const term *first = random_statement(maker, 3);
    added->body = make_pair(maker, CODE_SEQUENCE, first, random_value(maker, 2));
    added->routine.body = added->body->built;
    maker->is_guarding = maker->is_in_routine = false;
    if (maker->is_tame || below(maker, 2))
        maker->arrays.count = visible;
    vec_push(maker->arena, &maker->callees, added);
}

void populate(generator *maker)
{
    add_array(maker, CELL_SCRATCH, 1, random_range(maker));
    add_array(maker, CELL_CONSTANT, 4, (interval){-3, 9});
    for (uint32_t left = 1 + below(maker, below(maker, 2) ? 2 : 10); left > 0; left--)
        add_array(maker, CELL_STATE, below(maker, 3) ? 1 : 4, random_range(maker));
    if (!below(maker, 8))
        add_array(maker, CELL_STATE, below(maker, 2) ? 60 : 300, random_range(maker));
    for (uint32_t left = below(maker, 5); left > 0; left--)
        add_routine(maker);
}

void scatter(generator *maker, cell *memory)
{
    for (size_t address = 0; address < maker->program->cells.count; address++) {
        const cell_info *info = &maker->program->cells.items[address];
        interval small = interval_meet(info->range, (interval){-2, 4});
        memory[address] = info->kind == CELL_CONSTANT
                              ? info->initial
                              : random_in(maker, below(maker, 4) ? small : info->range);
    }
}

/* ---- Games ---- */

typedef struct {
    budget budget;
    uint64_t seed;
    void (*game)(generator *maker);
} match;

static void play_match(void *argument)
{
    match *played = argument;
    arena *arena = arena_open_scratch(&played->budget);
    program fresh = {.arena = arena};
    played->game(&(generator){.arena = arena, .random = {played->seed}, .program = &fresh});
    arena_close(arena);
}

stop_reason play(uint64_t seed, uint64_t allowance, void (*game)(generator *maker))
{
    limits none = {0};
    match played = {{.limits = &none}, seed, game};
    return budget_run(&played.budget, allowance, play_match, &played);
}

void for_each_seed(uint64_t seeds, void (*game)(generator *maker))
{
    const char *wanted = getenv("KRIPKE_SEEDS");
    if (wanted)
        seeds = strtoull(wanted, NULL, 10);
    for (uint64_t seed = 0; seed < seeds; seed++)
        assert_int_equal(play(seed, UNLIMITED_EFFORT, game), STOP_NONE);
}
