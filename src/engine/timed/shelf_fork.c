#include <stdlib.h>

#include "engine/timed/shelf_parts.h"

enum {
    SAMPLED_PAIRS = FULL_RACK / 4,
    WORTH_OF_A_SHIFT = 4,
};

static int order_by(const compact_zone *first, const compact_zone *second, uint32_t i, uint32_t j)
{
    bound one = compact_bound(first, i, j), other = compact_bound(second, i, j);
    return (one > other) - (one < other);
}

/* Where two zones are shifted against each other, neither can be mistaken for a cover of the other.
 */
static void choose_difference(shelf_fork *made, const compact_zone *const *zones)
{
    int best = 0;
    for (uint16_t i = 1; i < zones[0]->size; i++) {
        for (uint16_t j = 0; j < i; j++) {
            int forwards = 0, backwards = 0, shifts = 0;
            for (size_t k = 0; k < SAMPLED_PAIRS; k++) {
                const compact_zone *first = zones[2 * k], *second = zones[FULL_RACK - 1 - 2 * k];
                int forward = order_by(first, second, i, j);
                int backward = order_by(first, second, j, i);
                forwards += abs(forward);
                backwards += abs(backward);
                shifts += forward * backward < 0;
            }
            int worth = forwards + backwards + WORTH_OF_A_SHIFT * shifts;
            if (worth <= best)
                continue;
            best = worth;
            made->left = forwards >= backwards ? i : j;
            made->right = forwards >= backwards ? j : i;
        }
    }
}

static bound median_of(const bound *bounds)
{
    bound median = 0;
    int least_skew = FULL_RACK;
    for (size_t i = 0; i < FULL_RACK; i++) {
        int above = 0;
        for (size_t j = 0; j < FULL_RACK; j++)
            above += bounds[j] > bounds[i];
        if (abs(FULL_RACK - 2 * above) < least_skew) {
            least_skew = abs(FULL_RACK - 2 * above);
            median = bounds[i];
        }
    }
    return median;
}

void fork_choose(shelf_fork *made, const zone_graph *graph, const rack *full)
{
    const compact_zone *zones[FULL_RACK];
    bound bounds[FULL_RACK];
    for (size_t i = 0; i < FULL_RACK; i++)
        zones[i] = shelved_zone(graph, PEEK(full->records[i]));
    choose_difference(made, zones);
    for (size_t i = 0; i < FULL_RACK; i++)
        bounds[i] = compact_bound(zones[i], made->left, made->right);
    made->threshold = median_of(bounds);
}

unsigned fork_admit(shelf_fork *at, const compact_zone *added)
{
    bound bounds[2] = {compact_bound(added, at->left, at->right),
                       compact_bound(added, at->right, at->left)};
    unsigned number = bounds[0] > at->threshold;
    fork_side *side = &at->sides[number];
    uint32_t weight = PEEK(side->weight);
    for (size_t i = 0; i < 2; i++) {
        if (!weight || bounds[i] < PEEK(side->least[i]))
            POST(side->least[i], bounds[i]);
        if (!weight || bounds[i] > PEEK(side->most[i]))
            POST(side->most[i], bounds[i]);
    }
    POST(side->weight, weight + 1);
    return number;
}
