/* The initial states: a chain that chooses each initial location and each value that is left open.
 * Each conjunct of an initial condition is tested as soon as all that it reads is chosen. */
#include "lang/ks/translate.h"

typedef struct {
    VEC(command *) commands;
    const code *test;
} choice;

typedef struct {
    ks_model *model;
    VEC(choice) choices;
    map by_address;
    size_t latest_read, latest_test;
} starter;

static choice *add_choice(starter *s, uint32_t address)
{
    map_insert(s->model->arena, &s->by_address, address)->number = s->choices.count;
    vec_push(s->model->arena, &s->choices, (choice){0});
    return &vec_last(&s->choices);
}

static command *add_command(ks_model *model, choice *to, const code *effect)
{
    vec_push(model->arena, &to->commands,
             protocol_add_command(model->protocol, (command){.actor = NO_ACTOR, .effect = effect}));
    return vec_last(&to->commands);
}

static void choose_location(starter *s, uint32_t component)
{
    ks_model *model = s->model;
    uint32_t address = model->protocol->actors.items[component].address;
    choice *made = add_choice(s, address);
    vec_each (state, &model->components.items[component].initial)
        add_command(model, made,
                    code_store(model->program, ks_number(model, (cell)address),
                               ks_number(model, (cell)*state)));
}

static void choose_values(starter *s, const ks_variable *open)
{
    ks_model *model = s->model;
    program *owner = model->program;
    interval range = open->type.range;
    for (uint32_t address = open->address; address < open->address + open->size; address++) {
        uint32_t chosen = program_add_cell(owner, (cell_info){CELL_SCRATCH, range.low, range});
        const code *value = code_load(owner, ks_number(model, (cell)chosen), range);
        command *made = add_command(model, add_choice(s, address),
                                    code_store(owner, ks_number(model, (cell)address), value));
        vec_push(model->arena, &made->parameters,
                 (shown_cells){.name = open->name, .address = chosen, .type = SHOWN_INTEGER});
    }
}

static void note_read(void *context, interval addresses, bool writes)
{
    starter *s = context;
    for (cell address = addresses.low; !writes && address <= addresses.high; address++) {
        ks_spend(s->model, 1);
        const map_value *chooser = map_find(&s->by_address, (uint32_t)address);
        if (chooser && chooser->number > s->latest_read)
            s->latest_read = chooser->number;
    }
}

static void add_test(starter *s, const code *condition)
{
    ks_model *model = s->model;
    const code *otherwise = condition->operands[2];
    if (condition->op == CODE_IF && code_is_constant(otherwise) && !otherwise->low) {
        add_test(s, condition->operands[0]);
        add_test(s, condition->operands[1]);
        return;
    }
    /* What may fault waits for the conjuncts before it, as in `y != 0 && x / y = 2`. */
    s->latest_read = condition->may_fault ? s->latest_test : 0;
    ks_each_access(model, condition, note_read, s);
    if (s->latest_read > s->latest_test)
        s->latest_test = s->latest_read;
    choice *after = &s->choices.items[s->latest_read];
    const code *veto = code_fail(model->program, (code_fault){.message = "", .kind = FAULT_VETO});
    after->test = code_sequence(model->program, after->test,
                                code_if(model->program, condition, ks_number(model, 0), veto));
}

void ks_lower_start(ks_model *model)
{
    starter s = {.model = model};
    for (uint32_t i = 0; i < model->components.count; i++)
        if (model->components.items[i].initial.count > 1)
            choose_location(&s, i);
    vec_each (each, &model->variables)
        if ((*each)->is_free && (*each)->is_used)
            choose_values(&s, *each);
    if (!s.choices.count && model->initial_conditions.count)
        add_command(model, add_choice(&s, NO_CELL_ADDRESS), NULL);
    vec_each (condition, &model->initial_conditions)
        add_test(&s, *condition);

    menu *own = &model->protocol->start;
    for (size_t i = 0; own && i < s.choices.count; i++) {
        const choice *each = &s.choices.items[i];
        menu *next = i + 1 == s.choices.count ? NULL : arena_new(model->arena, menu);
        vec_each (member, &each->commands) {
            (*member)->effect = code_sequence(model->program, (*member)->effect, each->test);
            (*member)->next = next;
            (*member)->needs_next = next != NULL;
            vec_push(model->arena, own, *member);
        }
        own = next;
    }
}
