#include "check/picture/dot.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/prose.h"

enum {
    LONGEST_TEXT = 2000, /* escaped, it stays within what Graphviz reads as one string */
    POLL_MILLISECONDS = 50,
    CHUNK_BYTES = 1 << 16,
};

static bool is_utf8(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    if (!*text)
        return true;
    json_t *accepted = json_string(text);
    json_decref(accepted);
    return accepted != NULL;
}

const char *dot_quoted(arena *arena, const char *text)
{
    prose quoted = {.arena = arena};
    bool keeps_high_bytes = is_utf8(text);
    prose_put(&quoted, "\"");
    for (const char *at = text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (at - text >= LONGEST_TEXT && !(keeps_high_bytes && (byte & 0xC0) == 0x80)) {
            prose_put(&quoted, "…");
            break;
        }
        if (byte == '\n')
            prose_put(&quoted, "\\n");
        else if (byte == '&') /* which would begin an entity */
            prose_put(&quoted, "&amp;");
        else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !keeps_high_bytes))
            prose_add(&quoted, "\\\\x%02x", byte);
        else if (byte == '"' || byte == '\\')
            prose_add(&quoted, "\\%c", byte);
        else
            prose_put(&quoted, (char[]){*at, '\0'});
    }
    prose_put(&quoted, "\"");
    return prose_text(&quoted);
}

typedef struct {
    pid_t process; /* or 0 */
    FILE *input;
    int output[2];
} renderer;

static void close_renderer(void *resource)
{
    renderer *closed = resource;
    if (closed->process) {
        kill(closed->process, SIGKILL);
        while (waitpid(closed->process, NULL, 0) < 0 && errno == EINTR)
            ;
    }
    if (closed->input)
        fclose(closed->input);
    for (size_t i = 0; i < 2; i++)
        if (closed->output[i] >= 0)
            close(closed->output[i]);
}

/* Returns 0, or the number of the error. */
static int start_renderer(renderer *started, const char *dot)
{
    started->input = tmpfile();
    if (!started->input || fputs(dot, started->input) == EOF ||
        fseek(started->input, 0, SEEK_SET) != 0 || pipe2(started->output, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(started->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, started->output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process;
    int error =
        posix_spawnp(&process, "dot", &streams, NULL, (char *[]){"dot", "-Tsvg", NULL}, environ);
    posix_spawn_file_actions_destroy(&streams);
    started->process = error ? 0 : process;
    close(started->output[1]);
    started->output[1] = -1;
    return error;
}

static const char *read_picture(arena *arena, int descriptor)
{
    VEC(char) picture = {0};
    for (;;) {
        budget_poll(arena_budget(arena));
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        vec_reserve(arena, &picture, picture.count + CHUNK_BYTES + 1);
        ssize_t count = read(descriptor, picture.items + picture.count, CHUNK_BYTES);
        if (count <= 0)
            return picture.items;
        picture.count += (size_t)count;
    }
}

const char *dot_to_svg(arena *arena, diagnostics *messages, const char *dot)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    renderer *run = arena_new(scratch, renderer);
    *run = (renderer){.output = {-1, -1}};
    arena_defer(scratch, close_renderer, run);
    int error = start_renderer(run, dot);
    const char *picture = error ? "" : read_picture(arena, run->output[0]);
    arena_close(scratch);
    if (strstr(picture, "</svg>"))
        return picture;

    budget_poll(arena_budget(arena));
    char buffer[128];
    diagnose(messages, SEVERITY_ERROR, (span){0}, "Graphviz's program `dot` %s%s",
             error ? "cannot be run: " : "drew no picture",
             error ? strerror_r(error, buffer, sizeof buffer) : "");
    diagnose_hint(messages, "%swrite a .dot file, which any Graphviz viewer opens",
                  error ? "install the package `graphviz`, or " : "");
    refuse_diagnosed(messages);
}
