/* The commands that check. The library shares work among the properties of one call, so a check
 * also takes on those of the commands that are known to follow it, for as long as they do not hold
 * the script up. */
#include <string.h>

#include "cli/nusmv/session.h"
#include "cli/options.h"

typedef struct {
    question **items;
    size_t count;
} question_list;

/* One call of the library. */
typedef struct {
    session *in;
    errand task;
    question_list own, added; /* in the order of their numbers */
    entry **due; /* those of the running command, in the order in which they are told */
    size_t due_count, told_count;
    unsigned scanned_kinds; /* of which all entries are wanted already */
    bool wants_traces, minds_cones;
    bool is_whole;      /* no reductions, so that every loop repeats the whole state */
    double due_seconds; /* that the running command has needed */
    bool has_let_go;    /* of the commands that follow */
} batch;

/* What the commands that follow may add to twice the time of the one that is running. */
static const double GRACE_SECONDS = 1;

static bool is_answered(const question *asked, const batch *in)
{
    return asked->is_answered && asked->method == in->task.method &&
           asked->bound == in->task.bound && !(asked->lacks_trace && in->wants_traces);
}

static void want(batch *of, question *asked)
{
    if (asked->is_wanted || is_answered(asked, of))
        return;
    question_list *list = asked->number ? &of->own : &of->added;
    list->items = grown(list->items, list->count, sizeof(question *));
    list->items[list->count++] = asked;
    asked->is_wanted = true;
}

/* As in NuSMV, a property that has a verdict is not checked again. */
static bool is_meant(const design *in, const errand *task, size_t index)
{
    const entry *each = &in->entries[index];
    return each->status == KRIPKE_UNKNOWN && (task->index == NONE || task->index == index) &&
           task->kinds >> each->question->kind & 1;
}

/* ---- From a call to an errand ---- */

static bool read_bound(session *in, const call *given, errand *task, bool is_silent)
{
    const char *bound = given->option['k'], *loop = given->option['l'];
    const char *algorithm =
        given->option['a'] ? given->option['a'] : look_up(&in->variables, "bmc_invar_alg");
    if (loop && strcmp(loop, "*") != 0)
        return !is_silent && lack(in, "the loopback", loop);
    task->bound = number_in(in, "bmc_length");
    if (bound && !(is_silent ? parse_number : read_count)(bound, &task->bound))
        return false;
    if (strcmp(given->command->name, "check_invar_bmc") == 0 && strcmp(algorithm, "classic") == 0)
        task->bound = 1;
    return true;
}

/* Sets `*asked` to the formula of -p, or to NULL. */
static bool read_errand(session *in, const call *given, errand *task, question **asked,
                        bool is_silent)
{
    const command_entry *command = given->command;
    bool takes_several = __builtin_popcount(command->kinds) > 1;
    unsigned chosen = takes_several ? kinds_chosen(given) : 0;
    *task = (errand){.kinds = chosen ? chosen : command->kinds, .method = command->method};
    *asked = NULL;
    if (!!given->option['n'] + !!given->option['p'] + !!given->option['P'] > 1)
        return !is_silent && fail("%s: give only one of -n, -p and -P", command->name);
    if (given->operand_count)
        return !is_silent && fail("%s: \"%s\" is no option; a formula goes in quotes after -p",
                                  command->name, given->operands[0]);
    if ((task->method != METHOD_EXACT && !read_bound(in, given, task, is_silent)) ||
        !find_entry(in, given, &task->index, is_silent))
        return false;
    kind first = (kind)__builtin_ctz(task->kinds);
    kind named = task->index == NONE ? first : in->design.entries[task->index].question->kind;
    if (!(task->kinds >> named & 1))
        return !is_silent && fail("Error: specified property type is %s, but type %s was expected.",
                                  KINDS[named].name, KINDS[first].name);
    if (!given->option['p'])
        return true;
    if (task->kinds != 1U << first)
        return !is_silent && fail("%s: -p needs one of -c, -l, -i, -q and -s", command->name);
    *asked = find_question(in, first, given->option['p'], is_silent);
    return *asked != NULL;
}

