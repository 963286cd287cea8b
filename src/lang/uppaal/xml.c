#include "lang/uppaal/xml.h"

#include <expat.h>

#include "lang/lexicon.h"

typedef struct {
    arena *arena;
    const source *file;
    diagnostics *messages;
    XML_Parser expat;
    uint32_t skipped; /* bytes of space at the start, which XML does not allow */
    xml_document document;
    xml_element *open;
    bool is_refused;
} xml_reader;

static span event_place(const xml_reader *reader)
{
    XML_Index index = XML_GetCurrentByteIndex(reader->expat);
    uint32_t begin = reader->skipped + (index < 0 ? 0 : (uint32_t)index);
    return (span){reader->file, begin, begin + (uint32_t)XML_GetCurrentByteCount(reader->expat)};
}

static const char *kept(const xml_reader *reader, const char *text)
{
    return arena_string(reader->arena, text, strlen(text));
}

static void on_start(void *argument, const char *tag, const char **attributes)
{
    xml_reader *reader = argument;
    budget_spend(arena_budget(reader->arena), 1);
    xml_element *made = arena_new(reader->arena, xml_element);
    made->tag = kept(reader, tag);
    made->place = event_place(reader);
    size_t count = 0;
    while (attributes[count])
        count++;
    made->attributes = arena_array(reader->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        made->attributes[i] = kept(reader, attributes[i]);
    span inside = {reader->file, made->place.end, made->place.end};
    mapped_append(reader->arena, &made->text, "", 0, inside, true);
    made->parent = reader->open;
    if (reader->open)
        vec_push(reader->arena, &reader->open->children, made);
    else
        reader->document.root = made;
    reader->open = made;
}

static void on_end(void *argument, const char *tag)
{
    (void)tag;
    xml_reader *reader = argument;
    reader->open->end = event_place(reader).end;
    reader->open = reader->open->parent;
}

static void on_text(void *argument, const char *text, int length)
{
    xml_reader *reader = argument;
    if (reader->open->children.count)
        return;
    span origin = event_place(reader);
    bool is_copy = origin.end - origin.begin == (uint32_t)length;
    mapped_append(reader->arena, &reader->open->text, text, (size_t)length, origin, is_copy);
}

static void on_doctype(void *argument, const char *root, const char *address, const char *public_id,
                       int has_subset)
{
    (void)root, (void)public_id, (void)has_subset;
    xml_reader *reader = argument;
    reader->document.dtd = address ? kept(reader, address) : NULL;
}

static void refuse_entity(xml_reader *reader, const char *entity, const char *complaint)
{
    diagnose(reader->messages, SEVERITY_ERROR, event_place(reader), "the XML entity `%s` %s",
             entity, complaint);
    reader->is_refused = true;
    XML_StopParser(reader->expat, XML_FALSE);
}

static void on_entity(void *argument, const char *entity, int is_parameter, const char *value,
                      int length, const char *base, const char *address, const char *public_id,
                      const char *notation)
{
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)address, (void)public_id, (void)notation;
    refuse_entity(argument, entity, "is declared here, but a model may declare none");
}

static void on_unknown_entity(void *argument, const char *entity, int is_parameter)
{
    (void)is_parameter;
    refuse_entity(argument, entity, "is unknown");
}

static void free_expat(void *expat)
{
    XML_ParserFree(expat);
}

static void diagnose_failure(const xml_reader *reader)
{
    enum XML_Error error = XML_GetErrorCode(reader->expat);
    if (error == XML_ERROR_NO_MEMORY)
        budget_stop(arena_budget(reader->arena), STOP_MEMORY);
    span place = event_place(reader);
    place.end = place.begin;
    bool is_cut =
        reader->open && (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN);
    diagnose(reader->messages, SEVERITY_ERROR, place, "this is not valid XML: %s",
             is_cut ? "the file ends too soon" : XML_ErrorString(error));
    if (error == XML_ERROR_INVALID_TOKEN)
        diagnose_hint(reader->messages, "%s",
                      (unsigned char)reader->file->text[place.begin] > 127
                          ? "save the file in the encoding that its first line names"
                          : "in XML, write `<` as `&lt;` and `&` as `&amp;`");
    if (reader->open && (is_cut || error == XML_ERROR_TAG_MISMATCH))
        diagnose(reader->messages, SEVERITY_NOTE, reader->open->place, "this `<%s>` is still open",
                 reader->open->tag);
}

xml_document xml_read(arena *arena, const source *file, diagnostics *messages)
{
    xml_reader reader = {.arena = arena, .file = file, .messages = messages};
    reader.skipped = (uint32_t)(skip_spaces(file->text) - file->text);
    reader.expat = XML_ParserCreate(NULL);
    if (!reader.expat)
        budget_stop(arena_budget(arena), STOP_MEMORY);
    arena_defer(arena, free_expat, reader.expat);
    XML_SetUserData(reader.expat, &reader);
    XML_SetElementHandler(reader.expat, on_start, on_end);
    XML_SetCharacterDataHandler(reader.expat, on_text);
    XML_SetStartDoctypeDeclHandler(reader.expat, on_doctype);
    XML_SetEntityDeclHandler(reader.expat, on_entity);
    XML_SetSkippedEntityHandler(reader.expat, on_unknown_entity);
    if (XML_Parse(reader.expat, file->text + reader.skipped, (int)(file->length - reader.skipped),
                  XML_TRUE) == XML_STATUS_OK)
        return reader.document;
    if (!reader.is_refused)
        diagnose_failure(&reader);
    refuse_diagnosed(messages);
}

const char *xml_attribute(const xml_element *element, const char *name)
{
    for (const char **each = element->attributes; *each; each += 2)
        if (strcmp(*each, name) == 0)
            return each[1];
    return NULL;
}

xml_element *xml_child(const xml_element *element, const char *tag)
{
    vec_each (child, &element->children)
        if (xml_is(*child, tag))
            return *child;
    return NULL;
}
