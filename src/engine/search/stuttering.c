/* A language ignores stuttering if and only if each letter a and the word aa are alike in Arnold's
 * congruence: one may stand for the other after any prefix, and at the start of any loop. There are
 * only so many prefixes, suffixes and loops that an automaton can tell apart, so all are tried. */
#include "engine/search/stuttering.h"

#include "base/names.h"

enum {
    MOST_STATES = 64,
    ALLOWANCE = 1 << 20,
};

typedef uint64_t state_set;

/* What a word does is a row for each state: where it can lead, and where by way of the mark. */
typedef struct {
    state_set reached, marked;
} row;

typedef struct {
    arena *arena;
    const vocabulary *words;
    const automaton *automaton;
    size_t states;
    name_table effects; /* of words that are not empty; those of the letters come first */
    size_t letters;
    index_vec longer;    /* by effect and letter: the effect with that letter before it */
    name_table prefixes; /* the states that each leads to */
    name_table suffixes; /* the states that accept each */
    bool is_blind;
} inquiry;

static const void *item(const name_table *of, size_t number)
{
    return of->by_id.items[number]->text;
}

static state_set set_at(const name_table *of, size_t number)
{
    return *(const state_set *)item(of, number);
}

static void add_set(name_table *to, state_set added)
{
    name_intern(to, &added, sizeof added);
}

/* ---- Words ---- */

static row followed(row from, const row *word)
{
    row to = {0};
    for (state_set left = from.reached; left; left &= left - 1) {
        int state = __builtin_ctzll(left);
        to.reached |= word[state].reached;
        to.marked |= from.marked >> state & 1 ? word[state].reached : word[state].marked;
    }
    return to;
}

static state_set leading_to(const inquiry *all, const row *word, state_set targets)
{
    budget_spend(arena_budget(all->arena), 1);
    state_set sources = 0;
    for (size_t state = 0; state < all->states; state++)
        sources |= (state_set)((word[state].reached & targets) != 0) << state;
    return sources;
}

/* The states that accept the word repeated for ever. */
static state_set accepting_loop(const inquiry *all, const row *word)
{
    state_set on_cycles = 0, sources = 0;
    state_set reached[MOST_STATES];
    for (size_t state = 0; state < all->states; state++) {
        row known = {0};
        for (row more = word[state]; more.reached & ~known.reached || more.marked & ~known.marked;
             more = followed(known, word))
            known = (row){known.reached | more.reached, known.marked | more.marked};
        reached[state] = known.reached;
        on_cycles |= known.marked & (state_set)1 << state;
    }
    for (size_t state = 0; state < all->states; state++)
        sources |= (state_set)((reached[state] & on_cycles) != 0) << state;
    budget_spend(arena_budget(all->arena), all->states);
    return sources;
}

/* With NULL, of a position of which nothing is known. */
static void read_letter(const inquiry *all, const uint64_t *letter, row *effect)
{
    for (size_t state = 0; state < all->states; state++) {
        effect[state] = (row){0};
        vec_each (edge, &all->automaton->states.items[state].edges) {
            if (letter ? !automaton_edge_allows(edge, *letter) : edge->must || edge->must_not)
                continue;
            effect[state].reached |= (state_set)1 << edge->target;
            if (edge->marks == automaton_all_marks(all->automaton))
                effect[state].marked |= (state_set)1 << edge->target;
        }
    }
    budget_spend(arena_budget(all->arena), all->states);
}

static void list_effects(inquiry *all)
{
    row made[MOST_STATES];
    letter_vec alphabet = alphabet_of(all->arena, all->words, all->automaton);
    vec_each (letter, &alphabet) {
        read_letter(all, letter, made);
        name_intern(&all->effects, made, all->states * sizeof *made);
    }
    all->letters = all->effects.by_id.count;
    for (size_t word = 0; word < all->effects.by_id.count; word++) {
        for (size_t letter = 0; letter < all->letters; letter++) {
            const row *first = item(&all->effects, letter);
            for (size_t state = 0; state < all->states; state++)
                made[state] = followed(first[state], item(&all->effects, word));
            uint32_t number = name_intern(&all->effects, made, all->states * sizeof *made)->id;
            vec_push(all->arena, &all->longer, number);
            budget_spend(arena_budget(all->arena), 1 + all->states / 4);
        }
    }
}

static void list_prefixes(inquiry *all)
{
    state_set initial = 0;
    vec_each (state, &all->automaton->initial)
        initial |= (state_set)1 << *state;
    add_set(&all->prefixes, initial);
    for (size_t word = 0; word < all->effects.by_id.count; word++)
        add_set(&all->prefixes, followed((row){initial, 0}, item(&all->effects, word)).reached);
}

/* ---- Comparing ---- */

/* Whether two suffixes are accepted after the same prefixes. */
static bool are_alike(const inquiry *all, state_set one, state_set other)
{
    for (size_t prefix = 0; one != other && prefix < all->prefixes.by_id.count; prefix++) {
        budget_spend(arena_budget(all->arena), 1);
        if (!(set_at(&all->prefixes, prefix) & one) != !(set_at(&all->prefixes, prefix) & other))
            return false;
    }
    return true;
}

/* Each loop is also noted as a suffix. */
static bool are_loops_blind(inquiry *all)
{
    size_t count = all->effects.by_id.count;
    state_set *accepting = arena_array(all->arena, state_set, count);
    for (size_t word = 0; word < count; word++) {
        accepting[word] = accepting_loop(all, item(&all->effects, word));
        add_set(&all->suffixes, accepting[word]);
    }
    for (size_t i = 0; i < all->longer.count; i++) {
        size_t once = all->longer.items[i];
        size_t twice = all->longer.items[once * all->letters + i % all->letters];
        if (!are_alike(all, accepting[once], accepting[twice]))
            return false;
    }
    return true;
}

static bool are_suffixes_blind(inquiry *all)
{
    row unknown[MOST_STATES];
    read_letter(all, NULL, unknown);
    add_set(&all->suffixes, accepting_loop(all, unknown));
    for (size_t suffix = 0; suffix < all->suffixes.by_id.count; suffix++) {
        for (size_t letter = 0; letter < all->letters; letter++) {
            const row *first = item(&all->effects, letter);
            state_set once = leading_to(all, first, set_at(&all->suffixes, suffix));
            if (!are_alike(all, once, leading_to(all, first, once)))
                return false;
            add_set(&all->suffixes, once);
        }
    }
    return true;
}

static void inquire(void *argument)
{
    inquiry *all = argument;
    list_effects(all);
    list_prefixes(all);
    all->is_blind = are_loops_blind(all) && are_suffixes_blind(all);
}

bool automaton_ignores_stuttering(budget *budget, const vocabulary *words, const automaton *judged)
{
    if (judged->states.count > MOST_STATES || judged->mark_count > 1)
        return false;
    arena *scratch = arena_open_scratch(budget);
    inquiry all = {.arena = scratch,
                   .words = words,
                   .automaton = judged,
                   .states = judged->states.count,
                   .effects.arena = scratch,
                   .prefixes.arena = scratch,
                   .suffixes.arena = scratch};
    budget_try(budget, ALLOWANCE, inquire, &all);
    arena_close(scratch);
    return all.is_blind;
}
