/* The operators on systems, as Baier and Katoen define them. */
#include "lang/ks/translate.h"

enum {
    IS_USED = 1,
    IS_BEING_BUILT,
    MOST_PAIRS_OF_ACTIONS = 1 << 18,
};

typedef VEC(ks_offers) offers_vec;

/* ---- Instances ---- */

static const ks_system *find_system(const ks_model *model, const ks_term *call)
{
    const map_value *found = map_find(&model->systems, call->name->id);
    if (found)
        return found->constant;
    spelling_guess guess = {.typed = call->name->text};
    const char *known = "the systems are:";
    vec_each (each, &model->file->systems) {
        spelling_consider(&guess, (*each)->name->text);
        if (strlen(known) < 200)
            known = arena_format(model->arena, "%s %s", known, (*each)->name->text);
    }
    ks_refuse_guessing(model, call->place, "there is no system `%s`", &guess, known);
}

static ks_scope bind_parameters(ks_model *model, const ks_scope *scope, const ks_system *system,
                                const ks_term *call)
{
    size_t count = system->parameters.count;
    if (call->list.count != count)
        refuse(model->messages, call->place, "`%s` takes %zu argument%s, but is given %zu",
               system->name->text, count, count == 1 ? "" : "s", call->list.count);
    ks_scope inner = {0};
    for (size_t i = 0; i < count; i++) {
        const ks_parameter *parameter = &system->parameters.items[i];
        ks_binding passed = ks_argument(model, scope, call->list.items[i]);
        if (parameter->type) {
            ks_type wanted = ks_translate_type(model, &inner, parameter->type);
            if (passed.variable)
                ks_translate_as(model, scope, call->list.items[i], wanted);
            else
                ks_constant_in(model, scope, call->list.items[i], wanted);
        }
        passed.name = parameter->subject->name;
        passed.place = parameter->subject->place;
        ks_bind(model, &inner, passed);
    }
    return inner;
}

static ks_offers instance(ks_model *model, const ks_scope *scope, const ks_term *call,
                          ks_scope *inner)
{
    const ks_system *system = find_system(model, call);
    map_value *use = map_insert(model->arena, &model->system_uses, system->name->id);
    if (use->number == IS_BEING_BUILT)
        refuse(model->messages, call->place, "`%s` is a part of itself", system->name->text);
    use->number = IS_BEING_BUILT;
    *inner = bind_parameters(model, scope, system, call);
    const char *called = ks_instance_name(model, scope, call);
    uint32_t first = (uint32_t)model->components.count;
    ks_offers offers = system->composition
                           ? ks_compose(model, inner, system->composition, &(ks_scope){0})
                           : ks_build_component(model, system, called, inner);
    inner->first = first;
    inner->end = (uint32_t)model->components.count;
    if (inner->end == first + 1)
        model->components.items[first].name = called;
    if (system->composition)
        ks_unroll(model, &system->body, inner, ks_keep_remark, &(ks_remarker){model, system});
    map_find(&model->system_uses, system->name->id)->number = IS_USED;
    return offers;
}

static void add_operands(ks_model *model, const ks_scope *scope, const ks_composition *of,
                         offers_vec *operands)
{
    vec_each (each, &of->operands) {
        const ks_composition *operand = *each;
        if (operand->kind != KS_FAMILY) {
            vec_push(model->arena, operands, ks_compose(model, scope, operand, &(ks_scope){0}));
            continue;
        }
        ks_loop loop = ks_loop_over(model, scope, operand->subject->name, operand->type);
        while (ks_loop_next(model, &loop))
            add_operands(model, &loop.inner, operand, operands);
    }
}

/* ---- Patterns ---- */

static bool has_match(const ks_pattern *pattern, const offers_vec *operands)
{
    vec_each (operand, operands)
        vec_each (offer, &operand->all)
            if (ks_match(pattern, offer->action->text))
                return true;
    return false;
}

static ks_patterns checked_patterns(ks_model *model, const ks_scope *scope,
                                    const ks_composition *of, const offers_vec *operands)
{
    ks_patterns patterns = ks_translate_patterns(model, scope, &of->actions);
    vec_each (pattern, &patterns) {
        if (strcmp(pattern->text, SILENT_ACTION_NAME) == 0)
            refuse(model->messages, pattern->place,
                   "`tau` is the silent action: it cannot be shared, hidden or renamed");
        if (has_match(pattern, operands))
            continue;
        spelling_guess guess = {.typed = pattern->text};
        vec_each (operand, operands)
            vec_each (offer, &operand->all)
                spelling_consider(&guess, offer->action->text);
        ks_refuse_guessing(model, pattern->place,
                           "none of the systems that are composed has an action `%s`", &guess,
                           NULL);
    }
    return patterns;
}

static const ks_pattern *first_match(ks_model *model, const ks_patterns *patterns,
                                     const name *action)
{
    ks_spend(model, patterns->count);
    vec_each (pattern, patterns)
        if (ks_match(pattern, action->text))
            return pattern;
    return NULL;
}

/* ---- Operators ---- */

