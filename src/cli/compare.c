/* `kripke compare` and `kripke reduce`. */
#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/flow.h"
#include "cli/replace.h"
#include "cli/show.h"

static kripke_texts texts_of(text_list list)
{
    return (kripke_texts){list.items, list.count};
}

static kripke_relation_options relation_options(const options *given)
{
    return (kripke_relation_options){
        .relation = (kripke_relation)given->relation,
        .observed = texts_of(given->observed),
        .observed_left = texts_of(given->observed_left),
        .observed_right = texts_of(given->observed_right),
        .hidden = texts_of(given->hidden),
        .kept = texts_of(given->kept),
        .threads = given->threads.value < UINT_MAX ? (unsigned)given->threads.value : UINT_MAX,
        .lists_pairs = given->show_relation};
}

static void show_size(const screen *out, kripke_size size)
{
    print(out, PLAIN, "%" PRIu64 " state%s, %" PRIu64 " transition%s", size.states,
          size.states == 1 ? "" : "s", size.transitions, size.transitions == 1 ? "" : "s");
}

static void show_remarks(const screen *out, const char *label, const char *preserves,
                         kripke_texts notes)
{
    show_paragraph(out, PLAIN, label, preserves);
    for (size_t i = 0; i < notes.count; i++)
        show_paragraph(out, PLAIN, "note: ", notes.items[i]);
}

/* False, after a message if the stream has none to give, unless it was written. */
static bool check_report(bool is_written)
{
    if (!is_written && !ferror(stdout))
        complain("there is no memory for the report");
    return is_written;
}

/* ---- Comparing ---- */

static void show_states(const screen *out, kripke_texts states)
{
    for (size_t i = 0; i < states.count; i++)
        print(out, PLAIN, strpbrk(states.items[i], " ,") ? "%s(%s)" : "%s%s", i ? ", " : "",
              states.items[i]);
}

static void show_pairings(const screen *out, const kripke_comparison *found)
{
    if (found->pairing_count)
        print(out, CYAN, "  the relation, from %s to %s:\n", found->left_path, found->right_path);
    for (size_t i = 0; i < found->pairing_count; i++) {
        const kripke_pairing *shown = &found->pairings[i];
        print(out, PLAIN, "    ");
        show_states(out, shown->left);
        print(out, BOLD, "  %s  ",
              found->relation < KRIPKE_SIMULATION ? "~"
              : shown->is_reversed                ? ">="
                                                  : "<=");
        show_states(out, shown->right);
        print(out, PLAIN, "\n");
    }
}

static void show_comparison(const screen *out, const kripke_comparison *found)
{
    print(out, found->is_related ? GREEN : RED, "%s\n", found->verdict);
    if (found->formula) {
        print(out, PLAIN, "  this holds in %s and fails in %s:\n",
              found->holds_on_left ? found->left_path : found->right_path,
              found->holds_on_left ? found->right_path : found->left_path);
        print(out, BOLD, "    %s\n", found->formula);
    } else if (!found->is_related) {
        show_paragraph(out, PLAIN, "no formula: ", found->reason);
    }
    show_pairings(out, found);
    show_remarks(out, found->is_related ? "preserves: " : "the relation would preserve: ",
                 found->preserves, found->notes);
}

exit_code run_compare(kripke_model *left, kripke_model *right, kripke_status loaded,
                      const options *given)
{
    kripke_relation_options wanted = relation_options(given);
    kripke_comparison found;
    kripke_status status = kripke_compare(left, right, &wanted, &found);
    status = loaded == KRIPKE_OK ? status : loaded;
    show_diagnostics(found.diagnostics, 0, given->json);
    screen out = screen_of(stdout);
    if (given->json && !check_report(kripke_write_comparison(&found, stdout)))
        return EXIT_BAD_INPUT;
    if (!found.is_decided)
        return exit_code_of(status);
    if (!given->json)
        show_comparison(&out, &found);
    return found.is_related ? EXIT_HOLDS : EXIT_FAILS;
}

/* ---- Reducing ---- */

static saving write_quotient(FILE *file, void *reduction)
{
    return kripke_write_quotient(reduction, file) ? SAVING_DONE : SAVING_FAILED;
}

static void show_reduction(const screen *out, const kripke_reduction *found, const char *path)
{
    print(out, BOLD, "%s: ", path ? path : "the quotient");
    show_size(out, found->size);
    print(out, PLAIN, "  (%s; from ", kripke_relation_name(found->relation));
    show_size(out, found->original_size);
    print(out, PLAIN, ")\n");
    show_remarks(out, "preserves: ", found->preserves, found->notes);
}

exit_code run_reduce(kripke_model *model, kripke_status loaded, const options *given)
{
    kripke_relation_options wanted = relation_options(given);
    kripke_reduction found;
    kripke_status status = kripke_reduce(model, &wanted, &found);
    status = loaded == KRIPKE_OK ? status : loaded;
    show_diagnostics(found.diagnostics, 0, given->json);
    bool is_saved =
        !found.quotient || !given->output || save_file(given->output, write_quotient, &found);
    screen out = screen_of(stdout);
    if (given->json)
        is_saved &= check_report(kripke_write_reduction(&found, stdout));
    else if (found.quotient && is_saved)
        show_reduction(&out, &found, given->output);
    return is_saved ? exit_code_of(status) : EXIT_BAD_INPUT;
}
