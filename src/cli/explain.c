#include "cli/explain.h"

#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/save.h"

enum {
    INDENT = 12,
    WIDEST_COLUMN = 36,
};

static bool has_numbers(const kripke_explanation *shown)
{
    return shown->state_count && shown->states[0].name != shown->states[0].description;
}

void show_explained_states(const screen *out, const kripke_explanation *shown)
{
    if (!has_numbers(shown) || !shown->states[0].description)
        return;
    print(out, BOLD, "The states, with > before the initial ones:\n");
    for (size_t i = 0; i < shown->state_count; i++) {
        const kripke_graph_state *state = &shown->states[i];
        print(out, FAINT, "  %c %3s  ", state->is_initial ? '>' : ' ', state->name);
        print(out, PLAIN, "%s\n", state->description ? state->description : "");
    }
    print(out, PLAIN, "\n");
}

/* Three numbers or more in a row are a range. */
static void show_states(const screen *out, const kripke_explanation *of, kripke_state_list shown)
{
    if (!shown.count || (shown.count == of->state_count && shown.count > 1)) {
        print(out, PLAIN, "%s", shown.count ? "every state" : "no state");
        return;
    }
    for (size_t i = 0; i < shown.count; i++) {
        print(out, PLAIN, "%s%s", i ? ", " : "", of->states[shown.items[i]].name);
        size_t last = i;
        while (last + 1 < shown.count && shown.items[last + 1] == shown.items[last] + 1)
            last++;
        if (has_numbers(of) && last >= i + 2)
            print(out, PLAIN, "-%s", of->states[shown.items[i = last]].name);
    }
}

static void show_subformula(const screen *out, const kripke_explanation *of,
                            const kripke_subformula *shown, size_t width)
{
    print(out, PLAIN, "%*s", INDENT, "");
    size_t used = print(out, CYAN, "%s", shown->text);
    if (used > width) {
        print(out, PLAIN, "\n");
        print(out, PLAIN, "%*s", INDENT, "");
        used = 0;
    }
    print(out, FAINT, "%*s  %s ", (int)(width - used), "",
          shown->is_about_paths ? "on all paths from" : "in");
    show_states(out, of, shown->states);
    if (shown->is_about_paths && shown->possible.count != shown->states.count) {
        print(out, FAINT, "; on some from ");
        show_states(out, of, shown->possible);
    }
    print(out, PLAIN, "\n");
}

void show_explanation(const screen *out, const kripke_explanation *shown)
{
    size_t width = 0;
    for (size_t i = 0; i < shown->subformula_count; i++) {
        size_t length = mbstowcs(NULL, shown->subformulas[i].text, 0);
        width = length > width && length <= WIDEST_COLUMN ? length : width;
    }
    for (size_t i = 0; i < shown->subformula_count; i++)
        show_subformula(out, shown, &shown->subformulas[i], width);
    kripke_state_list run = shown->counterexample;
    if (run.count)
        print(out, FAINT, "%*sa counterexample:", INDENT, "");
    for (size_t i = 0; i < run.count; i++)
        print(out, PLAIN, " %s%s", i == shown->loop ? "(" : "", shown->states[run.items[i]].name);
    if (run.count)
        print(out, PLAIN, "%s\n", shown->loop == KRIPKE_NO_LOOP ? "" : ") for ever");
    print(out, PLAIN, "\n");
}

bool save_pictures(const kripke_report *report, const char *pattern)
{
    size_t found = 0;
    for (const kripke_result *each = report->results;
         each != report->results + report->result_count; each++) {
        if (!each->explanation || !each->explanation->picture)
            continue;
        char *path = numbered_path(pattern, each->property.number);
        const char *text = each->explanation->picture;
        bool is_saved = path && save_bytes((kripke_bytes){text, strlen(text)}, path);
        free(path);
        if (!is_saved)
            return false;
        found++;
    }
    if (!found)
        complain("there is no picture, so `%s` was not written", pattern);
    return found > 0;
}
