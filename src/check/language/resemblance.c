#include "check/language/resemblance.h"

#include <regex.h>
#include <string.h>

typedef struct {
    const char *language; /* if Kripke reads it as a model */
    const char *description, *advice;
    const char *magic; /* what it starts with, or else */
    const char *mark;  /* a regular expression */
} file_kind;

#define LINE "^[ \t]*"
#define NAME "[A-Za-z_][A-Za-z0-9_]*"
#define UNPACK "unpack it first"
#define PLAIN_TEXT "save the model as plain text"
#define DOWNLOAD "download the file itself"
#define FOREIGN "Kripke does not read that language"

/* The first that fits is taken, so those with surer marks come first. */
static const file_kind KINDS[] = {
    {NULL, "compressed with gzip", UNPACK, .magic = "\x1F\x8B"},
    {NULL, "compressed with xz", UNPACK, .magic = "\3757zXZ"},
    {NULL, "compressed with bzip2", UNPACK, .magic = "BZh9"},
    {NULL, "compressed with zstd", UNPACK, .magic = "\x28\xB5\x2F\xFD"},
    {NULL, "a zip archive or a word processor's document", "unpack it, or " PLAIN_TEXT,
     .magic = "PK\3\4"},
    {NULL, "a PDF document", PLAIN_TEXT, .magic = "%PDF-"},
    {NULL, "rich text (RTF)", PLAIN_TEXT, .magic = "{\\rtf"},
    {NULL, "a Git LFS pointer", DOWNLOAD, .magic = "version https://git-lfs"},
    {NULL, "a web page", DOWNLOAD, .mark = LINE "<(!DOCTYPE html|!doctype html|html)\\b"},
    {NULL, "an automaton in HOA", "give it to `kripke automaton`, or to `--never`",
     .magic = "HOA:"},
    {NULL, "a trace or a report of Kripke's", "give it to `kripke simulate MODEL --replay FILE`",
     .mark = "\"format\": *\"kripke|^\\{\"model\": "},
    {"aiger", "AIGER", "`.aig` or `.aag`", .mark = "^a[ai]g( [0-9]+){5}"},
    {"aut", "a transition system in the Aldebaran format", "`.aut`",
     .mark = LINE "des *\\( *[0-9]"},
    {"uppaal", "a UPPAAL model", "`.xml`", .mark = "<nta\\b"},
    {NULL, "TLA+", FOREIGN, .mark = "^----+ *MODULE "},
    {NULL, "a PRISM model", FOREIGN, .mark = LINE "(dtmc|ctmc|mdp|pta)[ \t\r]*$"},
    {NULL, "BTOR2", "convert it to AIGER", .mark = "^[0-9]+ sort (bitvec|array) "},
    {NULL, "Verilog", "convert it to AIGER with Yosys",
     .mark = LINE "(endmodule\\b|always(_ff)? *@)"},
    {"smv", "SMV", "`.smv`", .mark = LINE "MODULE[ \t]+" NAME},
    {"promela", "Promela", "`.pml`",
     .mark = "\\bproctype[ \t]+" NAME "[ \t]*\\(|" LINE "(init[ \t\r]*(\\{|$)|mtype\\b)"},
    {"murphi", "Murphi", "`.m`",
     .mark = LINE "([Ss]tart[Ss]tate|STARTSTATE|[Rr]ule[Ss]et|RULESET|([Rr]ule|RULE)[ \t]*\")"},
    {"uppaal", "a UPPAAL model in XTA", "`.xta`",
     .mark = LINE "process[ \t]+" NAME "[ \t\r]*([({]|$)|" LINE "system[ \t][^{=\n]*;"},
    {"ks", "in the .ks notation", "`.ks`",
     .mark = LINE "init[ \t]+[^;\n]*$|" LINE "system[ \t]+" NAME "[^;\n]*[{=]"},
    {NULL, "a file of UPPAAL queries", "give the model first, and the queries after it",
     .mark = LINE "(A\\[\\]|E<>|A<>|E\\[\\])"},
};

enum {
    KIND_COUNT = sizeof KINDS / sizeof *KINDS,
    EXAMINED_BYTES = 1 << 16,
};

static bool fits(const file_kind *kind, const char *text)
{
    if (kind->magic)
        return strncmp(text, kind->magic, strlen(kind->magic)) == 0;
    regex_t mark;
    if (regcomp(&mark, kind->mark, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0)
        return false;
    bool is_found = regexec(&mark, text, 0, NULL, 0) == 0;
    regfree(&mark);
    return is_found;
}

static const file_kind *kind_instead(const char *text, const char *tried)
{
    for (size_t i = 0; tried && i < KIND_COUNT; i++)
        if (KINDS[i].language && strcmp(KINDS[i].language, tried) == 0 && fits(&KINDS[i], text))
            return NULL;
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (fits(&KINDS[i], text))
            return &KINDS[i];
    return NULL;
}

void explain_by_resemblance(diagnostics *messages, const source *text, const char *tried)
{
    size_t length = text->length < EXAMINED_BYTES ? text->length : EXAMINED_BYTES;
    const file_kind *kind = kind_instead(arena_string(messages->arena, text->text, length), tried);
    if (!kind)
        return;
    diagnose(messages, SEVERITY_NOTE, (span){0}, "`%s` seems to be %s", text->path,
             kind->description);
    if (kind->language)
        diagnose_hint(messages, "give it the extension %s, or use `--language %s`", kind->advice,
                      kind->language);
    else
        diagnose_hint(messages, "%s", kind->advice);
}
