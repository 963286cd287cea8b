#include "engine/symbolic/shelf.h"

#include <string.h>

#include "base/stress.h"
#include "circuit/conditions.h"
#include "circuit/cone.h"

enum {
    MOST_SYSTEMS = 3,

    /* Sharing a system saves more than a cone that is this much smaller would. */
    SHARING_SLACK_BITS = UNLESS_STRESSED(8, 0),
    SHARING_SLACK_PARTS = 4,
    MOST_EXCESS = 2, /* times the bits, of a system whose reachable states are known */

    /* A new system is made to suit the properties that are listed this near. */
    NEIGHBOURHOOD = UNLESS_STRESSED(256, 2),
};

/* A cone, as what it adds to the least one. */
typedef struct {
    index_vec added;
    uint64_t bits; /* of all its variables */
    bool is_known;
} extent;

typedef struct {
    arena *arena;
    symbolic_system *system; /* NULL if its building was stopped */
    bool *holds;             /* by variable */
    uint64_t bits;
} kept_system;

struct shelf {
    arena *arena;
    budget *budget;
    blaster *blaster;
    const symbolic_options *options;
    const cone *least; /* once known */
    uint64_t least_bits;
    extent whole;
    arena *listing;                    /* holds the extents */
    extent *extents;                   /* by listed property */
    size_t latest;                     /* of those, that was asked */
    kept_system systems[MOST_SYSTEMS]; /* the latest first */
};

static void close_shelf(void *resource)
{
    shelf *closed = resource;
    for (size_t i = 0; i < MOST_SYSTEMS; i++)
        arena_close(closed->systems[i].arena);
    arena_close(closed->listing);
}

shelf *shelf_new(arena *arena, blaster *blaster, const symbolic_options *options)
{
    shelf *made = arena_new(arena, shelf);
    *made = (shelf){arena, arena_budget(arena), blaster, .options = options};
    arena_defer(arena, close_shelf, made);
    shelf_relist(made);
    return made;
}

void shelf_relist(shelf *of)
{
    arena_close(of->listing);
    of->listing = NULL;
    of->listing = arena_open(of->budget);
    of->extents = arena_array(of->listing, extent, of->options->property_count);
    of->latest = 0;
}

/* ---- Cones ---- */

static uint32_t bits_of(const shelf *of, uint32_t variable)
{
    return of->blaster->first_bit[variable + 1] - of->blaster->first_bit[variable];
}

static const cone *least_cone(shelf *of)
{
    if (of->least)
        return of->least;
    const circuit *circuit = of->blaster->circuit;
    cone *least = cone_new(of->arena, circuit);
    if (of->options->no_reductions)
        memset(least->holds, true, circuit->variables.count);
    for (uint32_t i = 0; i < circuit->variables.count; i++)
        of->least_bits += least->holds[i] ? bits_of(of, i) : 0;
    return of->least = least;
}

static extent extent_with(shelf *of, index_vec added)
{
    least_cone(of);
    extent made = {added, of->least_bits, true};
    vec_each (variable, &added)
        made.bits += bits_of(of, *variable);
    return made;
}

static extent listed_extent(shelf *of, size_t index)
{
    const property *listed = &of->options->properties[index];
    if (!of->extents[index].is_known)
        of->extents[index] = extent_with(of, cone_additions(of->listing, least_cone(of), listed));
    return of->extents[index];
}

static bool includes(const kept_system *outer, extent inner)
{
    vec_each (variable, &inner.added)
        if (!outer->holds[*variable])
            return false;
    return true;
}

static bool is_close(extent needed, uint64_t bits)
{
    return bits <= needed.bits + needed.bits / SHARING_SLACK_PARTS + SHARING_SLACK_BITS;
}

/* ---- Building ---- */

static size_t first_neighbour(const shelf *of)
{
    return of->latest > NEIGHBOURHOOD ? of->latest - NEIGHBOURHOOD : 0;
}

static bool is_neighbour(const shelf *of, size_t index)
{
    return index < of->options->property_count && index <= of->latest + NEIGHBOURHOOD;
}

