#include "lang/hoa/reader.h"

#include <stdlib.h>

#include "lang/lexicon.h"
#include "lang/spelling.h"
#include "lang/text.h"

enum {
    MOST_NESTING = 100000,
    MOST_CUBES = 1 << 16,
};

/* ---- Tokens ---- */

static span place_between(const hoa_reader *in, const char *begin, const char *end)
{
    const source *file = in->place.source;
    return (span){file, (uint32_t)(begin - file->text), (uint32_t)(end - file->text)};
}

/* Comments nest. */
static const char *skip_blanks(const hoa_reader *in, const char *at)
{
    for (at = skip_spaces(at); strncmp(at, "/*", 2) == 0; at = skip_spaces(at)) {
        const char *opening = at;
        size_t depth = 0;
        do {
            if (!*at)
                refuse(in->messages, place_between(in, opening, opening + 2),
                       "this comment is not closed");
            bool opens = strncmp(at, "/*", 2) == 0, closes = strncmp(at, "*/", 2) == 0;
            depth = depth + opens - closes;
            at += opens || closes ? 2 : 1;
        } while (depth);
    }
    return at;
}

static const char *scan_string(hoa_reader *in, const char *opening)
{
    text_buffer plain = {0};
    text_append(in->scratch, &plain, "", 0);
    const char *at = opening + 1;
    for (; *at != '"'; at++) {
        at += *at == '\\';
        if (!*at)
            refuse(in->messages, place_between(in, opening, opening + 1),
                   "this string is not closed");
        text_append(in->scratch, &plain, at, 1);
    }
    in->text = plain.items;
    return at + 1;
}

static const char *scan_other(hoa_reader *in, const char *at)
{
    const char *end = at + 1;
    in->kind = HOA_SYMBOL;
    if (is_digit(*at)) {
        in->kind = HOA_NUMBER;
        end = at + strspn(at, "0123456789");
    } else if (is_letter(*at) || *at == '@' || *at == '-') {
        while (is_in_word(*end) || *end == '-' || *end == '.')
            end++;
        in->kind = *at == '@'    ? HOA_ALIAS
                   : *at == '-'  ? HOA_SYMBOL
                   : *end == ':' ? HOA_HEADER
                                 : HOA_NAME;
        end += in->kind == HOA_HEADER;
    } else if (at == in->place.source->text + in->place.source->length) {
        in->kind = HOA_END;
        end = at;
    } else if (!*at || !strchr("[]{}()!&|", *at)) {
        refuse_character(in->messages, at, place_between(in, at, end));
    }
    in->text = arena_string(in->scratch, at, (size_t)(end - at));
    return end;
}

const char *hoa_advance(hoa_reader *in)
{
    budget_spend(arena_budget(in->scratch), 1);
    const char *passed = in->text, *at = skip_blanks(in, in->place.source->text + in->place.end);
    in->kind = HOA_STRING;
    in->place = place_between(in, at, *at == '"' ? scan_string(in, at) : scan_other(in, at));
    if (hoa_at(in, "--ABORT--"))
        refuse(in->messages, in->place, "the tool that wrote this automaton gave up here");
    return passed;
}

void hoa_refuse(const hoa_reader *in, const char *wanted)
{
    if (in->kind == HOA_END)
        refuse(in->messages, in->place, "expected %s, but the file ends", wanted);
    refuse(in->messages, in->place, "expected %s, but found `%s`", wanted, in->text);
}

void hoa_expect(hoa_reader *in, const char *text)
{
    if (!hoa_accept(in, text))
        hoa_refuse(in, arena_format(in->scratch, "`%s`", text));
}

uint32_t hoa_number(hoa_reader *in, const char *thing, uint64_t bound)
{
    if (in->kind != HOA_NUMBER)
        hoa_refuse(in, arena_format(in->scratch, "a number for the %s", thing));
    uint64_t number = strtoull(in->text, NULL, 10);
    if (number >= bound)
        refuse(in->messages, in->place, "the %s must be below %llu", thing,
               (unsigned long long)bound);
    hoa_advance(in);
    return (uint32_t)number;
}

/* ---- Labels ---- */

struct hoa_label {
    char op; /* one of "tf!&|", or 'p' for a proposition */
    uint32_t atom, depth;
    hoa_label *left, *right;
    span place;
    hoa_cubes cubes[2]; /* by value */
    bool has_cubes[2];
};

