/* The inside of a blueprint, which only the composer reads. */
#pragma once

#include "network/composer.h"

#define NO_ENTRY UINT32_MAX

/* For each of some consecutive channels, a list of the choices that receive on it, counted from 1.
 */
typedef struct {
    int64_t low;     /* the first of the channels */
    bool is_shifted; /* or else the state decides which that is, as in `c[owner][e]` */
    uint32_t width;
    uint32_t place_of_first; /* of the channel of choice 0 */
    uint32_t *first, *next;
} choice_index;

typedef struct compiled_edge {
    const edge *edge;
    uint32_t process;
    uint32_t number;  /* among the receiving edges of the network */
    uint32_t choices; /* of all its selections together */
    vm_entry guard, channel, update;
    interval channels; /* those that it may use; `channel` is NO_ENTRY if that is one */
    bool may_be_urgent;
    const choice_index *index; /* or NULL */
} compiled_edge;

uint32_t choice_count(const network *of, const edge *read);

/* NULL unless the selections only add to the number of the channel. */
const choice_index *index_choices(arena *arena, const network *of, const edge *read);

/* State cells at consecutive addresses. */
typedef struct {
    uint32_t address, place, count;
} stretch;

typedef VEC(compiled_edge) compiled_edge_vec;

typedef struct {
    vm_entry invariant;
    constraint_vec bounds; /* in its place, if it is no more than these */
    bool is_urgent, is_committed;
    bool has_urgent_starter;
    compiled_edge_vec starters; /* those that send or move alone */
    compiled_edge_vec listeners;
} compiled_location;

typedef struct {
    uint32_t address;
    const compiled_location *locations;
} compiled_process;

struct blueprint_inner {
    uint32_t *places;       /* by address */
    VEC(stretch) stretches; /* none if they are too short to copy as blocks */
    compiled_process *processes;
    index_vec *audiences; /* by channel: the processes that may receive on it, in order */
    uint32_t listener_count;
};
