#include "engine/search/orbits.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "protocol/symmetry.h"

enum {
    FIELDS_PER_EFFORT = 10,
    MOST_RANK_WORDS = 1 << 20, /* for all members together */
};

/* Fields of an array's element that lie side by side in the key, as they do for every member. */
typedef struct {
    uint32_t address, mask, word, shift;
    uint32_t member, stride; /* of its first index */
    slice further_indices;
} piece;

/* A field whose codes from `first` on name members. */
typedef struct {
    field field;
    uint32_t first;
    slice members;
} pointer;

/* The places of a piece and of its image, when two members change places. */
typedef struct {
    uint32_t bit, other_bit, mask;
} swap;

typedef struct {
    VEC(swap) swaps;    /* with the member before */
    uint64_t *commands; /* by rank; NULL if it has none, or is the first of its set */
} member_facts;

struct renamer {
    const plan *plan;
    arena *arena;
    symmetry_plan cells;
    sorter *sorter;
    uint32_t *noticed; /* the key of the state that the sorter knows */

    /* To tidy in: a machine, its memory before that, and the key of this. */
    vm *mirror;
    cell *shadow;
    uint32_t *mirrored;

    VEC(piece) pieces;
    VEC(pointer) pointers; /* by word */
    uint32_t *fixed;       /* by word: the bits of no piece */
    uint32_t *bit_of;      /* by address */
    uint32_t *moved;       /* a key, before its pointers are renamed */

    /* By member, and 0 for none: its new number less its old one, and the reverse by the new. */
    int32_t *pushes, *pulls;

    member_facts *members;
    bool *is_named;
    uint64_t *skipped;
    size_t rank_words;
};

static uint32_t bits_at(const uint32_t *key, uint32_t bit, uint32_t mask)
{
    return key[bit / WORD_BITS] >> bit % WORD_BITS & mask;
}

/* ---- Preparing ---- */

static bool joins_previous(const renamer *of, const field *later)
{
    if (later == of->plan->layout.fields.items)
        return false;
    const field *earlier = later - 1;
    return later->word == earlier->word &&
           later->shift == earlier->shift + __builtin_popcount(earlier->mask) &&
           symmetry_same_indices(&of->cells, earlier->address, later->address);
}

static void cut_pieces(renamer *of)
{
    const layout *by = &of->plan->layout;
    const cell_survey *cells = of->cells.surveys;
    bool *begins_piece = arena_array(of->arena, bool, of->plan->program.cells.count);
    vec_each (each, &by->fields)
        begins_piece[cells[each->address].origin] |= !joins_previous(of, each);
    vec_each (each, &by->fields) {
        slice indices = cells[each->address].indices;
        of->bit_of[each->address] = each->word * WORD_BITS + each->shift;
        if (!indices.count) {
            of->fixed[each->word] |= each->mask << each->shift;
        } else if (!of->pieces.count || begins_piece[cells[each->address].origin]) {
            const plan_index *first = &of->cells.indices.items[indices.first];
            vec_push(of->arena, &of->pieces,
                     (piece){each->address,
                             each->mask,
                             each->word,
                             each->shift,
                             first->member,
                             first->stride,
                             {indices.first + 1, indices.count - 1}});
        } else {
            vec_last(&of->pieces).mask |= each->mask << (each->shift - vec_last(&of->pieces).shift);
        }
    }
}

static int by_word(const void *first, const void *second)
{
    return (int)((const pointer *)first)->field.word - (int)((const pointer *)second)->field.word;
}

static void list_pointers(renamer *of)
{
    const layout *by = &of->plan->layout;
    vec_each (each, &by->fields) {
        slice values = of->cells.surveys[each->address].values;
        for (uint32_t i = values.first; i < values.first + values.count; i++) {
            const plan_value *value = &of->cells.values.items[i];
            vec_push(of->arena, &of->pointers,
                     (pointer){*each, (uint32_t)(value->first - each->low), value->members});
        }
    }
    if (of->pointers.count)
        qsort(of->pointers.items, of->pointers.count, sizeof(pointer), by_word);
}

