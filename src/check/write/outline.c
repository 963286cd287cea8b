/* Outlines as JSON. */
#include "check/write/scribe.h"

static void set_flag(scribe *by, json_t *object, const char *key, bool is_set)
{
    if (is_set)
        scribe_set(by, object, key, json_true());
}

static json_t *name_value(scribe *by, const kripke_name *declared)
{
    static const char *const KINDS[] = {[KRIPKE_NAME_VARIABLE] = "variable",
                                        [KRIPKE_NAME_INPUT] = "input",
                                        [KRIPKE_NAME_CONSTANT] = "constant",
                                        [KRIPKE_NAME_DEFINITION] = "definition",
                                        [KRIPKE_NAME_PARAMETER] = "parameter",
                                        [KRIPKE_NAME_FIELD] = "field",
                                        [KRIPKE_NAME_TYPE] = "type",
                                        [KRIPKE_NAME_CLOCK] = "clock",
                                        [KRIPKE_NAME_CHANNEL] = "channel",
                                        [KRIPKE_NAME_ACTION] = "action",
                                        [KRIPKE_NAME_FUNCTION] = "function",
                                        [KRIPKE_NAME_TEMPLATE] = "template",
                                        [KRIPKE_NAME_PROCESS] = "process",
                                        [KRIPKE_NAME_LOCATION] = "location",
                                        [KRIPKE_NAME_RULE] = "rule"};
    json_t *object = json_object();
    scribe_set_text(by, object, "name", declared->name);
    scribe_set_text(by, object, "kind", KINDS[declared->kind]);
    scribe_set_text(by, object, "scope", declared->scope);
    scribe_set_place(by, object, declared->place);
    return object;
}

static json_t *location_value(scribe *by, const kripke_location *told)
{
    json_t *object = json_object();
    scribe_set_text(by, object, "name", told->name);
    scribe_set_text(by, object, "id", told->id);
    scribe_set_text(by, object, "invariant", told->invariant);
    set_flag(by, object, "initial", told->is_initial);
    set_flag(by, object, "urgent", told->is_urgent);
    set_flag(by, object, "committed", told->is_committed);
    set_flag(by, object, "branch_point", told->is_branch_point);
    scribe_set_place(by, object, told->place);
    return object;
}

static json_t *edge_value(scribe *by, const kripke_edge *told)
{
    json_t *object = json_object();
    scribe_set_number(by, object, "source", told->source);
    scribe_set_number(by, object, "target", told->target);
    scribe_set_text(by, object, "select", told->select);
    scribe_set_text(by, object, "guard", told->guard);
    scribe_set_text(by, object, "sync", told->sync);
    scribe_set_text(by, object, "update", told->update);
    scribe_set_place(by, object, told->place);
    return object;
}

static json_t *template_value(scribe *by, const kripke_template *told)
{
    json_t *object = json_object(), *locations = json_array(), *edges = json_array();
    scribe_set_text(by, object, "name", told->name);
    scribe_set_place(by, object, told->place);
    for (size_t i = 0; i < told->location_count; i++)
        scribe_append(by, locations, location_value(by, &told->locations[i]));
    for (size_t i = 0; i < told->edge_count; i++)
        scribe_append(by, edges, edge_value(by, &told->edges[i]));
    scribe_set(by, object, "locations", locations);
    scribe_set(by, object, "edges", edges);
    return object;
}

static json_t *process_value(scribe *by, const kripke_process *told)
{
    json_t *object = json_object(), *routes = json_array();
    scribe_set_text(by, object, "name", told->name);
    scribe_set_text(by, object, "template", told->template_name);
    for (size_t i = 0; i < told->route_count; i++) {
        json_t *edges = scribe_append(by, routes, json_array());
        for (size_t j = 0; j < told->routes[i].count; j++)
            scribe_append(by, edges, json_integer((json_int_t)told->routes[i].edges[j]));
    }
    scribe_set(by, object, "edges", routes);
    return object;
}

static void write_item(scribe *by, size_t number, json_t *object)
{
    scribe_open(by, number ? ",\n  " : "\n  ", object);
    fputc('}', by->stream);
}

bool kripke_write_outline(const kripke_outline *outline, FILE *stream)
{
    scribe *by = &(scribe){.stream = stream};
    fprintf(stream, "{\"language\": \"%s\",\n \"names\": [", outline->language);
    for (size_t i = 0; i < outline->name_count; i++)
        write_item(by, i, name_value(by, &outline->names[i]));
    fputs("],\n \"templates\": [", stream);
    for (size_t i = 0; i < outline->template_count; i++)
        write_item(by, i, template_value(by, &outline->templates[i]));
    fputs("],\n \"processes\": [", stream);
    for (size_t i = 0; i < outline->process_count; i++)
        write_item(by, i, process_value(by, &outline->processes[i]));
    fputs("],\n \"properties\": [", stream);
    for (size_t i = 0; i < outline->property_count; i++)
        write_item(by, i, scribe_property(by, &outline->properties[i]));
    fputs("]}", stream);
    return scribe_finish(by);
}
