#include "check/abstraction/request.h"

#include <fnmatch.h>
#include <string.h>

#include "check/circuit/form.h"
#include "check/compare/hiding.h"
#include "check/observe.h"
#include "check/protocol/form.h"
#include "check/timed/form.h"
#include "lang/ks/ks.h"
#include "lang/spelling.h"

/* ---- Reading ---- */

bool abstraction_is_given(const kripke_abstraction *given)
{
    return given->merge_count || given->predicate_count || given->hidden_count ||
           given->kept_count || given->is_stated;
}

static void add_stated(kripke_model *model, arena *arena, abstraction_request *to)
{
    const ks_abstraction *stated =
        model->language == &KS_LANGUAGE ? ks_stated_abstraction(model->syntax) : NULL;
    if (!stated || !stated->count)
        refuse_with_hint(&model->messages, (span){0},
                         "give one with `--merge`, `--predicate` or "
                         "`--hide-variable`, or state it in a .ks file",
                         "this model states no abstraction");
    vec_each (each, stated) {
        observable named = {each->name, .condition = each->condition};
        if (!each->condition)
            vec_push(arena, &to->hidden, (variable_pattern){each->name, each->place});
        else if (each->merges)
            vec_push(arena, &to->merges, named);
        else
            vec_push(arena, &to->predicates, named);
    }
}

abstraction_request *read_abstraction(kripke_model *model, arena *arena,
                                      const kripke_abstraction *given)
{
    const form *kind = model->language->form;
    if (model_has_zones(model))
        refuse(&model->messages, (span){0}, "a model with clocks cannot be abstracted");
    if (kind != &CIRCUIT_FORM && kind != &PROTOCOL_FORM && kind != &TIMED_FORM)
        refuse(&model->messages, (span){0},
               "a graph has no variables to abstract; `kripke reduce` merges its states");
    abstraction_request *made = arena_new(arena, abstraction_request);
    if (given->is_stated)
        add_stated(model, arena, made);
    for (size_t i = 0; i < given->merge_count; i++)
        vec_push(arena, &made->merges,
                 model_read_observable(model, arena, "<merge>", given->merges[i]));
    for (size_t i = 0; i < given->predicate_count; i++)
        vec_push(arena, &made->predicates,
                 model_read_observable(model, arena, "<predicate>", given->predicates[i]));
    for (size_t i = 0; i < given->hidden_count; i++)
        vec_push(arena, &made->hidden, (variable_pattern){.text = given->hidden[i]});
    for (size_t i = 0; i < given->kept_count; i++)
        vec_push(arena, &made->kept, (variable_pattern){.text = given->kept[i]});
    return made;
}

static const char *misfit_option(const kripke_check_options *options)
{
    const struct {
        bool is_given;
        const char *name;
    } all[] = {{options->count_states, "--count-states"},
               {options->explain, "--explain"},
               {options->coverage, "--coverage"},
               {options->vacuity, "--vacuity"},
               {options->certificates != KRIPKE_AIGER_NONE, "--certificate"},
               {options->has_bound, "--bound"},
               {options->assuming.assumption || options->assuming.environment.count, "--assume"},
               {options->approximation != KRIPKE_EXACT, "--approximate"}};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        if (all[i].is_given)
            return all[i].name;
    return NULL;
}

void docket_read_abstraction(docket *of)
{
    const kripke_check_options *given = of->options;
    diagnostics *messages = &of->model->messages;
    if (!abstraction_is_given(&given->abstraction))
        return;
    const char *engine = given->engine ? given->engine : "auto";
    bool refines = of->abstraction ? of->abstraction->most_refinements : !strcmp(engine, "cegar");
    if (!refines && strcmp(engine, "auto") != 0 && strcmp(engine, "bdd") != 0)
        refuse_with_hint(messages, (span){0},
                         "leave `--engine` out, or refine with `--engine cegar`",
                         "the engine `%s` takes no abstraction", engine);
    if (misfit_option(given))
        refuse(messages, (span){0}, "`%s` does not apply to an abstraction", misfit_option(given));
    abstraction_request *made = read_abstraction(of->model, of->arena, &given->abstraction);
    made->most_refinements = refines ? ANY_REFINEMENT : 0;
    made->engine = refines ? "cegar" : "abstraction";
    of->abstraction = made;

    /* Each form then goes the way that leads to its circuit's diagrams. */
    kripke_check_options *options = arena_copy(of->arena, given, sizeof *given);
    options->engine = "bdd";
    of->options = options;
}

