/* Register code as the machine code of x86-64, with no compiler: about as quick as reading it. */
#pragma once

#include "vm/machine.h"

typedef struct {
    void *pages; /* or NULL */
    size_t size;
} translation;

/* Sets the function of every entry. It has no pages, and sets none, on another processor or where
 * the system gives no memory that can be run. It does not stop the budget. */
translation translate_image(const vm_image *image, unit_function **functions);

void translation_close(translation closed);
