/* Actions, the ways to take them, and the patterns that name them. */
#include <stdlib.h>

#include "lang/ks/translate.h"

typedef VEC(const char *) text_vec;

const name *ks_action(ks_model *model, const char *text)
{
    return name_intern(&model->actions, text, strlen(text));
}

bool ks_is_silent(const name *action)
{
    return strcmp(action->text, SILENT_ACTION_NAME) == 0;
}

static const ks_move *pair(ks_model *model, bool is_joint, const ks_move *left,
                           const ks_move *right)
{
    ks_spend(model, 1);
    ks_move made = {.is_joint = is_joint, .left = left, .right = right};
    return arena_copy(model->arena, &made, sizeof made);
}

static const ks_move *either(ks_model *model, const ks_move *left, const ks_move *right)
{
    if (!left || !right)
        return left ? left : right;
    return pair(model, false, left, right);
}

const ks_move *ks_both(ks_model *model, const ks_move *left, const ks_move *right)
{
    return left && right ? pair(model, true, left, right) : NULL;
}

ks_offer *ks_find_offer(const ks_offers *among, const name *action)
{
    const map_value *found = map_find(&among->by_action, action->id);
    return found ? &among->all.items[found->number] : NULL;
}

void ks_offer_move(ks_model *model, ks_offers *to, const name *action, const ks_move *way)
{
    ks_offer *known = ks_find_offer(to, action);
    if (known) {
        known->move = either(model, known->move, way);
        return;
    }
    map_insert(model->arena, &to->by_action, action->id)->number = to->all.count;
    vec_push(model->arena, &to->all, (ks_offer){action, way});
}

static void add_parts(arena *arena, text_vec *parts, const char *action)
{
    for (size_t length; *action; action += length + (action[length] == '*')) {
        length = strcspn(action, "*");
        vec_push(arena, parts, arena_string(arena, action, length));
    }
}

static int compare_texts(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* The parts are a sorted set, so that the product is associative and commutative. */
const name *ks_joint_action(ks_model *model, const name *left, const name *right)
{
    if (ks_is_silent(left) || ks_is_silent(right) || left == right)
        return ks_is_silent(left) ? right : left;
    arena *scratch = arena_open_scratch(arena_budget(model->arena));
    text_vec parts = {0};
    add_parts(scratch, &parts, left->text);
    add_parts(scratch, &parts, right->text);
    if (parts.count)
        qsort(parts.items, parts.count, sizeof *parts.items, compare_texts);
    const char *text = "";
    for (size_t i = 0; i < parts.count; i++)
        if (!i || strcmp(parts.items[i], parts.items[i - 1]) != 0)
            text = arena_format(scratch, "%s%s%s", text, i ? "*" : "", parts.items[i]);
    const name *joint = ks_action(model, text);
    arena_close(scratch);
    return joint;
}

ks_patterns ks_translate_patterns(ks_model *model, const ks_scope *scope, const ks_terms *written)
{
    ks_patterns patterns = {0};
    vec_each (each, written) {
        const ks_binding *set =
            (*each)->kind == KS_NAME ? ks_lookup(model, scope, (*each)->name) : NULL;
        if (!set || set->kind != KS_ACTIONS) {
            vec_push(model->arena, &patterns,
                     (ks_pattern){ks_reference_text(model, scope, *each), (*each)->place});
            continue;
        }
        ks_spend(model, set->actions.count);
        vec_each (member, &set->actions)
            vec_push(model->arena, &patterns, *member);
    }
    return patterns;
}

const char *ks_match(const ks_pattern *pattern, const char *action)
{
    size_t length = strlen(pattern->text);
    if (strncmp(action, pattern->text, length) != 0)
        return NULL;
    const char *rest = action + length;
    return !*rest || (*rest == '[' && !strchr(rest, '*')) ? rest : NULL;
}

static bool matches_part(const ks_pattern *pattern, const char *action)
{
    size_t length = strlen(pattern->text);
    for (const char *part = action; part; part = strchr(part, '*')) {
        part += *part == '*';
        if (strncmp(part, pattern->text, length) == 0 && strchr("[*", part[length]))
            return true;
    }
    return false;
}

index_vec ks_matching_actions(ks_model *model, const ks_pattern *pattern)
{
    index_vec matches = {0};
    ks_spend(model, model->protocol->actions.by_id.count);
    vec_each (action, &model->protocol->actions.by_id)
        if (matches_part(pattern, (*action)->text))
            vec_push(model->arena, &matches, (*action)->id);
    return matches;
}
