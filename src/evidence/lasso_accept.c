/* An automaton on a lasso. One round of the loop is summed up as a relation on the automaton's
 * states, so the time is linear in the length of the run. The search for its cycles is not that of
 * the engines, whose answers this judges. */
#include "evidence/lasso.h"

/* A way to a state, with the marks that any such way meets. */
typedef struct {
    uint32_t target;
    uint64_t marks;
} passage;

typedef VEC(passage) passage_vec;

#define CLOSED UINT32_MAX

typedef struct {
    arena *arena;
    const automaton *by;
    const lasso_word *word;
    uint64_t *letters;   /* by position: the atoms that are true */
    uint32_t *slots;     /* by state: 1 more than its place in the passages being made, or 0 */
    passage_vec *rounds; /* by state, once it is met */
    uint32_t *ranks;     /* by state: 0, then its place in `open` from 1, then CLOSED */
    index_vec open;      /* the states that are met, and whose component is not yet known */
    bool is_accepted;
} reading;

static void add_passage(reading *of, passage_vec *to, passage added)
{
    uint32_t *slot = &of->slots[added.target];
    if (!*slot) {
        vec_push(of->arena, to, added);
        *slot = (uint32_t)to->count;
    }
    to->items[*slot - 1].marks |= added.marks;
}

static passage_vec read_positions(reading *of, passage_vec now, size_t first, size_t end)
{
    passage_vec next = {0};
    for (size_t i = first; i < end; i++) {
        budget_spend(arena_budget(of->arena), 1 + now.count);
        next.count = 0;
        vec_each (from, &now)
            vec_each (edge, &of->by->states.items[from->target].edges)
                if (automaton_edge_allows(edge, of->letters[i]))
                    add_passage(of, &next, (passage){edge->target, from->marks | edge->marks});
        vec_each (to, &next)
            of->slots[to->target] = 0;
        passage_vec spare = now;
        now = next;
        next = spare;
    }
    return now;
}

/* Past the end of a prefix, a round is one edge that asks for nothing. */
static passage_vec round_from(reading *of, uint32_t state)
{
    passage_vec ways = {0};
    if (of->word->loop != NO_LOOP) {
        vec_push(of->arena, &ways, (passage){.target = state});
        return read_positions(of, ways, of->word->loop, of->word->length);
    }
    vec_each (edge, &of->by->states.items[state].edges)
        if (!edge->must && !edge->must_not)
            vec_push(of->arena, &ways, (passage){edge->target, edge->marks});
    return ways;
}

/* The open states from this rank on are a component. Its cycles meet the marks of all its ways. */
static void close_component(reading *of, uint32_t rank)
{
    uint64_t marks = 0;
    bool has_cycle = false;
    for (size_t i = rank - 1; i < of->open.count; i++) {
        vec_each (way, &of->rounds[of->open.items[i]]) {
            if (of->ranks[way->target] != CLOSED) {
                has_cycle = true;
                marks |= way->marks;
            }
        }
    }
    of->is_accepted |= has_cycle && marks == automaton_all_marks(of->by);
    while (of->open.count >= rank)
        of->ranks[vec_pop(&of->open)] = CLOSED;
}

/* The lowest rank of an open state that this one is known to lead to, or CLOSED (Tarjan). */
static uint32_t meet(reading *of, uint32_t state)
{
    if (of->ranks[state])
        return of->ranks[state];
    budget_spend(arena_budget(of->arena), 1);
    vec_push(of->arena, &of->open, state);
    uint32_t lowest = of->ranks[state] = (uint32_t)of->open.count;
    of->rounds[state] = round_from(of, state);
    vec_each (way, &of->rounds[state]) {
        uint32_t reached = meet(of, way->target);
        lowest = reached < lowest ? reached : lowest;
    }
    if (lowest < of->ranks[state])
        return lowest;
    close_component(of, lowest);
    return CLOSED;
}

bool lasso_is_accepted(budget *budget, const lasso_word *word, const automaton *by)
{
    arena *scratch = arena_open_scratch(budget);
    reading of = {.arena = scratch,
                  .by = by,
                  .word = word,
                  .letters = arena_array(scratch, uint64_t, word->length),
                  .slots = arena_array(scratch, uint32_t, by->states.count),
                  .rounds = arena_array(scratch, passage_vec, by->states.count),
                  .ranks = arena_array(scratch, uint32_t, by->states.count)};
    for (size_t i = 0; i < word->length; i++)
        for (size_t atom = 0; atom < by->atoms.count; atom++)
            of.letters[i] |= (uint64_t)word->holds_at(word->context, by->atoms.items[atom], i)
                             << atom;
    passage_vec stem = {0};
    vec_each (state, &by->initial)
        vec_push(scratch, &stem, (passage){.target = *state});
    stem = read_positions(&of, stem, 0, word->loop == NO_LOOP ? word->length : word->loop);

    vec_each (way, &stem)
        meet(&of, way->target);
    arena_close(scratch);
    return of.is_accepted;
}
