/* `kripke-mpi`: the program, with ranks that reach each other by MPI. Rank 0 does the talking. */
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/commands.h"

/* A failure of MPI, and so the loss of a rank, aborts the whole job. */
typedef struct {
    kripke_ranks ranks;
    MPI_Request *requests; /* a send for each rank, and then a receive for each */
    struct inbox {
        void *bytes;
        size_t size, capacity;
        bool is_awaited;
    } * inboxes;
    bool has_exchanged;
} world;

/* The real standard error, which a silent rank has set aside. */
static int voice = STDERR_FILENO;

static _Noreturn void give_up(const char *reason)
{
    dprintf(voice, "kripke-mpi: %s\n", reason);
    MPI_Abort(MPI_COMM_WORLD, EXIT_INTERNAL);
    abort();
}

static void *granted(void *memory)
{
    if (!memory)
        give_up("there is no memory for the messages");
    return memory;
}

static void send_all(void *context, const kripke_message *outgoing)
{
    world *all = context;
    all->has_exchanged = true;
    for (unsigned rank = 0; rank < all->ranks.count; rank++) {
        all->inboxes[rank].is_awaited = rank != all->ranks.own;
        if (outgoing[rank].size > INT_MAX)
            give_up("a message is over 2 GB");
        if (all->inboxes[rank].is_awaited)
            MPI_Isend(outgoing[rank].data, (int)outgoing[rank].size, MPI_BYTE, (int)rank, 0,
                      MPI_COMM_WORLD, &all->requests[rank]);
    }
}

/* Begins to take in each message that has been announced. Returns whether all have been. */
static bool accept_announced(world *all)
{
    bool has_all = true;
    for (unsigned rank = 0; rank < all->ranks.count; rank++) {
        struct inbox *box = &all->inboxes[rank];
        int is_there = 0, size;
        MPI_Message message;
        MPI_Status status;
        if (box->is_awaited)
            MPI_Improbe((int)rank, 0, MPI_COMM_WORLD, &is_there, &message, &status);
        box->is_awaited &= !is_there;
        has_all &= !box->is_awaited;
        if (!is_there)
            continue;
        MPI_Get_count(&status, MPI_BYTE, &size);
        box->size = (size_t)size;
        if (box->size > box->capacity) {
            free(box->bytes);
            box->capacity = box->size + box->size / 2;
            box->bytes = granted(malloc(box->capacity));
        }
        MPI_Imrecv(box->bytes, size, MPI_BYTE, &message, &all->requests[all->ranks.count + rank]);
    }
    return has_all;
}

static void poll_all(void *context)
{
    world *all = context;
    int are_done;
    accept_announced(all);
    MPI_Testall(2 * (int)all->ranks.count, all->requests, &are_done, MPI_STATUSES_IGNORE);
}

static bool receive_all(void *context, kripke_message *incoming)
{
    world *all = context;
    while (!accept_announced(all))
        continue;
    MPI_Waitall(2 * (int)all->ranks.count, all->requests, MPI_STATUSES_IGNORE);
    for (unsigned rank = 0; rank < all->ranks.count; rank++)
        incoming[rank] = (kripke_message){all->inboxes[rank].bytes, all->inboxes[rank].size};
    return true;
}

static void join(world *all)
{
    int own, count, neighbours;
    MPI_Comm machine;
    MPI_Comm_rank(MPI_COMM_WORLD, &own);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
    *all = (world){{(unsigned)own, (unsigned)count, (unsigned)neighbours, send_all, poll_all,
                    receive_all, all},
                   granted(calloc(2 * (size_t)count, sizeof(MPI_Request))),
                   .inboxes = granted(calloc((size_t)count, sizeof *all->inboxes))};
    for (int i = 0; i < 2 * count; i++)
        all->requests[i] = MPI_REQUEST_NULL;
}

/* Its errors are kept, in case rank 0 does not meet the same. */
static void fall_silent(void)
{
    int real = dup(STDERR_FILENO), kept = memfd_create("errors", MFD_CLOEXEC);
    if (real < 0 || kept < 0 || !freopen("/dev/null", "w", stdout) || dup2(kept, STDERR_FILENO) < 0)
        give_up("cannot set the output aside");
    close(kept);
    voice = real;
}

/* Of the ranks that never began a check which rank 0 did, the first says why. */
static void speak_up(const world *all, const kripke_message *incoming)
{
    for (unsigned rank = 0; rank < all->ranks.own; rank++)
        if (!incoming[rank].size)
            return;
    char said[BUFSIZ];
    ssize_t size = all->ranks.own ? pread(STDERR_FILENO, said, sizeof said, 0) : 0;
    if (size > 0)
        dprintf(voice, "kripke-mpi: rank %u says:\n%.*s", all->ranks.own, (int)size, said);
}

/* If this rank never began the check, the others must not wait for it. */
static void leave(world *all)
{
    kripke_message *nothing = granted(calloc(all->ranks.count, sizeof *nothing));
    if (!all->has_exchanged) {
        send_all(all, nothing);
        receive_all(all, nothing);
        speak_up(all, nothing);
    }
    for (unsigned rank = 0; rank < all->ranks.count; rank++)
        free(all->inboxes[rank].bytes);
    free(nothing);
    free(all->inboxes);
    free(all->requests);
}

int main(int count, char **arguments)
{
    int level;
    MPI_Init_thread(&count, &arguments, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED)
        give_up("this MPI cannot be called from threads");
    world all;
    join(&all);
    bool is_silent = all.ranks.own != 0;
    if (is_silent)
        fall_silent();

    /* `mpirun` gives a terminal even where its own output is a file. */
    setenv("TERM", "dumb", true);
    int code = run_program(count, arguments, &all.ranks);
    leave(&all);
    MPI_Finalize();
    return is_silent ? EXIT_SUCCESS : code;
}
