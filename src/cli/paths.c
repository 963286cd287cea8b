#include "cli/paths.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/terminal.h"

bool has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && strcasecmp(path + length - wanted, extension) == 0;
}

bool is_trace_path(const char *path)
{
    bool is_known = has_extension(path, ".json") || has_extension(path, ".vcd");
    if (!is_known)
        complain(
            "a trace is saved as .itf.json, .json or .vcd, or by a check of AIGER as .aiw, but "
            "not as `%s`",
            path);
    return is_known;
}

kripke_graph_format graph_format_of(const char *path)
{
    if (has_extension(path, ".dot") || has_extension(path, ".gv"))
        return KRIPKE_GRAPH_DOT;
    if (has_extension(path, ".svg"))
        return KRIPKE_GRAPH_SVG;
    if (has_extension(path, ".ks"))
        return KRIPKE_GRAPH_KS;
    return has_extension(path, ".aut") ? KRIPKE_GRAPH_AUT : KRIPKE_GRAPH_NONE;
}

bool is_picture_path(const char *path)
{
    return graph_format_of(path) == KRIPKE_GRAPH_DOT || graph_format_of(path) == KRIPKE_GRAPH_SVG;
}

kripke_aiger_format aiger_format_of(const char *path)
{
    if (has_extension(path, ".aig"))
        return KRIPKE_AIGER_BINARY;
    return has_extension(path, ".aag") ? KRIPKE_AIGER_ASCII : KRIPKE_AIGER_NONE;
}

bool is_smv_path(const char *path)
{
    return has_extension(path, ".smv");
}

bool is_stimulus_path(const char *path)
{
    return has_extension(path, ".aiw");
}

bool is_page_path(const char *path)
{
    return has_extension(path, ".html") || has_extension(path, ".htm");
}

char *numbered_path(const char *pattern, size_t number)
{
    const char *hole = strstr(pattern, "{}");
    char *path;
    if ((hole ? asprintf(&path, "%.*s%zu%s", (int)(hole - pattern), pattern, number, hole + 2)
              : asprintf(&path, "%s", pattern)) >= 0)
        return path;
    complain("cannot save `%s`: %s", pattern, strerror(errno));
    return NULL;
}

bool is_same_file(const char *first, const char *second)
{
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool spares_input(const char *pattern, const char *input)
{
    if (!pattern || !input)
        return true;
    bool replaces = is_same_file(pattern, input);
    for (const char *digit = input; !replaces && (digit = strpbrk(digit, "0123456789")); digit++) {
        size_t number = 0;
        for (const char *at = digit; !replaces && isdigit((unsigned char)*at); at++) {
            number = 10 * number + (size_t)(*at - '0');
            char *path = numbered_path(pattern, number);
            replaces = path && is_same_file(path, input);
            free(path);
        }
    }
    if (replaces)
        complain("saving `%s` would replace the model `%s`; choose another name", pattern, input);
    return !replaces;
}