/* Takes in the cones of other properties, while the whole stays close to what is needed. */
static void widen(shelf *of, kept_system *kept, extent needed)
{
    kept->holds = arena_copy(kept->arena, of->least->holds, of->blaster->circuit->variables.count);
    kept->bits = needed.bits;
    vec_each (variable, &needed.added)
        kept->holds[*variable] = true;
    for (size_t i = first_neighbour(of); is_neighbour(of, i); i++) {
        extent other = listed_extent(of, i);
        uint64_t bits = kept->bits;
        vec_each (variable, &other.added)
            bits += kept->holds[*variable] ? 0 : bits_of(of, *variable);
        if (!is_close(needed, bits))
            continue;
        vec_each (variable, &other.added)
            kept->holds[*variable] = true;
        kept->bits = bits;
    }
}

static symbolic_system *build_system(shelf *of, const kept_system *kept, const property *asked)
{
    arena *scratch = arena_open_scratch(of->budget);
    atom_vec conditions = {0};
    map seen = {0};
    if (asked)
        add_conditions(scratch, asked, &seen, &conditions);
    for (size_t i = first_neighbour(of); is_neighbour(of, i); i++)
        if (includes(kept, listed_extent(of, i)))
            add_conditions(scratch, &of->options->properties[i], &seen, &conditions);
    literal_vec literals = {0};
    vec_each (condition, &conditions)
        vec_push(scratch, &literals, blast_condition(of->blaster, *condition));

    const netlist *bits = netlist_new(kept->arena, of->blaster, kept->holds);
    symbolic_system *system = system_new(kept->arena, bits, &literals, of->options->order);
    arena_close(scratch);
    return system;
}

/* ---- Choosing ---- */

static kept_system *bring_to_front(shelf *of, size_t place)
{
    kept_system moved = of->systems[place];
    memmove(of->systems + 1, of->systems, place * sizeof moved);
    of->systems[0] = moved;
    return of->systems;
}

/* A larger system than is needed serves if the worst of its work is done. */
static bool serves(const kept_system *kept, extent needed)
{
    if (!kept->system || !includes(kept, needed))
        return false;
    const closure *reach = kept->system->reach;
    return is_close(needed, kept->bits) ||
           (reach && reach->is_complete && kept->bits <= MOST_EXCESS * needed.bits);
}

static symbolic_system *system_for(shelf *of, extent needed, const property *asked)
{
    of->budget->progress = (progress){.phase = "encoding the model"};
    size_t place = 0;
    while (place + 1 < MOST_SYSTEMS && !serves(&of->systems[place], needed))
        place++;
    kept_system *kept = bring_to_front(of, place);
    if (!serves(kept, needed)) {
        arena_close(kept->arena);
        *kept = (kept_system){0};
        kept->arena = arena_open(of->budget);
        widen(of, kept, needed);
        kept->system = build_system(of, kept, asked);
    }
    /* A stopped question may have left frames open. */
    bdd_leave(kept->system->bdds, 0, BDD_FALSE);
    return kept->system;
}

symbolic_system *shelf_system(shelf *of, const property *asked)
{
    size_t index = ((uintptr_t)asked - (uintptr_t)of->options->properties) / sizeof *asked;
    if (asked && index < of->options->property_count) {
        of->latest = index;
        return system_for(of, listed_extent(of, index), asked);
    }
    arena *scratch = arena_open_scratch(of->budget);
    index_vec added = asked ? cone_additions(scratch, least_cone(of), asked) : (index_vec){0};
    symbolic_system *system = system_for(of, extent_with(of, added), asked);
    arena_close(scratch);
    return system;
}

symbolic_system *shelf_whole_system(shelf *of)
{
    if (!of->whole.is_known) {
        index_vec others = {0};
        for (uint32_t i = 0; i < of->blaster->circuit->variables.count; i++)
            if (!least_cone(of)->holds[i])
                vec_push(of->arena, &others, i);
        of->whole = extent_with(of, others);
    }
    return system_for(of, of->whole, NULL);
}
