/* The list of properties. */
#include <search.h>
#include <string.h>

#include "cli/nusmv/session.h"
#include "cli/options.h"

const kind_spelling KINDS[KIND_COUNT] = {
    [KIND_CTL] = {"CTL", "CTLSPEC", 'c'},
    [KIND_COMPUTE] = {"Quantitative", "COMPUTE", 'q'},
    [KIND_LTL] = {"LTL", "LTLSPEC", 'l'},
    [KIND_PSL] = {"PSL", "PSLSPEC", 's'},
    [KIND_INVARIANT] = {"Invar", "INVARSPEC", 'i'},
};

/* CTL*, which NuSMV lacks, is listed with CTL. */
static kind kind_of(const kripke_smv_formula *formula)
{
    static const char *const NAMES[KIND_COUNT] = {"ctl", "compute", "ltl", "psl", "invariant"};
    for (kind each = 0; each < KIND_COUNT; each++)
        if (strcmp(formula->kind, NAMES[each]) == 0)
            return each;
    return KIND_CTL;
}

static question *keep_question(design *of, const kripke_smv_formula *formula)
{
    question *made = keep_zeros(&of->store, 1, sizeof *made);
    made->kind = kind_of(formula);
    made->formula = (kripke_smv_formula){.text = keep_text(&of->store, formula->text),
                                         .name = keep_text(&of->store, formula->name),
                                         .instance = keep_text(&of->store, formula->instance),
                                         .cone_size = formula->cone_size};
    return made;
}

size_t add_entry(design *to, question *asked, const char *name)
{
    to->entries = grown(to->entries, to->entry_count, sizeof *to->entries);
    to->entries[to->entry_count] = (entry){
        .question = asked, .name = name ? keep_text(&to->store, name) : asked->formula.name};
    return to->entry_count++;
}

void list_own_properties(design *of, const kripke_smv_formula *formulas, size_t count)
{
    for (kind each = 0; each < KIND_COUNT; each++) {
        for (size_t i = 0; i < count; i++) {
            if (kind_of(&formulas[i]) != each)
                continue;
            question *made = keep_question(of, &formulas[i]);
            made->number = i + 1;
            add_entry(of, made, NULL);
        }
    }
}

static int by_source(const void *left, const void *right)
{
    const question *first = left, *second = right;
    return strcmp(first->source, second->source);
}

static void leave_to_store(void *kept)
{
    (void)kept;
}

void forget_added_questions(design *of)
{
    tdestroy(of->added, leave_to_store);
}

question *find_question(session *in, kind of, const char *formula, bool is_silent)
{
    design *to = &in->design;
    char *source = keep_format(&to->store, "%s %s", KINDS[of].keyword, formula);
    question *const *known = tfind(&(question){.source = source}, &to->added, by_source);
    if (known) {
        obstack_free(&to->store, source);
        return *known;
    }
    const kripke_smv_formula *read;
    kripke_status status = kripke_smv_formulas(to->model, (const char *[]){source}, 1, &read);
    if (is_silent ? status != KRIPKE_OK : !went_well(in, status))
        return NULL;
    question *made = keep_question(to, read);
    made->source = source;
    required(tsearch(made, &to->added, by_source));
    return made;
}

void put_formula(FILE *out, const question *asked)
{
    put_text(out, asked->formula.text);
    fputs(asked->formula.instance ? " IN " : " ", out);
    put_text(out, asked->formula.instance ? asked->formula.instance : "");
}

unsigned kinds_chosen(const call *given)
{
    unsigned kinds = 0;
    for (kind each = 0; each < KIND_COUNT; each++)
        kinds |= (unsigned)(given->option[(int)KINDS[each].letter] != NULL) << each;
    return kinds;
}

bool find_entry(const session *in, const call *given, size_t *index, bool is_silent)
{
    const design *of = &in->design;
    const char *number = given->option['n'], *name = given->option['P'];
    uint64_t read = NONE;
    if (number && (!parse_number(number, &read) || read >= of->entry_count))
        return !is_silent &&
               fail("Error: %s is not a valid property index, must be in the range [0,%ld].",
                    number, (long)of->entry_count - 1);
    for (size_t i = 0; name && read == NONE && i < of->entry_count; i++)
        if (of->entries[i].name && strcmp(of->entries[i].name, name) == 0)
            read = i;
    *index = read;
    return !name || read != NONE || (!is_silent && fail("No property named \"%s\"", name));
}

