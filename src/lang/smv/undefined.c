/* The refusal of a name that is not declared, with its likely cause. */
#include "lang/smv/lower.h"
#include "lang/spelling.h"

static const smv_entity *member_named(smv_model *model, const smv_entity *owner, const char *text,
                                      size_t length)
{
    const name *key = name_find(scanner_names(model->scanner), text, length);
    return key ? smv_child(model, owner, key) : NULL;
}

/* Whether the name is a declared one with a minus sign and more after it, as `x-1` is. */
static bool hint_at_minus(smv_model *model, const smv_entity *owner, const char *text)
{
    for (const char *minus = strchr(text, '-'); minus; minus = strchr(minus + 1, '-')) {
        int length = (int)(minus - text);
        if (!member_named(model, owner, text, (size_t)length))
            continue;
        if (minus[1] == '-')
            diagnose_hint(model->messages, "`-` can be part of a name: put a space before `--`");
        else
            diagnose_hint(model->messages,
                          "`-` can be part of a name: to subtract, write `%.*s - %s`", length, text,
                          minus + 1);
        return true;
    }
    return false;
}

static void consider_members(spelling_guess *guess, const smv_entity *owner)
{
    for (const smv_entity *member = owner->last_child; member; member = member->previous_sibling)
        spelling_consider(guess, member->key->text);
}

static bool is_declared_outside(smv_model *model, const smv_entity *scope, const name *key)
{
    for (const smv_entity *outer = scope->scope; outer; outer = outer->scope)
        if (smv_child(model, outer, key))
            return true;
    return false;
}

void smv_refuse_undefined(smv_model *model, const smv_entity *owner, const smv_node *node)
{
    diagnostics *messages = model->messages;
    const char *text = node->text->text;
    bool is_alone = node->op == NODE_NAME;
    if (is_alone || !*owner->full_name)
        diagnose(messages, SEVERITY_ERROR, node->place, "`%s` is not declared", text);
    else
        diagnose(messages, SEVERITY_ERROR, node->place, "`%s` has no member `%s`", owner->full_name,
                 text);
    spelling_guess guess = {.typed = text};
    consider_members(&guess, owner);
    if (is_alone) {
        consider_members(&guess, model->symbols);
        spelling_consider(&guess, "TRUE");
        spelling_consider(&guess, "FALSE");
    }
    if (hint_at_minus(model, owner, text))
        refuse_diagnosed(messages);
    if (strcmp(text, "running") == 0)
        diagnose_hint(messages, "only an instance declared with `process` has `running`");
    else if (is_alone && is_declared_outside(model, owner, node->text))
        diagnose_hint(messages, "a module sees only its own names: pass `%s` as a parameter", text);
    else if (guess.closest)
        diagnose_hint(messages, "did you mean `%s`?", guess.closest);
    refuse_diagnosed(messages);
}
