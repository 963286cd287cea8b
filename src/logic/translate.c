/* From a formula to an automaton, after Couvreur: a state is a set of duties, and an edge has the
 * mark of each until that it does not put off. For past operators, each edge also settles the
 * operands that the next state may ask about, and that state remembers them. */
#include "logic/duties.h"

enum {
    MOST_JOINT_RECURRENCES = 3
};

typedef struct {
    term_pool terms;
    duty_pool duties;
    arena *arena;
    map expansions, mark_of, questions, state_of;
    uint32_t mark_count;
    VEC(const duties *) states;

    /* About the state in hand. What has past operators is expanded anew in each. */
    const duties *present;
    arena *passing;
    map past_expansions;
} translator;

static const duties *no_duties(translator *all)
{
    return duties_of(&all->duties, term_constant(&all->terms, true));
}

static way_vec only(arena *arena, way sole)
{
    way_vec made = {0};
    vec_push(arena, &made, sole);
    return made;
}

static uint64_t mark_of(translator *all, const term *until)
{
    map_value *number = map_insert(all->arena, &all->mark_of, until->id);
    if (!number->number)
        number->number = ++all->mark_count;
    return UINT64_C(1) << (number->number - 1) % MOST_MARKS;
}

/* What a past operator asks about the position before; NULL for any other term. */
static const term *question_of(translator *all, const term *asking)
{
    switch (asking->op) {
    case TERM_YESTERDAY:
        return asking->left;
    case TERM_WEAK_YESTERDAY:
        return term_not(&all->terms, asking->left);
    case TERM_SINCE:
        return asking;
    case TERM_TRIGGERED:
        return term_not(&all->terms, asking);
    default:
        return NULL;
    }
}

/* One way if the position before is as the past operator wants it, and otherwise none. */
static way_vec recall(translator *all, const term *asking)
{
    const term *held = term_new(&all->terms, TERM_HELD, question_of(all, asking), NULL);
    bool wanted = asking->op == TERM_YESTERDAY || asking->op == TERM_SINCE;
    if (duties_have(all->present, held) != wanted)
        return (way_vec){0};
    return only(all->passing, (way){.next = no_duties(all)});
}

static way_vec expand(translator *all, const term *demanded);

static way_vec expand_binary(translator *all, arena *arena, const term *demanded)
{
    way_vec left = expand(all, demanded->left), right = expand(all, demanded->right);
    term_op op = demanded->op;
    if (op == TERM_AND || op == TERM_OR)
        return op == TERM_AND ? ways_both(&all->duties, arena, left, right)
                              : ways_either(arena, left, right);
    way_vec rest;
    if (op == TERM_SINCE || op == TERM_TRIGGERED)
        rest = recall(all, demanded);
    else
        rest = only(arena, (way){.put_off = op == TERM_UNTIL ? mark_of(all, demanded) : 0,
                                 .next = duties_of(&all->duties, demanded)});
    if (op == TERM_UNTIL || op == TERM_SINCE)
        return ways_either(arena, right, ways_both(&all->duties, arena, left, rest));
    return ways_both(&all->duties, arena, right, ways_either(arena, left, rest));
}

static way_vec expand_anew(translator *all, arena *arena, const term *demanded)
{
    if (demanded->right)
        return expand_binary(all, arena, demanded);
    if (question_of(all, demanded))
        return recall(all, demanded);
    if (demanded->op == TERM_FALSE)
        return (way_vec){0};
    way sole = {.next = no_duties(all)};
    if (demanded->op == TERM_NEXT)
        sole.next = duties_of(&all->duties, demanded->left);
    sole.must = (uint64_t)(demanded->op == TERM_ATOM) << demanded->atom;
    sole.must_not = (uint64_t)(demanded->op == TERM_NOT_ATOM) << demanded->atom;
    return only(arena, sole);
}

static way_vec expand(translator *all, const term *demanded)
{
    map *table = demanded->has_past ? &all->past_expansions : &all->expansions;
    arena *arena = demanded->has_past ? all->passing : all->arena;
    const map_value *known = map_find(table, demanded->id);
    if (known)
        return *(const way_vec *)known->constant;
    way_vec made = expand_anew(all, arena, demanded);
    const way_vec *kept = arena_copy(arena, &made, sizeof made);
    map_insert(arena, table, demanded->id)->constant = kept;
    return made;
}

/* Each `G F p` can wait for its turn, so n of them need n + 1 edges and not 2^n. */
static way_vec expand_in_turn(translator *all, const term_vec *recurrences)
{
    way waiting = {.next = no_duties(all)};
    vec_each (each, recurrences) {
        waiting.put_off |= mark_of(all, (*each)->right);
        waiting.next = duties_union(&all->duties, waiting.next, duties_of(&all->duties, *each));
    }
    way_vec made = only(all->passing, waiting);
    vec_each (each, recurrences) {
        way served = waiting;
        served.put_off &= ~mark_of(all, (*each)->right);
        way_vec serving = ways_both(&all->duties, all->passing, expand(all, (*each)->right->right),
                                    only(all->passing, served));
        made = ways_either(all->passing, made, serving);
    }
    return made;
}

