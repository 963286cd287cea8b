/* UPPAAL's XML format: the structure is in elements, and their texts are in the language. */
#include "lang/uppaal/parser.h"
#include "lang/uppaal/xml.h"

typedef struct {
    xta_parser *parser;
    const char *name;
    automaton_syntax *automaton;
    map numbers; /* of the locations, by their interned `id` */
} template_reader;

static void add_region(xta_parser *parser, const xml_element *element, region added)
{
    added.place = element->place;
    added.place.end = element->end;
    vec_push(parser->arena, &parser->model->regions, added);
}

/* Returns whether there is anything to parse. */
static bool start_on(xta_parser *parser, xml_element *element, region where)
{
    if (!element)
        return false;
    add_region(parser, element, where);
    return xta_start_text(parser, &element->text);
}

static const name *interned(const xta_parser *parser, const char *text, size_t length)
{
    return name_intern(scanner_names(parser->scanner), text, length);
}

/* The text of the child `<name>`, without the space around it; NULL if there is none. */
static const name *name_of(const xta_parser *parser, const xml_element *element)
{
    const xml_element *child = xml_child(element, "name");
    const char *text = child ? skip_spaces(child->text.bytes.items) : "";
    size_t length = strlen(text);
    while (length && is_space(text[length - 1]))
        length--;
    return length ? interned(parser, text, length) : NULL;
}

static const name *required_attribute(const xta_parser *parser, const xml_element *element,
                                      const char *attribute)
{
    const char *value = xml_attribute(element, attribute);
    if (!value)
        refuse(parser->cursor.messages, element->place, "this `<%s>` has no `%s`", element->tag,
               attribute);
    return interned(parser, value, strlen(value));
}

static bool is_label(const xml_element *element, const char *kind)
{
    const char *found = xml_attribute(element, "kind");
    return xml_is(element, "label") && found && strcmp(found, kind) == 0;
}

/* Starts on the label of this kind, if there is one that is not blank. */
static bool start_on_label(template_reader *reader, const xml_element *owner, const char *kind,
                           region where)
{
    xta_parser *parser = reader->parser;
    token *tokens = NULL;
    vec_each (child, &owner->children) {
        if (!is_label(*child, kind) || !start_on(parser, *child, where))
            continue;
        if (tokens)
            refuse(parser->cursor.messages, (*child)->place, "this is a second label of its kind");
        tokens = parser->cursor.first;
    }
    if (tokens)
        xta_start(parser, tokens);
    return tokens;
}

/* People end a label as they would a statement. */
static void end_label(xta_parser *parser)
{
    cursor_accept(&parser->cursor, T_SEMICOLON);
    xta_expect_end(parser);
}

static const char *shown_name(const location_syntax *shown)
{
    return shown->name ? shown->name->text : shown->id;
}

static void read_location(template_reader *reader, const xml_element *element)
{
    xta_parser *parser = reader->parser;
    const name *id = required_attribute(parser, element, "id");
    location_syntax made = {
        .name = name_of(parser, element),
        .id = id->text,
        .place = element->place,
        .is_urgent = xml_child(element, "urgent"),
        .is_committed = xml_child(element, "committed"),
        .is_branch_point = xml_is(element, "branchpoint"),
    };
    if (map_find(&reader->numbers, id->id))
        refuse(parser->cursor.messages, element->place, "another location has the id `%s`",
               made.id);
    map_insert(parser->arena, &reader->numbers, id->id)->number =
        reader->automaton->locations.count;
    const char *owner = arena_format(parser->arena, "the location %s", shown_name(&made));
    region where = {.label = "the invariant", .owner = owner, .template_name = reader->name};
    if (start_on_label(reader, element, "invariant", where)) {
        xta_invariant(parser, &made);
        end_label(parser);
    }
    vec_push(parser->arena, &reader->automaton->locations, made);
}

/* The location that the child with this tag refers to. */
static uint32_t referred(const template_reader *reader, const xml_element *owner, const char *tag)
{
    diagnostics *messages = reader->parser->cursor.messages;
    const xml_element *child = xml_child(owner, tag);
    if (!child)
        refuse(messages, owner->place, "this `<%s>` has no `<%s>`", owner->tag, tag);
    const name *id = required_attribute(reader->parser, child, "ref");
    const map_value *found = map_find(&reader->numbers, id->id);
    if (!found)
        refuse(messages, child->place, "no location has the id `%s`", id->text);
    return (uint32_t)found->number;
}

