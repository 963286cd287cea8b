#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

/* `text` is terminated and lives in the arena. */
static const source *adopt_text(arena *arena, const char *path, const char *text, size_t length)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skipped = strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    source *made = arena_new(arena, source);
    made->path = arena_string(arena, path, strlen(path));
    made->text = text + skipped;
    made->length = (uint32_t)(length - skipped);
    vec_push(arena, &made->line_starts, 0);
    for (uint32_t i = 0; i < made->length; i++)
        if (made->text[i] == '\n' || (made->text[i] == '\r' && made->text[i + 1] != '\n'))
            vec_push(arena, &made->line_starts, i + 1);
    return made;
}

const source *source_from_text(arena *arena, const char *path, const char *text, size_t length)
{
    return adopt_text(arena, path, arena_string(arena, text, length), length);
}

static void close_file(void *descriptor)
{
    if (*(int *)descriptor >= 0)
        close(*(int *)descriptor);
}

const source *source_read(arena *arena, const char *path)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    int *file = arena_new(scratch, int);
    arena_defer(scratch, close_file, file);
    *file = open(path, O_RDONLY | O_CLOEXEC);
    VEC(char) bytes = {0};
    ssize_t got = *file < 0 ? -1 : 1;
    while (got > 0 && bytes.count <= SOURCE_MAX_BYTES) {
        vec_reserve(arena, &bytes, bytes.count + READ_BYTES + 1);
        got = read(*file, bytes.items + bytes.count, READ_BYTES);
        bytes.count += got > 0 ? (size_t)got : 0;
    }
    int cause = got > 0 ? EFBIG : errno;
    arena_close(scratch);
    errno = cause;
    return got == 0 ? adopt_text(arena, path, bytes.items, bytes.count) : NULL;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

position span_position(span place)
{
    const source *in = place.source;
    size_t low = 0, high = in->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (in->line_starts.items[middle] <= place.begin)
            low = middle;
        else
            high = middle;
    }
    uint32_t start = in->line_starts.items[low];
    uint32_t end = start + (uint32_t)strcspn(in->text + start, "\r\n");
    position found = {.line = (uint32_t)low + 1, .column = 1, .whole_line = {in, start, end}};
    for (uint32_t i = start; i < place.begin; i++)
        found.column += !continues_character(in->text[i]);
    return found;
}

span span_join(span first, span last)
{
    if (first.source == last.source && last.end > first.end)
        first.end = last.end;
    return first;
}
