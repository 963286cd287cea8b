#include "lang/smv/smv.h"

#include "lang/smv/property.h"
#include "lang/smv/reading.h"

smv_model *smv_read(arena *arena, const source *text, const smv_options *options,
                    diagnostics *messages)
{
    smv_model *model = arena_new(arena, smv_model);
    model->arena = arena;
    model->messages = messages;
    model->missing_arm = options->missing_arm;
    model->scanner = scanner_new(arena, &SMV_LEXICON, messages);
    model->circuit = circuit_new(arena);
    model->exprs = model->circuit->exprs;
    model->constants = evaluator_new(arena, model->exprs, NULL);

    smv_parser parser = smv_open_model(model, text, options);
    model->modules = smv_parse_modules(&parser);
    arena_close(parser.scratch);
    smv_instantiate(model);
    smv_lower_statements(model);
    return model;
}

circuit *smv_circuit(const smv_model *model)
{
    return model->circuit;
}

/* The refusal of an earlier text may have left work unfinished. */
static void abandon_work(smv_model *model)
{
    while (model->busy.count)
        smv_end_work(model);
    model->nesting = 0;
    model->spine.count = model->arms.count = 0;
}

property smv_read_property(smv_model *model, const source *text)
{
    abandon_work(model);
    smv_parser parser = smv_open_text(model, text);
    smv_item item = smv_parse_lone_property(&parser);
    arena_close(parser.scratch);
    return smv_lower_property(model, model->main, &item);
}

const expr *smv_read_condition(smv_model *model, const source *text)
{
    abandon_work(model);
    smv_parser parser = smv_open_text(model, text);
    const smv_node *tree = smv_parse_expression(&parser);
    cursor_expect(&parser.cursor, TOKEN_END);
    arena_close(parser.scratch);
    smv_context context = {model, model->main, "a condition", .forbids_next = true};
    return smv_lower_boolean(&context, tree);
}