static void read_edge(template_reader *reader, const xml_element *element)
{
    xta_parser *parser = reader->parser;
    edge_syntax made = {.place = element->place};
    made.source = referred(reader, element, "source");
    made.target = referred(reader, element, "target");
    const location_syntax *locations = reader->automaton->locations.items;
    region where = {.template_name = reader->name};
    where.owner =
        arena_format(parser->arena, "the edge %s -> %s", shown_name(&locations[made.source]),
                     shown_name(&locations[made.target]));
    where.label = "the selection";
    if (start_on_label(reader, element, "select", where)) {
        xta_selections(parser, &made);
        end_label(parser);
    }
    where.label = "the guard";
    if (start_on_label(reader, element, "guard", where)) {
        xta_guard(parser, &made);
        end_label(parser);
    }
    where.label = "the synchronisation";
    if (start_on_label(reader, element, "synchronisation", where)) {
        xta_synchronisation(parser, &made);
        end_label(parser);
    }
    where.label = "the update";
    if (start_on_label(reader, element, "assignment", where)) {
        xta_update(parser, &made);
        end_label(parser);
    }
    vec_push(parser->arena, &reader->automaton->edges, made);
}

static void read_automaton(template_reader *reader, const xml_element *element)
{
    xta_parser *parser = reader->parser;
    region where = {.label = "the declarations", .template_name = reader->name};
    vec_each (child, &element->children)
        if (xml_is(*child, "declaration") && start_on(parser, *child, where))
            while (!cursor_at(&parser->cursor, TOKEN_END))
                if (!cursor_accept(&parser->cursor, T_SEMICOLON))
                    xta_declaration(parser, &reader->automaton->locals);
    vec_each (child, &element->children)
        if (xml_is(*child, "location") || xml_is(*child, "branchpoint"))
            read_location(reader, *child);
    vec_each (child, &element->children)
        if (xml_is(*child, "transition"))
            read_edge(reader, *child);
    if (xml_child(element, "init"))
        reader->automaton->initial = referred(reader, element, "init");
    else
        reader->automaton->initial = NO_INITIAL_LOCATION;
}

static void read_template(xta_parser *parser, const xml_element *element)
{
    token named = {.text = name_of(parser, element), .place = element->place};
    if (!named.text)
        refuse(parser->cursor.messages, element->place, "this template has no name");
    declaration *made = xta_new_declaration(parser, DECLARE_TEMPLATE, &named);
    template_reader reader = {.parser = parser, .name = named.text->text};
    made->automaton = reader.automaton = arena_new(parser->arena, automaton_syntax);
    add_region(parser, element, (region){.template_name = reader.name});
    parser->template_changes = arena_new(parser->arena, map);
    region where = {.label = "the parameters", .template_name = reader.name};
    if (start_on(parser, xml_child(element, "parameter"), where)) {
        xta_parameters(parser, &made->parameters);
        xta_expect_end(parser);
    }
    read_automaton(&reader, element);
    parser->template_changes = NULL;
    vec_push(parser->arena, &parser->model->declarations, made);
}

static void read_declarations(xta_parser *parser, const xml_element *root, const char *tag,
                              const char *label)
{
    vec_each (child, &root->children) {
        if (xml_is(*child, tag) && start_on(parser, *child, (region){.label = label})) {
            xta_global_declarations(parser);
            xta_expect_end(parser);
        }
    }
}

static mapped_text mapped_copy(arena *arena, const mapped_text *text)
{
    mapped_text copy = {0};
    text_append(arena, &copy.bytes, text->bytes.items, text->bytes.count);
    vec_each (piece, &text->pieces)
        vec_push(arena, &copy.pieces, *piece);
    return copy;
}

static void keep_queries(xta_parser *parser, const xml_element *list)
{
    vec_each (child, &list->children) {
        const xml_element *formula = xml_child(*child, "formula");
        if (formula)
            vec_push(parser->arena, &parser->model->queries,
                     (query_syntax){.text = mapped_copy(parser->arena, &formula->text)});
    }
}

void xta_read_xml(xta_parser *parser, const source *file)
{
    diagnostics *messages = parser->cursor.messages;
    arena *scratch = arena_open_scratch(arena_budget(parser->arena));
    xml_document document = xml_read(scratch, xml_decode(parser->arena, file, messages), messages);
    const xml_element *root = document.root;
    if (!xml_is(root, "nta"))
        refuse(messages, root->place, "this is no UPPAAL model, which would start with `<nta>`");
    /* UPPAAL 4.1 and later name flat-1_2.dtd and later. */
    if (document.dtd && (strstr(document.dtd, "flat-1_0") || strstr(document.dtd, "flat-1_1")))
        xta_assume_loose_words(parser);
    read_declarations(parser, root, "declaration", "the global declarations");
    vec_each (child, &root->children) {
        if (xml_is(*child, "template"))
            read_template(parser, *child);
        else if (xml_is(*child, "lsc") && name_of(parser, *child))
            map_insert(parser->arena, &parser->charts, name_of(parser, *child)->id);
    }
    read_declarations(parser, root, "instantiation", "the process assignments");
    xml_element *system = xml_child(root, "system");
    if (!system)
        refuse(messages, root->place, "the model has no `<system>`");
    start_on(parser, system, (region){.label = "the system declarations"});
    xta_system(parser);
    vec_each (child, &root->children)
        if (xml_is(*child, "queries"))
            keep_queries(parser, *child);
    arena_close(scratch);
}
