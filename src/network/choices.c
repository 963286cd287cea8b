/* The selections of an edge, numbered together as its choices; the last one counts fastest. */
#include "network/blueprint.h"

enum {
    LEAST_INDEXED_CHOICES = 2,
    MOST_INDEXED_CHOICES = 1 << 16,
    MOST_SHIFT_DEPTH = 12,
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

/* ---- Finding the choices that receive on a channel ---- */

/* Whether the code only reads, and reads no selection. */
static bool is_same_for_all(const edge *read, const code *run)
{
    if (run->depth > MOST_SHIFT_DEPTH || run->writes || run->emits || run->op > CODE_IF ||
        run->op == CODE_SAME)
        return false;
    vec_each (chosen, &read->selections)
        if (run->op == CODE_LOAD && run->operands[0]->low <= (cell)chosen->address &&
            (cell)chosen->address <= run->operands[0]->high)
            return false;
    for (size_t i = 0; i < 3; i++)
        if (run->operands[i] && !is_same_for_all(read, run->operands[i]))
            return false;
    return true;
}

/* What a choice gives to a sum, such as the place in an array. */
typedef struct {
    int64_t value;
    bool is_shifted; /* the state adds to that, alike for all choices */
} share;

static bool work_out(const network *of, const edge *read, uint32_t choice, const code *run,
                     share *found)
{
    if (code_is_constant(run)) {
        *found = (share){run->low, false};
        return true;
    }
    if (run->op == CODE_LOAD && code_is_constant(run->operands[0])) {
        for (size_t i = 0; i < read->selections.count; i++) {
            if (read->selections.items[i].address == (uint32_t)run->operands[0]->low) {
                *found = (share){value_of(of, read, choice, i), false};
                return true;
            }
        }
    }
    if (is_same_for_all(read, run)) {
        *found = (share){0, true};
        return true;
    }
    share left, right;
    if (run->op < CODE_ADD || run->op > CODE_MULTIPLY || run->fault ||
        !work_out(of, read, choice, run->operands[0], &left) ||
        !work_out(of, read, choice, run->operands[1], &right))
        return false;
    *found = (share){run->op == CODE_ADD        ? left.value + right.value
                     : run->op == CODE_SUBTRACT ? left.value - right.value
                                                : left.value * right.value,
                     left.is_shifted || right.is_shifted};
    bool is_scaled = code_is_constant(run->operands[0]) || code_is_constant(run->operands[1]);
    return found->value == (cell)found->value &&
           (run->op != CODE_MULTIPLY || !found->is_shifted || is_scaled);
}

/* A guard that faults does so on every channel, so then each choice has to be tried. */
const choice_index *index_choices(arena *arena, const network *of, const edge *read)
{
    uint32_t choices = choice_count(of, read);
    if (choices < LEAST_INDEXED_CHOICES || choices > MOST_INDEXED_CHOICES ||
        (read->guard && read->guard->may_fault))
        return NULL;
    budget_spend(arena_budget(arena), choices);
    share each;
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (uint32_t choice = 0; choice < choices; choice++) {
        if (!work_out(of, read, choice, read->channel, &each))
            return NULL;
        low = each.value < low ? each.value : low;
        high = each.value > high ? each.value : high;
    }
    if (low == high || high - low >= MOST_INDEXED_CHOICES)
        return NULL;
    choice_index *made = arena_new(arena, choice_index);
    *made = (choice_index){.low = low,
                           .width = (uint32_t)(high - low + 1),
                           .first = arena_array(arena, uint32_t, (size_t)(high - low + 1)),
                           .next = arena_array(arena, uint32_t, choices),
                           .is_shifted = each.is_shifted};
    for (uint32_t choice = choices; choice--;) {
        work_out(of, read, choice, read->channel, &each);
        made->next[choice] = made->first[each.value - low];
        made->first[each.value - low] = choice + 1;
    }
    made->place_of_first = (uint32_t)(each.value - low);
    return made;
}
