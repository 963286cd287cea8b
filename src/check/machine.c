#include "check/machine.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t least(size_t first, size_t second)
{
    return first < second ? first : second;
}

/* SIZE_MAX if the file is missing, or says "max". */
static size_t read_limit(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return SIZE_MAX;
    char text[32];
    size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : SIZE_MAX;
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

size_t machine_memory(void)
{
    static const char VERSION_2[] = "0::", VERSION_1[] = ":memory:";
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return bytes;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, groups)) {
        char *controller = strstr(line, VERSION_1);
        if (strncmp(line, VERSION_2, strlen(VERSION_2)) == 0)
            bytes =
                least(bytes, group_limit("/sys/fs/cgroup", line + strlen(VERSION_2), "memory.max"));
        else if (controller)
            bytes =
                least(bytes, group_limit("/sys/fs/cgroup/memory", controller + strlen(VERSION_1),
                                         "memory.limit_in_bytes"));
    }
    fclose(groups);
    return bytes;
}
