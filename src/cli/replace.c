#include "cli/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/paths.h"
#include "cli/terminal.h"

/* Those of the file that is replaced, or else those of any new file. */
static mode_t permissions_for(const char *path)
{
    struct stat existing;
    mode_t mask = umask(0);
    umask(mask);
    return stat(path, &existing) == 0 ? existing.st_mode & 0777 : 0666 & ~mask;
}

/* Closes the descriptor. */
static saving write_file(int descriptor, file_writer *write, void *context)
{
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        close(descriptor);
        return SAVING_FAILED;
    }
    saving result = write(file, context);
    if (result == SAVING_DONE &&
        (fflush(file) != 0 || ferror(file) || (fsync(descriptor) != 0 && errno != EINVAL)))
        result = SAVING_FAILED;
    return fclose(file) != 0 && result == SAVING_DONE ? SAVING_FAILED : result;
}

static const char *open_draft;

void discard_draft(void)
{
    if (open_draft)
        unlink(open_draft);
}

static saving replace_file(const char *path, file_writer *write, void *context)
{
    char *draft;
    if (asprintf(&draft, "%s.XXXXXX", path) < 0)
        return SAVING_FAILED;
    int descriptor = mkstemp(draft);
    open_draft = descriptor >= 0 ? draft : NULL;
    saving result = descriptor >= 0 ? write_file(descriptor, write, context) : SAVING_FAILED;
    if (result == SAVING_DONE &&
        (chmod(draft, permissions_for(path)) != 0 || rename(draft, path) != 0))
        result = SAVING_FAILED;
    int cause = errno;
    if (result != SAVING_DONE)
        discard_draft();
    open_draft = NULL;
    free(draft);
    errno = cause;
    return result;
}

/* A device, a pipe or our own output is written to, and never replaced. Nor is a link. */
static saving write_to(const char *path, file_writer *write, void *context)
{
    fflush(stdout);
    struct stat found;
    bool is_output = is_same_file(path, "/dev/stdout"),
         is_errors = is_same_file(path, "/dev/stderr");
    if (is_output || is_errors || (stat(path, &found) == 0 && !S_ISREG(found.st_mode))) {
        int descriptor = is_output   ? dup(STDOUT_FILENO)
                         : is_errors ? dup(STDERR_FILENO)
                                     : open(path, O_WRONLY | O_CLOEXEC);
        return descriptor >= 0 ? write_file(descriptor, write, context) : SAVING_FAILED;
    }
    char *target = realpath(path, NULL);
    saving result = replace_file(target ? target : path, write, context);
    free(target);
    return result;
}

bool save_file(const char *path, file_writer *write, void *context)
{
    saving result = write_to(path, write, context);
    if (result == SAVING_FAILED)
        complain("cannot save `%s`: %s", path, strerror(errno));
    return result == SAVING_DONE;
}
