#include "engine/prover/depot.h"

#include "circuit/cone.h"
#include "engine/prover/question.h"
#include "engine/prover/symptom.h"
#include "engine/prover/tracing.h"

enum {
    /* A convoy's cone has at most so many times the variables of any member's, and a few more. */
    MOST_EXCESS = 3,
    SPARE_VARIABLES = 32,
    MOST_MISFITS = 64, /* in a row, after which no more members are sought */
};

typedef struct {
    arena *arena; /* NULL once every member has been told of its end */
    size_t waiting;
    encoding encoded;
    convoy *search;
} party;

typedef enum {
    BERTH_UNSEEN,
    BERTH_FREE,
    BERTH_TAKEN,
    BERTH_NONE,
} berth_state;

/* A property's place in the depot. */
typedef struct {
    berth_state state;
    symptom sought;
    index_vec variables; /* of its cone, beyond the least one */
    party *company;
    size_t member;
} berth;

struct depot {
    arena *arena;
    blaster *blaster;
    const property *listed;
    size_t count;
    uint64_t most_steps;
    const cone *least;
    berth *berths; /* by listed property */
};

depot *depot_new(arena *arena, blaster *blaster, const property *listed, size_t count,
                 uint64_t most_steps)
{
    depot *all = arena_new(arena, depot);
    *all = (depot){arena,
                   blaster,
                   listed,
                   count,
                   most_steps,
                   cone_new(arena, blaster->circuit),
                   .berths = arena_array(arena, berth, count)};
    return all;
}

/* ---- Forming a convoy ---- */

static bool is_free(depot *all, size_t index)
{
    berth *place = &all->berths[index];
    if (place->state == BERTH_UNSEEN) {
        place->sought = symptom_of(all->arena, all->blaster, &all->listed[index]);
        if (place->sought.signs.count)
            place->variables = cone_additions(all->arena, all->least, &all->listed[index]);
        place->state = place->sought.signs.count ? BERTH_FREE : BERTH_NONE;
    }
    return place->state == BERTH_FREE;
}

/* Chooses the members, from `first` on, and adds their cones to `holds`. */
static index_vec gather(depot *all, arena *scratch, size_t first, bool *holds)
{
    index_vec members = {0};
    size_t size = all->least->size, smallest = SIZE_MAX;
    for (size_t index = first, misfits = 0; index < all->count && misfits < MOST_MISFITS; index++) {
        misfits++;
        if (!is_free(all, index))
            continue;
        const index_vec *variables = &all->berths[index].variables;
        size_t grown = size, own = all->least->size + variables->count;
        vec_each (variable, variables)
            grown += !holds[*variable];
        own = own < smallest ? own : smallest;
        if (grown > MOST_EXCESS * own + SPARE_VARIABLES)
            continue;
        vec_each (variable, variables)
            holds[*variable] = true;
        vec_push(scratch, &members, (uint32_t)index);
        size = grown;
        smallest = own;
        misfits = 0;
    }
    return members;
}

static void disband(void *resource)
{
    party *company = resource;
    arena_close(company->arena);
    company->arena = NULL;
}

/* Takes the next `count` of the questions. */
static literal any_of(aig *graph, const encoded_question **questions, size_t count)
{
    literal any = LITERAL_FALSE;
    while (count--)
        any = aig_or(graph, any, (*questions)++->bad);
    return any;
}

/* True from the first position where `lapse` is. Members that assume the same share its latch. */
static literal has_lapsed(schematic *machine, literal lapse, arena *scratch, map *known)
{
    map_value *made = map_insert(scratch, known, lapse);
    if (lapse != LITERAL_FALSE && !made->number) {
        literal before = schematic_add_latch(machine, RESET_FALSE);
        made->number = vec_last(&machine->latches).next = aig_or(machine->graph, before, lapse);
    }
    return (literal)made->number;
}

