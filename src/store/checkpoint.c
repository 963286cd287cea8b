#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "store/checkpoint_parts.h"

enum {
    FORMAT_VERSION = 2,
    BLOCK_BYTES = 1 << 16,
};

#define MAGIC "KRIPKECP"
#define DRAFT_SUFFIX ".new"

/* A file is this, what the search wrote, and a hash of both. From format 2 on, that is also of the
 * search and the rank, so a file is of no use under another's name. */
typedef struct {
    char magic[8];
    uint32_t version, rank_count;
    uint64_t identity;
    uint64_t generation; /* the same in the files that were saved together, and higher in later */
} header;

struct checkpoint_file {
    const checkpoints *in;
    const char *path;
    FILE *stream;
    uint32_t format;
    XXH64_state_t hash;
};

uint64_t checkpoint_hash(uint64_t hash, const void *bytes, size_t size)
{
    return XXH64(bytes ? bytes : "", size, hash);
}

static void close_file(void *resource)
{
    checkpoint_file *closed = resource;
    if (closed->stream)
        fclose(closed->stream);
    closed->stream = NULL;
}

/* Its stream is NULL, with `errno` set, if it cannot be opened. */
static checkpoint_file *open_file(arena *arena, const checkpoints *in, const char *path,
                                  const char *mode)
{
    checkpoint_file *made = arena_new(arena, checkpoint_file);
    *made = (checkpoint_file){in, .path = path};
    arena_defer(arena, close_file, made);
    made->stream = fopen(path, mode);
    return made;
}

static const char *path_of(arena *arena, const checkpoints *in, uint64_t search, const char *suffix)
{
    return arena_format(arena, "%s/%016" PRIx64 "-%u" CHECKPOINT_SUFFIX "%s", in->options.folder,
                        search, in->ranks->own, suffix);
}

static uint64_t identity_for(const checkpoint_file *file)
{
    const checkpoint_options *of = &file->in->options;
    return file->format == 1 ? of->identity
                             : checkpoint_hash(of->identity, &of->selection, sizeof of->selection);
}

static void begin_hash(checkpoint_file *file, uint64_t search)
{
    XXH64_reset(&file->hash, file->format == 1 ? 0 : search + file->in->ranks->own);
}

/* A long search must not keep it to its end, which may be a crash. */
static void announce_warning(const checkpoints *in)
{
    in->options.on_warning(in->options.context);
}

void checkpoint_refuse(const checkpoint_file *file, const char *what)
{
    diagnostics *messages = file->in->ranks->messages;
    diagnose(messages, SEVERITY_ERROR, (span){0}, "the checkpoint `%s` %s", file->path, what);
    diagnose_hint(messages,
                  "to start afresh, name another folder or delete the checkpoints in this one");
    refuse_diagnosed(messages);
}

/* ---- Reading ---- */

void checkpoint_get(checkpoint_file *from, void *bytes, size_t size)
{
    if (size && fread(bytes, size, 1, from->stream) != 1)
        checkpoint_refuse(from, "is damaged");
}

uint64_t checkpoint_get_number(checkpoint_file *from)
{
    uint64_t number;
    checkpoint_get(from, &number, sizeof number);
    return number;
}

uint32_t checkpoint_format(const checkpoint_file *read)
{
    return read->format;
}

static header read_header(checkpoint_file *from)
{
    header read;
    checkpoint_get(from, &read, sizeof read);
    if (memcmp(read.magic, MAGIC, sizeof read.magic) != 0 || !read.version)
        checkpoint_refuse(from, "is damaged");
    from->format = read.version;
    if (read.version > FORMAT_VERSION)
        checkpoint_refuse(from, "is from a later version of Kripke");
    if (read.identity != identity_for(from))
        checkpoint_refuse(from, "is of another model, or of other properties or options");
    if (read.rank_count != from->in->ranks->count)
        checkpoint_refuse(from, "was saved by another number of ranks");
    return read;
}

/* Before anything in it is believed. */
static void require_whole(checkpoint_file *file, uint64_t search)
{
    read_header(file);
    fseek(file->stream, 0, SEEK_SET);
    begin_hash(file, search);
    char block[BLOCK_BYTES];
    struct stat status;
    if (fstat(fileno(file->stream), &status) != 0 ||
        (size_t)status.st_size < sizeof(header) + sizeof(uint64_t))
        checkpoint_refuse(file, "is damaged");
    for (size_t left = (size_t)status.st_size - sizeof(uint64_t), size; left; left -= size) {
        size = left < sizeof block ? left : sizeof block;
        checkpoint_get(file, block, size);
        XXH64_update(&file->hash, block, size);
    }
    if (checkpoint_get_number(file) != XXH64_digest(&file->hash))
        checkpoint_refuse(file, "is damaged");
    fseek(file->stream, 0, SEEK_SET);
}

