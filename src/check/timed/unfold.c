/* The zone graph, in the model's own words. */
#include "engine/timed/unfold.h"

#include <string.h>

#include "base/prose.h"
#include "check/observe.h"
#include "check/telling.h"
#include "check/timed/conjunction.h"
#include "check/timed/form.h"

/* Of the clocks that still matter. */
static const char *node_zone_text(arena *arena, const network *of, zone_node told)
{
    network renamed = {.arena = arena};
    for (uint32_t place = 0; place < told.zone.size; place++)
        vec_push(arena, &renamed.clocks, of->clocks.items[told.clocks[place]]);
    return zone_text(arena, &(stage){.network = &renamed}, told.zone);
}

static const char *describe(const graph *of, arena *arena, uint32_t state)
{
    const timed_unfolded *made = of->origin;
    const network *system = made->plan->network;
    zone_node node = timed_unfolded_node(made, state);
    prose text = {.arena = arena};
    vec_each (each, &system->processes) {
        cell at = node.state[blueprint_place(made->plan, each->address)];
        prose_add(&text, "%s%s.%s", text.bytes.count ? ", " : "", each->name,
                  each->locations.items[at].name);
    }
    vec_each (each, &system->variables) {
        cell value = node.state[blueprint_place(made->plan, each->address)];
        if (each->is_meta)
            continue;
        if (each->is_boolean)
            prose_add(&text, ", %s = %s", each->name, value ? "true" : "false");
        else
            prose_add(&text, ", %s = %d", each->name, value);
    }
    const char *zone = node.zone.size > 1 ? node_zone_text(arena, system, node) : "true";
    if (strcmp(zone, "true") != 0)
        prose_add(&text, ", %s", zone);
    return prose_text(&text);
}

static _Noreturn void refuse_unfolded(kripke_model *model, const unfold_request *request,
                                      const timed_unfolded *made)
{
    diagnostics *messages = &model->messages;
    if (made->is_too_large)
        refuse_too_many_states(model, request);
    if (made->unfit)
        refuse(messages, (span){0},
               "`%s` reads a clock or `deadlock`, so it can change within one node of a zone graph",
               made->unfit->name);
    diagnose(messages, SEVERITY_ERROR, made->mishap.site->place, "%s: %s",
             is_gap(made->mishap.site) ? "the zone graph is not known" : "run-time error",
             narrate_mishap(messages->arena, made->mishap));
    if (!is_gap(made->mishap.site))
        diagnose_hint(messages, "`kripke check --property 'A[] true'` shows the run to it");
    refuse_diagnosed(messages);
}

graph *unfold_network(kripke_model *model, arena *arena, const unfold_request *request)
{
    const network *system = model->system;
    timed_label *labels = arena_array(arena, timed_label, request->observed_count);
    for (size_t i = 0; i < request->observed_count; i++)
        labels[i] = (timed_label){request->observed[i].name, request->observed[i].condition};
    timed_unfolded made =
        timed_unfold(arena, system, labels, request->observed_count, request->most_states);
    if (!made.graph)
        refuse_unfolded(model, request, &made);
    const char **names = arena_array(arena, const char *, system->processes.count);
    for (size_t i = 0; i < system->processes.count; i++)
        names[i] = system->processes.items[i].name;
    made.graph->actor_names = names;
    made.graph->describe = describe;
    made.graph->origin = arena_copy(arena, &made, sizeof made);
    return made.graph;
}

bool network_has_clocks(const kripke_model *model)
{
    return ((const network *)model->system)->clocks.count > 1;
}
