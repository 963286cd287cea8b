/* Doubly linked lists of numbers, each of which is in at most one. Zeroed lists are empty. */
#pragma once

#include <stdint.h>

/* Items are stored plus one. */
typedef struct {
    uint32_t next, previous;
} chain_link;

typedef struct {
    uint32_t first;
} chain;

/* These two give UINT32_MAX at the end. */
static inline uint32_t chain_first(chain list)
{
    return list.first - 1;
}

static inline uint32_t chain_next(const chain_link *links, uint32_t item)
{
    return links[item].next - 1;
}

/* At the front. */
static inline void chain_add(chain *list, chain_link *links, uint32_t item)
{
    links[item] = (chain_link){list->first, 0};
    if (list->first)
        links[list->first - 1].previous = item + 1;
    list->first = item + 1;
}

static inline void chain_remove(chain *list, chain_link *links, uint32_t item)
{
    chain_link link = links[item];
    *(link.previous ? &links[link.previous - 1].next : &list->first) = link.next;
    if (link.next)
        links[link.next - 1].previous = link.previous;
}