/* 0 if there is no such file. */
static uint64_t generation_of(checkpoint_file *file)
{
    if (!file->stream && errno != ENOENT)
        checkpoint_refuse(file, "cannot be read");
    return file->stream ? read_header(file).generation : 0;
}

void checkpoint_require_own(const checkpoints *in, const char *name)
{
    arena *scratch = arena_open_scratch(in->budget);
    generation_of(
        open_file(scratch, in, arena_format(scratch, "%s/%s", in->options.folder, name), "rbe"));
    arena_close(scratch);
}

/* Returns 0, or else the error. */
static int put_in_place(const checkpoint_file *draft, const char *path)
{
    if (rename(draft->path, path) != 0)
        return errno;
    checkpoints_sync_folder(draft->in);
    return 0;
}

bool checkpoint_load(checkpoints *in, uint64_t search, checkpoint_job *read, void *context)
{
    if (!in)
        return false;
    arena *scratch = arena_open_scratch(in->budget);
    const char *path = path_of(scratch, in, search, "");
    uint64_t own = generation_of(open_file(scratch, in, path, "rbe"));
    uint64_t latest = fleet_greatest(in->ranks, own);
    if (latest) {
        /* Every draft was whole before any rank renamed its own. */
        const char *draft = path_of(scratch, in, search, DRAFT_SUFFIX);
        bool takes_draft = own != latest && access(draft, F_OK) == 0;
        checkpoint_file *file = open_file(scratch, in, takes_draft ? draft : path, "rbe");
        if (!file->stream)
            checkpoint_refuse(file, "is missing");
        require_whole(file, search);
        if (read_header(file).generation != latest)
            checkpoint_refuse(file, "is older than those of other ranks");
        if (takes_draft && put_in_place(file, path))
            checkpoint_refuse(file, "cannot be renamed");
        read(file, context);
        in->generation = latest > in->generation ? latest : in->generation;
    }
    if (latest && !in->has_resumed) {
        in->has_resumed = true;
        diagnose(in->ranks->messages, SEVERITY_WARNING, (span){0},
                 "the search went on from the checkpoint in `%s`", in->options.folder);
        announce_warning(in);
    }
    arena_close(scratch);
    return latest;
}

/* ---- Writing ---- */

/* Inlined for a number, the hash's code for long inputs draws a false warning from GCC. */
__attribute__((noinline)) void checkpoint_put(checkpoint_file *to, const void *bytes, size_t size)
{
    if (!size)
        return;
    XXH64_update(&to->hash, bytes, size);
    fwrite(bytes, size, 1, to->stream);
}

void checkpoint_put_number(checkpoint_file *to, uint64_t number)
{
    checkpoint_put(to, &number, sizeof number);
}

/* Returns 0, or else the error. */
static int write_draft(checkpoint_file *draft, uint64_t search, checkpoint_job *write,
                       void *context)
{
    if (!draft->stream)
        return errno;
    const checkpoints *in = draft->in;
    draft->format = FORMAT_VERSION;
    begin_hash(draft, search);
    header head = {.version = draft->format, in->ranks->count, identity_for(draft), in->generation};
    memcpy(head.magic, MAGIC, sizeof head.magic);
    errno = EIO;
    checkpoint_put(draft, &head, sizeof head);
    write(draft, context);
    checkpoint_put_number(draft, XXH64_digest(&draft->hash));
    return fflush(draft->stream) || ferror(draft->stream) || fsync(fileno(draft->stream)) ? errno
                                                                                          : 0;
}

void checkpoint_save(checkpoints *in, uint64_t search, checkpoint_job *write, void *context)
{
    arena *scratch = arena_open_scratch(in->budget);
    uint64_t now = (uint64_t)time(NULL) << 20;
    in->generation = fleet_greatest(in->ranks, now > in->generation ? now : in->generation + 1);
    const char *path = path_of(scratch, in, search, "");
    checkpoint_file *draft =
        open_file(scratch, in, path_of(scratch, in, search, DRAFT_SUFFIX), "wbe");
    int error = write_draft(draft, search, write, context);
    close_file(draft);
    error = (int)fleet_greatest(in->ranks, (uint64_t)error);
    if (error)
        unlink(draft->path);
    else
        error = (int)fleet_greatest(in->ranks, (uint64_t)put_in_place(draft, path));
    if (error && error != in->latest_error) {
        diagnose(in->ranks->messages, SEVERITY_WARNING, (span){0},
                 "a checkpoint could not be saved in `%s`: %s", in->options.folder,
                 strerror(error));
        announce_warning(in);
    }
    in->latest_error = error;
    arena_close(scratch);
    in->due = clock_seconds() + in->options.seconds_between;
}

bool checkpoint_is_due(const checkpoints *in)
{
    return in && clock_seconds() >= in->due;
}