static void list_commands(renamer *of)
{
    const protocol *whole = of->plan->protocol;
    uint32_t *member_of = arena_array(of->arena, uint32_t, whole->commands.count);
    vec_each (each, &whole->symmetry.commands)
        if (each->member)
            member_of[each->command] = of->cells.sets.items[each->set].first + each->member;
    for (size_t rank = 0; rank < of->plan->ranked.count; rank++) {
        uint32_t member = member_of[of->plan->ranked.items[rank]->id];
        if (!member)
            continue;
        if (!of->members[member].commands)
            of->members[member].commands = arena_array(of->arena, uint64_t, of->rank_words);
        bits_add(of->members[member].commands, rank);
    }
}

static void list_swaps(renamer *of, const piece *moved)
{
    slice own = of->cells.surveys[moved->address].indices;
    const plan_index *first = of->cells.indices.items + own.first, *end = first + own.count;
    for (const plan_index *index = first; index < end; index++) {
        if (!of->members[index->member].commands)
            continue;
        uint32_t image = moved->address;
        for (const plan_index *other = first; other < end; other++)
            image += other->member == index->member       ? -other->stride
                     : other->member == index->member - 1 ? other->stride
                                                          : 0;
        vec_push(of->arena, &of->members[index->member].swaps,
                 (swap){of->bit_of[moved->address], of->bit_of[image], moved->mask});
    }
}

renamer *renamer_new(arena *arena, const plan *by)
{
    renamer *made = arena_new(arena, renamer);
    symmetry_plan cells = symmetry_plan_of(arena, by->protocol, by->needs.is_stored);
    size_t members = cells.member_count, rank_words = bits_words(by->ranked.count) + 1;
    *made = (renamer){.plan = by,
                      .arena = arena,
                      .cells = cells,
                      .sorter = sorter_new(arena, &cells, &by->program),
                      .noticed = arena_array(arena, uint32_t, by->layout.words),
                      .mirror = vm_new(arena, by->image),
                      .fixed = arena_array(arena, uint32_t, by->layout.words),
                      .bit_of = arena_array(arena, uint32_t, by->program.cells.count),
                      .moved = arena_array(arena, uint32_t, by->layout.words),
                      .pushes = arena_array(arena, int32_t, members + 1),
                      .pulls = arena_array(arena, int32_t, members),
                      .members = arena_array(arena, member_facts, members),
                      .is_named = arena_array(arena, bool, members + 1),
                      .skipped = arena_array(arena, uint64_t, rank_words),
                      .rank_words = rank_words};
    layout_pack(&by->layout, made->mirror->memory, made->noticed);
    made->mirrored = arena_copy(arena, made->noticed, by->layout.words * sizeof(uint32_t));
    made->shadow = arena_copy(arena, made->mirror->memory, by->program.cells.count * sizeof(cell));
    cut_pieces(made);
    list_pointers(made);
    if (members * rank_words <= MOST_RANK_WORDS)
        list_commands(made);
    vec_each (each, &made->pieces)
        list_swaps(made, each);
    return made;
}

/* ---- Renaming ---- */

/* The count of all members, if it names none. */
static inline uint32_t member_named(const renamer *of, const pointer *by, const uint32_t *key)
{
    uint32_t number = field_get(&by->field, key) - by->first;
    return number < by->members.count ? by->members.first + number : of->cells.member_count;
}

static void move_pieces(const renamer *of, const uint32_t *key, uint32_t *restrict moved)
{
    for (uint32_t word = 0; word < of->plan->layout.words; word++)
        moved[word] = key[word] & of->fixed[word];
    vec_each (each, &of->pieces) {
        uint32_t source = each->address + (uint32_t)of->pulls[each->member] * each->stride;
        for (uint32_t i = 0; i < each->further_indices.count; i++) {
            const plan_index *index = &of->cells.indices.items[each->further_indices.first + i];
            source += (uint32_t)of->pulls[index->member] * index->stride;
        }
        moved[each->word] |= bits_at(key, of->bit_of[source], each->mask) << each->shift;
    }
}