static void require_shallow(const hoa_reader *in, uint32_t depth)
{
    if (depth > MOST_NESTING)
        refuse(in->messages, in->place, "this label is nested more than %d deep", MOST_NESTING);
}

static hoa_label *new_label(hoa_reader *in, hoa_label made)
{
    made.depth = made.left ? made.left->depth + 1 : 0;
    if (made.right && made.right->depth >= made.depth)
        made.depth = made.right->depth + 1;
    require_shallow(in, made.depth);
    return arena_copy(in->scratch, &made, sizeof made);
}

/* factor := 't' | 'f' | NUMBER | ALIAS | '!' factor | '(' label ')' */
static hoa_label *read_factor(hoa_reader *in)
{
    require_shallow(in, ++in->nesting);
    span place = in->place;
    hoa_label *made;
    if (hoa_accept(in, "!")) {
        made = new_label(in, (hoa_label){'!', .left = read_factor(in), .place = place});
    } else if (hoa_accept(in, "(")) {
        made = hoa_read_label(in);
        hoa_expect(in, ")");
    } else if (in->kind == HOA_ALIAS) {
        const name *alias = name_find(&in->aliases, in->text, strlen(in->text));
        if (!alias)
            refuse(in->messages, place, "no `Alias:` line before this defines `%s`", in->text);
        made = in->meanings.items[alias->id];
        hoa_advance(in);
    } else if (hoa_at(in, "t") || hoa_at(in, "f")) {
        made = new_label(in, (hoa_label){*hoa_advance(in), .place = place});
    } else {
        made = new_label(
            in, (hoa_label){'p', hoa_number(in, "proposition", MOST_ATOMS), .place = place});
    }
    in->nesting--;
    return made;
}

static hoa_label *read_junction(hoa_reader *in, const char *op)
{
    span place = in->place;
    hoa_label *made = NULL;
    do {
        hoa_label *part = *op == '|' ? read_junction(in, "&") : read_factor(in);
        made = made ? new_label(in, (hoa_label){*op, .left = made, part, .place = place}) : part;
    } while (hoa_accept(in, op));
    return made;
}

hoa_label *hoa_read_label(hoa_reader *in)
{
    return read_junction(in, "|");
}

static void add_cube(hoa_reader *in, const hoa_label *of, hoa_cubes *to, automaton_edge added)
{
    budget_spend(arena_budget(in->scratch), 1);
    if (to->count == MOST_CUBES)
        refuse(in->messages, of->place, "this label has more than %d alternatives", MOST_CUBES);
    if (!(added.must & added.must_not))
        vec_push(in->scratch, to, added);
}

static hoa_cubes cubes_where(hoa_reader *in, hoa_label *of, bool value);

/* Operands of a chain add to one list, so that a long one costs no more than its length. */
static void add_cubes(hoa_reader *in, hoa_label *of, bool value, hoa_cubes *to)
{
    if (of->op == (value ? '|' : '&')) {
        add_cubes(in, of->left, value, to);
        hoa_cubes more = cubes_where(in, of->right, value);
        vec_each (each, &more)
            add_cube(in, of, to, *each);
    } else if (of->right) {
        hoa_cubes left = cubes_where(in, of->left, value),
                  right = cubes_where(in, of->right, value);
        vec_each (one, &left)
            vec_each (other, &right)
                add_cube(in, of, to,
                         (automaton_edge){one->must | other->must,
                                          .must_not = one->must_not | other->must_not});
    } else if (of->op == '!') {
        add_cubes(in, of->left, !value, to);
    } else if (of->op == 'p') {
        if (of->atom >= in->atom_count)
            refuse(in->messages, of->place, "there is no proposition %u: `AP:` lists %zu", of->atom,
                   in->atom_count);
        add_cube(in, of, to,
                 (automaton_edge){(uint64_t)value << of->atom,
                                  .must_not = (uint64_t)!value << of->atom});
    } else if (value == (of->op == 't')) {
        add_cube(in, of, to, (automaton_edge){0});
    }
}

static hoa_cubes cubes_where(hoa_reader *in, hoa_label *of, bool value)
{
    if (!of->has_cubes[value])
        add_cubes(in, of, value, &of->cubes[value]);
    of->has_cubes[value] = true;
    return of->cubes[value];
}

hoa_cubes hoa_cubes_of(hoa_reader *in, hoa_label *label)
{
    return cubes_where(in, label, true);
}
