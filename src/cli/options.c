#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/assumption.h"
#include "cli/junit.h"
#include "cli/option_table.h"
#include "cli/paths.h"
#include "cli/terminal.h"
#include "server/server.h"

enum {
    FIRST_LONG_CODE = 256,
    HELP_COLUMN = 28,
    LEAST_BARE_SIZE = 1 << 20, /* below this, a size with no unit is surely not meant as bytes */
};

/* Help */

static void print_options(FILE *stream, const char *title, unsigned commands)
{
    fprintf(stream, "\nOptions of %s:\n", title);
    for (const option_entry *entry = OPTIONS; entry < OPTIONS + OPTION_COUNT; entry++) {
        if (!is_listed_under(entry, commands))
            continue;
        int column =
            entry->letter ? fprintf(stream, "  -%c, ", entry->letter) : fprintf(stream, "  ");
        column += fprintf(stream, "--%s %s", entry->name, entry->argument ? entry->argument : "");
        if (column >= HELP_COLUMN) {
            fputc('\n', stream);
            column = 0;
        }
        fprintf(stream, "%*s%s\n", HELP_COLUMN - column, "", entry->help);
    }
}

void options_print_help(FILE *stream, command topic)
{
    fputs("Usage: kripke COMMAND MODEL [QUERIES] [options]\n"
          "       kripke compare MODEL MODEL [options]\n"
          "       kripke serve [MODEL or FOLDER] [options]\n\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        fprintf(stream, "  %-10s%s\n", COMMANDS[i].name, COMMANDS[i].help);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].command && (!topic || topic == COMMANDS[i].command))
            print_options(stream, COMMANDS[i].name, COMMANDS[i].command);
    print_options(stream, "every command", EVERY);
    fputs("\nExit: 0 all hold, 1 one fails, 2 bad input, 3 undecided, 4 internal error.\n", stream);
}

/* Values */

bool parse_number(const char *text, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

static bool parse_seconds(const char *text, double *seconds)
{
    char *end;
    *seconds = strtod(text, &end);
    return !*end && isfinite(*seconds) && *seconds > 0;
}

static bool parse_size(const char *text, size_t *size)
{
    static const char UNITS[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    const char *unit = *end ? strchr(UNITS, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        bytes = ldexp(bytes, 10 * (int)(unit - UNITS + 1));
        end++;
    }
    bool is_size = (!*end || strcasecmp(end, "B") == 0 || strcasecmp(end, "iB") == 0) &&
                   bytes >= (unit ? 1 : LEAST_BARE_SIZE) && bytes < 0x1p63;
    *size = is_size ? (size_t)bytes : 0;
    return is_size;
}

/* Counts on from `index`. */
static bool parse_choice(const char *text, const char *choices, int *index)
{
    for (; *choices; ++*index) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && strncmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool append(text_list *list, const char *text)
{
    const char **items = reallocarray(list->items, list->count + 1, sizeof *items);
    if (!items)
        return false;
    items[list->count] = text;
    *list = (text_list){items, list->count + 1};
    return true;
}

/* Returns what the option takes if `text` is not that, and otherwise NULL. */
static const char *store(options *parsed, const option_entry *entry, const char *text)
{
    void *field = (char *)parsed + entry->field;
    switch (entry->kind) {
    case TEXT:
        *(const char **)field = text;
        return NULL;
    case LIST:
        return append(field, text) ? NULL : "more memory than there is";
    case CHOICE:
    case OPTIONAL_CHOICE:
        *(int *)field = entry->kind == OPTIONAL_CHOICE;
        return parse_choice(text, entry->argument, field) ? NULL : entry->argument;
    case NUMBER:
        ((optional_number *)field)->is_given = true;
        return parse_number(text, &((optional_number *)field)->value) ? NULL : "a whole number";
    case SECONDS:
        return parse_seconds(text, field) ? NULL : "a number of seconds above 0";
    case SIZE:
        return parse_size(text, field) ? NULL : "a size with a unit, such as 500M or 8G";
    default:
        *(bool *)field = true;
        return NULL;
    }
}

/* Parsing */

static bool accept_option(options *parsed, int code, const char *value)
{
    const option_entry *entry = OPTIONS;
    while (entry->letter != code && FIRST_LONG_CODE + (entry - OPTIONS) != code)
        entry++;
    const char *wanted = store(parsed, entry, value);
    if (wanted)
        complain("`--%s` takes %s, not `%s`", entry->name, wanted, value);
    return !wanted;
}

static bool accept_model(options *parsed, const char *path)
{
    if (parsed->command == COMMAND_COMPARE && parsed->model) {
        bool has_room = !parsed->other_model;
        if (!has_room)
            complain("`%s` is one file too many: name two models", path);
        parsed->other_model = path;
        return has_room;
    }
    if (parsed->queries) {
        complain("`%s` is one file too many: name a model, and perhaps a file of queries", path);
        return false;
    }
    *(parsed->model ? &parsed->queries : &parsed->model) = path;
    return true;
}

static bool parse_arguments(options *parsed, int count, char **arguments)
{
    struct option known[MOST_OPTIONS + 1] = {0}, *next = known;
    char letters[2 * MOST_OPTIONS + 3] = "-:", *letter = letters + 2;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (parsed->command ? !(OPTIONS[i].commands & parsed->command)
                            : OPTIONS[i].commands != EVERY)
            continue;
        bool has_value = OPTIONS[i].argument != NULL;
        *next++ = (struct option){OPTIONS[i].name, has_value, NULL, FIRST_LONG_CODE + (int)i};
        if (OPTIONS[i].letter) {
            *letter++ = OPTIONS[i].letter;
            *letter = has_value ? ':' : '\0';
            letter += has_value;
        }
    }
    bool is_valid = true;
    for (int at = optind, code;
         is_valid && (code = getopt_long(count, arguments, letters, known, NULL)) != -1;
         at = optind) {
        if (code == ':')
            complain("`%s` needs a value", arguments[at]);
        else if (code == '?')
            complain("there is no option `%s` here; `--help` lists them", arguments[at]);
        is_valid = code != ':' && code != '?' &&
                   (code == 1 ? accept_model(parsed, optarg) : accept_option(parsed, code, optarg));
    }
    while (is_valid && optind < count)
        is_valid = accept_model(parsed, arguments[optind++]);
    return is_valid;
}

/* NULL if there is none. */
static const char *find_wrong_format(const options *parsed)
{
    if (parsed->command == COMMAND_REDUCE && parsed->output &&
        graph_format_of(parsed->output) != KRIPKE_GRAPH_AUT)
        return "a quotient is written as .aut, which `kripke graph` can then draw";
    if (parsed->command == COMMAND_GRAPH && parsed->output && !graph_format_of(parsed->output))
        return "a graph is written as .aut, .ks, .dot or .svg";
    if (parsed->command == COMMAND_CONVERT &&
        !(parsed->output && (aiger_format_of(parsed->output) || is_smv_path(parsed->output) ||
                             graph_format_of(parsed->output))))
        return "`-o` names the file to write, as .aig, .aag, .smv, .aut, .ks, .dot or .svg";
    if (parsed->certificate && !aiger_format_of(parsed->certificate))
        return "a certificate is saved as .aig or .aag";
    if (parsed->save_assumption && !is_assumption_path(parsed->save_assumption))
        return "an assumption is saved as .ks, .svg, .dot or .aut";
    if (parsed->save_assumption && !parsed->assumption &&
        (!parsed->engine || strcmp(parsed->engine, "learn") != 0))
        return "`--save-assumption` needs `--engine learn`";
    if (parsed->picture && !is_picture_path(parsed->picture))
        return "a picture is drawn as .svg or .dot";
    if (parsed->report && !is_page_path(parsed->report))
        return "`--report` writes a page, as .html; `--json` prints the report itself";
    if (parsed->report)
        return workbench_lack();
    return NULL;
}

static const char *find_conflict(const options *parsed)
{
    if (!parsed->command)
        return "the command comes first, as in `kripke check MODEL`";
    if (parsed->command == COMMAND_COMPARE && !parsed->other_model)
        return "name two models, as in `kripke compare a.ks b.ks`";
    if (parsed->command == COMMAND_AUTOMATON && !parsed->model)
        return "give a formula or a file, as in `kripke automaton 'G F p'`";
    if (parsed->port.value > UINT16_MAX)
        return "`--port` takes a number up to 65535";
    if (parsed->worker && (parsed->model || parsed->folder))
        return "a worker has the current folder, and its requests name the models";
    if (!parsed->model && parsed->command != COMMAND_SERVE)
        return "name a model, as in `kripke check model.smv`";
    if (parsed->threads.is_given && !parsed->threads.value)
        return "`--threads` takes a number from 1 up";
    if (parsed->most_states.is_given && !parsed->most_states.value)
        return "`--max-states` takes a number from 1 up";
    if (parsed->command == COMMAND_CHECK && parsed->most_states.is_given && !parsed->explain &&
        !parsed->picture)
        return "in a check, `--max-states` is for `--explain` and `--picture`";
    if (parsed->trace == TRACE_NONE && (parsed->witness || parsed->save_trace.count))
        return "`--trace none` leaves no trace for `--witness` or `--save-trace`";
    if (parsed->command == COMMAND_SIMULATE && parsed->only.count > (parsed->replay != NULL))
        return "`--only` picks the one trace for `--replay`";
    return find_wrong_format(parsed);
}

bool options_parse(options *parsed, int count, char **arguments)
{
    *parsed = (options){0};
    bool has_command = count > 1 && arguments[1][0] != '-';
    for (size_t i = 0; has_command && i < COMMAND_COUNT; i++)
        if (strcmp(arguments[1], COMMANDS[i].name) == 0)
            parsed->command = COMMANDS[i].command;
    parsed->help = has_command && strcmp(arguments[1], "help") == 0;
    if (has_command && !parsed->command && !parsed->help) {
        complain("there is no command `%s`; try `kripke check MODEL` or `kripke --help`",
                 arguments[1]);
        return false;
    }
    if (!parse_arguments(parsed, count - has_command, arguments + has_command))
        return false;
    if (parsed->help || parsed->version)
        return true;
    for (size_t i = 0; i < parsed->save_trace.count; i++)
        if (!(parsed->command == COMMAND_CHECK && is_stimulus_path(parsed->save_trace.items[i])) &&
            !is_trace_path(parsed->save_trace.items[i]))
            return false;
    const char *conflict = find_conflict(parsed);
    if (conflict)
        complain("%s", conflict);
    return !conflict && (!parsed->junit || is_junit_path(parsed->junit)) &&
           spares_input(parsed->output, parsed->model) &&
           spares_input(parsed->report, parsed->model) &&
           spares_input(parsed->certificate, parsed->model);
}

void options_free(options *parsed)
{
    free(parsed->definitions.items);
    free(parsed->only.items);
    free(parsed->merges.items);
    free(parsed->predicates.items);
    free(parsed->hidden_variables.items);
    free(parsed->kept_variables.items);
    free(parsed->never.items);
    free(parsed->environment.items);
    free(parsed->words.items);
    free(parsed->observed.items);
    free(parsed->observed_left.items);
    free(parsed->observed_right.items);
    free(parsed->hidden.items);
    free(parsed->kept.items);
    free(parsed->save_trace.items);
    free(parsed->properties.items);
}
