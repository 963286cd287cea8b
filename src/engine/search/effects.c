#include "engine/search/effects.h"

enum {
    LEAST_BLOCK = 24,   /* cells */
    MOST_FUSED = 12,    /* commands, on all branches together */
    HEAVY_FUSION = 400, /* nodes */
};

typedef struct {
    plan *plan;
    planned *const *commands;
    address_ranges writes;
    planned_effect *made;
    size_t count;
    size_t weight;
} fusion;

static const code *number(plan *in, cell value)
{
    return code_constant(&in->program, value);
}

static const code *then_assign(fusion *all, const code *before, uint32_t address, cell value)
{
    plan *in = all->plan;
    vec_push(in->arena, &all->writes, interval_of((cell)address));
    return code_sequence(&in->program, before,
                         code_store(&in->program, number(in, (cell)address), number(in, value)));
}

/* NULL if it does nothing. */
static const code *whole_effect(fusion *all, const command *of)
{
    plan *in = all->plan;
    const code *effect = plan_enclose(in, of->effect);
    vec_each (range, &in->dossier->footprints[of->id].writes)
        vec_push(in->arena, &all->writes, *range);
    vec_each (dead, &in->needs.resets[of->id])
        effect = then_assign(all, effect, *dead, in->program.cells.items[*dead].initial);
    uint32_t control = control_cell(in->protocol, of);
    if (control != NO_CELL_ADDRESS && of->source != of->target)
        effect = then_assign(all, effect, control, (cell)of->target);
    return effect;
}

static void finish(fusion *all, const code *effect)
{
    plan *in = all->plan;
    planned_effect *made = all->made;
    ranges_tidy(&all->writes);
    vec_each (range, &all->writes) {
        bool is_block = range->high - range->low >= LEAST_BLOCK;
        if (is_block)
            vec_push(in->arena, &made->blocks, *range);
        for (cell address = range->low; address <= range->high; address++) {
            if (in->dossier->is_shared_scratch[address])
                vec_push(in->arena, &made->carried, (uint32_t)address);
            else if (!is_block && in->layout.field_of[address] != NO_FIELD)
                vec_push(in->arena, &made->fields,
                         in->layout.fields.items[in->layout.field_of[address]]);
        }
    }
    made->entry = effect ? vm_add(in->image, effect) : NO_ENTRY;
    made->is_narrow = effect && !made->blocks.count && !made->carried.count;
}

/* ---- Fusing ---- */

static point_standing standing_after(const plan *in, const command *done)
{
    return control_cell(in->protocol, done) == NO_CELL_ADDRESS
               ? (point_standing){0}
               : in->arm_of[done->actor].points[done->target].standing;
}

static bool may_follow(const fusion *all, const command *done, const command *next)
{
    const plan *in = all->plan;
    vec_each (range, &in->dossier->footprints[next->id].reads)
        if (interval_has(*range, (cell)in->protocol->last_resort))
            return false;
    return next->actor == done->actor && next->source == done->target && !next->parameters.count &&
           !next->needs_next && (done->next || !next->next);
}

/* One command, or two of which one may be the only one enabled; otherwise NULL. */
static const menu *followers(const fusion *all, const command *done)
{
    const plan *in = all->plan;
    point_standing standing = standing_after(in, done);
    const menu *next = done->next;
    if (!next && standing.kind == POINT_INDEPENDENT && !standing.is_head)
        next = &in->protocol->actors.items[done->actor].points.items[done->target].menu;
    if (!next || done->needs_next || done->actor == NO_ACTOR || !next->count || next->count > 2 ||
        (next->count == 2 && !next->items[0]->guard && !next->items[1]->guard) ||
        all->count + next->count > MOST_FUSED)
        return NULL;
    size_t weight = all->weight;
    vec_each (each, next) {
        weight +=
            2 * code_size((*each)->guard, HEAVY_FUSION) + code_size((*each)->effect, HEAVY_FUSION);
        if (weight > HEAVY_FUSION || !may_follow(all, done, *each))
            return NULL;
    }
    return next;
}

static const code *guard_of(plan *in, const command *guarded)
{
    return guarded && guarded->guard ? plan_enclose(in, guarded->guard)
                                     : number(in, guarded != NULL);
}

static const code *exit_after(fusion *all, const command *last)
{
    vec_push(all->plan->arena, &all->made->exits, all->commands[last->id]);
    return number(all->plan, (cell)all->made->exits.count - 1);
}

/* The command, and then whatever follows with no choice. */
static const code *fuse(fusion *all, const command *first)
{
    plan *in = all->plan;
    program *owner = &in->program;
    const code *effect = whole_effect(all, first);
    const menu *next = followers(all, first);
    if (!next)
        return code_sequence(owner, effect, exit_after(all, first));
    vec_each (each, next) {
        all->count++;
        all->weight +=
            2 * code_size((*each)->guard, HEAVY_FUSION) + code_size((*each)->effect, HEAVY_FUSION);
    }
    const command *one = next->items[0], *other = next->count > 1 ? next->items[1] : NULL;
    const code *stop = one->guard || other ? exit_after(all, first) : number(in, 0);
    const code *if_one =
        other && !other->guard ? stop : code_if(owner, guard_of(in, other), stop, fuse(all, one));
    const code *if_not =
        other && one->guard ? code_if(owner, guard_of(in, other), fuse(all, other), stop) : stop;
    return code_sequence(owner, effect, code_if(owner, guard_of(in, one), if_one, if_not));
}

static void compile_command(plan *in, planned *const *commands, planned *made, bool fuses)
{
    const command *origin = made->origin;
    fusion alone = {.plan = in, .made = &made->alone};
    const code *effect = whole_effect(&alone, origin);
    finish(&alone, effect && !code_is_pure(effect) ? effect : NULL);

    fusion all = {.plan = in, .commands = commands, .made = &made->fused};
    all.weight = code_size(origin->effect, HEAVY_FUSION);
    if (fuses && !origin->parameters.count && followers(&all, origin))
        finish(&all, fuse(&all, origin));
    else
        made->fused = made->alone;
    bool may_end = !made->fused.exits.count && made->ends_step;
    vec_each (last, &made->fused.exits)
        may_end |= (*last)->ends_step;
    made->is_plain = may_end && made->fused.is_narrow && !origin->parameters.count;
}

void compile_effects(plan *in, planned *const *commands, bool fuses)
{
    for (size_t id = 0; id < in->protocol->commands.count; id++) {
        const command *origin = in->protocol->commands.items[id];
        if (commands[id])
            commands[id]->ends_step = !origin->next && !origin->needs_next && !in->has_promises &&
                                      origin->actor != NO_ACTOR &&
                                      !standing_hurries(standing_after(in, origin));
    }
    for (size_t id = 0; id < in->protocol->commands.count; id++)
        if (commands[id])
            compile_command(in, commands, commands[id], fuses);
}
