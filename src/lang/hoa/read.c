#include "lang/hoa/reader.h"

enum {
    SPARE_STATES = 1 << 16 /* numbers beyond the length of the file, which cannot name more */
};

/* `Inf(set)`, or `Inf(!set)`. */
typedef struct {
    uint32_t set;
    bool is_complement;
} goal;

typedef struct {
    hoa_reader in;
    arena *arena;
    const hoa_host *host;
    hoa_file made;
    uint64_t state_bound;
    uint32_t set_count;
    VEC(goal) goals; /* by mark */
    bool accepts_nothing;
    name_table headers;     /* those seen */
    map described;          /* states */
    name_table label_texts; /* of the body, which repeats a few labels many times */
    VEC(hoa_label *) labels;
} reading;

static _Noreturn void refuse_beyond(reading *all, const char *what)
{
    refuse_with_hint(all->in.messages, all->in.place, "Spot's `autfilt --tgba` converts it",
                     "Kripke reads Büchi and generalised Büchi automata, but this %s", what);
}

static uint32_t read_state(reading *all)
{
    automaton *made = all->made.automaton;
    uint32_t state = hoa_number(&all->in, "state", all->state_bound);
    if (hoa_at(&all->in, "&"))
        refuse_beyond(all, "one is alternating");
    vec_reserve(all->arena, &made->states, (size_t)state + 1);
    made->states.count = state < made->states.count ? made->states.count : state + 1;
    return state;
}

/* ---- The header ---- */

static void read_goal(reading *all)
{
    hoa_reader *in = &all->in;
    if (hoa_at(in, "Fin"))
        refuse_beyond(all, "acceptance has `Fin`");
    if (all->goals.count == MOST_MARKS)
        refuse(in->messages, in->place, "an automaton can have at most %d times `Inf`", MOST_MARKS);
    hoa_expect(in, "Inf");
    hoa_expect(in, "(");
    goal added = {.is_complement = hoa_accept(in, "!")};
    added.set = hoa_number(in, "acceptance set", all->set_count);
    vec_push(in->scratch, &all->goals, added);
    hoa_expect(in, ")");
}

/* In a conjunction, brackets need only match. */
static void read_acceptance(reading *all)
{
    hoa_reader *in = &all->in;
    all->set_count = hoa_number(in, "count of acceptance sets", UINT32_MAX);
    size_t depth = 0;
    do {
        while (hoa_accept(in, "("))
            depth++;
        if (hoa_accept(in, "f"))
            all->accepts_nothing = true;
        else if (!hoa_accept(in, "t"))
            read_goal(all);
        while (depth && hoa_accept(in, ")"))
            depth--;
        if (hoa_at(in, "|"))
            refuse_beyond(all, "acceptance is a disjunction");
    } while (hoa_accept(in, "&"));
    if (depth)
        hoa_expect(in, ")");
}

static void read_propositions(reading *all)
{
    hoa_reader *in = &all->in;
    in->atom_count = hoa_number(in, "count of propositions", MOST_ATOMS + 1);
    for (size_t i = 0; i < in->atom_count; i++) {
        if (in->kind != HOA_STRING)
            hoa_refuse(in, "a proposition in quotes");
        const char *name = arena_string(all->arena, in->text, strlen(in->text));
        vec_push(all->arena, &all->made.automaton->atoms,
                 all->host->read_proposition(all->host->context, name, in->place));
        hoa_advance(in);
    }
}

static void read_alias(hoa_reader *in)
{
    if (in->kind != HOA_ALIAS)
        hoa_refuse(in, "a name such as `@ready`");
    if (name_find(&in->aliases, in->text, strlen(in->text)))
        refuse(in->messages, in->place, "`%s` is defined twice", in->text);
    const char *alias = hoa_advance(in);
    vec_push(in->scratch, &in->meanings, hoa_read_label(in));
    name_intern(&in->aliases, alias, strlen(alias));
}

static void read_header_item(reading *all)
{
    hoa_reader *in = &all->in;
    if (in->kind != HOA_HEADER)
        hoa_refuse(in, "a header such as `Start:`, or `--BODY--`");
    span place = in->place;
    const char *header = hoa_advance(in);
    size_t known = all->headers.by_id.count;
    bool is_repeated = name_intern(&all->headers, header, strlen(header))->id < known;
    bool changes_meaning = *header >= 'A' && *header <= 'Z';
    if (strcmp(header, "Start:") == 0) {
        vec_push(all->arena, &all->made.automaton->initial, read_state(all));
    } else if (strcmp(header, "Alias:") == 0) {
        read_alias(in);
    } else if (is_repeated && changes_meaning) {
        refuse(in->messages, place, "there is a `%s` line already", header);
    } else if (strcmp(header, "States:") == 0) {
        all->state_bound = hoa_number(in, "count of states", all->state_bound);
        if (all->made.automaton->states.count > all->state_bound)
            refuse(in->messages, place, "`Start:` names a state beyond this count");
    } else if (strcmp(header, "AP:") == 0) {
        read_propositions(all);
    } else if (strcmp(header, "Acceptance:") == 0) {
        read_acceptance(all);
    } else if (changes_meaning) {
        refuse(in->messages, place, "Kripke does not know `%s`, which may change the meaning",
               header);
    } else {
        if (strcmp(header, "name:") == 0 && in->kind == HOA_STRING)
            all->made.name = arena_string(all->arena, in->text, strlen(in->text));
        while (in->kind == HOA_NAME || in->kind == HOA_NUMBER || in->kind == HOA_STRING)
            hoa_advance(in);
    }
}

