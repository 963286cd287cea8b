/* The outcomes of broadcasts: who joins, and who stays out. */
#include "network/composer_parts.h"

static const uint64_t MOST_OUTCOMES = UINT64_C(1) << 63;

static const code_fault TOO_MANY_OUTCOMES = {
    .message = "the receivers of a broadcast can answer it in more than 2^63 ways",
    .kind = FAULT_GAP};

static const hearer *hearer_of(const composer *of, const broadcast *sent, uint32_t turn)
{
    return &of->inner->hearers.items[sent->hearers.first + turn];
}

static const offer *offer_of(const composer *of, const hearer *one, uint32_t number)
{
    return &of->offers.items[of->inner->audience.items[one->offers.first + number]];
}

/* Appends to `members` the offers that join in an outcome, or else those that stay out of it. */
static void add_answers(composer *of, const broadcast *sent, uint64_t outcome, bool joins)
{
    struct composer_inner *inner = of->inner;
    size_t first = of->members.count;
    for (uint32_t turn = sent->hearers.count; turn--;) {
        const hearer *one = hearer_of(of, sent, turn);
        const uint32_t *offers = inner->audience.items + one->offers.first;
        uint64_t answer = one->answers > 1 ? outcome % one->answers : 0;
        outcome = one->answers > 1 ? outcome / one->answers : outcome;
        if (joins && answer < one->offers.count)
            vec_push(inner->arena, &of->members, offers[answer]);
        for (uint32_t i = answer; !joins && answer == one->offers.count && i--;)
            vec_push(inner->arena, &of->members, offers[i]);
    }
    vec_reverse(&of->members, first);
}

static action make_outcome(composer *of, const broadcast *sent, uint64_t outcome)
{
    uint32_t first = (uint32_t)of->members.count;
    vec_push(of->inner->arena, &of->members, sent->sender);
    add_answers(of, sent, outcome, true);
    uint32_t middle = (uint32_t)of->members.count;
    if (middle - first <= sent->hearers.count)
        add_answers(of, sent, outcome, false);
    return (action){.movers = {first, middle - first},
                    .decliners = {middle, (uint32_t)of->members.count - middle}};
}

/* One action stands for them all, and nothing may hide it. */
static void give_up(composer *of, const broadcast *sent)
{
    action made = {.movers = {(uint32_t)of->members.count, 1},
                   .priority = of->blueprint->has_priorities ? UINT64_MAX : 0};
    of->offers.items[sent->sender].mishap.site = &TOO_MANY_OUTCOMES;
    vec_push(of->inner->arena, &of->members, sent->sender);
    vec_push(of->inner->arena, &of->actions, made);
}

bool composer_add_broadcast(composer *of, uint32_t sender, uint32_t first_hearer)
{
    struct composer_inner *inner = of->inner;
    const broadcast *latest = inner->polls.count ? &vec_last(&inner->polls) : NULL;
    broadcast sent = {sender,
                      {first_hearer, (uint32_t)inner->hearers.count - first_hearer},
                      latest ? latest->first + latest->outcomes : FIRST_POLLED_ACTION,
                      .outcomes = 1};
    bool is_allowed =
        !inner->is_committed || location_of(of, of->offers.items[sender].process)->is_committed;
    bool reads_clocks = false, overflows = false;
    for (hearer *one = inner->hearers.items + first_hearer;
         one != inner->hearers.items + inner->hearers.count; one++) {
        uint32_t guarded = 0;
        for (uint32_t i = 0; i < one->offers.count; i++)
            guarded += offer_of(of, one, i)->guard.count > 0;
        one->answers = one->offers.count + (guarded == one->offers.count);
        reads_clocks |= guarded > 0;
        is_allowed = is_allowed || location_of(of, offer_of(of, one, 0)->process)->is_committed;
        overflows |= __builtin_mul_overflow(sent.outcomes, one->answers, &sent.outcomes);
    }
    if (!is_allowed)
        return false;
    if (overflows || sent.outcomes > MOST_OUTCOMES - sent.first) {
        give_up(of, &sent);
        return false;
    }
    if (reads_clocks && sent.outcomes > MOST_LISTED_OUTCOMES && of->blueprint->may_poll) {
        vec_push(inner->arena, &inner->polls, sent);
        return true;
    }
    for (uint64_t outcome = 0; outcome < sent.outcomes; outcome++) {
        action made = make_outcome(of, &sent, outcome);
        if (composer_admit(of, &made))
            vec_push(inner->arena, &of->actions, made);
    }
    return false;
}

const action *composer_outcome(composer *of, action_id id)
{
    struct composer_inner *inner = of->inner;
    vec_each (sent, &inner->polls) {
        if (id - sent->first >= sent->outcomes)
            continue;
        of->members.count = inner->listed_members;
        inner->outcome = make_outcome(of, sent, id - sent->first);
        return composer_admit(of, &inner->outcome) ? &inner->outcome : NULL;
    }
    return NULL;
}

/* ---- Sifting ---- */

typedef struct {
    composer *composer;
    const sieve *sieve;
    arena *arena;
    const broadcast *poll;
    VEC(sifted) found;
} sifting;

static void sift(sifting *work, uint32_t turn, uint64_t outcome, const void *among)
{
    composer *of = work->composer;
    if (!among)
        return;
    budget_spend(of->inner->budget, 1);
    if (turn == work->poll->hearers.count) {
        if (!of->inner->is_committed || composer_action(of, work->poll->first + outcome))
            vec_push(work->arena, &work->found, (sifted){work->poll->first + outcome, among});
        return;
    }
    const hearer *one = hearer_of(of, work->poll, turn);
    const sieve *by = work->sieve;
    outcome *= one->answers;
    for (uint32_t i = 0; i < one->offers.count; i++)
        sift(work, turn + 1, outcome + i,
             by->narrow(by->context, among, offer_of(of, one, i), true));
    if (one->answers == one->offers.count)
        return;
    for (uint32_t i = 0; i < one->offers.count && among; i++)
        among = by->narrow(by->context, among, offer_of(of, one, i), false);
    sift(work, turn + 1, outcome + one->offers.count, among);
}

candidates composer_sift(composer *of, arena *arena, sieve by, const void *among)
{
    sifting work = {of, &by, .arena = arena};
    vec_each (sent, &of->inner->polls) {
        work.poll = sent;
        sift(&work, 0, 0, by.narrow(by.context, among, &of->offers.items[sent->sender], true));
    }
    return (candidates){of->actions.count + work.found.count, of->actions.count, work.found.items};
}
