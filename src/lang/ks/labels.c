/* Labels, and the names of states, as conditions. */
#include "base/sorting.h"
#include "lang/ks/translate.h"

enum {
    MOST_LABELS_IN_ONE = 1 << 18,
    FEW_STATES = 8,
    CELLS_FOR_A_STATE = 16, /* the most that a table may spend on each state that has the label */
};

static const name *find_text(const name_table *table, const char *text)
{
    return name_find(table, text, strlen(text));
}

ks_labelling *ks_add_labelling(ks_model *model, const char *label, ks_labelling added)
{
    uint32_t number = name_intern(&model->labels, label, strlen(label))->id;
    if (number == model->labellings.count)
        vec_push(model->arena, &model->labellings, (ks_labellings){0});
    ks_labellings *known = &model->labellings.items[number];
    if (added.definition || !known->count || vec_last(known).definition ||
        vec_last(known).scope.first != added.scope.first)
        vec_push(model->arena, known, added);
    return &vec_last(known);
}

static const code *location_of(ks_model *model, uint32_t component)
{
    uint32_t address = model->protocol->actors.items[component].address;
    if (address == NO_CELL_ADDRESS)
        return ks_number(model, 0);
    return code_load(model->program, ks_number(model, (cell)address),
                     model->program->cells.items[address].range);
}

static const code *is_among(ks_model *model, const code *location, const uint32_t *sorted,
                            size_t count)
{
    program *owner = model->program;
    const code *middle = ks_number(model, (cell)sorted[count / 2]);
    if (count == 1)
        return code_binary(owner, CODE_EQUAL, location, middle, (span){0});
    const code *lower = is_among(model, location, sorted, count / 2);
    const code *upper = is_among(model, location, sorted + count / 2, count - count / 2);
    if (count <= FEW_STATES)
        return code_or(owner, lower, upper);
    return code_if(owner, code_binary(owner, CODE_LESS, location, middle, (span){0}), lower, upper);
}

static const code *is_in_states(ks_model *model, uint32_t component, index_vec *states)
{
    program *owner = model->program;
    const code *location = location_of(model, component);
    size_t points = (size_t)location->high + 1;
    if (states->count <= FEW_STATES || states->count * CELLS_FOR_A_STATE < points) {
        sort_indices(states->items, states->count);
        return is_among(model, location, states->items, states->count);
    }
    size_t table = owner->cells.count;
    for (size_t i = 0; i < points; i++)
        program_add_cell(owner, (cell_info){CELL_CONSTANT, 0, {0, 1}});
    vec_each (state, states)
        owner->cells.items[table + *state].initial = 1;
    const code *entry =
        code_binary(owner, CODE_ADD, location, ks_number(model, (cell)table), (span){0});
    return code_load(owner, entry, KS_BOOL.range);
}

static const code *labelling_code(ks_model *model, ks_labelling *of)
{
    if (!of->code && !of->definition)
        of->code = is_in_states(model, of->scope.first, &of->states);
    model->labels_used += 1 + of->weight;
    if (of->code)
        return of->code;
    uint64_t used_before = model->labels_used;
    if (++model->depth > KS_MOST_DEPTH)
        refuse(model->messages, of->place, "labels refer to each other more than %d deep",
               KS_MOST_DEPTH);
    of->is_being_read = true;
    of->code = ks_condition(model, &of->scope, of->definition);
    of->is_being_read = false;
    of->weight = model->labels_used - used_before;
    if (of->weight > MOST_LABELS_IN_ONE)
        refuse(model->messages, of->place, "written out, this label uses others more than %d times",
               MOST_LABELS_IN_ONE);
    model->depth--;
    return of->code;
}

/* A system has the labels of all its parts. In `label crit = crit && x > 0`, the second `crit` is
 * a state. */
static const code *observe_label(ks_model *model, const ks_scope *scope, const char *text)
{
    const name *label = find_text(&model->labels, text);
    code_vec reasons = {0};
    vec_each (each, label ? &model->labellings.items[label->id] : &(ks_labellings){0})
        if (each->scope.first >= scope->first && each->scope.end <= scope->end &&
            !each->is_being_read)
            vec_push(model->arena, &reasons, labelling_code(model, each));
    return reasons.count ? ks_any(model, reasons.items, reasons.count) : NULL;
}

static const code *observe_state(ks_model *model, const ks_scope *scope, const char *text)
{
    code_vec reasons = {0};
    ks_spend(model, scope->end - scope->first);
    for (uint32_t i = scope->first; i < scope->end; i++) {
        const name *state = find_text(&model->components.items[i].states, text);
        if (state)
            vec_push(model->arena, &reasons, is_among(model, location_of(model, i), &state->id, 1));
    }
    return reasons.count ? ks_any(model, reasons.items, reasons.count) : NULL;
}

const code *ks_observe_named(ks_model *model, const ks_scope *seen, const char *text)
{
    const code *label = observe_label(model, seen, text);
    return label ? label : observe_state(model, seen, text);
}

void ks_export_labels(ks_model *model)
{
    vec_each (label, &model->labels.by_id) {
        const char *text = (*label)->text;
        const name *word = find_text(scanner_names(model->parser->scanner), text);
        const ks_binding *rival = word ? ks_lookup(model, &model->whole, word) : NULL;
        if (rival && rival->kind == KS_VARIABLE)
            refuse(model->messages, model->labellings.items[(*label)->id].items[0].place,
                   "`%s` is a variable, so it cannot be a label too", text);
        proposition made = {.kind = PROPOSITION_CONDITION,
                            .text = arena_format(model->arena, "label %s", text),
                            .condition = observe_label(model, &model->whole, text)};
        vec_push(model->arena, &model->protocol->labels,
                 (protocol_label){text, vocabulary_add(model->protocol->vocabulary, made)});
    }
}
