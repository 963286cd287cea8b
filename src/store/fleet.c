#include "store/fleet.h"

#include <stdio.h>
#include <string.h>

enum {
    ERROR_BYTES = 1024
};

/* Every message starts with one. */
typedef struct {
    uint32_t has_left, reason;
} envelope;

typedef struct {
    envelope head;
    char error[ERROR_BYTES];
} farewell;

typedef VEC(char) outbox;

struct fleet_inner {
    arena *arena;
    const kripke_ranks *ranks;
    outbox *posted, *sent;
    kripke_message *outgoing, *incoming;
    bool is_in_exchange;

    /* After an exchange in which some rank has left, there is no other. */
    bool is_disbanded;
    unsigned deserter;
    stop_reason reason;
};

static void begin_messages(const fleet *of)
{
    for (outbox *each = of->inner->posted; each < of->inner->posted + of->count; each++) {
        vec_reserve(of->inner->arena, each, sizeof(envelope));
        each->count = sizeof(envelope);
    }
}

fleet *fleet_new(arena *arena, const kripke_ranks *ranks, diagnostics *messages)
{
    unsigned count = ranks ? ranks->count : 1;
    fleet *made = arena_new(arena, fleet);
    *made = (fleet){ranks ? ranks->own : 0, count, .messages = messages,
                    .inner = arena_new(arena, struct fleet_inner)};
    *made->inner = (struct fleet_inner){arena,
                                        ranks,
                                        arena_array(arena, outbox, count),
                                        arena_array(arena, outbox, count),
                                        arena_array(arena, kripke_message, count),
                                        .incoming = arena_array(arena, kripke_message, count)};
    begin_messages(made);
    return made;
}

void fleet_post(fleet *of, unsigned to, const void *bytes, size_t size)
{
    outbox *box = &of->inner->posted[to];
    vec_reserve(of->inner->arena, box, box->count + size);
    if (size)
        memcpy(box->items + box->count, bytes, size);
    box->count += size;
}

static _Noreturn void follow_deserter(const fleet *of)
{
    const struct fleet_inner *inner = of->inner;
    budget *own = arena_budget(inner->arena);
    budget_require(own, inner->reason != STOP_NONE, "the ranks have gone different ways");
    if (inner->reason != STOP_REFUSED && inner->reason != STOP_INTERNAL)
        budget_stop(own, inner->reason);
    if (inner->deserter == of->own)
        refuse(of->messages, (span){0}, "a rank was lost");
    kripke_message error = inner->incoming[inner->deserter];
    const char *said =
        arena_format(inner->arena, "rank %u could not go on%s%.*s", inner->deserter,
                     error.size ? ": " : "", (int)error.size, error.size ? (char *)error.data : "");
    budget_require(own, inner->reason != STOP_INTERNAL, said);
    diagnose(of->messages, SEVERITY_ERROR, (span){0}, "%s", said);
    if (!error.size)
        diagnose_hint(of->messages, "every rank must be able to load the model, within its limits");
    refuse_diagnosed(of->messages);
}

static void begin_exchange(const fleet *of)
{
    struct fleet_inner *inner = of->inner;
    inner->is_in_exchange = true;
    if (inner->ranks)
        inner->ranks->send(inner->ranks->context, inner->outgoing);
}

/* A message with no envelope is from a rank that never began the check. */
static void end_exchange(const fleet *of)
{
    struct fleet_inner *inner = of->inner;
    inner->is_in_exchange = false;
    if (inner->ranks && !inner->ranks->receive(inner->ranks->context, inner->incoming)) {
        inner->is_disbanded = true;
        inner->deserter = of->own;
        inner->reason = STOP_REFUSED;
        return;
    }
    inner->incoming[of->own] = inner->outgoing[of->own];
    for (unsigned rank = 0; rank < of->count; rank++) {
        kripke_message *each = &inner->incoming[rank];
        envelope head = {true, STOP_REFUSED};
        if (each->size >= sizeof head) {
            memcpy(&head, each->data, sizeof head);
            *each =
                (kripke_message){(const char *)each->data + sizeof head, each->size - sizeof head};
        }
        if (head.has_left && (!inner->is_disbanded || head.reason > inner->reason)) {
            inner->is_disbanded = true;
            inner->deserter = rank;
            inner->reason = head.reason;
        }
    }
}

void fleet_send(fleet *of)
{
    struct fleet_inner *inner = of->inner;
    if (inner->is_disbanded)
        follow_deserter(of);
    budget_require(arena_budget(inner->arena), !inner->is_in_exchange, "two exchanges overlap");
    outbox *full = inner->posted;
    inner->posted = inner->sent;
    inner->sent = full;
    begin_messages(of);
    for (unsigned rank = 0; rank < of->count; rank++) {
        inner->outgoing[rank] = (kripke_message){full[rank].items, full[rank].count};
        of->bytes_sent += rank == of->own ? 0 : full[rank].count;
    }
    begin_exchange(of);
}

void fleet_poll(const fleet *of)
{
    const struct fleet_inner *inner = of->inner;
    if (inner->ranks && inner->is_in_exchange)
        inner->ranks->poll(inner->ranks->context);
}

const kripke_message *fleet_receive(fleet *of)
{
    end_exchange(of);
    if (of->inner->is_disbanded)
        follow_deserter(of);
    return of->inner->incoming;
}

const kripke_message *fleet_gather(fleet *of, const void *bytes, size_t size)
{
    for (unsigned rank = 0; rank < of->count; rank++)
        fleet_post(of, rank, bytes, size);
    fleet_send(of);
    return fleet_receive(of);
}

uint64_t fleet_greatest(fleet *of, uint64_t own)
{
    const kripke_message *all = fleet_gather(of, &own, sizeof own);
    for (unsigned rank = 0; rank < of->count; rank++)
        if (*(const uint64_t *)all[rank].data > own)
            own = *(const uint64_t *)all[rank].data;
    return own;
}

unsigned fleet_dissenter(fleet *of, uint64_t own)
{
    const kripke_message *all = fleet_gather(of, &own, sizeof own);
    for (unsigned rank = 1; rank < of->count; rank++)
        if (all[rank].size != all[0].size || memcmp(all[rank].data, all[0].data, all[0].size) != 0)
            return rank;
    return 0;
}

void fleet_require_same_search(fleet *of, uint64_t hash)
{
    unsigned rank = fleet_dissenter(of, hash);
    if (rank)
        refuse(of->messages, (span){0}, "rank %u runs another build of Kripke than rank 0", rank);
}

void fleet_leave(fleet *of, stop_reason reason, const char *error)
{
    struct fleet_inner *inner = of->inner;
    if (inner->is_in_exchange)
        end_exchange(of);
    if (inner->is_disbanded)
        return;
    farewell said = {.head = {true, reason}};
    snprintf(said.error, sizeof said.error, "%s", error ? error : "");
    for (unsigned rank = 0; rank < of->count; rank++)
        inner->outgoing[rank] = (kripke_message){&said, sizeof said.head + strlen(said.error)};
    begin_exchange(of);
    end_exchange(of);
}
