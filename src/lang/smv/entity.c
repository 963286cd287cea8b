#include "lang/smv/entity.h"

#include <inttypes.h>
#include <stdio.h>

#include "lang/smv/model.h"

smv_entity *smv_entity_new_root(smv_model *model)
{
    smv_entity *root = arena_new(model->arena, smv_entity);
    root->id = model->entity_count++;
    root->full_name = "";
    return root;
}

smv_entity *smv_child(const smv_model *model, const smv_entity *parent, const name *key)
{
    const map_value *found = map_find(&model->children, pair_key(parent->id, key->id));
    return found ? found->pointer : NULL;
}

void smv_require_room(smv_model *model, uint64_t count, span place)
{
    if (count > SMV_MAX_ENTITIES - model->entity_count)
        refuse(model->messages, place,
               "this takes the model past the limit of %d variables, definitions and instances",
               SMV_MAX_ENTITIES);
}

static const char *joined_name(arena *arena, const char *path, const name *key)
{
    if (!*path)
        return key->text;
    char *joined = arena_allocate(arena, 1, strlen(path) + key->length + 2);
    stpcpy(stpcpy(stpcpy(joined, path), key->text[0] == '[' ? "" : "."), key->text);
    return joined;
}

smv_entity *smv_ensure_child(smv_model *model, smv_entity *parent, const name *key, span place)
{
    map_value *slot = map_insert(model->arena, &model->children, pair_key(parent->id, key->id));
    if (slot->pointer)
        return slot->pointer;
    budget_spend(arena_budget(model->arena), 1);
    smv_require_room(model, 1, place);
    if (parent->depth == SMV_MAX_PATH_LENGTH)
        refuse(model->messages, place, "instances and arrays are nested more than %d deep",
               SMV_MAX_PATH_LENGTH);
    smv_entity *child = arena_new(model->arena, smv_entity);
    *child = (smv_entity){.id = model->entity_count++,
                          .depth = parent->depth + 1,
                          .key = key,
                          .full_name = joined_name(model->arena, parent->full_name, key),
                          .place = place,
                          .parent = parent,
                          .previous_sibling = parent->last_child};
    slot->pointer = parent->last_child = child;
    return child;
}

const name *smv_index_key(smv_model *model, int64_t index)
{
    char text[sizeof "[-9223372036854775808]"];
    int length = snprintf(text, sizeof text, "[%" PRId64 "]", index);
    return name_intern(scanner_names(model->scanner), text, (size_t)length);
}

void smv_declare(smv_model *model, smv_entity *declared, smv_entity_kind kind, span place)
{
    if (declared->kind != ENTITY_PREFIX) {
        diagnose(model->messages, SEVERITY_ERROR, place, "`%s` is declared twice",
                 *declared->full_name ? declared->full_name : "self");
        diagnose(model->messages, SEVERITY_NOTE, declared->place, "it is also declared here, as %s",
                 smv_entity_kind_text(declared));
        refuse_diagnosed(model->messages);
    }
    declared->kind = kind;
    declared->place = place;
}

static _Noreturn void refuse_cycle(smv_model *model, const smv_entity *repeated)
{
    const smv_entity_list *busy = &model->busy;
    size_t first = 0;
    while (busy->items[first] != repeated)
        first++;
    diagnose(model->messages, SEVERITY_ERROR, repeated->place, "`%s` is defined in terms of itself",
             repeated->full_name);
    for (size_t i = first; first + 1 < busy->count && i < busy->count; i++) {
        const smv_entity *needed = i + 1 < busy->count ? busy->items[i + 1] : repeated;
        diagnose(model->messages, SEVERITY_NOTE, busy->items[i]->place, "`%s` depends on `%s`",
                 busy->items[i]->full_name, needed->full_name);
    }
    refuse_diagnosed(model->messages);
}

void smv_begin_work(smv_model *model, smv_entity *entity)
{
    if (entity->is_busy)
        refuse_cycle(model, entity);
    vec_push(model->arena, &model->busy, entity);
    entity->is_busy = true;
}

void smv_end_work(smv_model *model)
{
    vec_pop(&model->busy)->is_busy = false;
}

const char *smv_entity_kind_text(const smv_entity *entity)
{
    static const char *const TEXTS[] = {
        [ENTITY_PREFIX] = "a part of a name",    [ENTITY_PENDING] = "a variable",
        [ENTITY_VARIABLE] = "a variable",        [ENTITY_ARRAY] = "an array",
        [ENTITY_INSTANCE] = "a module instance", [ENTITY_DEFINE] = "a DEFINE",
        [ENTITY_PARAMETER] = "a parameter",      [ENTITY_SYMBOL] = "a symbolic constant",
    };
    return TEXTS[entity->kind];
}
