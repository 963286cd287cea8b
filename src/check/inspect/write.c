/* What a simulation says of a state or a step, as JSON. */
#include "check/write/scribe.h"

static json_t *object_but(scribe *by, kripke_bindings bindings, kripke_role left_out)
{
    json_t *values = json_object();
    for (size_t i = 0; i < bindings.count; i++) {
        const kripke_signal *signal = bindings.items[i].signal;
        if (signal->role != left_out)
            scribe_set_text(by, values, signal->name, bindings.items[i].value);
    }
    return values;
}

static bool write_value(scribe *by, json_t *value)
{
    by->failed |= json_dumpf(value, by->stream, JSON_COMPACT) != 0;
    json_decref(value);
    return scribe_finish(by);
}

bool kripke_write_choices(const kripke_choices *choices, FILE *stream)
{
    scribe by = {.stream = stream};
    json_t *items = json_array();
    for (size_t i = 0; i < choices->count; i++) {
        const kripke_choice *each = &choices->items[i];
        kripke_step step = {.changes = each->changes,
                            .inputs = each->inputs,
                            .action = each->action,
                            .zone = each->zone};
        json_t *item = scribe_append(&by, items, scribe_step(&by, &step));
        scribe_set_text(&by, item, "fault", each->fault);
        scribe_set_text(&by, item, "delays", each->delays);
    }
    return write_value(&by, items);
}

bool kripke_write_obstacles(const kripke_obstacles *obstacles, FILE *stream)
{
    static const char *const KINDS[] = {
        [KRIPKE_BLOCKED_BY_GUARD] = "guard",           [KRIPKE_BLOCKED_BY_CLOCKS] = "clocks",
        [KRIPKE_BLOCKED_BY_QUEUE] = "queue",           [KRIPKE_BLOCKED_BY_PARTNER] = "partner",
        [KRIPKE_BLOCKED_BY_COMMITMENT] = "commitment", [KRIPKE_BLOCKED_BY_INVARIANT] = "invariant",
        [KRIPKE_BLOCKED_BY_PRIORITY] = "priority"};
    scribe by = {.stream = stream};
    json_t *items = json_array();
    for (size_t i = 0; i < obstacles->count; i++) {
        const kripke_obstacle *each = &obstacles->items[i];
        json_t *item = scribe_append(&by, items, json_object());
        scribe_set(&by, item, "move",
                   scribe_move(&by, &each->move, each->move.edge != KRIPKE_NO_EDGE));
        scribe_set_text(&by, item, "channel", each->channel);
        scribe_set_text(&by, item, "kind", KINDS[each->kind]);
        scribe_set_text(&by, item, "reason", each->reason);
        scribe_set_stretch(&by, item, each->place);
        scribe_set(&by, item, "values", object_but(&by, each->values, KRIPKE_CLOCK));
        scribe_set_bindings(&by, item, "clocks", each->values, KRIPKE_CLOCK);
    }
    return write_value(&by, items);
}

bool kripke_write_dissection(const kripke_dissection *dissection, FILE *stream)
{
    scribe by = {.stream = stream};
    json_t *whole = json_object(), *moments = json_array();
    for (size_t i = 0; i < dissection->count; i++) {
        const kripke_moment *each = &dissection->moments[i];
        json_t *moment = scribe_append(&by, moments, json_object());
        scribe_set_text(&by, moment, "process", each->process);
        scribe_set_text(&by, moment, "function", each->function);
        if (each->caller != KRIPKE_NO_CALLER)
            scribe_set_number(&by, moment, "caller", each->caller);
        scribe_set_text(&by, moment, "text", each->text);
        scribe_set_stretch(&by, moment, each->place);
        if (each->is_resumed)
            scribe_set(&by, moment, "resumed", json_true());
        scribe_set(&by, moment, "locals", object_but(&by, each->locals, KRIPKE_CLOCK));
        scribe_set(&by, moment, "changes", object_but(&by, each->changes, KRIPKE_LOCAL));
        scribe_set_bindings(&by, moment, "local_changes", each->changes, KRIPKE_LOCAL);
    }
    scribe_set(&by, whole, "moments", moments);
    scribe_set_text(&by, whole, "fault", dissection->fault);
    if (dissection->is_cut_short)
        scribe_set(&by, whole, "cut_short", json_true());
    return write_value(&by, whole);
}
