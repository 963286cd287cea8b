/* Items with commas between them, wrapped to the screen. */
#pragma once

#include "cli/terminal.h"
#include "kripke.h"

enum {
    MARGIN = 14, /* the column where a trace's values start */
    CHOICE_MARGIN = 7,
};

typedef struct {
    const screen *out;
    size_t margin, column;
    const char *separator; /* due before the next item, or NULL */
} flow;

/* A line of a trace. */
flow begin_line(const screen *out, const char *label);

/* Call it before printing an item of this width. */
void flow_make_room(flow *line, size_t columns);

void flow_binding(flow *line, kripke_binding binding);
void flow_remark(flow *line, const char *remark);
void flow_changes(flow *line, kripke_bindings changes);
void flow_effects(flow *line, kripke_bindings changes);

/* They belong to the item before. */
void flow_selections(flow *line, kripke_bindings selections);

void show_paragraph(const screen *out, style look, const char *label, const char *text);