static bool want_coming(session *in, const call *coming, void *context)
{
    batch *of = context;
    const command_entry *command = coming->command;
    unsigned added = command->function == add_property ? kinds_chosen(coming) : 0;
    if (added && coming->option['p'] && of->task.method == METHOD_EXACT) {
        question *asked = find_question(in, (kind)__builtin_ctz(added), coming->option['p'], true);
        if (asked)
            want(of, asked);
        return asked != NULL;
    }
    if (command->function != check_command)
        return keeps_outlook(command);
    errand task;
    question *asked;
    if (!read_errand(in, coming, &task, &asked, true))
        return coming->option['n'] || coming->option['P']; /* it may be added before then */
    if (task.method != of->task.method || task.bound != of->task.bound)
        return false;
    if (asked) {
        want(of, asked);
        return true;
    }
    size_t first = task.index == NONE ? 0 : task.index;
    size_t end = task.index == NONE ? in->design.entry_count : first + 1;
    for (size_t i = first; task.kinds & ~of->scanned_kinds && i < end; i++)
        if (is_meant(&in->design, &task, i))
            want(of, in->design.entries[i].question);
    of->scanned_kinds |= task.index == NONE ? task.kinds : 0;
    return true;
}

/* ---- Checking ---- */

static void tell_due(batch *of)
{
    for (; of->told_count < of->due_count && is_answered(of->due[of->told_count]->question, of);
         of->told_count++)
        tell_verdict(of->in, of->due[of->told_count]);
}

static int by_number(const void *left, const void *right)
{
    size_t first = (*(question *const *)left)->number, second = (*(question *const *)right)->number;
    return (first > second) - (first < second);
}

static question *question_of(const batch *in, size_t number)
{
    size_t own_count = in->in->design.own_count;
    if (number > own_count)
        return in->added.items[number - own_count - 1];
    const question *sought = &(question){.number = number};
    return *(question **)bsearch(&sought, in->own.items, in->own.count, sizeof(question *),
                                 by_number);
}

static void keep_result(const kripke_result *result, void *context)
{
    batch *of = context;
    design *to = &of->in->design;
    if (of->has_let_go && result->verdict == KRIPKE_UNKNOWN)
        return;
    question *asked = question_of(of, result->property.number);
    const kripke_trace *trace = result->verdict == KRIPKE_FAILS ? result->trace : NULL;
    if (trace && trace->loop_is_partial && !of->is_whole)
        return;
    asked->is_answered = true;
    asked->method = of->task.method;
    asked->bound = of->task.bound;
    asked->verdict = result->verdict;
    asked->lacks_trace = result->verdict == KRIPKE_FAILS && !of->wants_traces;
    asked->value = result->value ? keep_text(&to->store, result->value) : asked->value;
    asked->reason = keep_text(&to->store, result->reason);
    asked->run = trace ? keep_run(to, trace) : NULL;
    tell_due(of);
}

static void mind_the_script(const kripke_progress *progress, void *context)
{
    batch *of = context;
    flush_output(progress, NULL);
    if (of->told_count < of->due_count || progress->decided == progress->total) {
        of->due_seconds = progress->seconds;
    } else if (progress->seconds > 2 * of->due_seconds + GRACE_SECONDS) {
        of->has_let_go = true;
        kripke_cancel(of->in->design.model);
    }
}

