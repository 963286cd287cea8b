#include "cli/modes.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>

#include "cli/save.h"

static mode_function *mode_named(const char *name)
{
    return strcasecmp(name, "nusmv") == 0      ? run_nusmv
           : strcasecmp(name, "verifyta") == 0 ? run_verifyta
                                               : NULL;
}

mode_function *mode_asked(int count, char **arguments, int *skipped)
{
    mode_function *linked = count ? mode_named(basename(arguments[0])) : NULL;
    *skipped = !linked;
    return linked ? linked : count > 1 ? mode_named(arguments[1]) : NULL;
}

void flush_output(const kripke_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    fflush(stdout);
}

void *required(void *allocated)
{
    if (!allocated) {
        complain("there is no memory to go on with");
        exit(EXIT_FAILURE);
    }
    return allocated;
}

char *keep_text(struct obstack *store, const char *text)
{
    return text ? keep_format(store, "%s", text) : NULL;
}

void *keep_zeros(struct obstack *store, size_t count, size_t size)
{
    return memset(obstack_alloc(store, count * size), 0, count * size);
}

char *keep_format(struct obstack *store, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    obstack_vprintf(store, format, arguments);
    va_end(arguments);
    obstack_1grow(store, '\0');
    return obstack_finish(store);
}

void *grown(void *items, size_t count, size_t size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? required(reallocarray(items, count ? 2 * count : 1, size)) : items;
}

/* Each of the `special` characters is written as its counterpart. */
static void put_replacing(FILE *out, const char *text, const char *special,
                          const char *const *counterparts)
{
    while (*text) {
        size_t plain = strcspn(text, special);
        print_bytes(&(screen){.file = out}, PLAIN, text, plain);
        text += plain;
        if (*text)
            fputs(counterparts[strchr(special, *text++) - special], out);
    }
}

void put_text(FILE *out, const char *text)
{
    put_replacing(out, text, "\n", (const char *const[]){"\n"});
}

void put_xml(FILE *out, const char *text)
{
    put_replacing(out, text, "\n&<>\"",
                  (const char *const[]){"\n", "&amp;", "&lt;", "&gt;", "&quot;"});
}

FILE *draft_open(draft *opened)
{
    opened->stream = required(open_memstream(&opened->bytes, &opened->size));
    return opened->stream;
}

static void draft_close(draft *closed)
{
    bool is_whole = !ferror(closed->stream);
    is_whole &= fclose(closed->stream) == 0;
    required(is_whole ? closed->bytes : NULL);
}

bool draft_save(draft *saved, const char *path)
{
    draft_close(saved);
    bool is_saved = !path || save_bytes((kripke_bytes){saved->bytes, saved->size}, path);
    free(saved->bytes);
    return is_saved;
}

void draft_copy(draft *copied, FILE *out)
{
    draft_close(copied);
    fwrite(copied->bytes, 1, copied->size, out);
    free(copied->bytes);
}
