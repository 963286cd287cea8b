/* What clients do with a finished trace or report. */
#include "check/write/write.h"

#include <stdlib.h>
#include <string.h>

static const char *find_binding(kripke_bindings bindings, const char *name)
{
    for (size_t i = 0; i < bindings.count; i++)
        if (strcmp(bindings.items[i].signal->name, name) == 0)
            return bindings.items[i].value;
    return NULL;
}

const char *kripke_trace_value(const kripke_trace *trace, size_t step, const char *name)
{
    if (step >= trace->step_count)
        return NULL;
    const char *value = find_binding(trace->steps[step].inputs, name);
    if (!value)
        value = find_binding(trace->steps[step].entered.clocks, name);
    for (size_t i = step + 1; !value && i-- > 0;)
        value = find_binding(trace->steps[i].changes, name);
    return value;
}

bool kripke_write_trace(const kripke_trace *trace, kripke_format format, FILE *stream)
{
    if (format == KRIPKE_ITF)
        return write_itf_trace(trace, stream);
    return format == KRIPKE_VCD ? write_vcd_trace(trace, stream) : write_json_trace(trace, stream);
}

/* Writes the trace if there is one, and otherwise the report. */
static char *write_to_text(const kripke_report *report, const kripke_trace *trace,
                           kripke_format format)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return NULL;
    bool written =
        trace ? kripke_write_trace(trace, format, stream) : kripke_write_report(report, stream);
    if (fclose(stream) == 0 && written)
        return text;
    free(text);
    return NULL;
}

char *kripke_report_text(const kripke_report *report)
{
    return write_to_text(report, NULL, KRIPKE_JSON);
}

char *kripke_trace_text(const kripke_trace *trace, kripke_format format)
{
    return write_to_text(NULL, trace, format);
}
