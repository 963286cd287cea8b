/* The locations and edges of one process. */
#include "lang/uppaal/translate.h"

#define NO_LOCATION UINT32_MAX

typedef struct {
    translator *t;
    const automaton_syntax *syntax;
    process *made;
    uint32_t *numbers;  /* by the syntax's number; NO_LOCATION for a branch point */
    index_vec *leaving; /* the edges out of each branch point */
    bool *is_on_path;
} automaton_builder;

static const code *invariant_code(translator *t, const term *written)
{
    operand condition = translate_pure(t, written, "an invariant");
    const code *invariant = guards_of(t, clause_of(t, &condition), AS_INVARIANT).items[0];
    return code_is_constant(invariant) && invariant->low ? NULL : invariant;
}

static void name_location(const automaton_builder *builder, const location_syntax *written,
                          member *names)
{
    translator *t = builder->t;
    const symbol *variable = scope_own(names->names, written->name);
    if (variable) {
        diagnose(t->messages, SEVERITY_ERROR, written->place,
                 "`%s` cannot name both a location and something else", written->name->text);
        diagnose(t->messages, SEVERITY_NOTE, variable->place, "it is also declared here");
        refuse_diagnosed(t->messages);
    }
    const code *current = code_load(t->program, number_code(t, builder->made->address),
                                    t->program->cells.items[builder->made->address].range);
    const code *is_here =
        code_binary(t->program, CODE_EQUAL, current,
                    number_code(t, (int64_t)builder->made->locations.count), written->place);
    scope_add(t, names->locations, SYMBOL_LOCATION, written->name, written->place)->value =
        integer_operand(&BOOLEAN_DATA, is_here, written->place);
}

static void add_location(const automaton_builder *builder, const location_syntax *written,
                         member *names)
{
    translator *t = builder->t;
    spend_on(t, written->place);
    if (written->name)
        name_location(builder, written, names);
    location added = {
        .name = written->name ? written->name->text : written->id,
        .invariant = written->invariant ? invariant_code(t, written->invariant) : NULL,
        .is_urgent = written->is_urgent && !written->is_committed,
        .is_committed = written->is_committed,
        .place = written->place,
    };
    vec_push(t->arena, &builder->made->locations, added);
}

/* Returns false if there is nothing to select. */
static bool add_selections(translator *t, const edge_syntax *written, edge *made)
{
    /* The edges that share a start must not share the room to grow. */
    made->selections.capacity = 0;
    const selection *earlier = made->selections.items;
    size_t count = made->selections.count;
    made->selections.items = NULL;
    made->selections.count = 0;
    int64_t choices = 1;
    for (size_t i = 0; i < count; i++) {
        vec_push(t->arena, &made->selections, earlier[i]);
        choices *= range_size(t->program->cells.items[earlier[i].address].range);
    }
    vec_each (each, &written->selections) {
        const declaration *binder = *each;
        const data_type *over = binder_type(t, binder);
        if (interval_is_empty(over->range))
            return false;
        choices *= range_size(over->range);
        if (choices > MOST_CHOICES)
            refuse(t->messages, binder->place, "this edge passes the limit of %d selections",
                   MOST_CHOICES);
        vec_push(t->arena, &made->selections,
                 (selection){binder->name->text, bind_cell(t, binder, over, over->range)});
    }
    return true;
}

/* What the channels that an edge may use have in common. */
typedef struct {
    bool is_urgent, is_broadcast;
} channel_kinds;

static channel_kinds kinds_of(const translator *t, const operand *used)
{
    channel_kinds kinds = {0};
    const code *number = used->at[SPACE_CHANNELS];
    /* The elements of an array are alike, so its two ends tell. */
    cell ends[] = {number->low, number->high};
    for (size_t i = 0; i < 2 && !number->is_dead_end; i++) {
        kinds.is_urgent |= t->network->channels.items[ends[i]].is_urgent;
        kinds.is_broadcast |= t->network->channels.items[ends[i]].is_broadcast;
    }
    return kinds;
}

static channel_kinds add_channel(translator *t, const edge_syntax *written, edge *made)
{
    if (!written->channel)
        return (channel_kinds){0};
    operand used = translate_pure(t, written->channel, "a synchronisation");
    if (used.type->kind != DATA_CHANNEL)
        refuse_operand(t, &used, "a channel");
    made->channel = address_of(t, &used, SPACE_CHANNELS);
    made->sends = written->sends;
    return kinds_of(t, &used);
}

static void add_update(translator *t, const edge_syntax *written, edge *made, channel_kinds kinds)
{
    footprint outer = footprint_begin(t);
    made->update = then_code(t, made->update, translate_effects(t, written->update));
    /* The receivers of a broadcast run in the order of the system line. */
    if (footprint_end(t, outer).writes == STORAGE_SHARED && kinds.is_broadcast && !made->sends)
        break_family_symmetry(t);
}

