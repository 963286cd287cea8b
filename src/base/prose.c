#include "base/prose.h"

#include <stdio.h>
#include <string.h>

void prose_add(prose *to, const char *format, ...)
{
    for (size_t length = 0;;) {
        vec_reserve(to->arena, &to->bytes, to->bytes.count + length + 1);
        size_t room = to->bytes.capacity - to->bytes.count;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)vsnprintf(to->bytes.items + to->bytes.count, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            to->bytes.count += length;
            return;
        }
    }
}

void prose_put(prose *to, const char *text)
{
    size_t length = strlen(text);
    vec_reserve(to->arena, &to->bytes, to->bytes.count + length + 1);
    memcpy(to->bytes.items + to->bytes.count, text, length + 1);
    to->bytes.count += length;
}
