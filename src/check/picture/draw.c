#include "check/picture/draw.h"

#include <inttypes.h>
#include <string.h>

#include "check/picture/dot.h"
#include "check/picture/painter.h"

enum {
    ARROWS_FOR_A_STATE = 5,
    LINE_WIDTH = 24,
    CAPTION_WIDTH = 80,
    FEW_ITEMS = 6,   /* with more in a state, those that never change go into the caption */
    LONGEST_ROW = 8, /* of states; a graph with more is drawn downwards */
};

static const char *const MARKS[] = {
    [UNMARKED] = "",
    [ON_STEM] = ", color=\"#d55e00\", penwidth=2.5",
    [ON_LOOP] = ", color=\"#b0006d\", penwidth=2.5",
};

static prose *fresh_text(painter *p)
{
    p->text.bytes.count = 0;
    return &p->text;
}

/* ---- States ---- */

static const char *item_end(const char *at)
{
    for (int depth = 0; *at && (depth > 0 || at[0] != ',' || at[1] != ' '); at++)
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    return at;
}

static void describe_states(painter *p)
{
    const graph *of = p->graph;
    p->described = arena_array(p->arena, item_vec, of->state_count);
    for (uint32_t state = 0; of->describe && state < of->state_count; state++) {
        for (const char *at = of->describe(of, p->arena, state), *end; *at;
             at = *end ? end + 2 : end) {
            budget_spend(arena_budget(p->arena), 1);
            end = item_end(at);
            const name *item = name_intern(&p->items, at, (size_t)(end - at));
            if (item->id == p->item_uses.count)
                vec_push(p->arena, &p->item_uses, 0);
            p->item_uses.items[item->id]++;
            vec_push(p->arena, &p->described[state], item);
        }
    }
}

static bool is_in_caption(const painter *p, const name *item)
{
    return p->graph->state_count > 1 && p->described[0].count > FEW_ITEMS &&
           p->item_uses.items[item->id] == p->graph->state_count;
}

static void add_wrapped(prose *to, const char *item, bool is_first, size_t width)
{
    const char *line = strrchr(prose_text(to), '\n');
    size_t used = strlen(line ? line + 1 : prose_text(to));
    prose_add(to, "%s%s", is_first ? "" : used + strlen(item) + 2 > width ? ",\n" : ", ", item);
}

const char *painter_state_text(painter *p, uint32_t state)
{
    prose *text = fresh_text(p);
    size_t count = 0;
    if (p->drawn->has_numbers || !p->described[state].count)
        prose_add(text, "%" PRIu32 "%s", state, p->described[state].count ? ": " : "");
    vec_each (item, &p->described[state])
        if (!is_in_caption(p, *item))
            add_wrapped(text, (*item)->text, !count++, LINE_WIDTH);
    count = 0;
    vec_each (label, &p->graph->labels) {
        if (!bits_has(label->states, state))
            continue;
        prose_add(text, "%s", count ? "" : "\n{");
        add_wrapped(text, label->name, !count++, LINE_WIDTH);
    }
    prose_add(text, "%s", count ? "}" : "");
    return prose_text(text);
}

static void write_states(painter *p)
{
    for (uint32_t state = 0; state < p->graph->state_count; state++) {
        bool is_filled = p->drawn->filled && bits_has(p->drawn->filled, state);
        prose_add(&p->output, "  s%" PRIu32 " [label=%s%s%s]\n", state,
                  dot_quoted(p->arena, painter_state_text(p, state)),
                  is_filled ? ", fillcolor=\"#c7ecd8\"" : "", MARKS[p->state_marks[state]]);
    }
    const graph_path *path = p->drawn->path;
    vec_each (state, &p->graph->initial)
        prose_add(&p->output,
                  "  start%" PRIu32 " [shape=none, style=\"\", label=\"\", width=0, height=0]\n"
                  "  start%" PRIu32 " -> s%" PRIu32 " [label=\"\"%s]\n",
                  *state, *state, *state, MARKS[path && path->start == *state ? ON_STEM : 0]);
}

/* ---- Arrows ---- */

