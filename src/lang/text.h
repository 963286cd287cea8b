/* Text that is put together from pieces of sources, and remembers where each piece came from. */
#pragma once

#include <string.h>

#include "base/source.h"

typedef VEC(char) text_buffer;

/* Keeps the buffer terminated. */
static inline void text_append(arena *arena, text_buffer *buffer, const char *bytes, size_t length)
{
    vec_reserve(arena, buffer, buffer->count + length + 1);
    memcpy(buffer->items + buffer->count, bytes, length);
    buffer->count += length;
    buffer->items[buffer->count] = '\0';
}

typedef struct {
    uint32_t start; /* in the text; a piece runs up to the next one */
    span origin;
    bool is_copy; /* byte for byte; otherwise every byte stands for the whole origin */
} text_piece;

typedef struct {
    text_buffer bytes;
    VEC(text_piece) pieces; /* at least one */
} mapped_text;

static inline void mapped_append(arena *arena, mapped_text *text, const char *bytes, size_t length,
                                 span origin, bool is_copy)
{
    vec_push(arena, &text->pieces, (text_piece){(uint32_t)text->bytes.count, origin, is_copy});
    text_append(arena, &text->bytes, bytes, length);
}
