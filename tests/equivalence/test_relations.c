/* Every algorithm against its definition, on seeded random systems. */
#include <stdio.h>
#include <string.h>

#include "check/compare/formula.h"
#include "engine/label/label.h"
#include "graph/transform.h"
#include "lang/aut/aut.h"
#include "naive.h"
#include "trial.h"

static equivalence_request random_request(trial *own, relation asked)
{
    return (equivalence_request){.relation = asked,
                                 .threads = 1 + (random_below(&own->random, 50) == 0),
                                 .wants_links = true,
                                 .only_by_halves = random_below(&own->random, 2)};
}

static void check_links(trial *own, const graph *both, uint32_t left_count, relation asked,
                        const comparison *found)
{
    naive_relation pairs = {{0}};
    vec_each (link, &found->links) {
        vec_each (left, &link->left) {
            vec_each (right, &link->right) {
                if (!link->is_reversed)
                    bits_add(&pairs.rows[*left], left_count + *right);
                if (link->is_reversed || asked <= RELATION_WEAK)
                    bits_add(&pairs.rows[left_count + *right], *left);
            }
        }
    }
    require(own, naive_is_witness(both, asked, &pairs));
    vec_each (state, &both->initial)
        require(own, pairs.rows[*state] || (*state >= left_count && relation_is_preorder(asked)));
}

static void compare_random_pair(void *argument)
{
    trial *own = argument;
    system_shape shape = random_shape(&own->random, random_below(&own->random, 4) ? 6 : 20);
    const graph *left = random_system(own->arena, &own->random, shape), *right = left;
    for (uint64_t changes = 1 + random_below(&own->random, 3); changes; changes--)
        right = random_variant(own->arena, &own->random, right, shape);
    if (random_below(&own->random, 5) == 0)
        right = random_system(own->arena, &own->random, shape);
    const graph *whole = graph_join(own->arena, left, right), *both = whole;
    bool *is_hidden = NULL;
    if (random_below(&own->random, 4) == 0) {
        is_hidden = arena_array(own->arena, bool, 1 + shape.action_count);
        for (uint32_t action = 1; action <= shape.action_count; action++)
            is_hidden[action] = random_below(&own->random, 2);
        both = graph_hide(own->arena, whole, is_hidden);
    }
    for (relation asked = 0; asked <= RELATION_WEAK_TRACE; asked++) {
        comparison found = {0};
        equivalence_compare(own->arena, both, left->state_count, random_request(own, asked),
                            &found);
        require(own,
                found.is_related == naive_relate_sides(own->arena, both, left->state_count, asked));
        own->count += found.is_related;
        if (found.is_related && asked < RELATION_TRACE_INCLUSION)
            check_links(own, both, left->state_count, asked, &found);
        if (found.is_related)
            continue;
        require(own, found.formula);
        graph_system about = {whole, vocabulary_new(own->arena), &own->messages};
        formula_confirm(&about, formula_text(own->arena, &about, is_hidden, NULL, found.formula),
                        left->state_count, found.holds_on_left);
    }
}

static void verdicts_and_their_evidence_follow_the_definitions(void **state)
{
    (void)state;
    assert_true(run_seeds(SHARE(1500), compare_random_pair) > SHARE(3000));
}

static bool are_states_related(trial *own, const graph *in, uint32_t first, uint32_t second,
                               relation asked)
{
    graph pair = *in;
    pair.initial = (index_vec){(uint32_t[]){first, second}, 2, 2};
    return naive_relate_sides(own->arena, &pair, second, asked);
}