/* Its action or, if that is silent, who moves. */
static const char *edge_text(painter *p, uint32_t edge)
{
    const graph *of = p->graph;
    uint32_t action = of->edges[edge].action;
    if (!p->drawn->hides_actions && action != SILENT_ACTION)
        return of->actions.by_id.items[action]->text;
    bool has_actions = !p->drawn->hides_actions && of->actions.by_id.count > 1;
    prose *text = fresh_text(p);
    prose_add(text, "%s", has_actions ? "τ" : "");
    if (!of->actor_names || !of->cast_of || of->actor_count < 2)
        return prose_text(text);
    const index_vec *movers = &of->casts.items[of->cast_of[edge]];
    for (size_t i = 0; i < movers->count; i++)
        prose_add(text, "%s%s%s",
                  i             ? ", "
                  : has_actions ? " ("
                                : "",
                  of->actor_names[movers->items[i]],
                  has_actions && i + 1 == movers->count ? ")" : "");
    return prose_text(text);
}

static void add_text(painter *p, arrow *to, const char *text)
{
    if (!*text)
        return;
    uint32_t number = name_intern(&p->texts, text, strlen(text))->id;
    for (uint32_t i = 0; i < to->text_count; i++)
        if (to->texts[i] == number)
            return;
    if (to->text_count < MOST_ACTIONS)
        to->texts[to->text_count] = number;
    to->text_count++;
}

const char *painter_arrow_text(painter *p, const arrow *told)
{
    prose *text = fresh_text(p);
    for (uint32_t i = 0; i < told->text_count; i++) {
        prose_put(text, i ? "\n" : "");
        prose_put(text, i < MOST_ACTIONS ? p->texts.by_id.items[told->texts[i]]->text : "…");
    }
    return prose_text(text);
}

static arrow *arrow_between(const painter *p, uint32_t source, uint32_t target)
{
    arrow *found = &p->arrows.items[p->first_arrows[source]];
    for (; found->target != target; found++)
        budget_spend(arena_budget(p->arena), 1);
    return found;
}

static void gather_arrows(painter *p, diagnostics *messages)
{
    const graph *of = p->graph;
    uint64_t most_states = p->drawn->most_states ? p->drawn->most_states : KRIPKE_FEW_STATES;
    uint32_t *latest = arena_array(p->arena, uint32_t, of->state_count); /* by target, from 1 */
    p->first_arrows = arena_array(p->arena, uint32_t, of->state_count);
    for (uint32_t state = 0; state < of->state_count; state++) {
        p->first_arrows[state] = (uint32_t)p->arrows.count;
        for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++) {
            budget_spend(arena_budget(p->arena), 1);
            uint32_t target = of->edges[edge].target;
            if (latest[target] <= p->first_arrows[state]) {
                vec_push(p->arena, &p->arrows, (arrow){.source = state, .target = target});
                latest[target] = (uint32_t)p->arrows.count;
            }
            arrow *own = &p->arrows.items[latest[target] - 1];
            if (own->text_count <= MOST_ACTIONS)
                add_text(p, own, edge_text(p, edge));
        }
    }
    size_t needed = (p->arrows.count + ARROWS_FOR_A_STATE - 1) / ARROWS_FOR_A_STATE;
    if (needed <= most_states)
        return;
    diagnose(messages, SEVERITY_ERROR, (span){0},
             "the picture would have %zu arrows, and the limit is %" PRIu64, p->arrows.count,
             most_states * ARROWS_FOR_A_STATE);
    diagnose_hint(messages, "`--max-states %zu` allows them, but Graphviz may take long", needed);
    refuse_diagnosed(messages);
}

static void mark_path(painter *p, const graph_path *path)
{
    uint32_t state = path->start;
    for (size_t i = 0; i <= path->edges.count; i++) {
        marking mark = path->loop != NO_LOOP && i >= path->loop ? ON_LOOP : ON_STEM;
        p->state_marks[state] = mark;
        if (i == path->edges.count)
            break;
        uint32_t target = p->graph->edges[path->edges.items[i]].target;
        arrow_between(p, state, target)->mark = mark;
        state = target;
    }
}

