/* What the parts of the reader share. It sees the text a piece at a time. */
#pragma once

#include "graph/builder.h"
#include "lang/aut/aut.h"

enum {
    RECENT_BITS = 10
};

typedef enum {
    MEANS_ACTION,
    MEANS_LABEL,
    MEANS_INITIAL,
} aut_meaning_kind;

/* What the middle of a line stands for. */
typedef struct {
    const char *text;
    uint32_t length;
    aut_meaning_kind kind;
    uint32_t number; /* of the action or label */
} aut_meaning;

typedef struct {
    const char *path;
    diagnostics *messages;
    arena *scratch;
    uint64_t size_hint; /* in bytes; 0 if it is not known */

    const char *line_start, *end; /* within the piece */
    uint32_t line;

    uint64_t initial, transition_count, state_count; /* as the header says; zero until then */
    uint64_t read_count;
    span transitions_place,
        root_place; /* the second is the first line that gives an initial state */
    graph_builder builder;

    name_table labels, spellings;
    VEC(aut_meaning) meanings;            /* by spelling */
    aut_meaning recent[1 << RECENT_BITS]; /* most files have few actions, and repeat them */
} aut_reader;

/* The piece has whole lines, and a zero at `end`. */
void aut_read_lines(aut_reader *from, const char *begin, const char *end);

/* Call it while the last piece is still there. */
graph *aut_finish(aut_reader *from);

aut_meaning aut_interpret(aut_reader *from, const char *text, uint32_t length);

/* A place in the current line, which outlasts the piece. */
span aut_place(const aut_reader *from, const char *begin, const char *end);
