#include "lang/ks/translate.h"

static void start_on(ks_model *model, const source *text)
{
    ks_start(model->parser, (span){text, 0, text->length});
}

static void start_on_option(ks_model *model, const char *option, const char *text)
{
    start_on(model, source_from_text(model->arena, option, text, strlen(text)));
}

static bool declares_constant(const ks_block *block, const name *wanted, spelling_guess *guess)
{
    vec_each (each, block) {
        if ((*each)->kind != KS_CONSTANT)
            continue;
        if ((*each)->subject->name == wanted)
            return true;
        spelling_consider(guess, (*each)->subject->name->text);
    }
    return false;
}

static void read_override(ks_model *model, const char *text)
{
    token_cursor *cursor = &model->parser->cursor;
    start_on_option(model, "-D", text);
    const ks_term *named = ks_parse_name(model->parser);
    cursor_expect(cursor, K_EQUAL);
    map_insert(model->arena, &model->overrides, named->name->id)->constant =
        ks_parse_expression(model->parser);
    cursor_expect(cursor, TOKEN_END);
    spelling_guess guess = {.typed = named->name->text};
    bool is_known = declares_constant(&model->file->declarations, named->name, &guess);
    vec_each (each, &model->file->systems)
        is_known = is_known || declares_constant(&(*each)->body, named->name, &guess);
    if (!is_known)
        ks_refuse_guessing(model, named->place, "the file has no constant `%s`", &guess, NULL);
}

static void list_systems(ks_model *model)
{
    vec_each (each, &model->file->systems) {
        map_value *entry = map_insert(model->arena, &model->systems, (*each)->name->id);
        const ks_system *earlier = entry->constant;
        if (earlier) {
            diagnose(model->messages, SEVERITY_ERROR, (*each)->place,
                     "there are two systems called `%s`", earlier->name->text);
            diagnose(model->messages, SEVERITY_NOTE, earlier->place, "the other one is here");
            refuse_diagnosed(model->messages);
        }
        entry->constant = *each;
    }
}

static const ks_composition *choose_system(ks_model *model, const char *wanted)
{
    if (wanted) {
        start_on_option(model, "the system asked for", wanted);
        const ks_composition *read = ks_parse_composition(model->parser);
        cursor_expect(&model->parser->cursor, TOKEN_END);
        return read;
    }
    const ks_system *last = vec_last(&model->file->systems);
    if (last->parameters.count)
        refuse_with_hint(model->messages, last->place,
                         arena_format(model->arena,
                                      "end the file with a line such as `system Main = %s(1)`",
                                      last->name->text),
                         "the last system is the one that is checked, but it has parameters");
    ks_term named = {.kind = KS_NAME, .place = last->place, .name = last->name};
    ks_composition made = {.kind = KS_INSTANCE,
                           .place = last->place,
                           .subject = arena_copy(model->arena, &named, sizeof named)};
    return arena_copy(model->arena, &made, sizeof made);
}

static void name_actors(ks_model *model)
{
    name_table names = {.arena = model->arena};
    uint32_t *totals = arena_array(model->arena, uint32_t, model->components.count);
    uint32_t *numbers = arena_array(model->arena, uint32_t, model->components.count);
    for (size_t i = 0; i < model->components.count; i++) {
        const char *called = model->components.items[i].name;
        numbers[i] = ++totals[name_intern(&names, called, strlen(called))->id];
    }
    for (size_t i = 0; i < model->components.count; i++) {
        const char *called = model->components.items[i].name;
        if (totals[name_find(&names, called, strlen(called))->id] > 1)
            called = arena_format(model->arena, "%s[%u]", called, numbers[i]);
        model->protocol->actors.items[i].name = called;
    }
}

/* A shared variable that only the file's other systems use is no part of this one. */
static void add_variables(ks_model *model)
{
    bool has_others = model->system_uses.count < model->file->systems.count;
    vec_each (each, &model->variables) {
        ks_variable *own = *each;
        own->is_used |= own->owner != NO_ACTOR || !has_others;
        own->is_left_out = !own->is_used;
        if (own->is_left_out)
            continue;
        const char *prefix = "";
        if (own->owner != NO_ACTOR && model->components.count > 1)
            prefix =
                arena_format(model->arena, "%s.", model->protocol->actors.items[own->owner].name);
        ks_show_variable(model, own, prefix);
    }
}

