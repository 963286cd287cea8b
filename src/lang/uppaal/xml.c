#include "lang/uppaal/xml.h"

#include <expat.h>

#include "lang/lexicon.h"
#include "lang/spelling.h"

typedef struct {
    arena *arena;
    const source *file;
    diagnostics *messages;
    XML_Parser expat;
    uint32_t skipped; /* bytes of space at the start, which XML does not allow */
    xml_document document;
    xml_element *open;
    stop_reason stop;
} xml_reader;

typedef struct {
    xml_reader *reader;
    const char *text; /* a tag, an address, an entity or character data */
    int length;       /* of the last */
    const char **attributes;
    const char *complaint;
} event;

/* A parser that has been jumped out of cannot be freed, so a stop waits until it has returned. */
static void handle(job_function *job, event met)
{
    xml_reader *reader = met.reader;
    if (reader->stop != STOP_NONE)
        return;
    reader->stop = budget_run(arena_budget(reader->arena), UNLIMITED_EFFORT, job, &met);
    if (reader->stop != STOP_NONE)
        XML_StopParser(reader->expat, XML_FALSE);
}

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

static void open_element(void *argument)
{
    const event *met = argument;
    xml_reader *reader = met->reader;
    const char **attributes = met->attributes;
    budget_spend(arena_budget(reader->arena), 1);
    xml_element *made = arena_new(reader->arena, xml_element);
    made->tag = kept(reader, met->text);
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

static void on_start(void *reader, const char *tag, const char **attributes)
{
    handle(open_element, (event){reader, tag, .attributes = attributes});
}

static void on_end(void *argument, const char *tag)
{
    (void)tag;
    xml_reader *reader = argument;
    if (reader->stop != STOP_NONE)
        return;
    reader->open->end = event_place(reader).end;
    reader->open = reader->open->parent;
}

static void add_text(void *argument)
{
    const event *met = argument;
    xml_reader *reader = met->reader;
    span origin = event_place(reader);
    bool is_copy = origin.end - origin.begin == (uint32_t)met->length;
    if (!reader->open->children.count)
        mapped_append(reader->arena, &reader->open->text, met->text, (size_t)met->length, origin,
                      is_copy);
}

static void on_text(void *reader, const char *text, int length)
{
    handle(add_text, (event){reader, text, .length = length});
}

static void keep_address(void *argument)
{
    const event *met = argument;
    met->reader->document.dtd = met->text ? kept(met->reader, met->text) : NULL;
}

static void on_doctype(void *reader, const char *root, const char *address, const char *public_id,
                       int has_subset)
{
    (void)root, (void)public_id, (void)has_subset;
    handle(keep_address, (event){reader, .text = address});
}

static void refuse_entity(void *argument)
{
    const event *met = argument;
    refuse(met->reader->messages, event_place(met->reader), "the XML entity `%s` %s", met->text,
           met->complaint);
}

static void on_entity(void *reader, const char *entity, int is_parameter, const char *value,
                      int length, const char *base, const char *address, const char *public_id,
                      const char *notation)
{
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)address, (void)public_id, (void)notation;
    handle(refuse_entity,
           (event){reader, entity, .complaint = "is declared here, but a model may declare none"});
}

static void on_unknown_entity(void *reader, const char *entity, int is_parameter)
{
    (void)is_parameter;
    handle(refuse_entity, (event){reader, entity, .complaint = "is unknown"});
}

static void free_expat(void *holder)
{
    XML_ParserFree(*(XML_Parser *)holder);
}

static void diagnose_failure(const xml_reader *reader)
{
    enum XML_Error error = XML_GetErrorCode(reader->expat);
    if (error == XML_ERROR_NO_MEMORY)
        budget_stop(arena_budget(reader->arena), STOP_MEMORY);
    span place = event_place(reader);
    place.end = place.begin;
    refuse_if_pasted(reader->messages, place);
    bool is_cut =
        reader->open && (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN);
    diagnose(reader->messages, SEVERITY_ERROR, place, "this is not valid XML: %s",
             is_cut ? "the file ends too soon" : XML_ErrorString(error));
    if (error == XML_ERROR_INVALID_TOKEN)
        diagnose_hint(reader->messages, "in XML, write `<` as `&lt;` and `&` as `&amp;`");
    if (reader->open && (is_cut || error == XML_ERROR_TAG_MISMATCH))
        diagnose(reader->messages, SEVERITY_NOTE, reader->open->place, "this `<%s>` is still open",
                 reader->open->tag);
}

/* The name in `<?xml version="1.0" encoding="NAME"?>`; empty if there is none. */
static span declared_encoding(const source *file)
{
    const char *start = skip_spaces(file->text), *end = strchrnul(start, '>');
    const char *at = strncmp(start, "<?xml", strlen("<?xml")) == 0
                         ? memmem(start, (size_t)(end - start), "encoding", strlen("encoding"))
                         : NULL;
    at = at ? at + strcspn(at, "\"'>") : end;
    if (at == end)
        return (span){0};
    uint32_t begin = (uint32_t)(at + 1 - file->text);
    return (span){file, begin, begin + (uint32_t)strcspn(at + 1, "\"'>/")};
}

/* Expat knows few encodings, and messages quote the file's lines. */
static const source *as_utf8(arena *arena, const source *file, diagnostics *messages)
{
    span named = declared_encoding(file);
    if (named.end == named.begin)
        return source_decode(arena, file, "UTF-8");
    const char *encoding = arena_string(arena, file->text + named.begin, named.end - named.begin);
    const source *decoded = source_decode(arena, file, encoding);
    if (!decoded)
        refuse(messages, named, "the encoding `%s` is unknown; save the file as UTF-8", encoding);
    /* A text that says it is UTF-16, and could be read this far, no longer is. */
    return *skip_spaces(decoded->text) == '<' ? decoded : source_decode(arena, file, "UTF-8");
}

const source *xml_decode(arena *arena, const source *file, diagnostics *messages)
{
    file = as_utf8(arena, file, messages);
    if (!file) /* iconv has UTF-8 built in */
        budget_stop(arena_budget(arena), STOP_MEMORY);
    return file;
}

xml_document xml_read(arena *arena, const source *file, diagnostics *messages)
{
    xml_reader reader = {.arena = arena, .file = file, .messages = messages};
    reader.skipped = (uint32_t)(skip_spaces(file->text) - file->text);
    XML_Parser *holder = arena_new(arena, XML_Parser);
    arena_defer(arena, free_expat, holder);
    reader.expat = *holder = XML_ParserCreate("UTF-8");
    if (!reader.expat)
        budget_stop(arena_budget(arena), STOP_MEMORY);
    XML_SetUserData(reader.expat, &reader);
    XML_SetElementHandler(reader.expat, on_start, on_end);
    XML_SetCharacterDataHandler(reader.expat, on_text);
    XML_SetStartDoctypeDeclHandler(reader.expat, on_doctype);
    XML_SetEntityDeclHandler(reader.expat, on_entity);
    XML_SetSkippedEntityHandler(reader.expat, on_unknown_entity);
    if (XML_Parse(reader.expat, file->text + reader.skipped, (int)(file->length - reader.skipped),
                  XML_TRUE) == XML_STATUS_OK)
        return reader.document;
    if (reader.stop != STOP_NONE)
        budget_stop(arena_budget(arena), reader.stop);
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
