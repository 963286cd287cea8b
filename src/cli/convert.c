/* `kripke convert`. */
#include "cli/abstraction.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/save.h"
#include "cli/show.h"

exit_code run_convert(kripke_model *model, kripke_status loaded, const options *given)
{
    kripke_aiger_format format = aiger_format_of(given->output);
    if (!format && !is_smv_path(given->output))
        return run_graph(model, loaded, given);
    kripke_check_options chosen = {.only = given->only.items,
                                   .only_count = given->only.count,
                                   .properties = given->properties.items,
                                   .property_count = given->properties.count,
                                   .abstraction = abstraction_of(given),
                                   .no_reductions = given->no_reductions};
    kripke_bytes file;
    kripke_status status = loaded;
    if (loaded == KRIPKE_OK)
        status = format ? kripke_export_aiger(model, &chosen, format, &file)
                        : kripke_export_smv(model, &chosen, &file);
    show_diagnostics(kripke_get_report(model)->diagnostics, 0, false);
    if (status != KRIPKE_OK)
        return exit_code_of(status);
    return save_bytes(file, given->output) ? EXIT_HOLDS : EXIT_BAD_INPUT;
}
