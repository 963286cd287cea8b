/* CTL* on a graph, and on the same system in SMV. The library replays each trace itself. */
#include <kripke.h>

#include "engine/label/label.h"
#include "lab.h"

enum {
    FORMULAS_PER_SYSTEM = 4
};

static const char *states_in(lab *in, uint64_t set, uint32_t count)
{
    const char *text = "FALSE";
    for (uint32_t state = 0; state < count; state++)
        if (set >> state & 1)
            text = arena_format(in->arena, "%s | s = %u", text, state);
    return text;
}

/* An input picks the edge, and `ia` is true on the steps that take the action `a`. */
static const char *as_smv(lab *in, const graph *of)
{
    uint64_t initial = 0;
    vec_each (state, &of->initial)
        initial |= UINT64_C(1) << *state;
    const char *text =
        arena_format(in->arena, "MODULE main VAR s : 0..%u; IVAR ia : boolean;\nINIT %s\n",
                     of->state_count, states_in(in, initial, of->state_count));
    vec_each (label, &of->labels)
        text = arena_format(in->arena, "%sDEFINE %s := %s;\n", text, label->name,
                            states_in(in, label->states[0], of->state_count));
    text = arena_format(in->arena, "%sTRANS FALSE", text);
    for (uint32_t state = 0; state < of->state_count; state++)
        for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++)
            text = arena_format(in->arena, "%s | s = %u & next(s) = %u & %sia", text, state,
                                of->edges[edge].target, of->edges[edge].action == 1 ? "" : "!");
    return text;
}

/* The text with each `r` replaced. */
static const char *with_r_as(lab *in, const char *text, const char *atom)
{
    const char *found = text;
    while ((found = strchr(found, 'r')) && found > text && found[-1] == 'o')
        found++;
    return found ? arena_format(in->arena, "%.*s%s%s", (int)(found - text), text, atom,
                                with_r_as(in, found + 1, atom))
                 : text;
}

static void compare(lab *in, features allowed)
{
    const graph *system = random_graph(in, 6, true);
    const char *model_text = as_smv(in, system);
    bool reads_steps = !below(in, 3);
    const char *graph_r = reads_steps ? "@a" : "r", *smv_r = reads_steps ? "ia" : "r";
    fairness demands[2] = {0};
    label_setting setting = {system, in->host.vocabulary, demands, .fairness_count = below(in, 3)};
    for (size_t i = 0; i < setting.fairness_count; i++) {
        const char *response = random_formula(in, 0, (features){0});
        const char *premise = below(in, 2) ? NULL : random_formula(in, 0, (features){0});
        demands[i].response = lab_read(in, with_r_as(in, response, graph_r))->condition;
        demands[i].premise =
            premise ? lab_read(in, with_r_as(in, premise, graph_r))->condition : NULL;
        const char *line = premise
                               ? arena_format(in->arena, "COMPASSION (%s, %s)", premise, response)
                               : arena_format(in->arena, "JUSTICE %s", response);
        model_text = arena_format(in->arena, "%s\n%s", model_text, with_r_as(in, line, smv_r));
    }
    const char *texts[FORMULAS_PER_SYSTEM];
    for (size_t i = 0; i < FORMULAS_PER_SYSTEM; i++) {
        texts[i] = arena_format(in->arena, "%s(%s)", below(in, 2) ? "E" : "",
                                random_formula(in, 1 + below(in, 6), allowed));
        model_text = arena_format(in->arena, "%s\nCTLSTARSPEC %s", model_text,
                                  with_r_as(in, texts[i], smv_r));
    }
    kripke_model *model = kripke_new();
    kripke_check_options options = {.engine = "bdd", .threads = 1, .witnesses = true};
    if (kripke_load_text(model, "random.smv", model_text, strlen(model_text), NULL) != KRIPKE_OK ||
        kripke_check(model, &options) != KRIPKE_OK) {
        kripke_diagnostics all = kripke_get_report(model)->diagnostics;
        fail_msg("%s\n%s", model_text, all.items[all.count - 1].message);
    }
    labeller *with = labeller_new(in->arena, &setting);
    for (size_t i = 0; i < FORMULAS_PER_SYSTEM; i++) {
        const kripke_result *result = &kripke_get_report(model)->results[i];
        if (result->verdict == KRIPKE_UNKNOWN && strstr(result->reason, "past operator"))
            continue;
        const formula *asked = lab_read(in, with_r_as(in, texts[i], graph_r));
        bool holds = label_check(with, in->arena, asked, false).holds;
        if (result->verdict != (holds ? KRIPKE_HOLDS : KRIPKE_FAILS) || (!holds && !result->trace))
            fail_msg("%s\nOn the graph, property %zu is %d", model_text, i + 1, holds);
    }
    kripke_free(model);
}

TRIAL(future_formulas, 150)
{
    compare(in, (features){.quantifiers = true});
}

TRIAL(past_formulas, 150)
{
    compare(in, (features){.quantifiers = true, .past = true, .plain_past = below(in, 4)});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(future_formulas),
        cmocka_unit_test(past_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
