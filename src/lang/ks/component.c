/* A system with states of its own: a Kripke structure, a transition system or a program graph. */
#include "base/prose.h"
#include "expr/code_note.h"
#include "lang/ks/translate.h"

typedef struct {
    span place; /* where it is first named */
    bool is_entered;
} state_note;

typedef struct {
    ks_remarker remarker;
    ks_model *model;
    uint32_t number;
    ks_component made;
    VEC(state_note) notes;
    ks_offers offers;
    index_vec sources, targets; /* of the arrow in hand */
    prose text;                 /* likewise */
} builder;

void ks_keep_remark(void *context, const ks_statement *kept, ks_scope *scope)
{
    const ks_remarker *keeper = context;
    ks_model *model = keeper->model;
    bool is_built = scope->first < model->components.count;
    uint32_t relabellings = is_built ? model->components.items[scope->first].relabellings : 0;
    if (kept->kind == KS_LABEL)
        ks_add_labelling(model, ks_reference_text(model, scope, kept->subject),
                         (ks_labelling){*scope, kept->subject->place, .definition = kept->value});
    else
        vec_push(model->arena, &model->remarks,
                 (ks_remark){kept, *scope, keeper->owner, relabellings});
}

static ks_scope own_view(const builder *b, const ks_scope *scope)
{
    return (ks_scope){scope->locals, b->number, b->number + 1};
}

/* Naming a state declares it. The states of the hop become the targets. */
static void add_states(builder *b, const ks_scope *scope, const ks_hop *hop)
{
    ks_model *model = b->model;
    b->targets.count = 0;
    for (const ks_mention *mention = hop->first; mention < hop->end; mention++) {
        const char *text = ks_mention_text(model, scope, mention);
        span place = ks_mentioned(mention).place;
        if (mention->role == KS_AS_LABEL) {
            ks_labelling *reason =
                ks_add_labelling(model, text, (ks_labelling){own_view(b, scope), .place = place});
            vec_push(model->arena, &reason->states, vec_last(&b->targets));
            continue;
        }
        uint32_t state = name_intern(&b->made.states, text, strlen(text))->id;
        if (state == b->notes.count)
            vec_push(model->arena, &b->notes, (state_note){.place = place});
        vec_push(model->arena, &b->targets, state);
    }
}

static void add_edge(builder *b, const name *action, ks_edge added)
{
    ks_model *model = b->model;
    const char *source = b->made.states.by_id.items[added.source]->text;
    const char *target = b->made.states.by_id.items[added.target]->text;
    b->text.bytes.count = 0;
    prose_put(&b->text, source);
    prose_put(&b->text, ks_is_silent(action) ? " " : " -");
    prose_put(&b->text, ks_is_silent(action) ? "" : action->text);
    prose_put(&b->text, "-> ");
    prose_put(&b->text, target);
    added.text = arena_string(model->arena, prose_text(&b->text), b->text.bytes.count);
    ks_spend(model, 1);
    b->notes.items[added.target].is_entered = true;
    added.action = action;
    ks_move alone = {.edge = arena_copy(model->arena, &added, sizeof added)};
    vec_push(model->arena, &b->made.edges, alone.edge);
    ks_offer_move(model, &b->offers, action, arena_copy(model->arena, &alone, sizeof alone));
}

static void add_arrows(builder *b, const ks_scope *scope, const ks_statement *arrows)
{
    ks_model *model = b->model;
    ks_edge edge = {.actor = b->number, .written = arrows};
    edge.guard = arrows->value ? ks_condition(model, scope, arrows->value) : NULL;
    model->saw_shared = false;
    vec_each (assignment, &arrows->effect) {
        code_note note = {.kind = NOTE_STATEMENT,
                          .place = span_join(assignment->target->place, assignment->value->place)};
        edge.effect =
            code_sequence(model->program, edge.effect,
                          code_noted(model->program, ks_assign(model, scope, assignment), note));
    }
    edge.effect_shares = model->saw_shared;

    b->targets.count = 0;
    for (ks_hop hop = {0}; ks_next_hop(&arrows->mentions, &hop);) {
        index_vec spare = b->sources;
        b->sources = b->targets;
        b->targets = spare;
        add_states(b, scope, &hop);
        const name *action = ks_action(model, hop.action ? ks_mention_text(model, scope, hop.action)
                                                         : SILENT_ACTION_NAME);
        model->edge_count += b->sources.count * b->targets.count;
        if (model->edge_count > KS_MOST_COMMANDS)
            refuse(model->messages, arrows->place, "with this, there are more than %d transitions",
                   KS_MOST_COMMANDS);
        vec_each (source, &b->sources) {
            vec_each (target, &b->targets) {
                edge.source = *source;
                edge.target = *target;
                add_edge(b, action, edge);
            }
        }
    }
}