static void reduce_random_system(void *argument)
{
    trial *own = argument;
    system_shape shape = random_shape(&own->random, random_below(&own->random, 4) ? 7 : 24);
    const graph *whole = random_system(own->arena, &own->random, shape);
    for (relation asked = 0; asked <= RELATION_WEAK_TRACE; asked++) {
        if (relation_is_preorder(asked))
            continue;
        const graph *reduced = equivalence_reduce(own->arena, whole, random_request(own, asked));
        uint32_t count = reduced->state_count;
        if (count > (asked < RELATION_TRACE ? 24 : 12) || !count)
            continue;
        own->count += count < whole->state_count;
        require(own, naive_relate_sides(own->arena, graph_join(own->arena, whole, reduced),
                                        whole->state_count, asked));
        require(own, graph_reachable_states(own->arena, reduced).count == count);
        naive_relation same = naive_relate_states(reduced, asked);
        for (uint32_t second = 1; second < count; second++)
            for (uint32_t first = 0; first < second; first++)
                require(own, asked < RELATION_TRACE
                                 ? !bits_has(&same.rows[first], second) ||
                                       !bits_has(&same.rows[second], first)
                                 : !are_states_related(own, reduced, first, second, asked));
    }
}

static void quotients_are_equivalent_and_have_no_two_equivalent_states(void **state)
{
    (void)state;
    assert_true(run_seeds(SHARE(1000), reduce_random_system) > SHARE(2000));
}

/* Only systems too large for the definitions have rounds with few dirty states. */
static void refine_both_ways(void *argument)
{
    trial *own = argument;
    system_shape shape = random_shape(&own->random, 300);
    shape.label_count /= 3;
    const graph *left = random_system(own->arena, &own->random, shape);
    const graph *right = random_variant(own->arena, &own->random, left, shape);
    const graph *both = graph_join(own->arena, left, right);
    for (relation asked = 0; asked <= RELATION_DIVERGENCE_BRANCHING; asked++) {
        equivalence_request request = {.relation = asked, .threads = 1};
        const graph *first = equivalence_reduce(own->arena, both, request);
        comparison found = {0};
        equivalence_compare(own->arena, both, left->state_count, request, &found);
        request.only_by_halves = true;
        const graph *second = equivalence_reduce(own->arena, both, request);
        require(own, first->state_count == second->state_count);
        require(own, graph_edge_count(first) == graph_edge_count(second));
        graph_system about = {both, vocabulary_new(own->arena), &own->messages};
        if (found.formula)
            formula_confirm(&about, formula_text(own->arena, &about, NULL, NULL, found.formula),
                            left->state_count, found.holds_on_left);
        own->count += !found.is_related && !found.formula;
    }
}

static void the_two_methods_of_refinement_agree(void **state)
{
    (void)state;
    assert_int_equal(run_seeds(SHARE(400), refine_both_ways), 0);
}

/* ---- What the relations preserve ---- */

typedef struct {
    bool is_universal, lacks_next;
} fragment;

static const char *random_formula(trial *own, int depth, fragment within)
{
    static const char *const ATOMS[] = {"p", "!p", "(x = 1)", "!(x = 1)", "@a", "!@a"};
    static const char *const PREFIXES[] = {"F", "G", "A", "X", "E", "!"};
    static const char *const INFIXES[] = {"&", "|", "U", "R"};
    if (!depth)
        return ATOMS[random_below(&own->random, within.lacks_next ? 4 : 6)];
    const char *first = random_formula(own, depth - 1, within);
    if (random_below(&own->random, 5) < 2)
        return arena_format(own->arena, "(%s %s %s)", first, INFIXES[random_below(&own->random, 4)],
                            random_formula(own, (int)random_below(&own->random, depth), within));
    const char *prefix = PREFIXES[random_below(&own->random, within.is_universal ? 4 : 6)];
    return within.lacks_next && *prefix == 'X' ? first
                                               : arena_format(own->arena, "%s (%s)", prefix, first);
}

static bool holds(trial *own, const graph *in, const char *text)
{
    graph_system about = {in, vocabulary_new(own->arena), &own->messages};
    temporal_host host = graph_host(&about);
    const source *read = source_from_text(own->arena, "<formula>", text, strlen(text));
    const formula *asked = temporal_read(&host, (span){read, 0, read->length});
    label_setting setting = {.graph = in, .vocabulary = about.vocabulary};
    label_answer answer = label_check(labeller_new(own->arena, &setting), own->arena, asked, false);
    require(own, !answer.unknown);
    return answer.holds;
}

