#include "circuit/distribute.h"

#include <assert.h>

#include "base/stress.h"

enum {
    LEAST_VARIABLES = UNLESS_STRESSED(4, 1),
    MOST_PIECES = 1 << 14, /* of one conjunct, whose shared gates could give very many */
};

typedef struct {
    arena *scratch;
    const blaster *blaster;
    aig *graph;
    index_vec signals;
    literal_vec pieces;
} distributor;

static void add_pieces(distributor *work, literal guard, literal of)
{
    aig *graph = work->graph;
    gate read = aig_gate(graph, of);
    literal negated = of & 1;
    if (work->pieces.count > MOST_PIECES)
        return;
    bool is_branch = read.reads_next && !gate_is_leaf(read) && !gate_is_xor(read);
    if (is_branch && gate_is_and(read) && !negated) {
        add_pieces(work, guard, read.condition);
        add_pieces(work, guard, read.then);
    } else if (is_branch && !aig_gate(graph, read.condition).reads_next) {
        add_pieces(work, aig_and(graph, guard, read.condition), read.then ^ negated);
        add_pieces(work, aig_and(graph, guard, aig_not(read.condition)), read.otherwise ^ negated);
    } else if (is_branch && gate_is_and(read) && !aig_gate(graph, read.then).reads_next) {
        add_pieces(work, aig_and(graph, guard, read.then), aig_not(read.condition));
    } else if (of != LITERAL_TRUE) {
        vec_push(work->scratch, &work->pieces, guard);
        vec_push(work->scratch, &work->pieces, of);
    }
}

/* The variables whose next values `of` reads; some may be listed twice. */
static index_vec written_by(distributor *work, literal of)
{
    index_vec *signals = &work->signals, variables = {0};
    signals->count = 0;
    aig_begin_traversal(work->graph);
    if (aig_gate(work->graph, of).reads_next)
        aig_add_signals(work->graph, of, work->scratch, signals);
    vec_each (signal, signals) {
        if (!(*signal & 1) || *signal / 2 >= work->blaster->bit_count)
            continue;
        uint32_t variable = work->blaster->owner[*signal / 2];
        if (!variables.count || vec_last(&variables) != variable)
            vec_push(work->scratch, &variables, variable);
    }
    return variables;
}

static bool writes_many(distributor *work, literal conjunct)
{
    index_vec variables = written_by(work, conjunct);
    map distinct = {0};
    vec_each (variable, &variables)
        map_insert(work->scratch, &distinct, *variable);
    return distinct.count >= LEAST_VARIABLES;
}

literal_vec distribute_guards(arena *arena, const blaster *blaster, const literal_vec *conjuncts)
{
    distributor work = {arena_open_scratch(arena_budget(arena)), blaster, .graph = blaster->graph};
    literal_vec results = {0};
    map places = {0}; /* in `results`, counted from 1, by variable */
    vec_each (conjunct, conjuncts) {
        work.pieces.count = 0;
        if (writes_many(&work, *conjunct))
            add_pieces(&work, LITERAL_TRUE, *conjunct);
        if (work.pieces.count <= 2 || work.pieces.count > MOST_PIECES) {
            vec_push(arena, &results, *conjunct);
            continue;
        }
        for (size_t i = 0; i < work.pieces.count; i += 2) {
            literal guard = work.pieces.items[i], demand = work.pieces.items[i + 1];
            index_vec variables = written_by(&work, demand);
            uint32_t variable = variables.count ? variables.items[0] : NO_VARIABLE;
            map_value *place = map_insert(work.scratch, &places, variable);
            if (!place->number) {
                vec_push(arena, &results, LITERAL_TRUE);
                place->number = results.count;
            }
            assert(results.items);
            literal *gathered = &results.items[place->number - 1];
            *gathered = aig_and(work.graph, *gathered, aig_implies(work.graph, guard, demand));
        }
    }
    arena_close(work.scratch);
    return results;
}