/* Up to the declarations of the file. */
static ks_model *begin(arena *arena, const source *text, const ks_options *options,
                       diagnostics *messages)
{
    ks_model *model = arena_new(arena, ks_model);
    *model = (ks_model){.arena = arena,
                        .messages = messages,
                        .text = text,
                        .options = *options,
                        .parser = ks_parser_new(arena, messages),
                        .protocol = protocol_new(arena),
                        .actions.arena = arena,
                        .labels.arena = arena};
    model->program = &model->protocol->program;
    model->program->keeps_notes = options->keeps_notes;
    start_on(model, text);
    model->file = ks_parse_file(model->parser);
    for (size_t i = 0; i < options->definition_count; i++)
        read_override(model, options->definitions[i]);
    list_systems(model);
    ks_scope outermost = {0};
    vec_each (each, &model->file->declarations)
        ks_declare(model, &outermost, *each, NO_ACTOR);
    return model;
}

ks_model *ks_read(arena *arena, const source *text, const ks_options *options,
                  diagnostics *messages)
{
    ks_model *model = begin(arena, text, options, messages);
    const ks_composition *chosen = choose_system(model, options->system);
    ks_offers offers = ks_compose(model, &(ks_scope){0}, chosen, &model->whole);
    if (chosen->kind == KS_INSTANCE)
        model->chosen = map_find(&model->systems, chosen->subject->name->id)->constant;
    name_actors(model);
    ks_lower_moves(model, &offers);

    size_t own_count = model->remarks.count;
    ks_unroll(model, &model->file->common, &model->whole, ks_keep_remark,
              &(ks_remarker){.model = model});
    ks_export_labels(model);
    for (size_t i = 0, count = model->remarks.count; i < count; i++)
        ks_translate_remark(model, &model->remarks.items[(own_count + i) % count]);
    add_variables(model);
    ks_lower_start(model);
    return model;
}

ks_model *ks_read_sibling(arena *arena, const ks_model *model, const char *system)
{
    ks_options options = model->options;
    options.system = system;
    return ks_read(arena, model->text, &options, model->messages);
}

bool ks_is_in_force(const void *model, uint32_t offset)
{
    const ks_model *read = model;
    const ks_system *holder = NULL;
    vec_each (each, &read->file->systems)
        if ((*each)->place.begin <= offset)
            holder = *each;
    ks_spend(read, read->file->systems.count);
    return !holder || holder == read->chosen;
}

protocol *ks_protocol(const ks_model *model)
{
    return model->protocol;
}

static ks_formula whole_text(ks_model *model, const source *text)
{
    token_cursor *cursor = &model->parser->cursor;
    model->depth = 0;
    model->repeats = 0;
    start_on(model, text);
    if (cursor_at(cursor, TOKEN_END))
        cursor_refuse(cursor, "a formula");
    while (!cursor_at(cursor, TOKEN_END))
        cursor_take(cursor);
    return (ks_formula){cursor->first, cursor->next};
}

requirement ks_read_requirement(ks_model *model, const source *text)
{
    return ks_formula_requirement(model, &model->whole, whole_text(model, text));
}

const expr *ks_read_condition(ks_model *model, const source *text)
{
    const formula *read = ks_translate_formula(model, &model->whole, whole_text(model, text));
    if (!read->condition)
        refuse(model->messages, read->place, "a condition cannot have a temporal operator");
    return read->condition;
}

static const ks_statement *last_automaton(const ks_block *block, const char *wanted,
                                          const ks_statement *found)
{
    vec_each (each, block)
        if ((*each)->kind >= KS_NEVER_FINITE &&
            (!wanted || strcmp((*each)->subject->name->text, wanted) == 0))
            found = *each;
    return found;
}

const automaton *ks_read_automaton(arena *arena, const source *text, const ks_options *options,
                                   const temporal_host *host)
{
    ks_model *model = begin(arena, text, options, host->messages);
    model->host = host;
    const ks_statement *found = last_automaton(&model->file->common, options->system, NULL);
    vec_each (each, &model->file->systems)
        found = last_automaton(&(*each)->body, options->system, found);
    if (!found)
        refuse(host->messages, (span){0}, "`%s` has no automaton%s%s", text->path,
               options->system ? " called " : "", options->system ? options->system : "");
    return ks_translate_automaton(model, &(ks_scope){0}, found);
}