/* ---- The body ---- */

/* [ '{' { NUMBER } '}' ], as a bit for each goal whose set it names. */
static uint64_t read_sets(reading *all)
{
    uint64_t named = 0;
    if (!hoa_accept(&all->in, "{"))
        return 0;
    while (!hoa_accept(&all->in, "}")) {
        uint32_t set = hoa_number(&all->in, "acceptance set", all->set_count);
        for (size_t i = 0; i < all->goals.count; i++)
            named |= (uint64_t)(all->goals.items[i].set == set) << i;
    }
    return named;
}

static uint64_t marks_of(const reading *all, uint64_t named)
{
    for (size_t i = 0; i < all->goals.count; i++)
        named ^= (uint64_t)all->goals.items[i].is_complement << i;
    return all->accepts_nothing ? 0 : named;
}

/* NULL if there is none. */
static hoa_label *read_bracketed(reading *all)
{
    hoa_reader *in = &all->in;
    if (!hoa_at(in, "["))
        return NULL;
    const char *file = in->place.source->text, *text = file + in->place.end;
    const name *known = name_find(&all->label_texts, text, strcspn(text, "]") + 1);
    if (known) {
        in->place.end += known->length;
        hoa_advance(in);
        return all->labels.items[known->id];
    }
    hoa_advance(in);
    hoa_label *label = hoa_read_label(in);
    size_t length = (size_t)(file + in->place.end - text);
    hoa_expect(in, "]");
    if (name_intern(&all->label_texts, text, length)->id == all->labels.count)
        vec_push(in->scratch, &all->labels, label);
    return label;
}

/* Edges with no label at all stand for the valuations in order. Returns how many there are. */
static uint64_t read_edges(reading *all, uint32_t state, hoa_label *common, uint64_t common_sets)
{
    hoa_reader *in = &all->in;
    uint64_t implicit_count = 0;
    uint64_t every =
        in->atom_count == MOST_ATOMS ? UINT64_MAX : (UINT64_C(1) << in->atom_count) - 1;
    for (bool has_explicit = false; in->kind == HOA_NUMBER || hoa_at(in, "[");) {
        span place = in->place;
        hoa_label *own = read_bracketed(all), *label = own ? own : common;
        has_explicit |= own != NULL;
        if (own ? common || implicit_count : has_explicit)
            refuse(in->messages, place, "a label goes on the state, on all its edges, or on none");
        automaton_edge implicit = {implicit_count, .must_not = every & ~implicit_count};
        hoa_cubes cubes = label ? hoa_cubes_of(in, label) : (hoa_cubes){&implicit, 1, 1};
        implicit_count += !label;
        uint32_t target = read_state(all);
        uint64_t marks = marks_of(all, common_sets | read_sets(all));
        vec_each (each, &cubes)
            vec_push(all->arena, &all->made.automaton->states.items[state].edges,
                     (automaton_edge){each->must, each->must_not, marks, target});
    }
    return implicit_count;
}

/* 'State:' [ label ] NUMBER [ STRING ] [ sets ] edges */
static void read_description(reading *all)
{
    hoa_reader *in = &all->in;
    if (!hoa_accept(in, "State:"))
        hoa_refuse(in, "`State:` or `--END--`");
    hoa_label *common = read_bracketed(all);
    span place = in->place;
    uint32_t state = read_state(all);
    if (map_insert(in->scratch, &all->described, state)->number++)
        refuse(in->messages, place, "state %u is described twice", state);
    if (in->kind == HOA_STRING)
        all->made.automaton->states.items[state].name =
            arena_format(all->arena, "%s", hoa_advance(in));
    uint64_t count = read_edges(all, state, common, read_sets(all));
    if (count && (in->atom_count == MOST_ATOMS || count != UINT64_C(1) << in->atom_count))
        refuse(in->messages, place,
               "edges without labels stand for all valuations, so this state needs 2^%zu of them",
               in->atom_count);
}

hoa_file hoa_read(arena *arena, const source *text, const hoa_host *host)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    reading all = {
        .in = {scratch, host->messages, .place = {.source = text}, .aliases.arena = scratch},
        .arena = arena,
        .host = host,
        .made.automaton = arena_new(arena, automaton),
        .state_bound = (uint64_t)text->length + SPARE_STATES,
        .headers.arena = scratch,
        .label_texts.arena = scratch};
    hoa_reader *in = &all.in;
    hoa_advance(in);
    hoa_expect(in, "HOA:");
    if (!hoa_accept(in, "v1.1"))
        hoa_expect(in, "v1");
    while (!hoa_at(in, "--BODY--"))
        read_header_item(&all);
    if (!name_find(&all.headers, "Acceptance:", strlen("Acceptance:")))
        refuse(in->messages, in->place, "the header needs a line such as `Acceptance: 1 Inf(0)`");
    all.made.automaton->mark_count = all.accepts_nothing ? 1 : (uint32_t)all.goals.count;
    for (hoa_advance(in); !hoa_accept(in, "--END--");)
        read_description(&all);
    if (in->kind != HOA_END)
        refuse(in->messages, in->place, "Kripke reads one automaton from a file, but more follows");
    arena_close(scratch);
    return all.made;
}