bool add_property(session *in, const call *given)
{
    unsigned kinds = kinds_chosen(given);
    if (__builtin_popcount(kinds) != 1 || !given->option['p'])
        return fail("add_property: one of -c, -l, -i, -q and -s is needed, and -p");
    size_t namesake;
    if (given->option['n'] &&
        find_entry(in, &(call){.option['P'] = given->option['n']}, &namesake, true))
        return fail("A property named \"%s\" already exists", given->option['n']);
    question *asked = find_question(in, (kind)__builtin_ctz(kinds), given->option['p'], false);
    if (asked)
        add_entry(&in->design, asked, given->option['n']);
    return asked != NULL;
}

static void put_row(FILE *out, size_t index, const entry *shown)
{
    char trace[24] = "N/A";
    if (shown->trace)
        snprintf(trace, sizeof trace, "%zu", shown->trace);
    fprintf(out, "%03zu :", index);
    put_formula(out, shown->question);
    fprintf(out, "\n  [%-15s%-15s%-7s", KINDS[shown->question->kind].name,
            shown->status == KRIPKE_HOLDS   ? "True"
            : shown->status == KRIPKE_FAILS ? "False"
            : shown->status == KRIPKE_VALUE ? shown->question->value
                                            : "Unchecked",
            trace);
    put_text(out, shown->name ? shown->name : "N/A");
    fputs("]\n", out);
}

static void put_element(FILE *out, size_t index, const entry *shown)
{
    fputs("  <property>\n    <name>", out);
    put_xml(out, shown->name ? shown->name : "");
    fprintf(out, "</name>\n    <index>%zu</index>\n    <formula>", index);
    const kripke_smv_formula *formula = &shown->question->formula;
    if (strstr(formula->text, "]]>") || (formula->instance && strstr(formula->instance, "]]>"))) {
        put_xml(out, formula->text);
    } else {
        fputs("<![CDATA[\n", out);
        put_formula(out, shown->question);
        fputs("\n]]>", out);
    }
    fprintf(out,
            "\n</formula>\n    <type>%s</type>\n    <status>%s</status>\n    <bound>-1</bound>\n"
            "    <trace>%zu</trace>\n </property>\n\n",
            KINDS[shown->question->kind].name,
            shown->status == KRIPKE_HOLDS   ? "TRUE"
            : shown->status == KRIPKE_FAILS ? "FALSE"
            : shown->status == KRIPKE_VALUE ? "NUMBER"
                                            : "UNCHECKED",
            shown->trace);
}

bool show_property(session *in, const call *given)
{
    const design *of = &in->design;
    const char *format = given->option['F'] ? given->option['F'] : "tabular";
    bool is_xml = strcmp(format, "xml") == 0;
    size_t only = NONE;
    if (!is_xml && strcmp(format, "tabular") != 0)
        return fail("show_property: the formats are tabular and xml");
    if (!find_entry(in, given, &only, false))
        return false;
    if (given->option['s']) {
        fprintf(in->out, "Current number of stored properties: %zu\n", of->entry_count);
        return true;
    }
    fputs(is_xml ? "<?xml version=\"1.0\"?>\n<properties xmlns=\"http://es.fbk.eu\"\n"
                   "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"\n"
                   "xsi:schemaLocation=\"http://es.fbk.eu/xsd properties.xsd\">\n\n"
                 : "**** PROPERTY LIST [ Type, Status, Counter-example Number, Name ] ****\n"
                   "--------------------------  PROPERTY LIST  -------------------------\n",
          in->out);
    unsigned kinds = kinds_chosen(given);
    for (size_t i = 0; i < of->entry_count; i++) {
        const entry *each = &of->entries[i];
        if ((only == NONE || i == only) && (!kinds || kinds >> each->question->kind & 1) &&
            (!given->option['u'] || each->status == KRIPKE_UNKNOWN) &&
            (!given->option['t'] || each->status == KRIPKE_HOLDS) &&
            (!given->option['f'] || each->status == KRIPKE_FAILS))
            (is_xml ? put_element : put_row)(in->out, i, each);
    }
    fputs(is_xml ? "</properties>\n" : "", in->out);
    return true;
}
