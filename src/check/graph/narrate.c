#include "check/graph/narrate.h"

#include <inttypes.h>

#include "check/telling.h"
#include "graph/transform.h"

const kripke_signal *graph_signals(arena *arena, const graph *of)
{
    const char *number = "at";
    while (graph_find_label(of, number))
        number = arena_format(arena, "%s'", number);
    kripke_signal *signals = arena_array(arena, kripke_signal, 1 + of->labels.count);
    signals[0] = (kripke_signal){.name = number, .type = KRIPKE_INTEGER};
    for (size_t i = 0; i < of->labels.count; i++)
        signals[1 + i] = (kripke_signal){.name = of->labels.items[i].name, .type = KRIPKE_BOOLEAN};
    return signals;
}

kripke_bindings graph_changes(arena *arena, const graph *of, const kripke_signal *signals,
                              const uint32_t *from, uint32_t to)
{
    VEC(kripke_binding) changes = {0};
    if (!from || *from != to)
        vec_push(arena, &changes, (kripke_binding){signals, arena_format(arena, "%" PRIu32, to)});
    for (size_t i = 0; i < of->labels.count; i++) {
        const uint64_t *states = of->labels.items[i].states;
        if (!from || bits_has(states, *from) != bits_has(states, to))
            vec_push(arena, &changes,
                     (kripke_binding){&signals[1 + i], bits_has(states, to) ? "true" : "false"});
    }
    return (kripke_bindings){changes.items, changes.count};
}

kripke_action graph_action(const graph *of, uint32_t edge)
{
    return (kripke_action){.name = of->actions.by_id.items[of->edges[edge].action]->text};
}

const kripke_trace *graph_narrate(arena *arena, const graph *of, const graph_path *path)
{
    size_t length = path->edges.count;
    bool loops = path->loop < length;
    kripke_step *steps = arena_array(arena, kripke_step, length + 1);
    kripke_trace told = {.signals = graph_signals(arena, of),
                         .signal_count = 1 + of->labels.count,
                         .steps = steps,
                         .step_count = length + !loops,
                         .loop = loops ? path->loop : KRIPKE_NO_LOOP,
                         .ending = loops ? KRIPKE_ENDS_IN_LOOP : KRIPKE_ENDS_OPEN};
    if (path->loop == length) {
        told.ending = KRIPKE_ENDS_IDLE;
        told.explanation = "no step leaves this state, so it lasts for ever";
    }
    uint32_t state = path->start, before = state;
    for (size_t i = 0; i < told.step_count; i++) {
        budget_spend(arena_budget(arena), 1);
        steps[i].changes = graph_changes(arena, of, told.signals, i ? &before : NULL, state);
        if (i < length) {
            steps[i].action = graph_action(of, path->edges.items[i]);
            before = state;
            state = of->edges[path->edges.items[i]].target;
        }
    }
    narrate_claims(arena, path->claims.items, path->claims.count, &told);
    return arena_copy(arena, &told, sizeof told);
}
