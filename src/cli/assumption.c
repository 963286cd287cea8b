#include "cli/assumption.h"

#include <stdlib.h>
#include <string.h>

#include "cli/paths.h"
#include "cli/replace.h"
#include "cli/save.h"
#include "cli/show.h"

enum {
    MOST_TRANSITIONS_SHOWN = 24,
};

void show_assumption(const screen *out, const kripke_assumption *shown, int indent)
{
    if (shown->size.transitions > MOST_TRANSITIONS_SHOWN) {
        print(out, FAINT, "%*s`--save-assumption FILE.ks` writes it out\n", indent, "");
        return;
    }
    for (const char *line = strchr(shown->text, '\n') + 1; *line; line = strchr(line, '\n') + 1)
        print(out, PLAIN, "%*s%.*s\n", indent, "", (int)strcspn(line, "\n"), line);
}

bool is_assumption_path(const char *path)
{
    return graph_format_of(path) != KRIPKE_GRAPH_NONE;
}

typedef struct {
    const char *text;
    kripke_graph_format format;
} drawing;

static saving draw(FILE *file, void *context)
{
    const drawing *job = context;
    kripke_model *model = kripke_new();
    if (!model)
        return SAVING_FAILED;
    bool is_drawn =
        kripke_load_text(model, "assumption.ks", job->text, strlen(job->text), NULL) == KRIPKE_OK &&
        kripke_write_graph(model, &(kripke_graph_options){0}, job->format, file, NULL) == KRIPKE_OK;
    if (!is_drawn)
        show_diagnostics(kripke_get_report(model)->diagnostics, 0, false);
    kripke_free(model);
    return is_drawn ? SAVING_DONE : SAVING_ABANDONED;
}

static bool save_assumption(const char *text, const char *path)
{
    return has_extension(path, ".ks")
               ? save_bytes((kripke_bytes){text, strlen(text)}, path)
               : save_file(path, draw, &(drawing){text, graph_format_of(path)});
}

bool save_assumptions(const kripke_report *report, const char *pattern)
{
    bool is_saved = true, has_any = false;
    for (size_t i = 0; i < report->result_count && (!has_any || strstr(pattern, "{}")); i++) {
        const kripke_result *result = &report->results[i];
        if (!result->assumption)
            continue;
        char *path = numbered_path(pattern, result->property.number);
        is_saved &= path && save_assumption(result->assumption->text, path);
        free(path);
        has_any = true;
    }
    if (!has_any)
        complain("no assumption has proved a property, so `%s` was not written", pattern);
    return is_saved;
}
