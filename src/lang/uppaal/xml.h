/* XML as a tree of elements whose texts remember their places in the file. */
#pragma once

#include "base/diagnostic.h"
#include "lang/text.h"

typedef struct xml_element {
    const char *tag;
    const char **attributes; /* names and values in turn, then NULL */
    span place;              /* of the start tag */
    uint32_t end;            /* of the whole element */
    mapped_text text;        /* what comes before any child */
    VEC(struct xml_element *) children;
    struct xml_element *parent;
} xml_element;

typedef struct {
    xml_element *root;
    const char *dtd; /* its address, which is never loaded; NULL if there is none */
} xml_document;

/* The file as UTF-8, from the encoding that it declares. */
const source *xml_decode(arena *arena, const source *file, diagnostics *messages);

/* Takes a decoded file. Refuses what is not well formed, and any entity but XML's own. */
xml_document xml_read(arena *arena, const source *file, diagnostics *messages);

/* Each is NULL if there is none. */
const char *xml_attribute(const xml_element *element, const char *name);
xml_element *xml_child(const xml_element *element, const char *tag);

static inline bool xml_is(const xml_element *element, const char *tag)
{
    return strcmp(element->tag, tag) == 0;
}
