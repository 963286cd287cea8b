/* `measure CAP OUTPUT COMMAND...` runs a command for at most CAP seconds of CPU time, with its
 * standard output in the file OUTPUT. It prints the exit code (or minus the signal), the CPU
 * seconds, the peak resident kilobytes, and the seconds of wall time.
 *
 * A child inherits its parent's peak, so the parent has to be as small as this program. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MICROSECONDS = 1000000,
    NANOSECONDS = 1000000000,
    WALL_FACTOR = 10, /* a command that waits, rather than works, is stopped this much later */
    CANNOT_RUN = 127,
};

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / MICROSECONDS;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / NANOSECONDS;
}

/* Timers survive `exec`, and their signals end the process. */
static _Noreturn void run_capped(double cap, const char *output, char **command)
{
    long microseconds = (long)(cap * MICROSECONDS);
    struct itimerval timer = {
        .it_value = {microseconds / MICROSECONDS, microseconds % MICROSECONDS}};
    alarm(WALL_FACTOR * ((unsigned)cap + 1));
    if (freopen(output, "w", stdout) && setitimer(ITIMER_PROF, &timer, NULL) == 0)
        execvp(command[0], command);
    err(CANNOT_RUN, "%s", command[0]);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        errx(EXIT_FAILURE, "usage: measure CAP OUTPUT COMMAND...");
    double start = now();
    pid_t child = fork();
    if (child == 0)
        run_capped(strtod(argv[1], NULL), argv[2], argv + 3);
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        err(EXIT_FAILURE, "%s", argv[3]);
    printf("%d %.6f %ld %.6f\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
           seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss, now() - start);
    return EXIT_SUCCESS;
}
