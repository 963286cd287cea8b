#include "circuit/mapping.h"

enum {
    MOST_USERS = 4, /* of a gate that they may all take in */
};

static const uint64_t MULTIPLEXER_TRUTH = 0xD8D8D8D8D8D8D8D8U;

typedef struct {
    arena *scratch;
    const aig *graph;
    cover_cache *covers;
    cell *cells;           /* by gate, and with gates as inputs */
    uint32_t *user_counts; /* by gate; beyond MOST_USERS for a root */
    uint32_t (*users)[MOST_USERS];
} mapper;

static uint32_t clause_count(const mapper *work, const cell *of)
{
    return cover_of(work->covers, of->truth)->count;
}

static void make_cells(mapper *work, const literal_vec *roots)
{
    vec_each (root, roots)
        work->user_counts[*root >> 1] = MOST_USERS + 1;
    for (uint32_t index = (uint32_t)work->graph->gates.count; --index;) {
        gate read = work->graph->gates.items[index];
        if (!work->user_counts[index] || gate_is_leaf(read))
            continue;
        const sat_literal operands[] = {read.condition, read.then, read.otherwise};
        cell *made = &work->cells[index];
        *made = cell_of_literals(work->covers, MULTIPLEXER_TRUTH, operands, 3);
        for (uint32_t i = 0; i < made->count; i++) {
            uint32_t *count = &work->user_counts[made->inputs[i]];
            if (*count < MOST_USERS)
                work->users[made->inputs[i]][*count] = index;
            *count += *count <= MOST_USERS;
        }
        budget_spend(arena_budget(work->scratch), 2);
    }
}

/* Gates are tried in order, so the users of this one are still those of the graph. */
static void try_to_absorb(mapper *work, uint32_t index)
{
    cell grown[MOST_USERS];
    uint32_t count = work->user_counts[index];
    int gain = (int)clause_count(work, &work->cells[index]);
    budget_spend(arena_budget(work->scratch), 4 * (uint64_t)count);
    for (uint32_t i = 0; i < count; i++) {
        const cell *user = &work->cells[work->users[index][i]];
        if (!cell_compose(work->covers, user, index, &work->cells[index], &grown[i]))
            return;
        gain += (int)clause_count(work, user) - (int)clause_count(work, &grown[i]);
    }
    for (uint32_t i = 0; gain >= 0 && i < count; i++)
        work->cells[work->users[index][i]] = grown[i];
}

static mapping number_cells(const mapper *work, arena *arena, const literal_vec *leaves,
                            const literal_vec *roots)
{
    uint32_t gates = (uint32_t)work->graph->gates.count, count = 1;
    bool *is_used = arena_array(work->scratch, bool, gates);
    vec_each (root, roots)
        is_used[*root >> 1] = true;
    size_t most = 1 + leaves->count;
    for (uint32_t index = gates; --index;) {
        is_used[index] &= !gate_is_leaf(work->graph->gates.items[index]);
        most += is_used[index];
        for (uint32_t i = 0; is_used[index] && i < work->cells[index].count; i++)
            is_used[work->cells[index].inputs[i]] = true;
    }
    uint32_t *variables = arena_array(arena, uint32_t, gates);
    cell *cells = arena_array(arena, cell, most);
    vec_each (leaf, leaves)
        variables[*leaf >> 1] = count++;
    for (uint32_t index = 1; index < gates; index++) {
        if (!is_used[index])
            continue;
        cells[count] = work->cells[index];
        for (uint32_t i = 0; i < cells[count].count; i++)
            cells[count].inputs[i] = variables[cells[count].inputs[i]];
        variables[index] = count++;
    }
    return (mapping){{cells, 1 + (uint32_t)leaves->count, count, work->covers}, variables};
}

mapping map_gates(arena *arena, const aig *graph, const literal_vec *leaves,
                  const literal_vec *roots)
{
    size_t gates = graph->gates.count;
    mapper work = {arena_open_scratch(arena_budget(arena)), graph,
                   .covers = arena_new(arena, cover_cache)};
    work.covers->arena = arena;
    work.cells = arena_array(work.scratch, cell, gates);
    work.user_counts = arena_array(work.scratch, uint32_t, gates);
    work.users = arena_allocate(work.scratch, gates, sizeof *work.users);
    make_cells(&work, roots);
    for (uint32_t index = 1; index < gates; index++)
        if (work.user_counts[index] && work.user_counts[index] <= MOST_USERS &&
            !gate_is_leaf(graph->gates.items[index]))
            try_to_absorb(&work, index);
    mapping made = number_cells(&work, arena, leaves, roots);
    arena_close(work.scratch);
    return made;
}

/* ---- Layouts ---- */

static void list_ends(arena *scratch, const schematic *machine, const bool *cone,
                      literal_vec *leaves, literal_vec *roots)
{
    vec_each (each, &machine->latches) {
        if (cone[each->value >> 1]) {
            vec_push(scratch, leaves, each->value);
            vec_push(scratch, roots, each->next);
        }
    }
    vec_each (each, &machine->inputs)
        if (cone[each->value >> 1])
            vec_push(scratch, leaves, each->value);
    vec_push(scratch, roots, machine->bad);
    vec_each (constraint, &machine->constraints)
        vec_push(scratch, roots, *constraint);
    vec_each (condition, &machine->justice)
        vec_push(scratch, roots, *condition);
}

cell_layout *cell_layout_new(arena *arena, const schematic *machine, bool with_all_latches)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    const bool *cone = schematic_cone(scratch, machine, with_all_latches);
    literal_vec leaves = {0}, roots = {0};
    list_ends(scratch, machine, cone, &leaves, &roots);
    mapping cells = map_gates(arena, machine->graph, &leaves, &roots);

    cell_layout *made = arena_new(arena, cell_layout);
    *made = (cell_layout){machine,
                          cells.network,
                          .bits = arena_array(arena, uint32_t, leaves.count + 1),
                          .next = arena_array(arena, sat_literal, machine->latches.count + 1),
                          .resets = arena_array(arena, reset_value, machine->latches.count + 1),
                          .bad = mapped(&cells, machine->bad)};
    for (size_t i = 0; i < leaves.count; i++)
        made->bits[i + 1] = aig_gate(machine->graph, leaves.items[i]).then / 2;
    vec_each (each, &machine->latches) {
        if (cone[each->value >> 1]) {
            made->next[++made->latch_count] = mapped(&cells, each->next);
            made->resets[made->latch_count] = each->reset;
        }
    }
    vec_each (constraint, &machine->constraints)
        vec_push(arena, &made->constraints, mapped(&cells, *constraint));
    vec_each (condition, &machine->justice)
        vec_push(arena, &made->justice, mapped(&cells, *condition));
    arena_close(scratch);
    return made;
}
