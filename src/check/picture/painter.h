/* A picture in the making, whichever format it is written in. */
#pragma once

#include "base/prose.h"
#include "check/picture/draw.h"

enum {
    MOST_ACTIONS = 6 /* written on one arrow */
};

typedef enum {
    UNMARKED,
    ON_STEM,
    ON_LOOP,
} marking;

typedef VEC(const name *) item_vec;

/* All the edges from one state to another. */
typedef struct {
    uint32_t source, target;
    uint32_t text_count, texts[MOST_ACTIONS]; /* the count goes up to one more */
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
    uint32_t *first_arrows; /* by source */
    name_table texts;
    marking *state_marks;
    prose text; /* the latest that was asked for */
    prose output;
} painter;

/* Each text lasts until the next is asked for. */
const char *painter_state_text(painter *p, uint32_t state);
const char *painter_arrow_text(painter *p, const arrow *told);
const char *painter_caption_text(painter *p);

/* json.c */
void painter_write_json(painter *p);
