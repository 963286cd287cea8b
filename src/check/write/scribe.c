#include "check/write/scribe.h"

#include <stdlib.h>
#include <string.h>

void scribe_set(scribe *by, json_t *object, const char *key, json_t *value)
{
    by->failed |= json_object_set_new(object, key, value) != 0;
}

json_t *scribe_append(scribe *by, json_t *array, json_t *value)
{
    bool failed = json_array_append_new(array, value) != 0;
    by->failed |= failed;
    return failed ? NULL : value;
}

json_t *scribe_text(const char *text)
{
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at > 127)
            *at = '?';
    value = json_string(plain);
    free(plain);
    return value;
}

void scribe_set_text(scribe *by, json_t *object, const char *key, const char *text)
{
    if (text)
        scribe_set(by, object, key, scribe_text(text));
}

void scribe_set_number(scribe *by, json_t *object, const char *key, size_t number)
{
    scribe_set(by, object, key, json_integer((json_int_t)number));
}

void scribe_set_place(scribe *by, json_t *object, kripke_place place)
{
    if (!place.file)
        return;
    scribe_set_text(by, object, "file", place.file);
    scribe_set_number(by, object, "line", place.line);
    scribe_set_number(by, object, "column", place.column);
}

void scribe_set_stretch(scribe *by, json_t *object, kripke_place place)
{
    scribe_set_place(by, object, place);
    size_t column = place.column;
    for (size_t i = place.begin; i < place.end; i++)
        column += ((unsigned char)place.text[i] & 0xC0) != 0x80;
    if (place.file)
        scribe_set_number(by, object, "end_column", column);
}

json_t *scribe_property(scribe *by, const kripke_property *told)
{
    json_t *object = json_object();
    scribe_set_number(by, object, "number", told->number);
    scribe_set_text(by, object, "name", told->name);
    scribe_set_text(by, object, "instance", told->instance);
    scribe_set_text(by, object, "text", told->text);
    scribe_set_text(by, object, "kind", told->kind);
    scribe_set_place(by, object, told->place);
    return object;
}

static int put_piece(const char *bytes, size_t size, void *stream)
{
    return fwrite_unlocked(bytes, 1, size, stream) == size ? 0 : -1;
}

/* Jansson writes a few bytes at a time, and a lock for each would take most of the time. */
void scribe_open(scribe *by, const char *before, json_t *object)
{
    flockfile(by->stream);
    fputs_unlocked(before, by->stream);
    fputc_unlocked('{', by->stream);
    by->failed |= json_dump_callback(object, put_piece, by->stream,
                                     JSON_EMBED | JSON_REAL_PRECISION(12)) != 0;
    funlockfile(by->stream);
    json_decref(object);
}

bool scribe_finish(scribe *by)
{
    return fputc('\n', by->stream) != EOF && !by->failed && !ferror(by->stream);
}
