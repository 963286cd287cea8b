#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16,
    STRETCH_BYTES = 240, /* so that one byte can count its lines */
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool ends_line(const char *at)
{
    return (at[0] == '\n') | ((at[0] == '\r') & (at[1] != '\n'));
}

static uint8_t count_line_ends(const char *text, size_t length)
{
    uint8_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += ends_line(text + i);
    return count;
}

/* `text` is terminated and lives in the arena. */
static source *adopt_text(arena *arena, const char *path, const char *text, size_t length)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skipped = strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    source *made = arena_new(arena, source);
    made->path = arena_string(arena, path, strlen(path));
    made->text = text + skipped;
    made->length = (uint32_t)(length - skipped);
    uint32_t lines = 0;
    vec_push(arena, &made->lines_before, lines);
    for (uint32_t i = 0; made->length - i >= STRETCH_BYTES; i += STRETCH_BYTES)
        vec_push(arena, &made->lines_before,
                 lines += count_line_ends(made->text + i, STRETCH_BYTES));
    return made;
}

const source *source_from_text(arena *arena, const char *path, const char *text, size_t length)
{
    return adopt_text(arena, path, arena_string(arena, text, length), length);
}

const source *source_from_excerpt(arena *arena, const char *path, const char *text, size_t length,
                                  uint32_t first_line)
{
    source *made = adopt_text(arena, path, arena_string(arena, text, length), length);
    vec_each (lines, &made->lines_before)
        *lines += first_line - 1;
    return made;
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
    struct stat status;
    size_t size = got > 0 && fstat(*file, &status) == 0 ? (size_t)status.st_size : 0;
    if (size && size <= SOURCE_MAX_BYTES)
        vec_reserve(arena, &bytes, size + READ_BYTES + 1);
    while (got > 0 && size <= SOURCE_MAX_BYTES && bytes.count <= SOURCE_MAX_BYTES) {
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
    uint32_t start = place.begin, rest = place.begin % STRETCH_BYTES;
    uint32_t line = 1 + in->lines_before.items[place.begin / STRETCH_BYTES] +
                    count_line_ends(in->text + place.begin - rest, rest);
    while (start && !ends_line(in->text + start - 1))
        start--;
    uint32_t end = start + (uint32_t)strcspn(in->text + start, "\r\n");
    position found = {.line = line, .column = 1, .whole_line = {in, start, end}};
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