/* `before_update` and `after_update` run once in a step, around all its updates. */
static const code *with_hooks(translator *t, const edge *made, channel_kinds kinds)
{
    bool receives = made->channel && !made->sends;
    const code *before = receives ? NULL : t->before_update;
    const code *after = made->sends ? NULL : t->after_update;
    if (t->after_update && kinds.is_broadcast)
        after = gap_code(t, made->place, "Kripke cannot run `after_update` after a broadcast");
    return then_code(t, then_code(t, before, made->update), after);
}

/* Adds the edge for each guard, and for each way on from a branch point. */
static void finish_edge(const automaton_builder *builder, edge made, const code_vec *guards,
                        uint32_t target, channel_kinds kinds)
{
    translator *t = builder->t;
    made.target = builder->numbers[target];
    if (made.target != NO_LOCATION) {
        made.update = with_hooks(t, &made, kinds);
        vec_each (guard, guards) {
            spend_on(t, made.place);
            bool is_constant = code_is_constant(*guard);
            made.guard = is_constant ? NULL : *guard;
            if (!is_constant || (*guard)->low)
                vec_push(t->arena, &builder->made->edges, made);
        }
        return;
    }
    if (builder->is_on_path[target])
        refuse(t->messages, builder->syntax->locations.items[target].place,
               "this branch point leads back to itself");
    builder->is_on_path[target] = true;
    vec_each (number, &builder->leaving[target]) {
        const edge_syntax *branch = &builder->syntax->edges.items[*number];
        if (branch->guard || branch->channel)
            refuse(t->messages, (branch->guard ? branch->guard : branch->channel)->place,
                   "an edge out of a branch point can have no guard and no synchronisation");
        position_in_model outer = enter_scope(t);
        descend_into(t, branch->place);
        edge longer = made;
        bool is_possible = add_selections(t, branch, &longer);
        if (is_possible)
            add_update(t, branch, &longer, kinds);
        t->here.scope = outer.scope;
        if (is_possible)
            finish_edge(builder, longer, guards, branch->target, kinds);
        t->here = outer;
    }
    builder->is_on_path[target] = false;
}

static void add_edge(const automaton_builder *builder, const edge_syntax *written)
{
    translator *t = builder->t;
    position_in_model outer = enter_scope(t);
    edge made = {.source = builder->numbers[written->source], .place = written->place};
    if (!add_selections(t, written, &made)) {
        t->here = outer;
        return;
    }
    operand condition = written->guard
                            ? translate_pure(t, written->guard, "a guard")
                            : integer_operand(&BOOLEAN_DATA, number_code(t, 1), written->place);
    channel_kinds kinds = add_channel(t, written, &made);
    code_vec guards =
        guards_of(t, clause_of(t, &condition), kinds.is_urgent ? AS_URGENT_GUARD : AS_GUARD);
    add_update(t, written, &made, kinds);
    t->here = outer;
    finish_edge(builder, made, &guards, written->target, kinds);
}

static void number_locations(automaton_builder *builder, const declaration *template_syntax)
{
    translator *t = builder->t;
    const automaton_syntax *syntax = builder->syntax;
    uint32_t count = 0;
    for (size_t i = 0; i < syntax->locations.count; i++)
        builder->numbers[i] = syntax->locations.items[i].is_branch_point ? NO_LOCATION : count++;
    if (syntax->initial == NO_INITIAL_LOCATION || builder->numbers[syntax->initial] == NO_LOCATION)
        refuse(t->messages, template_syntax->place, "`%s` has no initial location",
               template_syntax->name->text);
    cell_info current = {CELL_STATE, (cell)builder->numbers[syntax->initial], {0, (cell)count - 1}};
    builder->made->address = program_add_cell(t->program, current);
}

void translate_automaton(translator *t, const declaration *template_syntax, process *made,
                         member *names)
{
    const automaton_syntax *syntax = template_syntax->automaton;
    size_t count = syntax->locations.count;
    automaton_builder builder = {t,
                                 syntax,
                                 made,
                                 arena_array(t->arena, uint32_t, count),
                                 arena_array(t->arena, index_vec, count),
                                 arena_array(t->arena, bool, count)};
    number_locations(&builder, template_syntax);
    vec_each (declared, &syntax->locals)
        translate_declaration(t, *declared);
    vec_each (written, &syntax->locations)
        if (!written->is_branch_point)
            add_location(&builder, written, names);
    for (uint32_t i = 0; i < syntax->edges.count; i++)
        if (builder.numbers[syntax->edges.items[i].source] == NO_LOCATION)
            vec_push(t->arena, &builder.leaving[syntax->edges.items[i].source], i);
    vec_each (written, &syntax->edges)
        if (builder.numbers[written->source] != NO_LOCATION)
            add_edge(&builder, written);
}
