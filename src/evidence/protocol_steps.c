/* All the steps from a state, by a depth-first search of its chains. */
#include "base/bits.h"
#include "evidence/protocol_firing.h"

/* A junction is a menu together with the cells that are kept. */
typedef struct {
    arena *arena;
    player *player;
    step_visitor visitor;
    bool is_over;

    snapshot left;
    firing_vec firings;
    cell *junction; /* room for the cells of one */
    name_table cells, casts;
    map on_chain;  /* by junction */
    map passed;    /* by junction and cast */
    map menus;     /* their numbers */
    map junctions; /* likewise */
} tour;

/* The action of a chain so far, and then a bit for each actor that takes part. */
typedef const name *cast;

static uint32_t number_in(tour *of, map *numbers, uint64_t key)
{
    map_value *known = map_insert(of->arena, numbers, key);
    if (!known->number)
        known->number = numbers->count;
    return (uint32_t)known->number;
}

static cast cast_with(tour *of, cast before, const command *joining)
{
    const uint64_t *old = (const uint64_t *)before->text;
    bool has_actor = joining->actor == NO_ACTOR || bits_has(old + 1, joining->actor);
    if (has_actor && (old[0] != SILENT_ACTION || joining->action == SILENT_ACTION))
        return before;
    uint64_t *words = arena_copy(of->arena, old, before->length);
    words[0] = old[0] == SILENT_ACTION ? joining->action : old[0];
    if (!has_actor)
        bits_add(words + 1, joining->actor);
    return name_intern(&of->casts, words, before->length);
}

static chain so_far(const tour *of)
{
    return (chain){of->firings.items, of->firings.count};
}

static void report(tour *of, step_fate fate, mishap fault)
{
    if (fate == STEP_CIRCLES)
        scatter_cells(of->player, of->left, of->player->inner->state_count);
    forget_step(of->player);
    of->is_over = !of->visitor.visit(of->visitor.context, so_far(of), fate, fault);
}

static const name *kept_cells(tour *of)
{
    size_t count = of->player->inner->kept.count;
    budget_spend(of->player->inner->budget, count / 16);
    gather_cells(of->player, of->junction, count);
    return name_intern(&of->cells, of->junction, count * sizeof(cell));
}

static void try_menu(tour *of, const menu *offered, const name *cells, cast before);

typedef struct {
    tour *tour;
    const menu *offered;
    const name *cells;
    cast before;
} descent;

static void try_below(void *argument)
{
    const descent *own = argument;
    try_menu(own->tour, own->offered, own->cells, own->before);
}

static void go_on(tour *of, const menu *next, cast taking_part)
{
    const name *cells = kept_cells(of);
    uint32_t junction = number_in(of, &of->junctions,
                                  pair_key(number_in(of, &of->menus, (uintptr_t)next), cells->id));
    if (map_insert(of->arena, &of->on_chain, junction)->number) {
        report(of, STEP_CIRCLES, (mishap){0});
        return;
    }
    if (!of->visitor.admits &&
        map_insert(of->arena, &of->passed, pair_key(junction, taking_part->id))->number++)
        return;
    map_find(&of->on_chain, junction)->number = true;
    budget_descend(of->player->inner->budget, of->firings.count, try_below,
                   &(descent){of, next, cells, taking_part});
    map_find(&of->on_chain, junction)->number = false;
}

static void take(tour *of, firing taken, cast before)
{
    firing_choose(of->player->protocol, taken, of->player->memory);
    if (of->visitor.admits && !of->visitor.admits(of->visitor.context, so_far(of)))
        return;
    mishap fault = fire(of->player, taken);
    if (fault.site)
        report(of, STEP_FAULTS, fault);
    else if (offers_firing(of->player, taken.command->next))
        go_on(of, taken.command->next, cast_with(of, before, taken.command));
    else
        report(of, STEP_ARRIVES, fault);
}

static void try_menu(tour *of, const menu *offered, const name *cells, cast before)
{
    vec_each (each, offered) {
        uint32_t choices = command_choice_count(of->player->protocol, *each);
        for (firing tried = {*each, 0}; tried.choice < choices && !of->is_over; tried.choice++) {
            if (!is_enabled(of->player, tried))
                continue;
            vec_push(of->arena, &of->firings, tried);
            take(of, tried, before);
            of->firings.count--;
            scatter_cells(of->player, (const cell *)cells->text, of->player->inner->kept.count);
        }
    }
}

void player_visit_steps(player *of, step_visitor visitor)
{
    if (!of->has_started && !of->protocol->start.count) {
        visitor.visit(visitor.context, (chain){0}, STEP_ARRIVES, (mishap){0});
        return;
    }
    arena *scratch = arena_open_scratch(of->inner->budget);
    tour made = {.arena = scratch,
                 .player = of,
                 .visitor = visitor,
                 .left = player_save(of, scratch, NULL),
                 .junction = arena_array(scratch, cell, of->inner->kept.count + 1),
                 .cells.arena = scratch,
                 .casts.arena = scratch};
    size_t words = 1 + bits_words(of->protocol->actors.count);
    cast nobody =
        name_intern(&made.casts, arena_array(scratch, uint64_t, words), words * sizeof(uint64_t));
    begin_step(of);
    const name *cells = kept_cells(&made);
    for (size_t i = 0; i < first_menu_count(of); i++)
        try_menu(&made, first_menu(of, i), cells, nobody);
    forget_step(of);
    arena_close(scratch);
}
