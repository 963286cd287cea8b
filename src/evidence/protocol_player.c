#include <string.h>

#include "evidence/protocol_firing.h"

enum {
    MOST_LAPS_TRIED = 8,
    TRIAL_FIRINGS = 1 << 16,
};

static void compile(player *of, vm_image *image, const code *added)
{
    if (added && !map_find(&of->inner->entries, (uintptr_t)added)) {
        vm_entry entry = vm_add(image, added);
        map_insert(of->arena, &of->inner->entries, (uintptr_t)added)->number = entry;
    }
}

player *player_new(arena *arena, const protocol *of, const requirement *const *asked, size_t count)
{
    player *made = arena_new(arena, player);
    struct player_inner *inner = arena_new(arena, struct player_inner);
    *made = (player){.arena = arena, .protocol = of, .inner = inner};
    inner->budget = arena_budget(arena);

    vm_image *image = vm_image_new(arena, &of->program, TIER_INTERPRETED);
    vec_each (each, &of->commands) {
        compile(made, image, (*each)->guard);
        compile(made, image, (*each)->effect);
    }
    vec_each (each, &of->vocabulary->propositions)
        compile(made, image, each->condition);
    for (size_t i = 0; i < count; i++)
        compile(made, image, asked[i]->condition);
    inner->machine = vm_new(arena, image);
    made->memory = inner->machine->memory;

    for (uint32_t address = 0; address < of->program.cells.count; address++)
        if (of->program.cells.items[address].kind == CELL_STATE)
            vec_push(arena, &inner->kept, address);
    inner->state_count = inner->kept.count;
    vec_each (address, &inner->kept) {
        if (inner->state_ranges.count && vec_last(&inner->state_ranges).high + 1 == (cell)*address)
            vec_last(&inner->state_ranges).high++;
        else
            vec_push(arena, &inner->state_ranges, (interval){(cell)*address, (cell)*address});
    }
    vec_each (address, &of->carried)
        vec_push(arena, &inner->kept, *address);
    if (of->last_resort != NO_CELL_ADDRESS)
        vec_push(arena, &inner->kept, of->last_resort);
    inner->left = player_save(made, arena, NULL);
    return made;
}

/* ---- States ---- */

void player_reset(player *of)
{
    vec_each (address, &of->inner->kept)
        of->memory[*address] = of->protocol->program.cells.items[*address].initial;
    of->inner->trials.count = 0;
    of->has_started = false;
    of->watch = NULL;
}

snapshot player_save(const player *of, arena *arena, snapshot room)
{
    cell *saved = room ? (cell *)room : arena_array(arena, cell, of->inner->state_count + 1);
    gather_cells(of, saved, of->inner->state_count);
    return saved;
}

void player_restore(player *of, snapshot saved)
{
    scatter_cells(of, saved, of->inner->state_count);
    forget_step(of);
    of->has_started = true;
}

bool player_is_at(const player *of, snapshot saved)
{
    for (size_t i = 0; i < of->inner->state_count; i++)
        if (of->memory[of->inner->kept.items[i]] != saved[i])
            return false;
    return true;
}

uint64_t player_fingerprint(const player *of)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < of->inner->state_count; i++)
        hash += scramble(pair_key((uint32_t)i, (uint32_t)of->memory[of->inner->kept.items[i]]));
    return hash;
}

/* ---- Steps ---- */

bool player_has_step(player *of)
{
    bool has_step = begin_step(of);
    forget_step(of);
    return has_step;
}

uint32_t chain_action(chain of)
{
    for (size_t i = 0; i < of.count; i++)
        if (of.firings[i].command->action != SILENT_ACTION)
            return of.firings[i].command->action;
    return SILENT_ACTION;
}

bool chains_are_equal(chain first, chain second)
{
    bool is_same = first.count == second.count;
    for (size_t i = 0; is_same && i < first.count; i++)
        is_same = first.firings[i].command == second.firings[i].command &&
                  first.firings[i].choice == second.firings[i].choice;
    return is_same;
}

static bool is_offered(player *of, const menu *by, firing wanted)
{
    for (size_t i = 0; by && i < by->count; i++)
        if (by->items[i] == wanted.command)
            return wanted.choice < command_choice_count(of->protocol, wanted.command) &&
                   is_enabled(of, wanted);
    return false;
}

