#include "check/inspect/culprits.h"

#include <string.h>

#include "check/saved_trace.h"

enum {
    MOST_SIGNALS = 64 /* of one culprit; more would point at nothing */
};

/* ---- Conditions ---- */

static void slice(arena *scratch, const condition_slicer *by, const expr *part, map *seen)
{
    if (!part || !part->reads_variables || map_insert(scratch, seen, part->id)->number++)
        return;
    budget_spend(arena_budget(scratch), 1);
    by->meet(by->context, part);
    const expr *const *operands = part->operands;
    if (part->op == EXPR_IF) {
        slice(scratch, by, operands[0], seen);
        slice(scratch, by, operands[by->holds(by->context, operands[0]) ? 1 : 2], seen);
        return;
    }
    bool is_connective =
        (part->op == EXPR_AND || part->op == EXPR_OR) && part->type.kind == TYPE_BOOLEAN;
    for (size_t i = 0; is_connective && i < 2; i++) {
        if (by->holds(by->context, operands[i]) == (part->op == EXPR_OR)) {
            slice(scratch, by, operands[i], seen);
            return;
        }
    }
    for (size_t i = 0; i < 3; i++)
        slice(scratch, by, operands[i], seen);
}

void slice_condition(arena *scratch, const condition_slicer *by, const expr *condition)
{
    slice(scratch, by, condition, &(map){0});
}

/* ---- Names ---- */

void add_name(arena *arena, name_list *to, const char *name)
{
    vec_each (each, to)
        if (*each == name)
            return;
    /* A loop that looks for an offender reads it last. */
    if (to->count == MOST_SIGNALS)
        memmove(to->items, to->items + 1, --to->count * sizeof *to->items);
    vec_push(arena, to, name);
}

void add_read_names(arena *arena, const legend *names, const walker *in, name_list *to)
{
    vec_each (address, &in->reads) {
        const kripke_signal *signal = legend_signal(names, *address);
        if (signal)
            add_name(arena, to, signal->name);
    }
}

void accuse(indictment *in, const char *text, bool value, size_t state, name_list signals)
{
    if (!signals.count)
        return;
    size_t bytes = signals.count * sizeof *signals.items;
    map_value *latest = map_insert(in->arena, &in->latest, (uintptr_t)text);
    kripke_culprit *grown = latest->number ? &in->all.items[latest->number - 1] : NULL;
    if (grown && grown->last + 1 == state && grown->value == value &&
        grown->signal_count == signals.count && memcmp(grown->signals, signals.items, bytes) == 0) {
        grown->last = state;
        return;
    }
    vec_push(in->arena, &in->all,
             (kripke_culprit){text, value, state, state,
                              arena_copy(in->arena, signals.items, bytes), signals.count});
    latest->number = in->all.count;
}

const kripke_trace *with_culprits(const indictment *of, const kripke_trace *told)
{
    kripke_trace *copy = arena_copy(of->arena, told, sizeof *told);
    copy->culprits = (kripke_culprits){of->all.items, of->all.count};
    return copy;
}

/* ---- Saved ones ---- */

static const char *kept_text(arena *arena, const json_t *value)
{
    return json_is_string(value) ? arena_format(arena, "%s", json_string_value(value)) : NULL;
}

kripke_culprits read_culprits(arena *arena, const saved_trace *file, size_t length)
{
    VEC(kripke_culprit) all = {0};
    const json_t *saved = json_object_get(file->json, "culprits");
    for (size_t i = 0; i < json_array_size(saved); i++) {
        const json_t *each = json_array_get(saved, i), *signals = json_object_get(each, "signals");
        name_list names = {0};
        for (size_t j = 0; j < json_array_size(signals); j++)
            if (json_is_string(json_array_get(signals, j)))
                vec_push(arena, &names, kept_text(arena, json_array_get(signals, j)));
        size_t first = (size_t)json_integer_value(json_object_get(each, "first"));
        size_t last = (size_t)json_integer_value(json_object_get(each, "last"));
        const char *condition = kept_text(arena, json_object_get(each, "condition"));
        if (condition && first <= last && first < length)
            vec_push(arena, &all,
                     (kripke_culprit){condition, json_is_true(json_object_get(each, "value")),
                                      first, last < length ? last : length - 1, names.items,
                                      names.count});
    }
    return (kripke_culprits){all.items, all.count};
}
