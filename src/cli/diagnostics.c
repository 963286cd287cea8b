/* Errors and warnings, with their line of the source. */
#include <inttypes.h>

#include "cli/show.h"

enum {
    WINDOW_BYTES = 100, /* of a source line */
    WINDOW_LEAD = 50,   /* bytes shown before the place in a longer line */
};

/* The nearest place at or after `at` where a character starts. */
static size_t character_start(const kripke_place *place, size_t at, size_t limit)
{
    while (at < limit && ((unsigned char)place->text[at] & 0xC0) == 0x80)
        at++;
    return at < limit ? at : limit;
}

static void show_source(const screen *out, const kripke_place *place, style look)
{
    bool is_cut = place->length > WINDOW_BYTES && place->begin > WINDOW_LEAD;
    size_t from = is_cut ? character_start(place, place->begin - WINDOW_LEAD, place->begin) : 0;
    size_t to = character_start(place, from + WINDOW_BYTES, place->length);
    size_t end = place->end < to ? place->end : to;

    size_t gutter = print(out, FAINT, "%5" PRIu32 " |", place->line);
    size_t lead = print(out, FAINT, " %s", is_cut ? "..." : "");
    lead += print_bytes(out, PLAIN, place->text + from, place->begin - from);
    size_t marked = print_bytes(out, BOLD, place->text + place->begin, end - place->begin);
    print_bytes(out, PLAIN, place->text + end, to - end);
    print(out, FAINT, "%s\n", to < place->length ? "..." : "");

    char underline[4 * WINDOW_BYTES] = "^";
    for (size_t i = 1; i < marked && i + 1 < sizeof underline; i++)
        underline[i] = '~';
    print(out, FAINT, "%*s%*s", (int)gutter, "|", (int)lead, "");
    print(out, look, "%s\n", underline);
}

static void show_diagnostic(const screen *out, const kripke_diagnostic *said)
{
    static const struct {
        const char *name;
        style look;
    } SEVERITIES[] = {[KRIPKE_SEVERITY_ERROR] = {"error", RED},
                      [KRIPKE_SEVERITY_WARNING] = {"warning", YELLOW},
                      [KRIPKE_SEVERITY_NOTE] = {"note", CYAN}};
    const kripke_place *place = &said->place;
    if (place->file)
        print(out, BOLD, "%s:%" PRIu32 ":%" PRIu32 ": ", place->file, place->line, place->column);
    else
        print(out, BOLD, "kripke: ");
    print(out, SEVERITIES[said->severity].look, "%s: ", SEVERITIES[said->severity].name);
    print(out, PLAIN, "%s\n", said->message);
    if (place->file)
        show_source(out, place, SEVERITIES[said->severity].look);
    if (said->hint) {
        print(out, CYAN, "  hint: ");
        print(out, PLAIN, "%s\n", said->hint);
    }
}

void show_diagnostics(kripke_diagnostics diagnostics, size_t first, bool errors_only)
{
    fflush(stdout);
    screen out = screen_of(stderr);
    const kripke_diagnostic *owner = NULL; /* of the notes that follow */
    for (size_t i = first; i < diagnostics.count; i++) {
        const kripke_diagnostic *said = &diagnostics.items[i];
        owner = owner && said->severity == KRIPKE_SEVERITY_NOTE ? owner : said;
        if (errors_only && owner->severity != KRIPKE_SEVERITY_ERROR)
            continue;
        show_diagnostic(&out, said);
        bool has_note = i + 1 < diagnostics.count && said[1].severity == KRIPKE_SEVERITY_NOTE;
        if (owner->trace && !has_note) {
            print(&out, BOLD, "  This run leads there:\n");
            show_trace(&out, owner->trace);
        }
    }
}
