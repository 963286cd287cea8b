/* `walk MODEL STEPS` simulates as a client of the library might: it takes the steps one call at a
 * time, and then reads the run. */
#include <err.h>
#include <stdlib.h>

#include "kripke.h"

enum {
    DECIMAL = 10
};

int main(int argc, char **argv)
{
    kripke_model *model = kripke_new();
    if (argc != 3 || !model || kripke_load_file(model, argv[1], NULL) != KRIPKE_OK)
        errx(EXIT_FAILURE, "usage: walk MODEL STEPS");
    kripke_simulation *run = kripke_simulation_new(model);
    for (size_t left = strtoul(argv[2], NULL, DECIMAL); left; left--)
        if (!run || kripke_simulation_take(run, NULL, 0) != KRIPKE_OK)
            errx(EXIT_FAILURE, "no step, with %zu left", left);

    const kripke_trace *trace = run ? kripke_simulation_trace(run, 0, false) : NULL;
    size_t changes = 0;
    for (size_t step = 0; trace && step < trace->step_count; step++)
        changes += trace->steps[step].changes.count;
    printf("%zu changes\n", changes);
    kripke_simulation_free(run);
    kripke_free(model);
    return changes ? EXIT_SUCCESS : EXIT_FAILURE;
}
