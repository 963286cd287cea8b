/* A picture in the making, whichever format it is written in. */
#pragma once

#include "base/prose.h"
#include "check/picture/draw.h"

typedef enum {
    UNMARKED,
    ON_STEM,
    ON_LOOP,
} marking;

typedef VEC(const name *) item_vec;

/* All the edges from one state to another. */
typedef struct {
    uint32_t source, target;
    prose text;
    size_t text_count;
    marking mark;
} arrow;

typedef struct {
    arena *arena;
    const picture *drawn;
    const graph *graph;
    name_table items;    /* of descriptions, such as "x = 3" */
    index_vec item_uses; /* by item */
    item_vec *described; /* by state */
    VEC(arrow) arrows;
    map by_ends, written; /* arrows, and the texts on each */
    name_table texts;
    marking *state_marks;
    prose output;
} painter;

const char *painter_state_text(const painter *p, uint32_t state);
const char *painter_caption_text(const painter *p);

/* json.c */
void painter_write_json(painter *p);
