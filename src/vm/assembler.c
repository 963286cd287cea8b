#include "vm/assembler.h"

struct label_use {
    uint32_t position;
    bool is_used;
};

static unit *written_unit(const assembler *out)
{
    return &out->image->units.items[out->unit];
}

assembler assembler_begin(vm_image *image, arena *scratch, vm_entry written)
{
    image->units.items[written].first = (uint32_t)image->instructions.count;
    return (assembler){.image = image, .scratch = scratch, .unit = written, .is_reachable = true};
}

void assembler_end(assembler *out)
{
    unit *written = written_unit(out);
    instruction *all = out->image->instructions.items;
    written->count = (uint32_t)out->image->instructions.count - written->first;
    for (uint32_t i = written->first; i < written->first + written->count; i++) {
        if (opcode_role(all[i].op) != ROLE_LABEL)
            continue;
        uint32_t target = out->labels.items[all[i].d].position;
        all[target].is_label = true;
        all[i].d = (reg)(target - i);
    }
}

static reg add_register(vm_image *image, extra_register added)
{
    vec_push(image->arena, &image->extras, added);
    return -(reg)image->extras.count;
}

reg assembler_literal(assembler *out, cell value)
{
    vm_image *image = out->image;
    map_value *known = map_insert(image->arena, &image->literals, (uint32_t)value);
    if (!known->number)
        known->number = (uint64_t)-add_register(image, (extra_register){true, value});
    return -(reg)known->number;
}

reg assembler_temporary(assembler *out)
{
    vm_image *image = out->image;
    unit *written = written_unit(out);
    reg_vec *pool = written->is_routine ? &out->own_temporaries : &image->entry_temporaries;
    if (out->live == pool->count)
        vec_push(written->is_routine ? out->scratch : image->arena, pool,
                 add_register(image, (extra_register){false, (cell)out->live}));
    if (out->live == written->temporary_count)
        written->temporary_count++;
    return pool->items[out->live++];
}

void assembler_put(assembler *out, const code *site, opcode op, reg a, reg b, reg c, reg d)
{
    if (!out->is_reachable)
        return;
    vm_image *image = out->image;
    if (image->instructions.count == INT32_MAX)
        budget_stop(arena_budget(image->arena), STOP_MEMORY);
    vec_push(image->arena, &image->instructions, (instruction){op, false, a, b, c, d});
    vec_push(image->arena, &image->sites, site);
    out->is_reachable = op != OPCODE_GO && op != OPCODE_RETURN && op != OPCODE_FAIL;
}

label assembler_label(assembler *out)
{
    vec_push(out->scratch, &out->labels, (struct label_use){0});
    return (label)out->labels.count - 1;
}

void assembler_place(assembler *out, label placed)
{
    struct label_use *use = &out->labels.items[placed];
    use->position = (uint32_t)out->image->instructions.count;
    out->is_reachable |= use->is_used;
}

label assembler_loop_label(assembler *out)
{
    label start = assembler_label(out);
    out->labels.items[start].is_used = true;
    assembler_place(out, start);
    return start;
}

void assembler_jump(assembler *out, opcode op, reg left, reg right, label target)
{
    out->labels.items[target].is_used |= out->is_reachable;
    assembler_put(out, NULL, op, 0, left, right, (reg)target);
}
