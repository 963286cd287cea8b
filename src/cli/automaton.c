/* `kripke automaton`. */
#include <string.h>
#include <strings.h>

#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/save.h"
#include "cli/show.h"

static kripke_automaton_format format_wanted(const options *given)
{
    if (!given->output && given->hoa)
        return KRIPKE_AUTOMATON_HOA;
    if (!given->output)
        return given->empty || given->words.count ? KRIPKE_AUTOMATON_NONE : KRIPKE_AUTOMATON_TEXT;
    const char *extension = strrchr(given->output, '.');
    if (given->hoa || (extension && strcasecmp(extension, ".hoa") == 0))
        return KRIPKE_AUTOMATON_HOA;
    kripke_graph_format picture = graph_format_of(given->output);
    return picture == KRIPKE_GRAPH_DOT   ? KRIPKE_AUTOMATON_DOT
           : picture == KRIPKE_GRAPH_SVG ? KRIPKE_AUTOMATON_SVG
                                         : KRIPKE_AUTOMATON_NONE;
}

static void show_lines(const screen *out, const char *text)
{
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        print_bytes(out, PLAIN, text, length);
        print(out, PLAIN, "\n");
    }
}

/* Whether it is empty and accepts each word, as far as that was asked. */
static bool show_answers(const screen *out, const options *given, const kripke_automaton *found)
{
    bool is_all_yes = !found->witness;
    if (found->witness)
        print(out, PLAIN, "not empty: it accepts %s\n", found->witness);
    else if (given->empty)
        print(out, PLAIN, "empty: it accepts no word\n");
    for (size_t i = 0; i < given->words.count; i++) {
        print(out, found->accepts[i] ? GREEN : RED, found->accepts[i] ? "accepts" : "rejects");
        print(out, PLAIN, "  %s\n", given->words.items[i]);
        is_all_yes &= found->accepts[i];
    }
    return is_all_yes;
}

exit_code run_automaton(kripke_model *model, const options *given)
{
    kripke_automaton_options wanted = {.subject = given->model,
                                       .name = given->queries,
                                       .negates = given->negate,
                                       .format = format_wanted(given),
                                       .tests_emptiness = given->empty,
                                       .words = given->words.items,
                                       .word_count = given->words.count};
    if (given->output && !wanted.format) {
        complain("an automaton is written as .hoa, .dot or .svg");
        return EXIT_BAD_INPUT;
    }
    kripke_automaton found;
    kripke_status status = kripke_examine_automaton(model, &wanted, &found);
    show_diagnostics(kripke_get_report(model)->diagnostics, 0, false);
    if (status != KRIPKE_OK)
        return exit_code_of(status);
    screen out = screen_of(stdout);
    if (given->output) {
        if (!save_bytes((kripke_bytes){found.text, strlen(found.text)}, given->output))
            return EXIT_BAD_INPUT;
        print(&out, PLAIN, "%s: %zu state%s, %zu edge%s\n", given->output, found.state_count,
              found.state_count == 1 ? "" : "s", found.edge_count,
              found.edge_count == 1 ? "" : "s");
    } else if (given->hoa && !out.is_terminal) {
        fputs(found.text, stdout);
    } else if (found.text) {
        show_lines(&out, found.text);
    }
    return show_answers(&out, given, &found) ? EXIT_HOLDS : EXIT_FAILS;
}
