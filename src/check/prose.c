#include "check/prose.h"

#include <string.h>

void prose_add(prose *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *piece = arena_vformat(to->arena, format, arguments);
    va_end(arguments);
    size_t length = strlen(piece);
    vec_reserve(to->arena, &to->bytes, to->bytes.count + length + 1);
    memcpy(to->bytes.items + to->bytes.count, piece, length + 1);
    to->bytes.count += length;
}
