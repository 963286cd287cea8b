/* What no product can decide, such as CTL, goes to the labelling engine, on the whole graph. */
#include "engine/label/label.h"
#include "engine/search/unfold.h"
#include "graph/transform.h"

search_unfold_options search_labels_for(arena *arena, const protocol *of, bool *is_read)
{
    vocabulary *words = of->vocabulary;
    vec_each (constraint, &of->fairness) {
        vocabulary_mark(words, constraint->premise, is_read);
        vocabulary_mark(words, constraint->response, is_read);
    }
    VEC(protocol_label) labels = {0};
    for (size_t i = 0; i < words->propositions.count; i++) {
        proposition read = words->propositions.items[i];
        if (is_read[i] && read.kind == PROPOSITION_CONDITION)
            vec_push(arena, &labels, (protocol_label){read.text, vocabulary_add(words, read)});
    }
    return (search_unfold_options){.labels = labels.items, .label_count = labels.count};
}

static void begin(job *own)
{
    const campaign *whole = own->campaign;
    vocabulary *words = whole->protocol->vocabulary;
    bool *is_read = arena_array(own->arena, bool, words->propositions.count);
    vec_each (member, &own->members)
        mark_propositions(whole->protocol, whole->asked[*member], is_read);
    search_unfold_options read = search_labels_for(own->arena, whole->protocol, is_read);
    unfold_begin(own, read.labels, read.label_count, whole->options.no_reductions);
}

static void label_members(job *own)
{
    const campaign *whole = own->campaign;
    const protocol *of = whole->protocol;
    const graph *unfolded = unfold_graph(own);
    whole->summary->has_stuttered |= graph_has_terminal_state(unfolded);
    labeller *with = labeller_new(
        own->arena, &(label_setting){unfolded, of->vocabulary, of->fairness.items,
                                     of->fairness.count, whole->options.weak_fairness});
    for (size_t i = 0; i < own->members.count; i++) {
        if (!job_is_open(own, i))
            continue;
        const requirement *asked = whole->asked[own->members.items[i]];
        label_answer answer =
            asked->kind == REQUIRE_NEVER
                ? label_check_never(with, whole->results, asked->automaton)
                : label_check(with, whole->results, asked->formula, whole->options.witnesses);
        if (answer.unknown)
            job_report(own, i, (finding){VERDICT_UNKNOWN, .reason = answer.unknown});
        else if (answer.holds && whole->options.bit_state)
            job_conclude(own, i, VERDICT_HOLDS);
        else
            job_report(own, i,
                       (finding){answer.holds ? VERDICT_HOLDS : VERDICT_FAILS,
                                 .is_vacuous = answer.is_vacuous,
                                 .run = answer.path && !whole->options.no_runs
                                            ? unfold_path(own, answer.path)
                                            : NULL});
    }
}

static bool advance(job *own, uint64_t most_expanded)
{
    bool is_complete = sweep_advance(own->sweep, most_expanded);
    if (job_is_outgrown(own))
        return true;
    if (!own->sweep->has_news && is_complete)
        label_members(own);
    for (size_t i = 0; own->sweep->has_news && i < own->members.count; i++)
        if (job_is_open(own, i) && !job_report_own_error(own, i, SAW_LABEL_ERROR))
            job_conclude(own, i, VERDICT_UNKNOWN);
    return !job_has_open_member(own);
}

void job_for_labelling(job *made)
{
    made->begin = begin;
    made->advance = advance;
}
