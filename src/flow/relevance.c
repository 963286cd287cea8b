#include "flow/relevance.h"

/* A read that matters once its consumer is needed. */
typedef struct deferred_read {
    interval addresses;
    bool is_stale;
    const struct deferred_read *next;
} deferred_read;

struct relevance {
    arena *arena;
    address_set needed, live;
    VEC(cell) newly_needed;
    const deferred_read **deferred; /* by consumer */
};

relevance *relevance_new(arena *arena, const program *of, address_set live)
{
    relevance made = {.arena = arena,
                      .needed = address_set_new(arena, of),
                      .live = live,
                      .deferred = arena_array(arena, const deferred_read *, of->cells.count)};
    return arena_copy(arena, &made, sizeof made);
}

static void need(relevance *all, interval addresses, bool is_stale)
{
    for (cell address; (address = address_set_add_next(all->needed, addresses)) != NO_ADDRESS;)
        vec_push(all->arena, &all->newly_needed, address);
    while (is_stale && address_set_add_next(all->live, addresses) != NO_ADDRESS)
        ;
}

void relevance_add_read(relevance *to, interval addresses, bool is_stale, cell consumer)
{
    if (consumer == NO_ADDRESS || address_set_has(to->needed, (uint32_t)consumer)) {
        need(to, addresses, is_stale);
        return;
    }
    deferred_read read = {addresses, is_stale, to->deferred[consumer]};
    to->deferred[consumer] = arena_copy(to->arena, &read, sizeof read);
}

void relevance_settle(relevance *of)
{
    while (of->newly_needed.count) {
        const deferred_read *read = of->deferred[vec_pop(&of->newly_needed)];
        for (; read; read = read->next)
            need(of, read->addresses, read->is_stale);
    }
}
