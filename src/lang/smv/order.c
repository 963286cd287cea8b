/* Variable order files: names of variables, or of their bits as in `x.0`. */
#include <stdlib.h>

#include "lang/smv/parser.h"
#include "lang/smv/reading.h"

/* NULL if the path names nothing. */
static const smv_entity *entity_named(smv_model *model, const smv_node *path)
{
    if (path->op == NODE_NAME)
        return smv_child(model, model->main, path->text);
    if (path->op != NODE_MEMBER && path->op != NODE_INDEX)
        return NULL;
    const smv_entity *owner = entity_named(model, path->operands[0]);
    if (!owner || path->op == NODE_MEMBER)
        return owner ? smv_child(model, owner, path->text) : NULL;
    const smv_node *index = path->operands[1];
    bool is_negative = index->op == NODE_NEGATE;
    index = is_negative ? index->operands[0] : index;
    if (index->op != NODE_INTEGER)
        return NULL;
    return smv_child(model, owner,
                     smv_index_key(model, is_negative ? -index->number : index->number));
}

/* NuSMV numbers the bits of a word from the least significant, and other bits from the most. */
static bool find_entry(smv_model *model, const smv_node *path, order_entry *entry)
{
    const smv_entity *named = entity_named(model, path);
    bool is_bit = !named && path->op == NODE_MEMBER && is_digit(path->text->text[0]);
    if (is_bit)
        named = entity_named(model, path->operands[0]);
    if (!named || named->kind != ENTITY_VARIABLE)
        return false;
    *entry = (order_entry){(uint32_t)named->value.expr->number, ALL_BITS};
    if (!is_bit)
        return true;
    const domain *of = model->circuit->variables.items[entry->variable].domain;
    unsigned long bit = strtoul(path->text->text, NULL, 10);
    entry->bit = of->type.kind == TYPE_WORD ? (uint32_t)bit : of->bits - 1 - (uint32_t)bit;
    return bit < of->bits;
}

variable_order smv_read_order(smv_model *model, const source *text)
{
    smv_parser parser = smv_open_text(model, text);
    variable_order order = {0};
    map listed = {0};
    while (!cursor_at(&parser.cursor, TOKEN_END)) {
        const token *first = parser.cursor.next;
        const smv_node *path = smv_parse_path(&parser);
        order_entry entry;
        if (!find_entry(model, path, &entry))
            diagnose(model->messages, SEVERITY_WARNING, path->place,
                     "the order names `%s`, which is not a variable of the model",
                     tokens_text(parser.scratch, first, parser.cursor.next));
        else if (!map_insert(parser.scratch, &listed, pair_key(entry.variable, entry.bit))
                      ->number++)
            vec_push(model->arena, &order, entry);
    }
    arena_close(parser.scratch);
    return order;
}