static void add_statement(void *context, const ks_statement *added, ks_scope *scope)
{
    builder *b = context;
    if (added->kind <= KS_ACTIONS) {
        ks_declare(b->model, scope, added, b->number);
    } else if (added->kind == KS_ARROWS) {
        add_arrows(b, scope, added);
    } else if (added->kind == KS_INIT) {
        for (ks_hop hop = {0}; ks_next_hop(&added->mentions, &hop);)
            add_states(b, scope, &hop);
        vec_each (state, &b->targets) {
            vec_push(b->model->arena, &b->made.initial, *state);
            b->notes.items[*state].is_entered = true;
        }
    } else {
        ks_scope view = own_view(b, scope);
        ks_keep_remark(&b->remarker, added, &view);
    }
}

/* This is how a misspelt state shows. One warning for a system is enough. */
static void warn_of_unentered(const builder *b)
{
    const name *const *states = b->made.states.by_id.items;
    size_t lost = 0;
    while (lost < b->notes.count && b->notes.items[lost].is_entered)
        lost++;
    if (lost == b->notes.count || strchr(states[lost]->text, '['))
        return;
    span place = b->notes.items[lost].place;
    vec_each (earlier, &b->model->messages->all)
        if (earlier->place.begin == place.begin)
            return;
    diagnose(b->model->messages, SEVERITY_WARNING, place,
             "the state `%s` is not initial, and no transition leads to it", states[lost]->text);
    spelling_guess guess = {.typed = states[lost]->text};
    for (size_t i = 0; i < b->notes.count; i++)
        if (b->notes.items[i].is_entered)
            spelling_consider(&guess, states[i]->text);
    if (guess.closest)
        diagnose_hint(b->model->messages, "did you mean `%s`?", guess.closest);
}

/* With several initial states, it is absent until one of them is chosen. */
static actor make_actor(const builder *b)
{
    ks_model *model = b->model;
    actor made = {.address = NO_CELL_ADDRESS};
    vec_each (state, &b->made.states.by_id)
        vec_push(model->arena, &made.points, (control_point){.name = (*state)->text});
    cell first = (cell)b->made.initial.items[0];
    if (b->made.initial.count > 1) {
        first = (cell)made.points.count;
        vec_push(model->arena, &made.points, (control_point){.name = "", .is_absent = true});
    }
    if (made.points.count > 1)
        made.address = program_add_cell(
            model->program, (cell_info){CELL_STATE, first, {0, (cell)made.points.count - 1}});
    return made;
}

ks_offers ks_build_component(ks_model *model, const ks_system *system, const char *called,
                             ks_scope *scope)
{
    builder b = {.remarker = {model, system},
                 .model = model,
                 .number = (uint32_t)model->components.count,
                 .made = {.name = called, .states.arena = model->arena},
                 .text.arena = model->arena};
    if (b.number == KS_MOST_COMPONENTS)
        refuse(model->messages, system->place, "with this, there are more than %d components",
               KS_MOST_COMPONENTS);
    ks_unroll(model, &system->body, scope, add_statement, &b);
    if (!b.notes.count)
        refuse_with_hint(model->messages, system->place,
                         "a small one is `init a` and, on the next line, `a -> b -> a`",
                         "this system has no states");
    if (!b.made.initial.count)
        refuse_with_hint(model->messages, b.notes.items[0].place,
                         arena_format(model->arena, "add a line such as `init %s`",
                                      b.made.states.by_id.items[0]->text),
                         "this system has no initial state");
    warn_of_unentered(&b);
    b.made.locals = scope->locals;
    vec_push(model->arena, &model->components, b.made);
    vec_push(model->arena, &model->protocol->actors, make_actor(&b));
    return b.offers;
}
