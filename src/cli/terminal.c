#include "cli/terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "cli/last_resort.h"

enum {
    DEFAULT_WIDTH = 100,
    TAB_WIDTH = 4,
    LINE_BYTES = 256, /* a longer piece goes on the heap */
};

screen screen_of(FILE *file)
{
    screen made = {.file = file, .width = DEFAULT_WIDTH};
    const char *kind = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    made.is_terminal = isatty(fileno(file)) && !(kind && strcmp(kind, "dumb") == 0);
    made.has_colour = made.is_terminal && !(no_colour && *no_colour);
    struct winsize size;
    if (made.is_terminal && ioctl(fileno(file), TIOCGWINSZ, &size) == 0 && size.ws_col)
        made.width = size.ws_col;
    return made;
}

static size_t plain_length(const char *bytes, size_t length)
{
    size_t plain = 0;
    while (plain < length && bytes[plain] >= ' ' && bytes[plain] <= '~')
        plain++;
    return plain;
}

/* Characters of no width are escaped too, since some of them reorder the line. */
static size_t print_escaped(FILE *file, const char *bytes, size_t length)
{
    size_t columns = 0;
    for (size_t at = 0, size; at < length; at += size) {
        size = plain_length(bytes + at, length - at);
        if (size) {
            fwrite(bytes + at, 1, size, file);
            columns += size;
            continue;
        }
        wchar_t character = (unsigned char)bytes[at];
        size = character < 128 ? 1 : mbrtowc(&character, bytes + at, length - at, &(mbstate_t){0});
        int width = size <= length - at ? wcwidth(character) : 0;
        if (width > 0) {
            fwrite(bytes + at, 1, size, file);
        } else {
            size = 1;
            width = bytes[at] == '\t' ? fprintf(file, "%*s", TAB_WIDTH, "")
                                      : fprintf(file, "\\x%02x", (unsigned char)bytes[at]);
        }
        columns += width > 0 ? (size_t)width : 0;
    }
    return columns;
}

size_t print_bytes(const screen *out, style look, const char *bytes, size_t length)
{
    static const char *const CODES[] = {[BOLD] = "1",     [FAINT] = "2",     [RED] = "1;31",
                                        [GREEN] = "1;32", [YELLOW] = "1;33", [CYAN] = "36"};
    bool is_styled = out->has_colour && look != PLAIN;
    if (is_styled)
        fprintf(out->file, "\033[%sm", CODES[look]);
    size_t columns = print_escaped(out->file, bytes, length);
    if (is_styled)
        fputs("\033[0m", out->file);
    return columns;
}

__attribute__((format(printf, 3, 0))) static size_t
print_list(const screen *out, style look, const char *format, va_list arguments)
{
    char line[LINE_BYTES], *text = line;
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(line, sizeof line, format, arguments);
    if (length >= LINE_BYTES)
        length = vasprintf(&text, format, again);
    va_end(again);
    if (length < 0)
        die_without_memory();
    bool ends_line = *format && format[strlen(format) - 1] == '\n';
    size_t columns = print_bytes(out, look, text, (size_t)length - ends_line);
    if (ends_line)
        fputc('\n', out->file);
    if (text != line)
        free(text);
    return columns;
}

size_t print(const screen *out, style look, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t columns = print_list(out, look, format, arguments);
    va_end(arguments);
    return columns;
}

void complain(const char *format, ...)
{
    fflush(stdout);
    screen errors = screen_of(stderr);
    print(&errors, BOLD, "kripke: ");
    print(&errors, RED, "error: ");
    va_list arguments;
    va_start(arguments, format);
    print_list(&errors, PLAIN, format, arguments);
    va_end(arguments);
    print(&errors, PLAIN, "\n");
}

size_t byte_order_mark_size(const char *text)
{
    static const char MARK[] = "\xef\xbb\xbf";
    return strncmp(text, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0;
}
