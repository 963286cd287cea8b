#include "check/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t least(size_t first, size_t second)
{
    return first < second ? first : second;
}

/* A number, or a quota and its period, rounded up. SIZE_MAX if the file is missing or says "max".
 */
static size_t read_limit(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return SIZE_MAX;
    char text[64], *rest = text;
    size_t limit = fgets(text, sizeof text, file) ? strtoull(text, &rest, 10) : 0;
    fclose(file);
    if (!limit)
        return SIZE_MAX;
    size_t period = strtoull(rest, NULL, 10);
    return period ? (limit + period - 1) / period : limit;
}

/* A group is bound by its own limit and by that of each group above it. Consumes `group`. */
static size_t group_limit(const char *mount, char *group, const char *file)
{
    size_t limit = SIZE_MAX;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s%s/%s", mount, group, file) < (int)sizeof path)
            limit = least(limit, read_limit(path));
    }
    return limit;
}

/* The limit in a file of this process's control group, whose line has `marker` before its path. */
static size_t own_limit(const char *marker, const char *mount, const char *file)
{
    size_t limit = SIZE_MAX;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return limit;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        char *controller = strchr(line, ':');
        if (controller && strncmp(controller, marker, strlen(marker)) == 0)
            limit = least(limit, group_limit(mount, controller + strlen(marker), file));
    }
    fclose(groups);
    return limit;
}

size_t machine_memory(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    bytes = least(bytes, own_limit("::", "/sys/fs/cgroup", "memory.max"));
    return least(bytes, own_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
}

size_t machine_cores(void)
{
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return least(cores, own_limit("::", "/sys/fs/cgroup", "cpu.max"));
}
