#include "check/timed/values.h"

#include <inttypes.h>

#include "base/prose.h"

static kripke_end tell_end(arena *arena, interval_end end, const char *infinity)
{
    if (end.is_infinite)
        return (kripke_end){infinity, false};
    return (kripke_end){arena_format(arena, "%" PRId64, end.value), end.is_attained};
}

static kripke_interval tell_interval(arena *arena, query_kind kind, const measure *of,
                                     value_interval found)
{
    kripke_interval told = {.expression = of->text};
    if (kind != QUERY_SUPREMUM)
        told.low = tell_end(arena, found.low, "-infinity");
    if (kind != QUERY_INFIMUM)
        told.high = tell_end(arena, found.high, "infinity");
    return told;
}

static void write_interval(prose *text, const kripke_interval *shown)
{
    if (shown->low.value && shown->high.value)
        prose_add(text, "%c%s, %s%c", shown->low.is_attained ? '[' : '(', shown->low.value,
                  shown->high.value, shown->high.is_attained ? ']' : ')');
    else
        prose_add(text, "%s", shown->low.value ? shown->low.value : shown->high.value);
}

void tell_values(arena *arena, const query *asked, const interval_vec *found, kripke_result *result)
{
    VEC(kripke_interval) all = {0};
    vec_reserve(arena, &all, 1);
    prose value = {.arena = arena};
    for (size_t i = 0; i < asked->measures.count; i++) {
        prose_add(&value, "%s%s", i ? "; " : "", found[i].count ? "" : "undefined");
        vec_each (part, &found[i]) {
            vec_push(arena, &all,
                     tell_interval(arena, asked->kind, &asked->measures.items[i], *part));
            prose_add(&value, "%s", part == found[i].items ? "" : " ");
            write_interval(&value, &vec_last(&all));
        }
    }
    result->value = prose_text(&value);
    result->intervals = all.items;
    result->interval_count = all.count;
}
