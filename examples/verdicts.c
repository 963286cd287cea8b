/* Kripke as a library: prints the verdicts of a model, and each counterexample as JSON. */
#include <kripke.h>

int main(int count, char **arguments)
{
    kripke_model *model = count == 2 ? kripke_new() : NULL;
    if (!model)
        return 2;
    kripke_set_limits(model, 60, 0);
    kripke_status status = kripke_load_file(model, arguments[1], NULL);
    if (status == KRIPKE_OK)
        status = kripke_check(model, NULL);

    const kripke_report *report = kripke_get_report(model);
    for (size_t i = 0; i < report->diagnostics.count; i++)
        fprintf(stderr, "%s\n", report->diagnostics.items[i].message);
    for (size_t i = 0; i < report->result_count; i++) {
        const kripke_result *result = &report->results[i];
        printf("%s: %s\n", kripke_verdict_name(result->verdict), result->property.text);
        if (result->trace)
            kripke_write_trace(result->trace, KRIPKE_JSON, stdout);
    }
    kripke_free(model);
    return status != KRIPKE_OK;
}
