#include "check/abstraction/protocol.h"

#include "base/prose.h"
#include "check/timed/form.h"
#include "lower/queries.h"

/* ---- Conditions ---- */

const expr *protocol_condition(const kripke_model *model, const protocol *of, const void *read)
{
    return model->language->form == &TIMED_FORM ? lower_predicate(of->vocabulary, read) : read;
}

const expr **protocol_conditions(const kripke_model *model, arena *arena, const protocol *of,
                                 const abstraction_request *wanted)
{
    VEC(const expr *) conditions = {0};
    vec_each (each, &wanted->merges)
        vec_push(arena, &conditions, protocol_condition(model, of, each->condition));
    vec_each (each, &wanted->predicates)
        vec_push(arena, &conditions, protocol_condition(model, of, each->condition));
    return conditions.items;
}

const expr *wired_condition(const protocol_circuit *of, const expr *condition)
{
    if (vocabulary_reads_step(of->protocol->vocabulary, condition))
        return NULL;
    return wire_state_condition(of->wiring, condition);
}

/* ---- Words ---- */

typedef struct {
    const protocol_circuit *of;
    const actor **actors;      /* by variable, if it is a control point */
    const shown_cells **shown; /* by variable, if that one cell is all that is shown */
} glossary;

static const char *cell_text(const void *context, arena *arena, uint32_t variable, int64_t value)
{
    const glossary *words = context;
    const actor *owner = words->actors[variable];
    if (owner)
        return (size_t)value < owner->points.count ? owner->points.items[value].name : NULL;
    if (!words->shown[variable] || !words->of->starts.count)
        return NULL;
    cell *memory = arena_copy(arena, *words->of->starts.items,
                              words->of->protocol->program.cells.count * sizeof *memory);
    memory[words->shown[variable]->address] = (cell)value;
    return shown_text(words->shown[variable], arena, memory);
}

static const char *transition_text(const void *context, arena *arena, size_t step)
{
    const protocol_circuit *of = ((const glossary *)context)->of;
    const protocol *model = of->protocol;
    prose text = {.arena = arena};
    vec_each (each, &of->wiring->table->transitions.items[step].firings) {
        const command *fired = each->command;
        bool names_actor = model->actors.count > 1 && fired->actor != NO_ACTOR;
        if (fired->text)
            prose_add(&text, "%s%s%s%s", text.bytes.count ? "; " : "",
                      names_actor ? model->actors.items[fired->actor].name : "",
                      names_actor ? ": " : "", fired->text);
    }
    return text.bytes.count ? prose_text(&text) : NULL;
}

/* The protocol of a network shows no variables, but has them at the same addresses. */
static const protocol *with_variables(const kripke_model *model, arena *arena, const protocol *of)
{
    if (model->language->form != &TIMED_FORM)
        return of;
    protocol *named = arena_copy(arena, of, sizeof *of);
    named->variables = (__typeof__(named->variables)){0};
    vec_each (each, &((const network *)model->system)->variables)
        vec_push(arena, &named->variables,
                 (shown_cells){each->name, each->address,
                               .type = each->is_boolean ? SHOWN_BOOLEAN : SHOWN_INTEGER});
    return named;
}

/* The cells that follow one of a channel, and have no name, are the rest of that. */
static void name_variables(const glossary *words, const protocol *model, abstraction_target *target)
{
    const transition_table *table = words->of->wiring->table;
    const program *data = &model->program;
    arena *arena = words->of->arena;
    VEC(const char *) constants = {0};
    bool *has_name = arena_array(arena, bool, data->cells.count);
    vec_each (each, &model->variables)
        has_name[each->address] = true;
    vec_each (each, &model->actors) {
        uint32_t index =
            each->address == NO_CELL_ADDRESS ? NO_VARIABLE : table->variables[each->address];
        if (each->address != NO_CELL_ADDRESS)
            has_name[each->address] = true;
        if (index != NO_VARIABLE)
            words->actors[index] = each;
        else if (each->name)
            vec_push(arena, &constants, each->name);
    }
    vec_each (each, &model->variables) {
        uint32_t end = each->address + 1, index = table->variables[each->address];
        for (; each->show && end < data->cells.count && !has_name[end] &&
               data->cells.items[end].kind == CELL_STATE;
             end++)
            if (table->variables[end] != NO_VARIABLE)
                table->circuit->variables.items[table->variables[end]].name =
                    arena_format(arena, "%s.%u", each->name, end - each->address);
        if (index == NO_VARIABLE) {
            vec_push(arena, &constants, each->name);
        } else if (!words->actors[index]) {
            table->circuit->variables.items[index].name = each->name;
            words->shown[index] = end == each->address + 1 ? each : NULL;
        }
    }
    target->constants = constants.items;
    target->constant_count = constants.count;
}

abstraction *abstract_protocol(kripke_model *model, const protocol_circuit *of,
                               const abstraction_request *wanted, const expr *const *conditions)
{
    arena *arena = of->arena;
    const transition_table *table = of->wiring->table;
    size_t count = table->circuit->variables.count;
    glossary *words = arena_new(arena, glossary);
    *words = (glossary){of, arena_array(arena, const actor *, count),
                        arena_array(arena, const shown_cells *, count)};
    abstraction_target target = {.circuit = table->circuit};
    name_variables(words, with_variables(model, arena, of->protocol), &target);

    const char **names = arena_array(arena, const char *, count);
    bool *is_control = arena_array(arena, bool, count),
         *is_private = arena_array(arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        is_control[i] = words->actors[i];
        is_private[i] = i >= table->addresses.count;
        names[i] = is_control[i] && of->protocol->actors.count == 1
                       ? ""
                       : table->circuit->variables.items[i].name;
    }
    target.words = (wording){words,
                             cell_text,
                             names,
                             is_control,
                             is_private,
                             of->wiring->taken,
                             table->transitions.count,
                             transition_text};

    size_t condition_count = wanted->merges.count + wanted->predicates.count;
    const expr **wired = arena_array(arena, const expr *, condition_count);
    for (size_t i = 0; i < condition_count; i++)
        wired[i] = wired_condition(of, conditions[i]);
    target.conditions = wired;
    abstraction *made = apply_abstraction(arena, &model->messages, wanted, &target);
    made->has_framed_steps = true;
    return made;
}
