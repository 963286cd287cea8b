#include "circuit/solos.h"

#include "base/stress.h"

enum {
    LEAST_EASY_CONJUNCTS = UNLESS_STRESSED(4, 1),
    EASY_PER_HARD = UNLESS_STRESSED(3, 0),
};

/* A move, and what each of its conjuncts asks of a step that changes nothing. */
typedef struct {
    const move *move;
    literal_vec demands;
    index_vec *signals; /* by conjunct; NULL unless most demands are none */
} stutter;

typedef struct {
    arena *results, *scratch;
    const blaster *blaster;
    aig *graph;
    map assumed; /* the facts and the guards */
    solo_set found;
} finder;

static bool is_assumed(const finder *find, literal demand)
{
    return demand == LITERAL_TRUE || map_find(&find->assumed, demand);
}

static bool is_mostly_easy(const finder *find, const stutter *still)
{
    size_t easy = 0, hard = 0;
    for (size_t i = 0; i < still->demands.count; i++) {
        literal demand = still->demands.items[i];
        if (demand == LITERAL_FALSE)
            return false;
        easy += demand == LITERAL_TRUE;
        hard += demand != still->move->conjuncts.items[i] && !is_assumed(find, demand);
    }
    return easy >= LEAST_EASY_CONJUNCTS && easy >= EASY_PER_HARD * hard;
}

/* A demand on the state alone becomes a guard, which spares each solo from reading it. */
static stutter study(finder *find, const move *of)
{
    aig_begin_traversal(find->graph);
    vec_each (bit, &of->written)
        aig_keep_bit(find->graph, *bit);
    stutter still = {of, aig_substitute_all(find->graph, find->scratch, &of->conjuncts), NULL};
    if (!is_mostly_easy(find, &still))
        return still;

    still.signals = arena_array(find->scratch, index_vec, of->conjuncts.count);
    for (size_t i = 0; i < of->conjuncts.count; i++) {
        literal demand = still.demands.items[i];
        aig_begin_traversal(find->graph);
        aig_add_signals(find->graph, of->conjuncts.items[i], find->scratch, &still.signals[i]);
        bool is_guard = demand != of->conjuncts.items[i] && !is_assumed(find, demand);
        vec_each (signal, &still.signals[i])
            is_guard = is_guard && !blaster_is_input(find->blaster, *signal / 2);
        if (is_guard) {
            map_insert(find->scratch, &find->assumed, demand);
            vec_push(find->results, &find->found.guards, demand);
        }
    }
    return still;
}

static uint32_t owner_of(const finder *find, uint32_t bit)
{
    return bit < find->blaster->bit_count ? find->blaster->owner[bit] : NO_VARIABLE;
}

static void add_solo(finder *find, const stutter *still, index_vec written)
{
    uint32_t soloist = owner_of(find, written.items[0]);
    literal_vec conjuncts = {0};
    aig_begin_traversal(find->graph);
    for (size_t i = 0; i < still->demands.count; i++) {
        bool is_involved = !is_assumed(find, still->demands.items[i]);
        vec_each (signal, &still->signals[i])
            is_involved |= *signal & 1 && owner_of(find, *signal / 2) == soloist;
        if (!is_involved)
            continue;
        vec_push(find->scratch, &conjuncts, still->move->conjuncts.items[i]);
        vec_each (signal, &still->signals[i])
            if (*signal & 1 && owner_of(find, *signal / 2) != soloist)
                aig_keep_bit(find->graph, *signal / 2);
    }
    budget_spend(arena_budget(find->scratch), still->demands.count);
    vec_push(find->results, &find->found.moves,
             (move){aig_substitute_all(find->graph, find->results, &conjuncts), written});
}

static void add_solos(finder *find, const stutter *still)
{
    const index_vec *bits = &still->move->written;
    for (size_t first = 0, end = 0; first < bits->count; first = end) {
        while (end < bits->count &&
               owner_of(find, bits->items[end]) == owner_of(find, bits->items[first]))
            end++;
        add_solo(find, still, (index_vec){bits->items + first, end - first, end - first});
    }
}

solo_set find_solos(arena *arena, const netlist *of, const move_vec *moves)
{
    finder find = {arena, arena_open_scratch(arena_budget(arena)), of->blaster,
                   .graph = of->blaster->graph};
    vec_each (fact, &of->facts)
        map_insert(find.scratch, &find.assumed, *fact);
    stutter *stutters = arena_array(find.scratch, stutter, moves->count);
    bool has_solos = false;
    for (size_t i = 0; i < moves->count; i++) {
        stutters[i] = study(&find, &moves->items[i]);
        has_solos |= stutters[i].signals != NULL;
    }
    for (size_t i = 0; has_solos && i < moves->count; i++) {
        if (stutters[i].signals)
            add_solos(&find, &stutters[i]);
        else if (moves->items[i].written.count)
            vec_push(arena, &find.found.moves, moves->items[i]);
    }
    arena_close(find.scratch);
    return find.found;
}
