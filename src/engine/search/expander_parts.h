/* The inside of an expander: expander.c finds the commands that begin steps, and chain.c follows
 * them to their ends. */
#pragma once

#include "engine/search/expander.h"

enum {
    KEY_CHUNK = 4, /* keys are copied so many words at a time, so each has slack after it */
};

typedef struct {
    uint32_t address;
    cell old;
    uint32_t word, flipped;
} undo_entry;

/* How far the hurrying after one step has come. */
typedef struct {
    uint32_t candidate;
    uint32_t rounds; /* the heads that may still be passed */
} pace;

struct expander_inner {
    cell *shadow;      /* by address: the memory before the command that is running */
    uint32_t *visited; /* key */
    uint32_t *key;     /* after the chain so far */
    uint32_t *last_key;
    expansion result;
    lineage lineage; /* for the successors */
    bool is_probing; /* only `result` is wanted */

    uint64_t stale;        /* as `plan.wakes` */
    uint32_t *loose_masks; /* by loose bundle, unless stale */

    VEC(undo_entry) undo;
    index_vec movers;
    pace pace;
    uint32_t full_rounds;
    bool is_hindered; /* a hurried step has led nowhere */

    size_t fired; /* since the step began */
    size_t depth; /* the places in the memo that are open */
    arena *memo_arena;
    name_table memo;
    index_vec memo_outcomes;
    uint32_t *memo_key;

    vm *cold_machine; /* has each guard on its own; made when one first faults */
    vm_entry *cold_guards;
};

typedef struct expander_inner inner_expander;

static inline void copy_key(uint32_t *to, const uint32_t *from, uint32_t words)
{
    size_t done = 0;
    do
        __builtin_memcpy(to + done, from + done, KEY_CHUNK * sizeof *to);
    while ((done += KEY_CHUNK) < words);
}

/* Which guards of a bundle hold, and which fault. */
typedef struct {
    uint32_t holding, faulting;
} verdicts;

__attribute__((cold)) verdicts test_one_by_one(expander *of, const bundle *tested);

/* Returns the fault of a guard, or NULL. That of a command with parameters counts as true. */
__attribute__((cold)) const code_fault *test_alone(expander *of, const command *guarded,
                                                   bool *holds);

static inline verdicts test_bundle(expander *of, const bundle *tested)
{
    if (tested->guards == NO_ENTRY)
        return (verdicts){tested->all, 0};
    uint32_t holding = (uint32_t)vm_run(of->machine, tested->guards);
    return of->machine->fault ? test_one_by_one(of, tested) : (verdicts){holding, 0};
}

/* Each takes commands that begin a step, and says whether any was enabled. */
bool follow_chains(expander *of, const planned *first);
bool report_faulty_guards(expander *of, const bundle *tested, uint32_t faulting);
bool follow_start(expander *of);

/* Lets only one actor move, if there is one that may. */
bool expand_ample(expander *of);

__attribute__((cold)) _Noreturn void stop_out_of_range(const expander *of);

static inline void canonicalise(expander *of, uint32_t *key)
{
    if (!renamer_canonicalise(of->renamer, key))
        stop_out_of_range(of);
}

/* Returns the last command that ran, or NULL if that met a fault or a mark. The machine had so many
 * effects before. */
static inline const planned *run_fused(expander *of, const planned *first, size_t effect_count)
{
    vm *machine = of->machine;
    cell exit = vm_run(machine, first->fused.entry);
    for (size_t i = effect_count; i < machine->effects.count; i++)
        if (machine->effects.items[i].kind == EMIT_MARK)
            return NULL;
    return machine->fault             ? NULL
           : first->fused.exits.count ? first->fused.exits.items[exit]
                                      : first;
}

/* After a narrow effect: makes the new key from the one before, and undoes the effect. Says whether
 * it changed anything. */
static inline bool fold_and_restore(expander *of, const planned_effect *done,
                                    const uint32_t *before, uint32_t *key)
{
    cell *memory = of->machine->memory;
    const cell *shadow = of->inner->shadow;
    uint32_t changes = 0, excess = 0;
    copy_key(key, before, of->plan->layout.words);
    const field *each = done->fields.items, *end = each + done->fields.count;
    while (each < end) {
        uint32_t word = each->word, flipped = 0;
        do {
            cell old = shadow[each->address];
            uint32_t code = (uint32_t)memory[each->address] - (uint32_t)each->low;
            memory[each->address] = old;
            flipped |= (code ^ ((uint32_t)old - (uint32_t)each->low)) << each->shift;
            excess |= code & ~each->mask;
        } while (++each < end && each->word == word);
        key[word] ^= flipped;
        changes |= flipped;
    }
    if (excess)
        stop_out_of_range(of);
    return changes;
}
