#include "lab.h"

#include <stdlib.h>

#include "graph/builder.h"
#include "lang/lexicon.h"

#define PICK(in, choices) (choices)[below(in, sizeof(choices) / sizeof *(choices))]

static const expr *read_name(void *context, span text)
{
    lab *in = context;
    const char *name =
        arena_string(in->arena, text.source->text + text.begin, text.end - text.begin);
    if (*skip_word(name))
        refuse(&in->messages, text, "expected a name");
    return vocabulary_add(in->host.vocabulary, (proposition){.text = name});
}

static bool is_declared(void *context, span word)
{
    lab *in = context;
    return strstr(in->declared, arena_format(in->arena, " %.*s ", (int)(word.end - word.begin),
                                             word.source->text + word.begin));
}

typedef struct {
    budget budget;
    void (*trial)(lab *in);
    unsigned seed;
} series;

static void run_trial(void *argument)
{
    series *all = argument;
    arena *arena = arena_open_scratch(&all->budget);
    lab in = {arena, &all->budget, {all->seed}, {.arena = arena}, {.arena = arena}, .declared = ""};
    name_intern(&in.actions, "tau", 3);
    name_intern(&in.actions, "a", 1);
    name_intern(&in.actions, "b", 1);
    in.host = (temporal_host){vocabulary_new(arena), &in.actions, &in.messages, &in, read_name,
                              is_declared,           NULL};
    all->trial(&in);
    arena_close(arena);
}

void run_trials(void (*trial)(lab *in), unsigned count)
{
    limits none = {0};
    series all = {{.limits = &none}, trial, 0};
    const char *wanted = getenv("TRIALS");
    if (count > 1 && wanted)
        count = (unsigned)strtoul(wanted, NULL, 10);
    for (; all.seed < count; all.seed++) {
        stop_reason stop = budget_run(&all.budget, UNLIMITED_EFFORT, run_trial, &all);
        if (stop != STOP_NONE)
            fail_msg("seed %u stops with %d: %s", all.seed, stop,
                     stop == STOP_INTERNAL ? all.budget.complaint : "");
    }
}

span lab_text(lab *in, const char *text)
{
    const source *file = source_from_text(in->arena, "formula", text, strlen(text));
    return (span){file, 0, file->length};
}

const formula *lab_read(lab *in, const char *text)
{
    return temporal_read(&in->host, lab_text(in, text));
}

static const char *random_atom(lab *in, bool with_actions)
{
    static const char *const plain[] = {"p", "q", "r", "p", "q", "!p", "!q", "p", "q", "TRUE"};
    static const char *const acting[] = {"@a", "@b", "@{a, tau}", "enabled(@a)", "deadlock"};
    return with_actions && !below(in, 3) ? PICK(in, acting) : PICK(in, plain);
}

static const char *grow(lab *in, unsigned size, features allowed, bool is_in_past)
{
    static const char *const connectives[] = {"&", "|", "&", "|", "->", "<->", "xor"};
    static const char *const future[] = {"X", "F", "G", "F", "G", "G F", "F G"};
    static const char *const future_infix[] = {"U", "U", "R", "W"};
    static const char *const past[] = {"Y", "Z", "O", "H"}, *const past_infix[] = {"S", "T"};
    static const char *const quantifiers[] = {"A", "E"}, *const modal[] = {"<a>", "[b]", "[*]"};
    if (!size--)
        return random_atom(in, allowed.actions);
    unsigned kind = below(in, 12), split = below(in, size + 1);
    bool looks_back = allowed.past && (!below(in, 3) || (is_in_past && allowed.plain_past));
    const char *quantifier = allowed.quantifiers && !below(in, 3) ? PICK(in, quantifiers) : "";
    is_in_past &= !*quantifier;
    if (kind == 0)
        return arena_format(in->arena, "!(%s)", grow(in, size, allowed, is_in_past));
    if (kind == 1 && allowed.actions && allowed.quantifiers)
        return arena_format(in->arena, "%s(%s)", PICK(in, modal), grow(in, size, allowed, false));
    if (kind < 6) {
        const char *op = looks_back ? PICK(in, past) : PICK(in, future);
        return arena_format(in->arena, "%s(%s (%s))", quantifier, op,
                            grow(in, size, allowed, looks_back));
    }
    const char *op = PICK(in, connectives);
    if (kind < 9) {
        op = looks_back ? PICK(in, past_infix) : PICK(in, future_infix);
        is_in_past = looks_back;
    }
    const char *left = grow(in, split, allowed, is_in_past);
    return arena_format(in->arena, "%s((%s) %s (%s))", quantifier, left, op,
                        grow(in, size - split, allowed, is_in_past));
}

const char *random_formula(lab *in, unsigned size, features allowed)
{
    return grow(in, size, allowed, false);
}

graph *random_graph(lab *in, unsigned most_states, bool is_total)
{
    graph *made = graph_new(in->arena);
    name_intern(&made->actions, "a", 1);
    name_intern(&made->actions, "b", 1);
    made->actor_count = 2;
    static uint32_t actors[] = {0, 1};
    vec_push(in->arena, &made->casts, (index_vec){actors, 1, 1});
    vec_push(in->arena, &made->casts, (index_vec){actors + 1, 1, 1});
    vec_push(in->arena, &made->casts, (index_vec){actors, 2, 2});
    uint32_t count = 1 + below(in, most_states);
    graph_builder builder = {.graph = made};
    for (uint32_t state = 0; state < count; state++) {
        for (unsigned left = is_total || below(in, 6) ? 1 + below(in, 3) : 0; left; left--) {
            uint32_t action = below(in, 3);
            graph_builder_add(&builder, state, action, below(in, count));
            graph_builder_cast(&builder, below(in, 5) % 3);
        }
    }
    for (const char *name = "pqr"; *name; name++) {
        graph_label label = {arena_string(in->arena, name, 1), bits_new(in->arena, count)};
        label.states[0] = below(in, 1U << count);
        vec_push(in->arena, &made->labels, label);
    }
    vec_push(in->arena, &made->initial, 0);
    if (count > 1 && !below(in, 3))
        vec_push(in->arena, &made->initial, count - 1);
    return graph_builder_finish(&builder, count);
}

graph_setting random_setting(lab *in, const graph *of, bool with_actions)
{
    size_t count = below(in, 2) ? 0 : 1 + below(in, 2);
    fairness *demands = arena_array(in->arena, fairness, count);
    for (size_t i = 0; i < count; i++) {
        demands[i].response = lab_read(in, random_atom(in, with_actions))->condition;
        if (below(in, 2))
            demands[i].premise = lab_read(in, random_atom(in, with_actions))->condition;
    }
    return (graph_setting){of, in->host.vocabulary, demands, count, with_actions && !below(in, 4)};
}
