/* A folder of checkpoints belongs to one check, and to one run of it at a time. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/checkpoint_parts.h"

#define LOCK_NAME "checkpoints.lock"
#define NAME_PATTERN "???????????????[0-9a-f]-[0-9]*" CHECKPOINT_SUFFIX

static _Noreturn void refuse_folder(const checkpoints *in, const char *why)
{
    refuse(in->ranks->messages, (span){0}, "cannot keep checkpoints in `%s`: %s",
           in->options.folder, why);
}

/* Two runs would write into one draft. Each rank locks a byte of its own, since the ranks may or
 * may not share the folder. A file system that has no locks goes without. */
static void lock_folder(checkpoints *in)
{
    const char *folder = in->options.folder;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        refuse_folder(in, strerror(errno));
    const char *path = arena_format(in->arena, "%s/" LOCK_NAME, folder);
    in->lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (in->lock < 0 || access(folder, W_OK) != 0)
        refuse_folder(in, strerror(errno));
    struct flock byte = {.l_type = F_WRLCK, .l_start = in->ranks->own, .l_len = 1};
    if (fcntl(in->lock, F_OFD_SETLK, &byte) != 0 && (errno == EAGAIN || errno == EACCES))
        refuse_folder(in, "another check is using it");
}

static void close_listing(void *resource)
{
    closedir(resource);
}

static void require_own_files(const checkpoints *in)
{
    arena *scratch = arena_open_scratch(in->budget);
    DIR *listing = opendir(in->options.folder);
    if (!listing)
        refuse_folder(in, strerror(errno));
    arena_defer(scratch, close_listing, listing);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fnmatch(NAME_PATTERN, entry->d_name, 0) == 0)
            checkpoint_require_own(in, entry->d_name);
    arena_close(scratch);
}

void checkpoints_open(arena *arena, fleet *ranks, const checkpoint_options *options)
{
    checkpoints *made = ranks->checkpoints = arena_new(arena, checkpoints);
    *made = (checkpoints){*options,   ranks,
                          arena,      arena_budget(arena),
                          .lock = -1, .due = clock_seconds() + options->seconds_between};
    lock_folder(made);
    require_own_files(made);
}

void checkpoints_close(checkpoints *closed)
{
    if (closed && closed->lock >= 0)
        close(closed->lock);
}

void checkpoints_sync_folder(const checkpoints *in)
{
    int folder = open(in->options.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

uint64_t checkpoint_name(checkpoints *in, uint64_t signature)
{
    uint64_t earlier = in ? map_insert(in->arena, &in->names, signature >> 1)->number++ : 0;
    return earlier ? checkpoint_hash(signature, &earlier, sizeof earlier) : signature;
}
