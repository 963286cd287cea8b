/* What the machine offers to this process. */
#pragma once

#include <stddef.h>

/* The bytes of physical memory or, if that is lower, the limit of the control group. */
size_t machine_memory(void);
