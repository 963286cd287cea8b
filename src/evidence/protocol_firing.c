#include "evidence/protocol_firing.h"

#include <string.h>

static size_t cells_in(const interval *range)
{
    return (size_t)(range->high - range->low) + 1;
}

void gather_cells(const player *of, cell *to, size_t count)
{
    size_t done = 0;
    vec_each (range, &of->inner->state_ranges) {
        memcpy(to + done, of->memory + range->low, cells_in(range) * sizeof(cell));
        done += cells_in(range);
    }
    for (; done < count; done++)
        to[done] = of->memory[of->inner->kept.items[done]];
}

void scatter_cells(player *of, const cell *from, size_t count)
{
    size_t done = 0;
    vec_each (range, &of->inner->state_ranges) {
        memcpy(of->memory + range->low, from + done, cells_in(range) * sizeof(cell));
        done += cells_in(range);
    }
    for (; done < count; done++)
        of->memory[of->inner->kept.items[done]] = from[done];
}

static cell run(player *of, const code *ran)
{
    const map_value *entry = map_find(&of->inner->entries, (uintptr_t)ran);
    budget_require(of->inner->budget, entry, "the player was not told of some code");
    budget_spend(of->inner->budget, 1);
    return vm_run(of->inner->machine, (vm_entry)entry->number);
}

bool player_evaluate(player *of, const code *condition, mishap *fault)
{
    cell value = run(of, condition);
    if (!fault->site)
        *fault = vm_mishap(of->inner->machine);
    return value && !of->inner->machine->fault;
}

const control_point *player_point(const player *of, uint32_t number)
{
    return actor_point(&of->protocol->actors.items[number], of->memory);
}

static bool is_at_source(const player *of, const command *tried)
{
    return tried->actor == NO_ACTOR ||
           player_point(of, tried->actor) ==
               &of->protocol->actors.items[tried->actor].points.items[tried->source];
}

/* Whether it is true or faults. */
static bool run_guard(player *of, firing tried, mishap *fault)
{
    firing_choose(of->protocol, tried, of->memory);
    return !tried.command->guard || player_evaluate(of, tried.command->guard, fault) || fault->site;
}

void forget_step(player *of)
{
    for (size_t i = of->inner->state_count; i < of->inner->kept.count; i++) {
        uint32_t address = of->inner->kept.items[i];
        of->memory[address] = of->protocol->program.cells.items[address].initial;
    }
}

static mishap run_effect(player *of, const command *fired)
{
    mishap fault = {0};
    of->inner->machine->effects.count = 0;
    if (fired->effect)
        player_evaluate(of, fired->effect, &fault);
    if (fault.site)
        return fault;
    if (fired->actor != NO_ACTOR &&
        of->protocol->actors.items[fired->actor].address != NO_CELL_ADDRESS)
        of->memory[of->protocol->actors.items[fired->actor].address] = (cell)fired->target;
    if (!fired->needs_next)
        forget_step(of);
    return fault;
}

mishap fire(player *of, firing chosen)
{
    mishap fault = {0};
    of->inner->machine->effects.count = 0;
    run_guard(of, chosen, &fault);
    return fault.site ? fault : run_effect(of, chosen.command);
}

static bool is_vetoed(player *of, mishap fault)
{
    bool is = fault.site->kind == FAULT_VETO;
    of->has_dropped_move |= is && fault.site->is_move;
    return is;
}

bool is_enabled(player *of, firing tried)
{
    struct player_inner *inner = of->inner;
    mishap fault = {0};
    if (!is_at_source(of, tried.command) || !run_guard(of, tried, &fault))
        return false;
    if (fault.site)
        return !is_vetoed(of, fault);
    const code *effect = tried.command->effect;
    if (!tried.command->needs_next && !(effect && effect->may_fault))
        return true;

    size_t top = inner->trials.count;
    vec_reserve(of->arena, &inner->trials, top + inner->kept.count + 1);
    gather_cells(of, inner->trials.items + top, inner->kept.count);
    inner->trials.count += inner->kept.count;
    fault = run_effect(of, tried.command);
    bool is_possible = fault.site
                           ? !is_vetoed(of, fault)
                           : !tried.command->needs_next || offers_firing(of, tried.command->next);
    scatter_cells(of, inner->trials.items + top, inner->kept.count);
    inner->trials.count = top;
    return is_possible;
}

bool offers_firing(player *of, const menu *tried)
{
    for (size_t i = 0; tried && i < tried->count; i++) {
        uint32_t choices = command_choice_count(of->protocol, tried->items[i]);
        for (uint32_t choice = 0; choice < choices; choice++)
            if (is_enabled(of, (firing){tried->items[i], choice}))
                return true;
    }
    return false;
}

size_t first_menu_count(const player *of)
{
    return of->has_started ? of->protocol->actors.count : 1;
}

const menu *first_menu(const player *of, size_t number)
{
    return of->has_started ? &player_point(of, (uint32_t)number)->menu : &of->protocol->start;
}

static bool offers_first_firing(player *of)
{
    for (size_t i = 0; i < first_menu_count(of); i++)
        if (offers_firing(of, first_menu(of, i)))
            return true;
    return false;
}

bool begin_step(player *of)
{
    forget_step(of);
    if (offers_first_firing(of))
        return true;
    if (of->protocol->last_resort == NO_CELL_ADDRESS)
        return false;
    of->memory[of->protocol->last_resort] = 1;
    return offers_first_firing(of);
}
