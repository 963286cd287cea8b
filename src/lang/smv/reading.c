#include "lang/smv/reading.h"

smv_parser smv_open_text(smv_model *model, const source *text)
{
    arena *scratch = arena_open_scratch(arena_budget(model->arena));
    mapped_text expanded = preprocess(model->preprocessor, text);
    return smv_parser_on(model->arena, scratch, scan(model->scanner, scratch, &expanded),
                         model->messages);
}

static const name *option_name(smv_model *model, const char *option)
{
    return name_intern(scanner_names(model->scanner), option, strcspn(option, "="));
}

/* Whether the option's name is one that C's preprocessor could have defined. */
static bool names_macro(const char *option)
{
    char after = *skip_word(option);
    return is_letter(*option) && (after == '=' || after == '(' || !after);
}

static const smv_node *option_value(smv_model *model, const char *option)
{
    const char *equals = strchr(option, '='), *value = equals ? equals + 1 : "1";
    smv_parser parser =
        smv_open_text(model, source_from_text(model->arena, "-D", value, strlen(value)));
    const smv_node *tree = smv_parse_defined_value(&parser);
    cursor_expect(&parser.cursor, TOKEN_END);
    arena_close(parser.scratch);
    return tree;
}

static bool has_define(const token *tokens, const name *wanted)
{
    int section = TOKEN_END;
    for (const token *each = tokens; each->kind != TOKEN_END; each++) {
        section = smv_starts_section(each->kind) ? each->kind : section;
        if (section == SMV_DEFINE && each->text == wanted && each[1].kind == SMV_BECOMES &&
            each[-1].kind != SMV_DOT)
            return true;
    }
    return false;
}

/* Starts afresh with the options as macros. Only #if sees those that override a DEFINE, and in a
 * trial it alone sees any. */
static macro **define_options(smv_model *model, const smv_options *options, bool is_trial)
{
    model->preprocessor = preprocessor_new(model->arena, &SMV_LEXICON, model->messages);
    macro **macros = arena_array(model->arena, macro *, options->definition_count);
    for (size_t i = 0; i < options->definition_count; i++) {
        const char *option = options->definitions[i];
        if (!names_macro(option))
            continue;
        macros[i] = preprocessor_define(model->preprocessor, option);
        macros[i]->is_for_conditions =
            is_trial || map_find(&model->overrides, option_name(model, option)->id);
    }
    return macros;
}

/* An option overrides a DEFINE if the text has one of its name, which only a trial can tell. */
static void find_overrides(smv_model *model, const source *text, const smv_options *options)
{
    size_t earlier_messages = model->messages->all.count;
    define_options(model, options, true);
    smv_parser trial = smv_open_text(model, text);
    model->messages->all.count = earlier_messages;
    for (size_t i = 0; i < options->definition_count; i++) {
        const char *option = options->definitions[i];
        const name *key = option_name(model, option);
        if (has_define(trial.cursor.first, key))
            map_insert(model->arena, &model->overrides, key->id);
        else if (!names_macro(option))
            refuse(model->messages, (span){0}, "`-D %s` names neither a macro nor a DEFINE",
                   option);
    }
    arena_close(trial.scratch);
}

smv_parser smv_open_model(smv_model *model, const source *text, const smv_options *options)
{
    if (options->definition_count)
        find_overrides(model, text, options);
    macro **macros = define_options(model, options, false);
    smv_parser parser = smv_open_text(model, text);
    for (size_t i = 0; i < options->definition_count; i++) {
        const char *option = options->definitions[i];
        map_value *override = map_find(&model->overrides, option_name(model, option)->id);
        if (override)
            override->constant = option_value(model, option);
        else if (!macros[i]->is_used)
            diagnose(model->messages, SEVERITY_WARNING, (span){0},
                     "`-D %s` has no effect: the model does not use that name", option);
    }
    return parser;
}
