#include "vm/compiler.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    REMOVAL_ATTEMPTS = 8
};

static const char SOURCE[] = "code.c", LIBRARY[] = "code.so";

typedef struct {
    char text[PATH_MAX];
} path;

static path path_in(const compiler *job, const char *file)
{
    path made;
    (void)snprintf(made.text, sizeof made.text, "%s/%s", job->folder, file);
    return made;
}

static void remove_files(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *file; (file = readdir(listing));)
        unlinkat(dirfd(listing), file->d_name, 0);
    closedir(listing);
}

/* A pass of the compiler that is being killed may yet add a file. */
static void remove_folder(compiler *job)
{
    for (int attempt = 0; job->folder[0] && attempt < REMOVAL_ATTEMPTS; attempt++) {
        remove_files(job->folder);
        if (rmdir(job->folder) == 0)
            break;
    }
    job->folder[0] = '\0';
}

FILE *compiler_prepare(compiler *job)
{
    const char *parent = secure_getenv("TMPDIR");
    int length = snprintf(job->folder, sizeof job->folder, "%s/kripke-XXXXXX",
                          parent && parent[0] == '/' ? parent : P_tmpdir);
    if ((size_t)length >= sizeof job->folder || !mkdtemp(job->folder)) {
        job->folder[0] = '\0';
        return NULL;
    }
    path source = path_in(job, SOURCE);
    FILE *file = fopen(source.text, "wxe");
    if (!file)
        remove_folder(job);
    return file;
}

static char *search_path_setting(void)
{
    for (char **setting = environ; setting && *setting; setting++)
        if (strncmp(*setting, "PATH=", strlen("PATH=")) == 0)
            return *setting;
    return NULL;
}

/* It gets a process group of its own, so that its passes can be killed with it, and keeps their
 * files in the folder. */
static bool spawn(compiler *job)
{
    path source = path_in(job, SOURCE), library = path_in(job, LIBRARY), temporary;
    (void)snprintf(temporary.text, sizeof temporary.text, "TMPDIR=%s", job->folder);
    char *settings[] = {temporary.text, search_path_setting(), NULL};
    char *arguments[] = {"cc",    "-O1",        "-w",        "-pipe",
                         "-fPIC", "-shared",    "-nostdlib", "-fno-asynchronous-unwind-tables",
                         "-o",    library.text, source.text, NULL};
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&streams);
    posix_spawnattr_init(&attributes);
    bool failed = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        failed |= posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0) != 0;
    failed =
        failed || posix_spawnp(&job->process, "cc", &streams, &attributes, arguments, settings);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return !failed;
}

bool compiler_start(compiler *job, FILE *source)
{
    bool is_written = !ferror(source);
    if (fclose(source) == 0 && is_written && spawn(job))
        return true;
    job->process = 0;
    remove_folder(job);
    return false;
}

bool compiler_finish(compiler *job, void **library)
{
    int status = 0;
    pid_t ended = waitpid(job->process, &status, WNOHANG);
    if (ended == 0)
        return false;
    path made = path_in(job, LIBRARY);
    *library = ended > 0 && status == 0 ? dlopen(made.text, RTLD_NOW | RTLD_LOCAL) : NULL;
    job->process = 0;
    remove_folder(job);
    return true;
}

void compiler_abandon(compiler *job)
{
    /* Once anyone has waited for it, its number may be another's. */
    if (job->process && waitpid(job->process, NULL, WNOHANG) == 0) {
        kill(-job->process, SIGKILL);
        while (waitpid(job->process, NULL, 0) < 0 && errno == EINTR)
            ;
    }
    job->process = 0;
    remove_folder(job);
}
