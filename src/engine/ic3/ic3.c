/* The loop of IC3: block the bad states of the frontier, raise lemmas, and go one frame further. */
#include "base/bits.h"
#include "engine/ic3/state.h"

static const float ACTIVITY_DECAY = 0.6F; /* of an obligation, for each frame that it rises */

ic3 *ic3_new(arena *arena, const cell_layout *cells)
{
    size_t latches = cells->latch_count + 1;
    ic3 *prover = arena_new(arena, ic3);
    *prover = (ic3){arena,
                    arena_budget(arena),
                    cells,
                    cone_solver_new(arena, &cells->network),
                    cells->bad,
                    .frontier = 1,
                    .lowest_obliged = 1,
                    .activities = arena_array(arena, float, latches),
                    .bump = 1,
                    .marks = arena_array(arena, uint8_t, 2 * latches),
                    .lifter = lifter_new(arena, cells)};
    vec_reserve(arena, &prover->assumed, 2 * latches);
    prover->found = cube_new(prover);
    for (size_t i = 0; i < MOST_NESTING; i++)
        prover->workspaces[i] =
            (struct workspace){cube_new(prover), cube_new(prover), cube_new(prover),
                               cube_new(prover), arena_array(arena, uint8_t, latches)};
    while (prover->frames.count < prover->frontier + 2)
        vec_push(arena, &prover->frames, (frame){0});
    vec_each (constraint, &cells->constraints)
        cone_solver_forbid(prover->solver, &(sat_literal){sat_not(*constraint)}, 1, LEVEL_FOREVER);
    return prover;
}

void ic3_aim(ic3 *prover, sat_literal bad)
{
    prover->bad = bad;
    prover->start = NULL;
    prover->proof_level = prover->next_to_propagate = 0;
    vec_each (each, &prover->frames)
        each->obligations.count = 0;
}

/* ---- Obligations ---- */

static void schedule(ic3 *prover, obligation *due)
{
    vec_push(prover->arena, &frame_at(prover, due->level)->obligations, due);
    if (due->level < prover->lowest_obliged)
        prover->lowest_obliged = due->level;
}

/* Makes one of `prover->found` and the inputs of the latest solution. */
static void oblige(ic3 *prover, obligation *successor, uint32_t level)
{
    const cell_layout *cells = prover->cells;
    const int8_t *values = cone_solver_values(prover->solver);
    uint32_t first = cells->latch_count + 1, count = cells->network.first_defined - first;
    obligation *made = arena_new(prover->arena, obligation);
    *made = (obligation){cube_kept(prover, prover->found), bits_new(prover->arena, count),
                         successor, .level = level};
    for (uint32_t i = 0; i < count; i++)
        if (values[2 * (size_t)(first + i) + 1] < 0)
            bits_add(made->inputs, i);
    prover->budget->effort += count / 16;
    if (has_start(prover, made->cube))
        prover->start = made;
    else
        schedule(prover, made);
}

/* The cube is known to be outside the frames up to `level`. It still leads to a bad state, so it
 * waits in the next one: that finds long counterexamples early. */
static void postpone(ic3 *prover, obligation *blocked, uint32_t level)
{
    frame_at(prover, blocked->level)->obligations.count--;
    if (level > prover->frontier)
        return;
    for (; blocked->level <= level; blocked->level++)
        blocked->activity *= ACTIVITY_DECAY;
    schedule(prover, blocked);
}

/* How often the obligations that this one serves have come up. */
static float stubbornness(const obligation *of)
{
    float most = 0;
    for (int i = 0; i < 2 && of->successor; i++) {
        of = of->successor;
        most = of->activity > most ? of->activity : most;
    }
    return most;
}

static void discharge(ic3 *prover, obligation *due)
{
    uint32_t level = level_blocking(prover, due->cube, due->level);
    if (level) {
        postpone(prover, due, level);
        return;
    }
    due->activity++;
    sort_by_activity(prover, due->cube);
    focus_on(prover, due->cube);
    if (is_entered(prover, due->cube, due->level)) {
        lift_predecessor(prover, due->cube, &prover->found);
        oblige(prover, due, due->level - 1);
    } else {
        postpone(prover, due, learn_lemma(prover, due->cube, due->level, stubbornness(due)));
    }
}

static obligation *next_obligation(ic3 *prover)
{
    for (; prover->lowest_obliged <= prover->frontier; prover->lowest_obliged++)
        if (frame_at(prover, prover->lowest_obliged)->obligations.count)
            return vec_last(&frame_at(prover, prover->lowest_obliged)->obligations);
    return NULL;
}

static bool find_bad_state(ic3 *prover)
{
    cone_solver_unfocus(prover->solver);
    cone_solver_focus(prover->solver, prover->bad);
    cone_question asked = {prover->frontier, &prover->bad, .assumed_count = 1};
    if (!cone_solver_ask(prover->solver, &asked))
        return false;
    lift(prover, &prover->bad, 1, &prover->found);
    oblige(prover, NULL, prover->frontier);
    return true;
}