/* The members' symptoms become the schematic's `justice`. */
static encoding encode_symptoms(depot *all, arena *arena, const index_vec *members,
                                const bool *holds)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    objective_vec wanted = {0};
    vec_each (index, members) {
        vec_each (sign, &all->berths[*index].sought.signs)
            vec_push(scratch, &wanted, *sign);
        vec_each (lapse, &all->berths[*index].sought.lapses)
            vec_push(scratch, &wanted, *lapse);
    }
    encoded_question *answers = arena_array(scratch, encoded_question, wanted.count);
    encoding made =
        encode_objectives(arena, all->blaster, holds, wanted.items, wanted.count, answers);
    schematic *machine = made.machine;
    const encoded_question *next = answers;
    map latches = {0};
    vec_each (index, members) {
        const symptom *sought = &all->berths[*index].sought;
        literal sign = any_of(machine->graph, &next, sought->signs.count);
        literal lapse = any_of(machine->graph, &next, sought->lapses.count);
        literal is_void = has_lapsed(machine, lapse, scratch, &latches);
        vec_push(arena, &machine->justice, aig_and(machine->graph, sign, aig_not(is_void)));
    }
    /* All members are asked about runs of one length, so one constraint serves them all. */
    vec_push(arena, &machine->constraints, made.was_legal);
    arena_close(scratch);
    return made;
}

static party *party_of(depot *all, const index_vec *members, const bool *holds)
{
    party *company = arena_new(all->arena, party);
    arena_defer(all->arena, disband, company);
    arena *own = company->arena = arena_open(arena_budget(all->arena));
    company->encoded = encode_symptoms(all, own, members, holds);
    company->search =
        convoy_new(own, cell_layout_new(own, company->encoded.machine, false), all->most_steps);
    company->waiting = members->count;
    return company;
}

static void find_company(depot *all, size_t index)
{
    arena *scratch = arena_open_scratch(arena_budget(all->arena));
    if (is_free(all, index)) {
        bool *holds = arena_copy(scratch, all->least->holds, all->least->circuit->variables.count);
        index_vec members = gather(all, scratch, index, holds);
        party *company = members.count > 1 ? party_of(all, &members, holds) : NULL;
        for (size_t i = 0; i < members.count; i++) {
            berth *place = &all->berths[members.items[i]];
            place->state = company ? BERTH_TAKEN : BERTH_NONE;
            place->company = company;
            place->member = i;
        }
    }
    arena_close(scratch);
}

/* ---- Travelling ---- */

/* NULL where the symptom is not yet a counterexample. */
static trace *counterexample_of(const depot *all, size_t index, const schematic_run *found,
                                arena *results)
{
    if (!prover_sees_invariant(all->arena, all->least->circuit, &all->listed[index]))
        return NULL;
    const berth *place = &all->berths[index];
    encoding own = place->company->encoded;
    own.ends_in_state =
        place->sought.signs.items->on_step == LITERAL_FALSE ? LITERAL_TRUE : LITERAL_FALSE;
    return trace_of_run(results, &own, found);
}

depot_report depot_advance(depot *all, const property *asked, uint64_t effort, arena *results)
{
    size_t index = ((uintptr_t)asked - (uintptr_t)all->listed) / sizeof *asked;
    if (index < all->count && all->berths[index].state < BERTH_TAKEN)
        find_company(all, index);
    if (index >= all->count || all->berths[index].state != BERTH_TAKEN)
        return (depot_report){.status = CONVOY_LEFT_BEHIND};

    berth *place = &all->berths[index];
    const convoy_member *reached = convoy_advance(place->company->search, place->member, effort);
    depot_report report = {reached->status, .least_steps = reached->least_steps};
    if (reached->status == CONVOY_UNDER_WAY)
        return report;
    if (reached->status == CONVOY_FOUND) {
        report.counterexample = counterexample_of(all, index, &reached->run, results);
        report.status = report.counterexample ? CONVOY_FOUND : CONVOY_LEFT_BEHIND;
    }
    place->state = BERTH_NONE;
    if (!--place->company->waiting)
        disband(place->company);
    return report;
}