static void check_on_quotients(void *argument)
{
    trial *own = argument;
    system_shape shape = {8, 1, 2, random_below(&own->random, 2)};
    const graph *whole = random_variant(own->arena, &own->random,
                                        random_system(own->arena, &own->random, shape), shape);
    for (int lacks_next = 0; lacks_next < 2; lacks_next++) {
        relation asked = lacks_next ? RELATION_DIVERGENCE_BRANCHING : RELATION_BISIMULATION;
        const graph *reduced = equivalence_reduce(own->arena, whole, random_request(own, asked));
        for (int i = 0; i < 4; i++) {
            const char *text = random_formula(own, 4, (fragment){.lacks_next = lacks_next});
            bool verdict = holds(own, whole, text);
            require(own, holds(own, reduced, text) == verdict);
            own->count += verdict;
        }
    }
}

static void quotients_keep_the_verdicts_of_their_logics(void **state)
{
    (void)state;
    assert_true(run_seeds(SHARE(400), check_on_quotients) > SHARE(400));
}

static void check_on_simulated(void *argument)
{
    trial *own = argument;
    system_shape shape = {6, 1, 2, true};
    const graph *left = random_system(own->arena, &own->random, shape);
    const graph *right = random_variant(own->arena, &own->random, left, shape);
    comparison found = {0};
    equivalence_compare(own->arena, graph_join(own->arena, left, right), left->state_count,
                        random_request(own, RELATION_SIMULATION), &found);
    for (int i = 0; found.is_related && i < 8; i++) {
        const char *text = random_formula(own, 3, (fragment){.is_universal = true});
        if (holds(own, right, text)) {
            require(own, holds(own, left, text));
            own->count++;
        }
    }
}

static void universal_formulas_pass_to_the_simulated_system(void **state)
{
    (void)state;
    assert_true(run_seeds(SHARE(400), check_on_simulated) > SHARE(200));
}

/* ---- Files ---- */

static void write_and_read(void *argument)
{
    trial *own = argument;
    const graph *first = random_system(own->arena, &own->random, random_shape(&own->random, 12));
    enum {
        ROOM = 1 << 15
    };
    char *text = arena_array(own->arena, char, ROOM);
    FILE *stream = fmemopen(text, ROOM, "w");
    bool is_written = aut_write(&own->budget, first, stream);
    require(own, fclose(stream) == 0 && is_written);
    const graph *second = aut_read(
        own->arena, source_from_text(own->arena, "x.aut", text, strlen(text)), &own->messages);

    require(own, second->state_count == first->state_count);
    require(own, second->initial.count == first->initial.count);
    for (size_t i = 0; i < first->initial.count; i++)
        require(own, second->initial.items[i] == first->initial.items[i]);
    require(own, second->labels.count == first->labels.count);
    vec_each (label, &first->labels)
        require(own, *graph_find_label(second, label->name)->states == *label->states);
    for (uint32_t state = 0; state <= first->state_count; state++)
        require(own, second->first_edge[state] == first->first_edge[state]);
    for (uint32_t i = 0; i < graph_edge_count(first); i++) {
        require(own, second->edges[i].target == first->edges[i].target);
        require(own, strcmp(second->actions.by_id.items[second->edges[i].action]->text,
                            first->actions.by_id.items[first->edges[i].action]->text) == 0);
    }
}

static void a_file_loses_nothing(void **state)
{
    (void)state;
    run_seeds(SHARE(500), write_and_read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_and_their_evidence_follow_the_definitions),
        cmocka_unit_test(quotients_are_equivalent_and_have_no_two_equivalent_states),
        cmocka_unit_test(the_two_methods_of_refinement_agree),
        cmocka_unit_test(quotients_keep_the_verdicts_of_their_logics),
        cmocka_unit_test(universal_formulas_pass_to_the_simulated_system),
        cmocka_unit_test(a_file_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