/* By state: one more than its distance from the initial states, or 0 if it has none. */
static uint32_t *depths_of(arena *arena, const graph *of)
{
    uint32_t *depths = arena_array(arena, uint32_t, of->state_count);
    index_vec queue = {0};
    vec_each (state, &of->initial) {
        depths[*state] = 1;
        vec_push(arena, &queue, *state);
    }
    for (size_t i = 0; i < queue.count; i++) {
        uint32_t state = queue.items[i];
        for (uint32_t edge = of->first_edge[state]; edge < of->first_edge[state + 1]; edge++) {
            uint32_t target = of->edges[edge].target;
            if (!depths[target]) {
                depths[target] = depths[state] + 1;
                vec_push(arena, &queue, target);
            }
        }
    }
    return depths;
}

/* An arrow that leads back is laid out in reverse, which keeps the states in rows by distance. */
static void write_arrows(painter *p)
{
    const uint32_t *depths = depths_of(p->arena, p->graph);
    vec_each (each, &p->arrows) {
        bool leads_back = depths[each->target] < depths[each->source];
        const char *text = painter_arrow_text(p, each);
        /* Graphviz sets a label right against its arrow. */
        text = *text && !strchr(text, '\n') ? arena_format(p->arena, " %s ", text) : text;
        prose_add(&p->output, "  s%" PRIu32 " -> s%" PRIu32 " [label=%s%s%s%s]\n",
                  leads_back ? each->target : each->source,
                  leads_back ? each->source : each->target, dot_quoted(p->arena, text),
                  leads_back ? ", dir=back" : "", MARKS[each->mark],
                  each->mark == ON_LOOP ? ", style=dashed" : "");
    }
}

/* ---- The whole ---- */

const char *painter_caption_text(painter *p)
{
    prose *text = fresh_text(p);
    prose_add(text, "%s", p->drawn->caption ? p->drawn->caption : "");
    size_t count = 0;
    vec_each (item, &p->items.by_id) {
        if (!is_in_caption(p, *item))
            continue;
        if (!count)
            prose_add(text, "%sin every state: ", text->bytes.count ? "\n" : "");
        add_wrapped(text, (*item)->text, !count++, CAPTION_WIDTH);
    }
    return prose_text(text);
}

static void write_caption(painter *p)
{
    const char *text = painter_caption_text(p);
    if (*text)
        prose_add(&p->output, "  label=%s\n",
                  dot_quoted(p->arena, arena_format(p->arena, " \n%s", text)));
}

static bool has_short_states(const painter *p)
{
    return !p->graph->state_count || p->described[0].count <= 1;
}

static void write_dot(painter *p)
{
    prose_add(&p->output,
              "digraph {\n"
              "  graph [fontname=Helvetica, fontsize=12, rankdir=%s, ranksep=0.35, pad=0.15]\n"
              "  node [fontname=Helvetica, fontsize=12, shape=box, style=\"rounded,filled\", "
              "fillcolor=white]\n"
              "  edge [fontname=Helvetica, fontsize=11, arrowsize=0.8]\n",
              p->graph->state_count <= LONGEST_ROW && has_short_states(p) ? "LR" : "TB");
    write_caption(p);
    write_states(p);
    write_arrows(p);
    prose_add(&p->output, "}\n");
}

const char *picture_draw(arena *arena, diagnostics *messages, const picture *drawn,
                         kripke_graph_format format)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    const graph *of = drawn->graph;
    painter p = {.arena = scratch,
                 .drawn = drawn,
                 .graph = of,
                 .items.arena = scratch,
                 .texts.arena = scratch,
                 .state_marks = arena_array(scratch, marking, of->state_count),
                 .text.arena = scratch,
                 .output.arena = arena};
    gather_arrows(&p, messages);
    describe_states(&p);
    if (drawn->path)
        mark_path(&p, drawn->path);
    if (format == KRIPKE_GRAPH_JSON)
        painter_write_json(&p);
    else
        write_dot(&p);
    arena_close(scratch);
    const char *dot = prose_text(&p.output);
    return format == KRIPKE_GRAPH_SVG ? dot_to_svg(arena, messages, dot) : dot;
}