/* ---- Variables ---- */

/* `a` also stands for `a[1]`, `a.b` and `a(1)`. */
static bool names_variable(const char *pattern, const char *glob, const char *name)
{
    size_t length = strlen(pattern);
    return (strncmp(pattern, name, length) == 0 && strchr("[(.:", name[length])) ||
           fnmatch(glob, name, 0) == 0;
}

/* With `is_local`, it goes by what follows the owner in a name such as `P(1).x`. */
static bool mark_named(const abstraction_target *in, const char *pattern, const char *glob,
                       bool is_local, bool *marks)
{
    size_t count = in->circuit->variables.count;
    bool is_used = false;
    for (size_t i = 0; i < count + in->constant_count; i++) {
        const char *name =
            i < count ? in->circuit->variables.items[i].name : in->constants[i - count];
        const char *own = strpbrk(name, ".:");
        if ((is_local && !own) || !names_variable(pattern, glob, is_local ? own + 1 : name))
            continue;
        is_used = true;
        if (i < count)
            marks[i] = true;
    }
    return is_used;
}

static void mark_variables(arena *arena, diagnostics *messages, const abstraction_target *in,
                           variable_pattern wanted, bool *marks)
{
    const char *glob = glob_of(arena, wanted.text);
    budget_spend(arena_budget(arena), in->circuit->variables.count);
    if (mark_named(in, wanted.text, glob, false, marks) ||
        mark_named(in, wanted.text, glob, true, marks) || strcmp(wanted.text, "*") == 0)
        return;
    spelling_guess guess = {.typed = wanted.text};
    vec_each (each, &in->circuit->variables)
        spelling_consider(&guess, each->name);
    diagnose(messages, SEVERITY_ERROR, wanted.place, "the model has no variable `%s`", wanted.text);
    if (guess.closest)
        diagnose_hint(messages, "did you mean `%s`?", guess.closest);
    refuse_diagnosed(messages);
}

/* ---- Applying ---- */

static const abstract_term *add_condition(abstraction *to, diagnostics *messages, term_kind kind,
                                          const char *name, const expr *condition)
{
    if (!condition || circuit_reads_step(to->circuit, arena_budget(to->arena), condition))
        refuse(messages, (span){0},
               "`%s` reads an action, an input or the next state, so it cannot sort states", name);
    return abstraction_add(to, kind, name, condition);
}

abstraction *apply_abstraction(arena *arena, diagnostics *messages,
                               const abstraction_request *wanted, const abstraction_target *to)
{
    size_t count = to->circuit->variables.count;
    abstraction *made = abstraction_new(arena, to->circuit, to->words);
    bool *stays = arena_array(arena, bool, count);
    vec_each (each, &wanted->hidden)
        mark_variables(arena, messages, to, *each, made->is_hidden);
    vec_each (each, &wanted->kept)
        mark_variables(arena, messages, to, *each, stays);
    for (size_t i = 0; i < count; i++) {
        stays[i] |= to->circuit->variables.items[i].is_input ||
                    (to->words.is_private && to->words.is_private[i]);
        made->is_hidden[i] |= !wanted->hidden.count && !wanted->merges.count &&
                              wanted->kept.count && !wanted->predicates.count;
        made->is_hidden[i] &= !stays[i];
    }
    const expr *const *condition = to->conditions;
    vec_each (each, &wanted->merges)
        add_condition(made, messages, TERM_CLASS, each->name, *condition++);
    abstraction_merge(made, stays);
    vec_each (each, &wanted->predicates) {
        const abstract_term *added =
            add_condition(made, messages, TERM_PREDICATE, each->name, *condition++);
        vec_each (read, &added->reads)
            made->is_hidden[*read] |=
                !stays[*read] && !(to->words.is_control && to->words.is_control[*read]);
    }
    return made;
}

void report_abstractly(arena *arena, kripke_result *result, const abstract_answer *answer)
{
    const char *subject = answer->is_incidental ? "run to a run-time error" : "counterexample";
    result->note = answer->note;
    result->reason =
        answer->flaw ? arena_format(arena, "the abstract %s is spurious: %s", subject, answer->flaw)
                     : answer->obstacle;
    if (!answer->obstacle)
        result->abstraction = arena_copy(arena, &answer->account, sizeof answer->account);
}
