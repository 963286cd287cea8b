/* The states and arrows of a picture as JSON. */
#include <inttypes.h>
#include <string.h>

#include "check/picture/painter.h"
#include "check/write/scribe.h"

static void add_json_text(painter *p, const char *text)
{
    size_t room = 6 * strlen(text) + sizeof "\"\""; /* an escape has at most six bytes */
    char *quoted = arena_array(p->arena, char, room);
    json_t *value = scribe_text(text);
    size_t length = json_dumpb(value, quoted, room, JSON_ENCODE_ANY);
    json_decref(value);
    if (!length)
        budget_stop(arena_budget(p->arena), STOP_MEMORY);
    prose_add(&p->output, "%s", quoted);
}

void painter_write_json(painter *p)
{
    bool *is_initial = arena_array(p->arena, bool, p->graph->state_count);
    vec_each (state, &p->graph->initial)
        is_initial[*state] = true;
    prose_add(&p->output,
              "{\"has_zones\": %s, \"caption\": ", p->drawn->has_zones ? "true" : "false");
    add_json_text(p, painter_caption_text(p));
    prose_add(&p->output, ",\n \"states\": [");
    for (uint32_t state = 0; state < p->graph->state_count; state++) {
        prose_add(&p->output, "%s\n  {\"initial\": %s, \"text\": ", state ? "}," : "",
                  is_initial[state] ? "true" : "false");
        add_json_text(p, painter_state_text(p, state));
    }
    prose_add(&p->output, "%s],\n \"arrows\": [", p->graph->state_count ? "}" : "");
    vec_each (each, &p->arrows) {
        prose_add(&p->output, "%s\n  {\"source\": %" PRIu32 ", \"target\": %" PRIu32 ", \"text\": ",
                  each > p->arrows.items ? "}," : "", each->source, each->target);
        add_json_text(p, painter_arrow_text(p, each));
    }
    prose_add(&p->output, "%s]}\n", p->arrows.count ? "}" : "");
}
