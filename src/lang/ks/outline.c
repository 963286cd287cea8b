/* The names of a .ks file, and the components of the system that was read, as automata. */
#include "lang/ks/translate.h"

enum {
    MOST_OUTLINED_EDGES = 20000 /* a few lines can make millions, which nobody could look at */
};

/* ---- Names ---- */

static void add_name(outline *made, const ks_term *named, kripke_name_kind kind, const char *scope)
{
    while (named && named->kind == KS_INDEX)
        named = named->left;
    if (named && named->kind == KS_NAME)
        outline_add(made, named->name->text, kind, scope, named->place);
}

static void add_names(outline *made, const ks_terms *list, kripke_name_kind kind, const char *scope)
{
    vec_each (each, list)
        add_name(made, *each, kind, scope);
}

static void add_mentions(outline *made, const ks_mentions *all, const char *scope)
{
    static const kripke_name_kind KINDS[] = {[KS_AS_STATE] = KRIPKE_NAME_LOCATION,
                                             [KS_AS_LABEL] = KRIPKE_NAME_DEFINITION,
                                             [KS_AS_ARROW] = KRIPKE_NAME_ACTION};
    vec_each (each, all) {
        if (!each->word)
            continue;
        ks_term named = ks_mentioned(each);
        add_name(made, &named, KINDS[each->role], each->role == KS_AS_STATE ? scope : NULL);
    }
}

static void add_block(outline *made, const ks_block *block, const char *scope)
{
    vec_each (each, block) {
        const ks_statement *read = *each;
        if (read->kind == KS_CONSTANT)
            add_name(made, read->subject, KRIPKE_NAME_CONSTANT, scope);
        else if (read->kind == KS_TYPE)
            add_name(made, read->subject, KRIPKE_NAME_TYPE, scope);
        else if (read->kind == KS_VARIABLE)
            add_names(made, &read->list, KRIPKE_NAME_VARIABLE, scope);
        else if (read->kind == KS_ACTIONS || read->kind == KS_LABEL)
            add_name(made, read->subject, KRIPKE_NAME_DEFINITION, NULL);
        else if (read->kind == KS_FOR)
            add_name(made, read->subject, KRIPKE_NAME_PARAMETER, scope);
        else if (read->kind >= KS_NEVER_FINITE)
            continue;
        if (read->type && read->type->kind == KS_ENUMERATION)
            add_names(made, &read->type->list, KRIPKE_NAME_CONSTANT, NULL);
        if (read->kind >= KS_ARROWS && read->kind <= KS_ACCEPT)
            add_mentions(made, &read->mentions, scope);
        if (read->kind == KS_FOR || read->kind == KS_IF) {
            add_block(made, &read->body, scope);
            add_block(made, &read->otherwise, scope);
        }
    }
}

/* ---- Automata ---- */

static const char *text_at(const outline *made, span place)
{
    return arena_string(made->arena, place.source->text + place.begin, place.end - place.begin);
}

static const char *effect_text(const outline *made, const ks_statement *arrows)
{
    if (!arrows->effect.count)
        return NULL;
    return text_at(made, span_join(arrows->effect.items->target->place,
                                   vec_last(&arrows->effect).value->place));
}

static kripke_edge edge_of(const outline *made, const ks_edge *told)
{
    const ks_statement *written = told->written;
    return (kripke_edge){told->source,
                         told->target,
                         .guard = written->value ? text_at(made, written->value->place) : NULL,
                         .sync = ks_is_silent(told->action) ? NULL : told->action->text,
                         .update = effect_text(made, written),
                         .place = made->place_of(written->place)};
}

/* Each edge has a text of its own, which its commands share; `numbers` finds it by that. */
static void add_template(outline *made, const ks_component *told, map *numbers)
{
    size_t count = told->states.by_id.count;
    kripke_location *locations = arena_array(made->arena, kripke_location, count);
    kripke_edge *edges = arena_array(made->arena, kripke_edge, told->edges.count);
    for (size_t i = 0; i < count; i++)
        locations[i].name = told->states.by_id.items[i]->text;
    vec_each (state, &told->initial)
        locations[*state].is_initial = true;
    for (size_t i = 0; i < told->edges.count; i++) {
        edges[i] = edge_of(made, told->edges.items[i]);
        map_insert(made->arena, numbers, (uintptr_t)told->edges.items[i]->text)->number = i;
    }
    vec_push(
        made->arena, &made->templates,
        (kripke_template){told->name, locations, count, edges, .edge_count = told->edges.count});
}

static void add_automata(outline *made, const ks_model *read)
{
    typedef VEC(kripke_route) route_vec;
    map numbers = {0};
    route_vec *routes = arena_array(made->arena, route_vec, read->components.count);
    vec_each (each, &read->components)
        add_template(made, each, &numbers);
    vec_each (each, &read->protocol->commands) {
        const map_value *known = map_find(&numbers, (uintptr_t)(*each)->text);
        size_t number = known ? known->number : 0;
        if ((*each)->actor != NO_ACTOR)
            vec_push(
                made->arena, &routes[(*each)->actor],
                (kripke_route){arena_copy(made->arena, &number, sizeof number), known != NULL});
    }
    for (size_t i = 0; i < read->components.count; i++) {
        const char *called = read->protocol->actors.items[i].name;
        made->templates.items[i].name = called;
        vec_push(made->arena, &made->processes,
                 (kripke_process){called, called, routes[i].items, routes[i].count});
    }
}

void ks_outline(const void *model, outline *made)
{
    const ks_model *read = model;
    add_block(made, &read->file->declarations, NULL);
    add_block(made, &read->file->common, NULL);
    vec_each (each, &read->file->systems) {
        const ks_system *system = *each;
        const char *scope = system->is_whole_file ? NULL : system->name->text;
        if (scope)
            outline_add(made, scope, KRIPKE_NAME_TEMPLATE, NULL, system->place);
        vec_each (parameter, &system->parameters)
            add_name(made, parameter->subject, KRIPKE_NAME_PARAMETER, scope);
        add_block(made, &system->body, scope);
    }
    if (read->edge_count + read->protocol->commands.count <= 2 * (uint64_t)MOST_OUTLINED_EDGES)
        add_automata(made, read);
}
