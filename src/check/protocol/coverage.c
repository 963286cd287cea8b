#include "check/protocol/coverage.h"

#include <string.h>

#include "base/sorting.h"
#include "check/model.h"

/* By place and text, so that the commands of one statement come together. */
static int compare_commands(const void *left, const void *right)
{
    const command *first = *(const command *const *)left, *second = *(const command *const *)right;
    int order = strcmp(first->place.source ? first->place.source->path : "",
                       second->place.source ? second->place.source->path : "");
    order = order ? order : order_of(first->place.begin, second->place.begin);
    return order ? order : strcmp(first->text, second->text);
}

const kripke_coverage *measure_coverage(arena *arena, const protocol *of, const bool *has_fired)
{
    const command **sorted = arena_array(arena, const command *, of->commands.count + 1);
    size_t count = 0;
    vec_each (each, &of->commands)
        if ((*each)->text)
            sorted[count++] = *each;
    qsort(sorted, count, sizeof(const command *), compare_commands);

    kripke_coverage *made = arena_new(arena, kripke_coverage);
    VEC(kripke_statement) unused = {0};
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool has_run = false;
        for (; end < count && compare_commands(&sorted[first], &sorted[end]) == 0; end++)
            has_run |= has_fired[sorted[end]->id];
        made->statement_count++;
        if (!has_run)
            vec_push(arena, &unused,
                     (kripke_statement){sorted[first]->text,
                                        .place = public_place(sorted[first]->place)});
    }
    made->never_ran = unused.items;
    made->never_ran_count = unused.count;
    return made;
}