static way_vec expand_present(translator *all)
{
    const duties *included = no_duties(all);
    term_vec recurrences = {0};
    way_vec made = only(all->passing, (way){.next = included});
    /* A term comes after its operands. */
    for (size_t i = all->present->count; i-- > 0;) {
        const term *member = all->terms.all.items[all->present->members[i]];
        if (member->op == TERM_HELD || member->op == TERM_FAILED || duties_have(included, member))
            continue;
        if (member->op == TERM_RELEASE)
            included = duties_union(&all->duties, included, duties_of(&all->duties, member));
        if (term_is_unary(member, TERM_RELEASE) && term_is_unary(member->right, TERM_UNTIL))
            vec_push(all->passing, &recurrences, member);
        else
            made = ways_both(&all->duties, all->passing, made, expand(all, member));
    }
    if (recurrences.count > MOST_JOINT_RECURRENCES)
        return ways_both(&all->duties, all->passing, made, expand_in_turn(all, &recurrences));
    vec_each (each, &recurrences)
        made = ways_both(&all->duties, all->passing, made, expand(all, *each));
    return made;
}

/* A TERM_HELD for each question that can come up in meeting this term or its negation. */
static const duties *questions_in(translator *all, const term *of)
{
    if (!of || !of->has_past || of->op == TERM_HELD || of->op == TERM_FAILED)
        return no_duties(all);
    const map_value *known = map_find(&all->questions, of->id);
    if (known)
        return known->constant;
    const duties *found = questions_in(all, of->left);
    found = duties_union(&all->duties, found, questions_in(all, of->right));
    const term *own = question_of(all, of);
    if (own)
        found = duties_union(&all->duties, found,
                             duties_of(&all->duties, term_new(&all->terms, TERM_HELD, own, NULL)));
    map_insert(all->arena, &all->questions, of->id)->constant = found;
    return found;
}

static way_vec answering(translator *all, term_op answer, const term *question)
{
    const term *demanded = answer == TERM_HELD ? question : term_not(&all->terms, question);
    way noted = {.next = duties_of(&all->duties, term_new(&all->terms, answer, question, NULL))};
    return ways_both(&all->duties, all->passing, expand(all, demanded), only(all->passing, noted));
}

/* Splits a way by the answers to all that its next state may ask. */
static way_vec with_memory(translator *all, way chosen)
{
    const duties *questions = no_duties(all);
    for (size_t i = 0; i < chosen.next->count; i++)
        questions = duties_union(&all->duties, questions,
                                 questions_in(all, all->terms.all.items[chosen.next->members[i]]));
    way_vec made = only(all->passing, chosen);
    for (size_t i = 0; i < questions->count; i++) {
        const term *question = all->terms.all.items[questions->members[i]]->left;
        way_vec yes = answering(all, TERM_HELD, question);
        way_vec either = ways_either(all->passing, yes, answering(all, TERM_FAILED, question));
        made = ways_both(&all->duties, all->passing, made, either);
    }
    return made;
}

static uint32_t state_of(translator *all, const duties *demanded)
{
    map_value *number = map_insert(all->arena, &all->state_of, demanded->id);
    if (!number->number) {
        vec_push(all->arena, &all->states, demanded);
        number->number = all->states.count;
    }
    return (uint32_t)number->number - 1;
}

static automaton_state explore(translator *all, const duties *present)
{
    all->present = present;
    all->passing = arena_open_scratch(arena_budget(all->arena));
    all->past_expansions = (map){0};
    automaton_state made = {0};
    way_vec ways = expand_present(all);
    vec_each (chosen, &ways) {
        way_vec split = with_memory(all, *chosen);
        vec_each (each, &split)
            vec_push(all->arena, &made.edges,
                     (automaton_edge){each->must, each->must_not, ~each->put_off,
                                      state_of(all, each->next)});
    }
    arena_close(all->passing);
    return made;
}

static automaton *translate(arena *results, arena *scratch, const formula *meant, bool value,
                            bool is_coarse)
{
    translator all = {.terms.arena = scratch, .duties.keys.arena = scratch, .arena = scratch};
    automaton rough = {0};
    const term *whole = term_of_formula(&all.terms, results, &rough, meant, value, is_coarse);
    if (!whole)
        return NULL;
    vec_push(scratch, &rough.initial, state_of(&all, duties_of(&all.duties, whole)));
    for (size_t i = 0; i < all.states.count; i++) {
        vec_push(scratch, &rough.states, explore(&all, all.states.items[i]));
        if (all.mark_count > MOST_MARKS)
            return NULL;
    }
    rough.mark_count = all.mark_count;
    vec_each (state, &rough.states)
        vec_each (edge, &state->edges)
            edge->marks &= automaton_all_marks(&rough);
    return automaton_reduced(results, &rough);
}

automaton *automaton_of_formula(arena *arena, const formula *meant, bool value)
{
    struct arena *scratch = arena_open_scratch(arena_budget(arena));
    automaton *made = translate(arena, scratch, meant, value, false);
    if (!made)
        made = translate(arena, scratch, meant, value, true);
    arena_close(scratch);
    return made;
}
