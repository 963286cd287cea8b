/* Automata for bad prefixes and bad runs. */
#include "lang/ks/translate.h"

typedef struct {
    ks_model *model;
    automaton *made;
    name_table names;
    index_vec accepting;
} builder;

static index_vec add_states(builder *b, const ks_scope *scope, const ks_hop *hop)
{
    ks_model *model = b->model;
    index_vec states = {0};
    for (const ks_mention *mention = hop->first; mention < hop->end; mention++) {
        if (mention + 1 < hop->end && mention[1].role == KS_AS_LABEL)
            refuse_with_hint(model->messages, ks_mentioned(mention + 1).place,
                             "write `q0 -> q1 when p`",
                             "an automaton reads labels on its transitions, not in its states");
        const char *text = ks_mention_text(model, scope, mention);
        const name *state = name_intern(&b->names, text, strlen(text));
        if (state->id == b->made->states.count)
            vec_push(model->arena, &b->made->states, (automaton_state){.name = state->text});
        vec_push(model->arena, &states, state->id);
    }
    return states;
}

/* Narrows the edge to where the condition has this value. Returns whether that can be. */
static bool require(builder *b, automaton_edge *edge, const expr *condition, bool value, span place)
{
    if (condition->op == EXPR_CONSTANT)
        return condition->number == value;
    if (condition->op == EXPR_NOT)
        return require(b, edge, condition->operands[0], !value, place);
    if (condition->op == (value ? EXPR_AND : EXPR_OR))
        return require(b, edge, condition->operands[0], value, place) &&
               require(b, edge, condition->operands[1], value, place);
    size_t atom = 0;
    while (atom < b->made->atoms.count && b->made->atoms.items[atom] != condition)
        atom++;
    if (atom == MOST_ATOMS)
        refuse(b->model->messages, place, "an automaton can test at most %d different conditions",
               MOST_ATOMS);
    if (atom == b->made->atoms.count)
        vec_push(b->model->arena, &b->made->atoms, condition);
    *(value ? &edge->must : &edge->must_not) |= UINT64_C(1) << atom;
    return !(edge->must & edge->must_not);
}

static const expr *is_taken(ks_model *model, const ks_scope *scope, const ks_mention *mention)
{
    ks_term named = ks_mentioned(mention);
    const ks_term *action = &named;
    if (!model->host)
        return ks_action_condition(model, scope, &(ks_terms){&action, 1, 1}, PROPOSITION_TAKEN);
    const char *text = arena_format(model->arena, "@%s",
                                    ks_action_text(model, ks_reference_text(model, scope, action)));
    const source *written =
        source_from_text(model->arena, action->place.source->path, text, strlen(text));
    return temporal_read(model->host, (span){written, 0, written->length})->condition;
}

static const expr *edge_condition(builder *b, const ks_scope *scope, const ks_statement *arrows,
                                  const ks_mention *action)
{
    ks_model *model = b->model;
    expr_pool *exprs = (model->host ? model->host->vocabulary : model->protocol->vocabulary)->exprs;
    const expr *condition = expr_boolean(exprs, true);
    if (arrows->formula.first) {
        const formula *read = ks_translate_formula(model, scope, arrows->formula);
        if (!read->condition)
            refuse(model->messages, read->place,
                   "a transition reads one state, so its condition has no temporal operator");
        condition = read->condition;
    }
    return action ? expr_binary(exprs, EXPR_AND, condition, is_taken(model, scope, action))
                  : condition;
}

static void add_statement(void *context, const ks_statement *added, ks_scope *scope)
{
    builder *b = context;
    arena *arena = b->model->arena;
    ks_hop hop = {0};
    ks_next_hop(&added->mentions, &hop);
    index_vec sources = add_states(b, scope, &hop);
    for (size_t i = 0; added->kind != KS_ARROWS && i < sources.count; i++)
        vec_push(arena, added->kind == KS_INIT ? &b->made->initial : &b->accepting,
                 sources.items[i]);
    while (ks_next_hop(&added->mentions, &hop)) {
        index_vec targets = add_states(b, scope, &hop);
        automaton_edge edge = {0};
        if (require(b, &edge, edge_condition(b, scope, added, hop.action), true, added->place)) {
            vec_each (source, &sources) {
                ks_spend(b->model, targets.count);
                vec_each (target, &targets) {
                    edge.target = *target;
                    vec_push(arena, &b->made->states.items[*source].edges, edge);
                }
            }
        }
        sources = targets;
    }
}

const automaton *ks_translate_automaton(ks_model *model, const ks_scope *scope,
                                        const ks_statement *never)
{
    builder b = {model, arena_new(model->arena, automaton), .names.arena = model->arena};
    ks_scope inner = *scope;
    ks_unroll(model, &never->body, &inner, add_statement, &b);
    if (!b.made->initial.count || !b.accepting.count)
        refuse(model->messages, never->subject->place, "this automaton needs a line such as `%s`",
               b.made->initial.count ? "accept q1" : "init q0");
    bool is_finite = never->kind == KS_NEVER_FINITE;
    vec_each (number, &b.accepting) {
        automaton_state *state = &b.made->states.items[*number];
        state->is_final = is_finite;
        vec_each (edge, &state->edges)
            edge->marks = !is_finite;
    }
    b.made->mark_count = !is_finite;
    return is_finite ? automaton_accept_prefixes(model->arena, b.made) : b.made;
}
