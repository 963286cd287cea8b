/* Everything that a name can stand for, as one tree with `main` at its root. */
#pragma once

#include "base/diagnostic.h"
#include "lang/smv/syntax.h"
#include "lang/smv/value.h"

enum {
    SMV_MAX_ENTITIES = 1 << 21,
    SMV_MAX_ITEMS = 1 << 23,    /* declarations and statements, in all instances together */
    SMV_MAX_PATH_LENGTH = 1000, /* in names and indices */
};

typedef enum {
    ENTITY_PREFIX,  /* not declared itself, like `a` where only `a.b` or `a[0]` is */
    ENTITY_PENDING, /* a variable or an array whose type is not yet worked out */
    ENTITY_VARIABLE,
    ENTITY_ARRAY,
    ENTITY_INSTANCE,
    ENTITY_DEFINE,
    ENTITY_PARAMETER,
    ENTITY_SYMBOL, /* these have a root of their own */
} smv_entity_kind;

typedef VEC(smv_entity *) smv_entity_list;

/* What an instance of a module has besides its members. */
typedef struct {
    const smv_module *module;
    VEC(const smv_item *) statements; /* assignments, constraints and properties */
    smv_entity_list declared;         /* under VAR and its kin, in order */
    smv_entity *process;              /* the process that it is part of, or `main` */
} smv_instance;

struct smv_entity {
    smv_entity_kind kind;
    smv_item_kind section; /* that declares it */
    uint32_t id, depth;
    bool is_busy, has_value;
    bool mentions_step;    /* its definition does */
    const name *key;       /* within its parent: a name, or an index such as "[2]" */
    const char *full_name; /* empty for a root */
    span place;
    smv_entity *parent, *last_child, *previous_sibling;

    const smv_node *source; /* its type, definition or argument */
    smv_entity *scope;      /* the instance in which `source` is read */
    smv_value value; /* an instance has one if its name is also a symbol, as that of a process is */

    union {
        smv_instance *instance;
        struct {
            smv_indices indices;
            smv_entity **elements;
        };
    };
};

smv_entity *smv_entity_new_root(smv_model *model);

/* NULL if there is none. */
smv_entity *smv_child(const smv_model *model, const smv_entity *parent, const name *key);

/* Adds the child as an ENTITY_PREFIX if there is none. */
smv_entity *smv_ensure_child(smv_model *model, smv_entity *parent, const name *key, span place);

const name *smv_index_key(smv_model *model, int64_t index);

/* Turns a prefix into a declaration, and refuses a second one. */
void smv_declare(smv_model *model, smv_entity *declared, smv_entity_kind kind, span place);

/* Refuses if so many more entities would pass SMV_MAX_ENTITIES. */
void smv_require_room(smv_model *model, uint64_t count, span place);

/* Around work that must not need its own result. A cycle is refused, and shown in full. */
void smv_begin_work(smv_model *model, smv_entity *entity);
void smv_end_work(smv_model *model);

/* Such as "a variable". */
const char *smv_entity_kind_text(const smv_entity *entity);