static kripke_status check_wanted(batch *of)
{
    static const char *const ENGINES[] = {[METHOD_BMC] = "bmc", [METHOD_INDUCTION] = "kind"};
    struct obstack *store = &of->in->design.store;
    const char **numbers = keep_zeros(store, of->own.count, sizeof *numbers);
    const char **texts = keep_zeros(store, of->added.count, sizeof *texts);
    if (of->own.count)
        qsort(of->own.items, of->own.count, sizeof(question *), by_number);
    for (size_t i = 0; i < of->own.count; i++) {
        numbers[i] = keep_format(store, "%zu", of->own.items[i]->number);
        of->own.items[i]->is_wanted = false;
    }
    for (size_t i = 0; i < of->added.count; i++) {
        texts[i] = of->added.items[i]->source;
        of->added.items[i]->is_wanted = false;
    }
    bool is_bounded = of->task.method != METHOD_EXACT;
    kripke_check_options options = {.only = numbers,
                                    .only_count = of->own.count,
                                    .properties = texts,
                                    .property_count = of->added.count,
                                    .engine = ENGINES[of->task.method],
                                    .no_reductions = of->is_whole,
                                    .no_traces = !of->wants_traces,
                                    .trace_kind =
                                        is_bounded ? KRIPKE_TRACE_SHORTEST : KRIPKE_TRACE_DEFAULT,
                                    .has_bound = is_bounded,
                                    .assumes_no_dead_ends = of->task.method == METHOD_BMC,
                                    .bound = of->task.bound,
                                    .on_result = keep_result,
                                    .results_as_found = true,
                                    .keeps_work = true,
                                    .on_progress = mind_the_script,
                                    .context = of};
    kripke_status status = check_until_signal(of->in->design.model, &options);
    if (of->has_let_go && !was_signalled()) {
        kripke_set_limits(of->in->design.model, 0, 0); /* in case the check ended by itself */
        status = status == KRIPKE_STOPPED ? KRIPKE_OK : status;
    }
    of->in->has_quit |= status == KRIPKE_STOPPED || was_signalled();
    of->in->has_gaps |= was_signalled();
    note_emptiness(&of->in->design);
    free(of->own.items);
    free(of->added.items);
    of->own = of->added = (question_list){0};
    return status;
}

static int by_turn(const void *left, const void *right, void *context)
{
    const batch *of = context;
    const entry *first = *(entry *const *)left, *second = *(entry *const *)right;
    const question *one = first->question, *other = second->question;
    if (of->task.order == TURNS_BY_KIND_AND_CONE && one->kind != other->kind)
        return one->kind < other->kind ? -1 : 1;
    if (of->minds_cones && one->formula.cone_size != other->formula.cone_size)
        return one->formula.cone_size < other->formula.cone_size ? -1 : 1;
    return (first > second) - (first < second);
}

bool run_errand(session *in, const errand *task)
{
    design *of = &in->design;
    size_t first = task->index == NONE ? 0 : task->index;
    size_t count = task->index == NONE ? of->entry_count : 1;
    batch made = {.in = in, .task = *task, .due = required(calloc(count + 1, sizeof(entry *)))};
    bool has_ctl = false;
    for (size_t i = first; i < first + count; i++) {
        if (!is_meant(of, task, i))
            continue;
        made.due[made.due_count++] = &of->entries[i];
        has_ctl |= of->entries[i].question->kind == KIND_CTL;
    }
    made.wants_traces = task->method != METHOD_EXACT || is_on(in, "counter_examples");
    made.minds_cones = is_on(in, "use_coi_size_sorting") && task->order != TURNS_BY_INDEX;
    qsort_r(made.due, made.due_count, sizeof(entry *), by_turn, &made);

    /* With no property at all, a check still looks for run-time errors. */
    kripke_status status = of->entry_count ? KRIPKE_OK : check_wanted(&made);
    for (tell_due(&made); status == KRIPKE_OK && made.told_count < made.due_count;) {
        for (size_t i = made.told_count; i < made.due_count; i++)
            want(&made, made.due[i]->question);
        if (!made.is_whole)
            look_ahead(in, want_coming, &made);
        status = check_wanted(&made);
        made.is_whole = true;
    }
    free(made.due);
    if (!went_well(in, status))
        return false;
    if (task->method == METHOD_EXACT)
        tell_emptiness(of, has_ctl);
    return true;
}

bool check_command(session *in, const call *given)
{
    errand task;
    question *asked;
    if (!read_errand(in, given, &task, &asked, false))
        return false;
    if (asked)
        task.index = add_entry(&in->design, asked, NULL);
    return run_errand(in, &task);
}
