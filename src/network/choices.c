/* The selections of an edge, numbered together as its choices; the last one counts fastest. */
#include "network/blueprint.h"

enum {
    LEAST_INDEXED_CHOICES = 2,
    MOST_INDEXED_CHOICES = 1 << 16,
};

static interval range_of(const network *of, const selection *chosen)
{
    return of->program.cells.items[chosen->address].range;
}

static uint32_t size_of(interval range)
{
    return (uint32_t)((int64_t)range.high - range.low + 1);
}

static cell value_of(const network *of, const edge *read, uint32_t choice, size_t selection)
{
    for (size_t i = read->selections.count - 1; i > selection; i--)
        choice /= size_of(range_of(of, &read->selections.items[i]));
    interval range = range_of(of, &read->selections.items[selection]);
    return (cell)(range.low + (int64_t)(selection ? choice % size_of(range) : choice));
}

cell selection_value(const network *of, const offer *made, size_t selection)
{
    return value_of(of, made->edge, made->choice, selection);
}

uint32_t choice_count(const network *of, const edge *read)
{
    uint32_t count = 1;
    vec_each (chosen, &read->selections)
        count *= size_of(range_of(of, chosen));
    return count;
}

/* Returns false unless the code is arithmetic on selections alone, as the place in an array is. */
static bool work_out(const network *of, const edge *read, uint32_t choice, const code *run,
                     cell *value)
{
    cell left, right;
    if (code_is_constant(run)) {
        *value = run->low;
        return true;
    }
    if (run->op == CODE_LOAD && code_is_constant(run->operands[0])) {
        for (size_t i = 0; i < read->selections.count; i++) {
            if (read->selections.items[i].address == (uint32_t)run->operands[0]->low) {
                *value = value_of(of, read, choice, i);
                return true;
            }
        }
    }
    if (run->op < CODE_ADD || run->op > CODE_MULTIPLY ||
        !work_out(of, read, choice, run->operands[0], &left) ||
        !work_out(of, read, choice, run->operands[1], &right))
        return false;
    *value = run->op == CODE_ADD        ? left + right
             : run->op == CODE_SUBTRACT ? left - right
                                        : left * right;
    return true;
}

/* A guard that faults does so on every channel, so then each choice has to be tried. */
void index_choices(arena *arena, const network *of, compiled_edge *listener)
{
    const edge *read = listener->edge;
    int64_t channels = (int64_t)listener->channels.high - listener->channels.low + 1;
    cell used;
    if (listener->choices < LEAST_INDEXED_CHOICES || listener->choices > MOST_INDEXED_CHOICES ||
        channels < 2 || channels > MOST_INDEXED_CHOICES || read->channel->may_fault ||
        (read->guard && read->guard->may_fault) || !work_out(of, read, 0, read->channel, &used))
        return;
    budget_spend(arena_budget(arena), listener->choices);
    listener->first_choices = arena_array(arena, uint32_t, (size_t)channels);
    listener->next_choices = arena_array(arena, uint32_t, listener->choices);
    for (uint32_t choice = listener->choices; choice--;) {
        work_out(of, read, choice, read->channel, &used);
        if (used < listener->channels.low || used > listener->channels.high)
            continue;
        uint32_t *first = &listener->first_choices[used - listener->channels.low];
        listener->next_choices[choice] = *first;
        *first = choice + 1;
    }
}
