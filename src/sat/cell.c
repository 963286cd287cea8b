#include "sat/cell.h"

#include <string.h>

enum {
    MOST_PRODUCTS = 1 << CELL_MOST_INPUTS
};

static const uint64_t INPUT_TRUTHS[CELL_MOST_INPUTS] = {0xAAAAAAAAAAAAAAAAU, 0xCCCCCCCCCCCCCCCCU,
                                                        0xF0F0F0F0F0F0F0F0U, 0xFF00FF00FF00FF00U,
                                                        0xFFFF0000FFFF0000U, 0xFFFFFFFF00000000U};

static uint64_t cofactor(uint64_t truth, uint32_t input, bool value)
{
    uint64_t half = truth & (value ? INPUT_TRUTHS[input] : ~INPUT_TRUTHS[input]);
    return half | (value ? half >> (1U << input) : half << (1U << input));
}

static bool depends_on(uint64_t truth, uint32_t input)
{
    return cofactor(truth, input, false) != cofactor(truth, input, true);
}

typedef struct {
    minterms items[MOST_PRODUCTS];
    uint32_t count;
} product_list;

/* Adds products of the first `inputs` inputs, each with `common`, whose sum lies between `lower`
 * and `upper`. Returns that sum (Minato and Morreale). */
static uint64_t add_products(product_list *list, uint64_t lower, uint64_t upper, uint32_t inputs,
                             minterms common)
{
    if (!lower)
        return 0;
    if (upper == UINT64_MAX || !inputs) {
        list->items[list->count++] = common;
        return UINT64_MAX;
    }
    uint32_t top = inputs - 1;
    if (!depends_on(lower, top) && !depends_on(upper, top))
        return add_products(list, lower, upper, top, common);
    uint64_t low0 = cofactor(lower, top, false), low1 = cofactor(lower, top, true);
    uint64_t up0 = cofactor(upper, top, false), up1 = cofactor(upper, top, true);
    minterms without = {common.positive, common.negative | 1U << top};
    minterms with = {common.positive | 1U << top, common.negative};
    uint64_t sum0 = add_products(list, low0 & ~up1, up0, top, without);
    uint64_t sum1 = add_products(list, low1 & ~up0, up1, top, with);
    uint64_t both = add_products(list, (low0 & ~sum0) | (low1 & ~sum1), up0 & up1, top, common);
    return both | (sum0 & ~INPUT_TRUTHS[top]) | (sum1 & INPUT_TRUTHS[top]);
}

const cover *cover_of(cover_cache *cache, uint64_t truth)
{
    map *table = &cache->by_truth[truth & 1];
    const map_value *known = map_find(table, truth >> 1);
    if (known)
        return known->constant;
    product_list list = {.count = 0};
    add_products(&list, ~truth, ~truth, CELL_MOST_INPUTS, (minterms){0});
    uint32_t false_count = list.count;
    add_products(&list, truth, truth, CELL_MOST_INPUTS, (minterms){0});
    cover *made = arena_allocate(cache->arena, 1, sizeof *made + list.count * sizeof(minterms));
    made->false_count = false_count;
    made->count = list.count;
    memcpy(made->products, list.items, list.count * sizeof(minterms));
    map_insert(cache->arena, table, truth >> 1)->constant = made;
    return made;
}

/* The function `truth` of other functions. */
static uint64_t apply(cover_cache *cache, uint64_t truth, const uint64_t *operands)
{
    const cover *sums = cover_of(cache, truth);
    uint64_t sum = 0;
    for (uint32_t i = sums->false_count; i < sums->count; i++) {
        uint64_t product = UINT64_MAX;
        for (unsigned rest = sums->products[i].positive; rest; rest &= rest - 1)
            product &= operands[__builtin_ctz(rest)];
        for (unsigned rest = sums->products[i].negative; rest; rest &= rest - 1)
            product &= ~operands[__builtin_ctz(rest)];
        sum |= product;
    }
    return sum;
}

static void drop_idle_inputs(cover_cache *cache, cell *of)
{
    uint64_t operands[CELL_MOST_INPUTS] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < of->count; i++) {
        if (depends_on(of->truth, i)) {
            operands[i] = INPUT_TRUTHS[kept];
            of->inputs[kept++] = of->inputs[i];
        }
    }
    if (kept < of->count)
        of->truth = apply(cache, of->truth, operands);
    while (of->count > kept)
        of->inputs[--of->count] = 0;
}

/* The truth table of a variable as an input of the cell; 0 if there is no room for it. */
static uint64_t admit(cell *to, uint32_t variable)
{
    uint32_t place = 0;
    while (place < to->count && to->inputs[place] != variable)
        place++;
    if (place == CELL_MOST_INPUTS)
        return 0;
    to->inputs[place] = variable;
    to->count += place == to->count;
    return INPUT_TRUTHS[place];
}

cell cell_of_literals(cover_cache *cache, uint64_t truth, const sat_literal *operands,
                      uint32_t count)
{
    cell made = {0};
    uint64_t truths[CELL_MOST_INPUTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t plain = sat_variable(operands[i]) ? admit(&made, sat_variable(operands[i])) : 0;
        truths[i] = operands[i] & 1 ? ~plain : plain;
    }
    made.truth = apply(cache, truth, truths);
    drop_idle_inputs(cache, &made);
    return made;
}

bool cell_compose(cover_cache *cache, const cell *outer, uint32_t replaced, const cell *inner,
                  cell *composed)
{
    *composed = (cell){0};
    uint64_t inner_truths[CELL_MOST_INPUTS] = {0}, outer_truths[CELL_MOST_INPUTS] = {0};
    for (uint32_t i = 0; i < inner->count; i++)
        inner_truths[i] = admit(composed, inner->inputs[i]);
    for (uint32_t i = 0; i < outer->count; i++) {
        if (outer->inputs[i] == replaced)
            continue;
        outer_truths[i] = admit(composed, outer->inputs[i]);
        if (!outer_truths[i])
            return false;
    }
    for (uint32_t i = 0; i < outer->count; i++)
        if (outer->inputs[i] == replaced)
            outer_truths[i] = apply(cache, inner->truth, inner_truths);
    composed->truth = apply(cache, outer->truth, outer_truths);
    drop_idle_inputs(cache, composed);
    return true;
}

uint32_t cell_clause(const cell *of, const cover *sums, uint32_t index, sat_literal output,
                     sat_literal *clause)
{
    minterms product = sums->products[index];
    uint32_t size = 0;
    clause[size++] = index < sums->false_count ? sat_not(output) : output;
    for (uint32_t i = 0; i < of->count; i++)
        if ((product.positive | product.negative) >> i & 1)
            clause[size++] = 2 * of->inputs[i] | (product.positive >> i & 1);
    return size;
}