/* A firing that is enabled as things stand shows that there is no call for the last resort. */
static bool can_begin(player *of, firing first)
{
    if (of->has_started && first.command->actor == NO_ACTOR)
        return false;
    const menu *by = first_menu(of, first.command->actor);
    forget_step(of);
    return is_offered(of, by, first) || (begin_step(of) && is_offered(of, by, first));
}

/* Whether a legal chain, which has just been fired, ends where it has been before. It leaves the
 * memory as it was. */
static bool comes_round(player *of, chain given, const cell *last, cell *now)
{
    size_t count = of->inner->kept.count;
    const menu *next = given.firings[given.count - 1].command->next;
    scatter_cells(of, of->inner->left, of->inner->state_count);
    begin_step(of);
    bool is_repeated = false;
    for (size_t i = 0; i + 1 < given.count && !is_repeated; i++) {
        fire(of, given.firings[i]);
        gather_cells(of, now, count);
        is_repeated =
            given.firings[i].command->next == next && memcmp(now, last, count * sizeof *now) == 0;
    }
    scatter_cells(of, last, count);
    return is_repeated;
}

/* Cells that cannot matter need not repeat. Then some last part of the chain must go on repeating.
 */
static bool keeps_going_round(player *of, chain given, const cell *last)
{
    const menu *junction = given.firings[given.count - 1].command->next;
    bool goes_on = false;
    for (size_t first = given.count - 1, tried = 0; first && !goes_on && tried < MOST_LAPS_TRIED;
         first--) {
        if (given.firings[first - 1].command->next != junction)
            continue;
        tried++;
        goes_on = true;
        for (size_t i = 0; goes_on && i < TRIAL_FIRINGS; i++) {
            const firing *again = &given.firings[first + i % (given.count - first)];
            goes_on = is_offered(of, again[-1].command->next, *again) && !fire(of, *again).site;
        }
        scatter_cells(of, last, of->inner->kept.count);
    }
    return goes_on;
}

/* Of a chain that has not ended. */
static step_fate judge_unfinished(player *of, chain given)
{
    arena *scratch = arena_open_scratch(of->inner->budget);
    size_t count = of->inner->kept.count;
    cell *last = arena_array(scratch, cell, count + 1);
    gather_cells(of, last, count);
    bool circles = comes_round(of, given, last, arena_array(scratch, cell, count + 1)) ||
                   keeps_going_round(of, given, last);
    if (circles)
        scatter_cells(of, of->inner->left, of->inner->state_count);
    arena_close(scratch);
    return circles ? STEP_CIRCLES : STEP_BREAKS_OFF;
}

static step_fate follow(player *of, chain given)
{
    if (!given.count)
        return of->has_started || of->protocol->start.count ? STEP_ILLEGAL : STEP_ARRIVES;
    const menu *next = NULL;
    for (size_t i = 0; i < given.count; i++) {
        firing fired = given.firings[i];
        if (of->fault.site || !(i ? is_offered(of, next, fired) : can_begin(of, fired)))
            return STEP_ILLEGAL;
        firing_choose(of->protocol, fired, of->memory);
        if (of->watch)
            of->watch(of->watcher, fired);
        of->fault = fire(of, fired);
        vec_each (emitted, &of->inner->machine->effects)
            vec_push(of->arena, &of->emitted, *emitted);
        next = fired.command->next;
    }
    if (of->fault.site)
        return STEP_FAULTS;
    return offers_firing(of, next) ? judge_unfinished(of, given) : STEP_ARRIVES;
}

step_fate player_follow(player *of, chain given)
{
    of->fault = (mishap){0};
    of->emitted.count = 0;
    player_save(of, of->arena, of->inner->left);
    step_fate fate = follow(of, given);
    forget_step(of);
    of->has_started |= fate == STEP_ARRIVES || fate == STEP_CIRCLES;
    return fate;
}

const protocol_mark *player_alarm(const player *of)
{
    vec_each (emitted, &of->emitted)
        if (emitted->kind == EMIT_MARK && of->protocol->marks.items[emitted->operands[0]].is_alarm)
            return &of->protocol->marks.items[emitted->operands[0]];
    return NULL;
}
