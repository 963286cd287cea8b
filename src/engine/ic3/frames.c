/* The lemmas of each frame, and how they rise. */
#include <string.h>

#include "base/bits.h"
#include "engine/ic3/state.h"

static const float ACTIVITY_GROWTH = 1.05F, MOST_ACTIVITY = 1e30F;

/* ---- Lemmas ---- */

/* Returns the cube's signature. */
static uint64_t set_marks(ic3 *prover, cube of, bool is_marked)
{
    uint64_t signature = 0;
    for (uint32_t i = 0; i < of.size; i++) {
        prover->marks[of.literals[i]] = is_marked;
        signature |= UINT64_C(1) << (of.literals[i] * 0x9E3779B1U >> 26);
    }
    return signature;
}

static uint32_t count_marked(const ic3 *prover, cube of)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < of.size; i++)
        count += prover->marks[of.literals[i]];
    return count;
}

static const lemma *find_within_marks(ic3 *prover, const frame *in, uint64_t signature)
{
    prover->budget->effort += in->lemmas.count / 32;
    vec_each (each, &in->lemmas)
        if (!(each->signature & ~signature) && count_marked(prover, each->cube) == each->cube.size)
            return each;
    return NULL;
}

const lemma *lemma_including(ic3 *prover, cube of, uint32_t level)
{
    const lemma *found =
        find_within_marks(prover, frame_at(prover, level), set_marks(prover, of, true));
    set_marks(prover, of, false);
    return found;
}

uint32_t level_blocking(ic3 *prover, cube of, uint32_t least)
{
    uint64_t signature = set_marks(prover, of, true);
    uint32_t found = find_within_marks(prover, &prover->forever, signature) ? LEVEL_FOREVER : 0;
    for (uint32_t level = prover->frontier + 1; !found && level >= least; level--)
        if (find_within_marks(prover, frame_at(prover, level), signature))
            found = level;
    set_marks(prover, of, false);
    return found;
}

static bool is_outside(const uint64_t *false_literals, cube of)
{
    for (uint32_t i = 0; i < of.size; i++)
        if (bits_has(false_literals, of.literals[i]))
            return true;
    return false;
}

/* A marked lemma has come to a frame: drops those that it includes, and obstacles that it may. */
static void make_way(ic3 *prover, frame *in, const lemma *arrived)
{
    size_t kept = 0;
    vec_each (each, &in->lemmas) {
        if (!(arrived->signature & ~each->signature) &&
            count_marked(prover, each->cube) == arrived->cube.size) {
            cone_solver_remove(prover->solver, each->clause);
            continue;
        }
        if (each->has_obstacle)
            each->has_obstacle = is_outside(each->obstacle, arrived->cube);
        in->lemmas.items[kept++] = *each;
    }
    prover->budget->effort += in->lemmas.count / 8;
    in->lemmas.count = kept;
}

/* The lemma is new to the frames from `first` to `level`. */
static void place_lemma(ic3 *prover, lemma placed, uint32_t first, uint32_t level)
{
    placed.signature = set_marks(prover, placed.cube, true);
    placed.has_obstacle = false;
    for (uint32_t below = first; below <= level && below < prover->frames.count; below++)
        make_way(prover, frame_at(prover, below), &placed);
    if (level == LEVEL_FOREVER)
        make_way(prover, &prover->forever, &placed);
    set_marks(prover, placed.cube, false);
    vec_push(prover->arena, &frame_at(prover, level)->lemmas, placed);
}

static void bump_activities(ic3 *prover, cube of)
{
    for (uint32_t i = 0; i < of.size; i++)
        prover->activities[sat_variable(of.literals[i])] += prover->bump;
    prover->bump *= ACTIVITY_GROWTH;
    if (prover->bump < MOST_ACTIVITY)
        return;
    for (uint32_t variable = 1; variable <= prover->cells->latch_count; variable++)
        prover->activities[variable] /= MOST_ACTIVITY;
    prover->bump /= MOST_ACTIVITY;
}

void add_lemma(ic3 *prover, cube of, uint32_t level)
{
    lemma added = {.cube = cube_kept(prover, of)};
    added.clause = cone_solver_forbid(prover->solver, of.literals, of.size, level);
    place_lemma(prover, added, 1, level);
    bump_activities(prover, of);
}

/* ---- Propagation ---- */

static void note_obstacle(ic3 *prover, lemma *stuck)
{
    size_t literals = 2 * ((size_t)prover->cells->latch_count + 1);
    if (!stuck->obstacle)
        stuck->obstacle = bits_new(prover->arena, literals);
    memset(stuck->obstacle, 0, bits_words(literals) * sizeof *stuck->obstacle);
    const int8_t *values = cone_solver_values(prover->solver);
    for (size_t i = 2; i < literals; i++)
        stuck->obstacle[i / 64] |= (uint64_t)(values[i] < 0) << i % 64;
    stuck->has_obstacle = true;
    prover->budget->effort += literals / 32;
}

/* Returns whether it has left its place. */
static bool try_to_raise(ic3 *prover, uint32_t level, size_t index)
{
    frame *from = frame_at(prover, level);
    lemma *tried = &from->lemmas.items[index];
    sort_by_activity(prover, tried->cube);
    focus_on(prover, tried->cube);
    if (ask_step(prover, tried->cube, level + 1, false)) {
        note_obstacle(prover, tried);
        return false;
    }
    lemma raised = *tried;
    *tried = vec_pop(&from->lemmas);
    cube_assign(&prover->found, raised.cube);
    uint32_t higher = keep_core(prover, &prover->found, level + 1);
    if (prover->found.size < raised.cube.size) {
        add_lemma(prover, prover->found, higher);
        cone_solver_remove(prover->solver, raised.clause);
    } else {
        cone_solver_raise(prover->solver, raised.clause, higher);
        place_lemma(prover, raised, level + 1, higher);
    }
    return true;
}

void propagate_lemmas(ic3 *prover, uint32_t level)
{
    const frame *from = frame_at(prover, level);
    for (size_t i = 0; i < from->lemmas.count;)
        if (from->lemmas.items[i].has_obstacle || !try_to_raise(prover, level, i))
            i++;
}