/* Adds `right` to `left`. They take the actions in `shared` together or, for NULL, all that both
 * have. */
static void handshake(ks_model *model, ks_offers *left, const ks_offers *right,
                      const ks_patterns *shared)
{
    for (size_t i = 0; shared && shared->count && i < left->all.count; i++) {
        ks_offer *own = &left->all.items[i];
        if (first_match(model, shared, own->action) && !ks_find_offer(right, own->action))
            own->move = NULL;
    }
    vec_each (other, &right->all) {
        ks_offer *own = ks_find_offer(left, other->action);
        bool is_joint = shared ? first_match(model, shared, other->action) != NULL
                               : own && !ks_is_silent(other->action);
        if (is_joint && own)
            own->move = ks_both(model, own->move, other->move);
        else
            ks_offer_move(model, left, other->action, is_joint ? NULL : other->move);
    }
}

/* An action that several have is taken by exactly two of them. */
static ks_offers pairwise(ks_model *model, const offers_vec *operands)
{
    ks_offers earlier = {0}, paired = {0};
    vec_each (operand, operands) {
        vec_each (offer, &operand->all) {
            const ks_offer *partners = ks_find_offer(&earlier, offer->action);
            if (partners && !ks_is_silent(offer->action))
                ks_offer_move(model, &paired, offer->action,
                              ks_both(model, partners->move, offer->move));
            ks_offer_move(model, &earlier, offer->action, offer->move);
        }
    }
    vec_each (offer, &paired.all)
        ks_find_offer(&earlier, offer->action)->move = offer->move;
    return earlier;
}

static ks_offers product(ks_model *model, const ks_offers *left, const ks_offers *right, span place)
{
    if (left->all.count * right->all.count > MOST_PAIRS_OF_ACTIONS)
        refuse_with_hint(model->messages, place, "hide the actions that do not matter first",
                         "this product has more than %d pairs of actions", MOST_PAIRS_OF_ACTIONS);
    ks_offers made = {0};
    vec_each (own, &left->all) {
        ks_offers partners = {0};
        vec_each (other, &right->all)
            ks_offer_move(model, &partners, ks_joint_action(model, own->action, other->action),
                          other->move);
        vec_each (joint, &partners.all)
            ks_offer_move(model, &made, joint->action, ks_both(model, own->move, joint->move));
    }
    return made;
}

/* Hiding is renaming to `tau`. All renamings happen at once, so two actions can be swapped. */
static ks_offers relabel(ks_model *model, const ks_scope *scope, const ks_composition *of,
                         const ks_patterns *old_names, const ks_offers *operand)
{
    if (of->kind == KS_RENAMING && old_names->count != of->new_names.count)
        refuse(model->messages, of->place, "rename the actions of a set one by one");
    ks_offers made = {0};
    vec_each (offer, &operand->all) {
        const ks_pattern *old = first_match(model, old_names, offer->action);
        const char *text = old ? SILENT_ACTION_NAME : offer->action->text;
        if (old && of->kind == KS_RENAMING)
            text = ks_reference_text(model, scope, of->new_names.items[old - old_names->items]);
        if (old && strcmp(text, SILENT_ACTION_NAME) != 0)
            text = arena_format(model->arena, "%s%s", text, ks_match(old, offer->action->text));
        ks_offer_move(model, &made, ks_action(model, text), offer->move);
    }
    return made;
}

static ks_offers apply(ks_model *model, const ks_scope *scope, const ks_composition *of,
                       const offers_vec *operands)
{
    ks_patterns patterns = checked_patterns(model, scope, of, operands);
    if (of->kind == KS_PAIRWISE)
        return pairwise(model, operands);
    if (of->kind >= KS_HIDING)
        return relabel(model, scope, of, &patterns, operands->items);
    ks_offers whole = operands->items[0];
    for (size_t i = 1; i < operands->count; i++) {
        if (of->kind == KS_PRODUCT)
            whole = product(model, &whole, &operands->items[i], of->place);
        else
            handshake(model, &whole, &operands->items[i],
                      of->kind == KS_HANDSHAKE ? NULL : &patterns);
    }
    return whole;
}

ks_offers ks_compose(ks_model *model, const ks_scope *scope, const ks_composition *composed,
                     ks_scope *inner)
{
    if (++model->depth > KS_MOST_DEPTH)
        refuse(model->messages, composed->place, "systems are nested more than %d deep",
               KS_MOST_DEPTH);
    ks_offers offers;
    if (composed->kind == KS_INSTANCE) {
        offers = instance(model, scope, composed->subject, inner);
    } else {
        *inner = (ks_scope){.first = (uint32_t)model->components.count};
        offers_vec operands = {0};
        add_operands(model, scope, composed, &operands);
        if (!operands.count)
            refuse(model->messages, composed->place,
                   "this composes no systems: its range is empty");
        offers = apply(model, scope, composed, &operands);
        inner->end = (uint32_t)model->components.count;
        for (uint32_t i = inner->first; composed->kind >= KS_HIDING && i < inner->end; i++)
            model->components.items[i].relabellings++;
    }
    model->depth--;
    return offers;
}