/* ---- Suggestions ---- */

void ic3_suggest(ic3 *prover, const bit_cube *cubes, size_t count)
{
    prover->suggestions = cubes;
    prover->suggestion_count = count;
}

/* Whether the layout has all its latches. */
static bool translate_cube(const uint32_t *variables, uint32_t bit_count, bit_cube from, cube *to)
{
    for (to->size = 0; to->size < from.size; to->size++) {
        bit_literal read = from.literals[to->size];
        if (read >> 1 >= bit_count || !variables[read >> 1])
            return false;
        to->literals[to->size] = 2 * variables[read >> 1] | (read & 1);
    }
    return true;
}

/* Those that no first step enters start at level 1, and rise like any other lemma. */
static void try_suggestions(ic3 *prover)
{
    const cell_layout *cells = prover->cells;
    arena *scratch = arena_open_scratch(prover->budget);
    uint32_t *variables = arena_array(scratch, uint32_t, cells->machine->bit_count);
    for (uint32_t variable = 1; variable <= cells->latch_count; variable++)
        variables[cells->bits[variable]] = variable;
    for (; prover->suggestion_count; prover->suggestion_count--, prover->suggestions++) {
        cube *tried = &prover->found;
        if (!translate_cube(variables, cells->machine->bit_count, *prover->suggestions, tried) ||
            has_start(prover, *tried) || level_blocking(prover, *tried, 1))
            continue;
        focus_on(prover, *tried);
        if (!is_entered(prover, *tried, 1))
            add_lemma(prover, *tried, 1);
    }
    arena_close(scratch);
}

/* ---- The search ---- */

/* A frame with no lemma of its own equals the next, so it is inductive. */
static void raise_lemmas(ic3 *prover)
{
    for (; prover->next_to_propagate <= prover->frontier; prover->next_to_propagate++) {
        propagate_lemmas(prover, prover->next_to_propagate);
        if (!frame_at(prover, prover->next_to_propagate)->lemmas.count) {
            prover->proof_level = prover->next_to_propagate;
            return;
        }
    }
    vec_push(prover->arena, &prover->frames, (frame){0});
    prover->frontier++;
    prover->next_to_propagate = 0;
}

bool ic3_search(ic3 *prover)
{
    if (prover->suggestion_count)
        try_suggestions(prover);
    while (!prover->start && !prover->proof_level) {
        prover->budget->progress = (progress){"looking for an invariant", prover->frontier, 0};
        budget_spend(prover->budget, 1);
        obligation *due = prover->next_to_propagate ? NULL : next_obligation(prover);
        if (due)
            discharge(prover, due);
        else if (prover->next_to_propagate)
            raise_lemmas(prover);
        else if (!find_bad_state(prover))
            prover->next_to_propagate = 1;
    }
    return prover->start;
}

/* ---- Answers ---- */

schematic_run ic3_run(const ic3 *prover, arena *results)
{
    const cell_layout *cells = prover->cells;
    schematic_run found = {.loop = SIZE_MAX};
    for (const obligation *step = prover->start; step; step = step->successor) {
        bool *position = arena_array(results, bool, cells->machine->bit_count);
        for (uint32_t i = 0; i < step->cube.size; i++)
            position[cells->bits[sat_variable(step->cube.literals[i])]] =
                !(step->cube.literals[i] & 1);
        for (uint32_t input = cells->latch_count + 1; input < cells->network.first_defined; input++)
            position[cells->bits[input]] = bits_has(step->inputs, input - cells->latch_count - 1);
        vec_push(results, &found.positions, position);
    }
    return found;
}

static void add_cubes(const ic3 *prover, const frame *from, arena *results, bit_cube_vec *cubes)
{
    vec_each (each, &from->lemmas) {
        bit_literal *literals = arena_array(results, bit_literal, each->cube.size);
        for (uint32_t i = 0; i < each->cube.size; i++)
            literals[i] = 2 * prover->cells->bits[sat_variable(each->cube.literals[i])] |
                          (each->cube.literals[i] & 1);
        vec_push(results, cubes, (bit_cube){literals, each->cube.size});
    }
}

bit_cube_vec ic3_best_cubes(const ic3 *prover, arena *results)
{
    bit_cube_vec cubes = {0};
    add_cubes(prover, &prover->forever, results, &cubes);
    uint32_t least = prover->proof_level ? prover->proof_level : prover->frontier;
    for (uint32_t level = least; level < prover->frames.count; level++)
        add_cubes(prover, &prover->frames.items[level], results, &cubes);
    return cubes;
}

certificate ic3_certificate(const ic3 *prover, arena *results)
{
    return (certificate){.cubes = ic3_best_cubes(prover, results), .depth = 1};
}
