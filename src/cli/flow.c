#include "cli/flow.h"

#include <string.h>

void flow_make_room(flow *line, size_t columns)
{
    if (line->separator) {
        line->column += print(line->out, PLAIN, "%s", line->separator);
        if (line->column + columns + 2 > line->out->width) {
            print(line->out, PLAIN, "\n");
            line->column = print(line->out, PLAIN, "%*s", (int)line->margin, "");
        } else {
            line->column += print(line->out, PLAIN, " ");
        }
    }
    line->separator = ",";
    line->column += columns;
}

void flow_binding(flow *line, kripke_binding binding)
{
    const char *name = binding.signal->name, *sign = " = ";
    if (binding.signal->role == KRIPKE_DEFINITION ||
        binding.signal->role == KRIPKE_STEP_DEFINITION) {
        sign = " := ";
    } else if (binding.signal->role == KRIPKE_PROCESS) {
        name = "process";
        sign = " ";
    } else if (binding.signal->type == KRIPKE_LOCATION) {
        sign = strpbrk(binding.value, " -") ? " at " : ".";
    }
    flow_make_room(line, strlen(name) + strlen(sign) + strlen(binding.value));
    print(line->out, binding.signal->role == KRIPKE_STATE ? PLAIN : CYAN, "%s%s", name, sign);
    print_bytes(line->out, BOLD, binding.value, strlen(binding.value));
}

void flow_remark(flow *line, const char *remark)
{
    flow_make_room(line, strlen(remark));
    print(line->out, FAINT, "%s", remark);
}

void flow_changes(flow *line, kripke_bindings changes)
{
    for (size_t i = 0; i < changes.count; i++)
        flow_binding(line, changes.items[i]);
    if (!changes.count)
        flow_remark(line, "no change");
}

/* Of a process that is gone it says only that, and nothing of its variables. */
void flow_effects(flow *line, kripke_bindings changes)
{
    for (size_t i = 0; i < changes.count; i++) {
        kripke_binding change = changes.items[i];
        if (strcmp(change.value, KRIPKE_NO_VALUE) != 0) {
            flow_binding(line, change);
        } else if (change.signal->type == KRIPKE_LOCATION) {
            flow_make_room(line, strlen(change.signal->name) + strlen(" is gone"));
            print(line->out, PLAIN, "%s is gone", change.signal->name);
        }
    }
    if (!line->separator)
        flow_remark(line, "no change");
}

flow begin_line(const screen *out, const char *label)
{
    return (flow){
        .out = out, .margin = MARGIN, .column = print(out, FAINT, "    %-*s", MARGIN - 4, label)};
}

void flow_selections(flow *line, kripke_bindings selections)
{
    for (size_t i = 0; i < selections.count; i++)
        line->column += print(line->out, PLAIN, "%s%s = %s%s", i ? ", " : " [",
                              selections.items[i].signal->name, selections.items[i].value,
                              i + 1 == selections.count ? "]" : "");
}

void show_paragraph(const screen *out, style look, const char *label, const char *text)
{
    flow line = {.out = out, .margin = 2, .column = print(out, CYAN, "  %s", label)};
    for (size_t length; (length = strcspn(text, " ")); text += length + (text[length] == ' ')) {
        flow_make_room(&line, length);
        print_bytes(out, look, text, length);
        line.separator = "";
    }
    print(out, PLAIN, "\n");
}
