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

static inline mapped_text mapped_source(arena *arena, const source *file)
{
    mapped_text text = {0};
    mapped_append(arena, &text, file->text, file->length, (span){file, 0, file->length}, true);
    return text;
}

/* Where the byte at `offset` came from. `*piece` only moves forwards. */
static inline span mapped_origin(const mapped_text *text, size_t *piece, size_t offset)
{
    while (*piece + 1 < text->pieces.count && text->pieces.items[*piece + 1].start <= offset)
        ++*piece;
    const text_piece *holder = &text->pieces.items[*piece];
    if (!holder->is_copy)
        return holder->origin;
    uint32_t begin = holder->origin.begin + (uint32_t)offset - holder->start;
    return (span){holder->origin.source, begin, begin + (begin < holder->origin.end)};
}