static void rename_pointers(const renamer *of, const uint32_t *moved, uint32_t *restrict key)
{
    const pointer *next = of->pointers.items, *end = next + of->pointers.count;
    for (uint32_t word = 0; word < of->plan->layout.words; word++) {
        uint32_t bits = moved[word];
        for (; next < end && next->field.word == word; next++)
            bits += (uint32_t)of->pushes[member_named(of, next, moved)] << next->field.shift;
        key[word] = bits;
    }
}

/* Mostly the bags are nearly empty, and in order already. */
static bool tidy(renamer *of, uint32_t *key)
{
    const layout *by = &of->plan->layout;
    cell *memory = of->mirror->memory;
    for (uint32_t word = 0; word < by->words; word++) {
        for (uint32_t changes = layout_changes(by, word, key[word] ^ of->mirrored[word]); changes;
             changes &= changes - 1) {
            const field *changed = &by->fields.items[layout_first_change(by, word, changes)];
            memory[changed->address] = of->shadow[changed->address] = field_value(changed, key);
        }
    }
    vm_run(of->mirror, of->plan->tidy);
    size_t bytes = by->fields.count ? (vec_last(&by->fields).address + 1) * sizeof(cell) : 0;
    bool is_sound = !of->mirror->fault;
    if (memcmp(memory, of->shadow, bytes) != 0) {
        is_sound &= layout_pack(by, memory, key);
        memcpy(of->shadow, memory, bytes);
    }
    memcpy(of->mirrored, key, by->words * sizeof *key);
    return is_sound;
}

bool renamer_apply(renamer *of, const uint32_t *renaming, uint32_t *key)
{
    vec_each (set, &of->cells.sets) {
        for (uint32_t number = 0; number < set->count; number++) {
            uint32_t renamed = renaming[set->first + number];
            of->pushes[set->first + number] = (int32_t)(renamed - number);
            of->pulls[set->first + renamed] = (int32_t)(number - renamed);
        }
    }
    move_pieces(of, key, of->moved);
    rename_pointers(of, of->moved, key);
    return of->plan->tidy == NO_ENTRY || tidy(of, key);
}

bool renamer_canonicalise(renamer *of, uint32_t *key)
{
    const layout *by = &of->plan->layout;
    for (uint32_t word = 0; word < by->words; word++) {
        for (uint32_t changes = layout_changes(by, word, key[word] ^ of->noticed[word]); changes;
             changes &= changes - 1) {
            const field *changed = &by->fields.items[layout_first_change(by, word, changes)];
            sorter_notice(of->sorter, changed->address, field_value(changed, key));
        }
        of->noticed[word] = key[word];
    }
    budget_spend(arena_budget(of->arena), 1 + by->fields.count / FIELDS_PER_EFFORT);
    return !sorter_sort(of->sorter) || renamer_apply(of, sorter_renaming(of->sorter), key);
}

const uint32_t *renamer_latest(const renamer *of)
{
    return sorter_renaming(of->sorter);
}

/* ---- Twins ---- */

static bool has_same_elements(const member_facts *member, const uint32_t *key)
{
    vec_each (each, &member->swaps)
        if (bits_at(key, each->bit, each->mask) != bits_at(key, each->other_bit, each->mask))
            return false;
    return true;
}

static void mark_named(renamer *of, const uint32_t *key)
{
    memset(of->is_named, 0, of->cells.member_count);
    vec_each (each, &of->pointers)
        of->is_named[member_named(of, each, key)] = true;
}

/* A member that some cell names is taken to be unlike all others. */
const uint64_t *renamer_find_twins(renamer *of, const uint32_t *key)
{
    bool has_twin = false, has_marked = false;
    for (uint32_t member = 1; member < of->cells.member_count; member++) {
        const member_facts *own = &of->members[member];
        if (!own->commands || !has_same_elements(own, key))
            continue;
        if (!has_marked)
            mark_named(of, key);
        has_marked = true;
        if (of->is_named[member] || of->is_named[member - 1])
            continue;
        for (size_t i = 0; i < of->rank_words; i++)
            of->skipped[i] = own->commands[i] | (has_twin ? of->skipped[i] : 0);
        has_twin = true;
    }
    return has_twin ? of->skipped : NULL;
}
