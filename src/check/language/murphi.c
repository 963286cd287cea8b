/* Murphi as a language. */
#include "lang/murphi/murphi.h"

#include "check/load.h"
#include "check/model.h"
#include "check/protocol/form.h"

static void read_model(kripke_model *model, const source *text, const kripke_load_options *options)
{
    protocol_refuse_extra_files(model, options, "a Murphi model");
    model->syntax =
        murphi_read(model->loaded.arena, text, options->definitions, options->definition_count,
                    options->for_inspection, &model->messages);
    protocol_install(model, murphi_protocol(model->syntax));
}

static void outgrow(kripke_model *model, const code_fault *fault)
{
    murphi_outgrow(model->syntax, fault);
    protocol_install(model, murphi_protocol(model->syntax));
}

typedef struct {
    murphi *model;
    bool is_symmetric; /* as are all conditions so far */
} condition_reader;

static const expr *read_atom(void *context, span text)
{
    condition_reader *reader = context;
    protocol *system = murphi_protocol(reader->model);
    murphi_condition read = murphi_read_condition(reader->model, text, false);
    reader->is_symmetric &= read.is_symmetric;
    const char *written =
        arena_string(system->arena, text.source->text + text.begin, text.end - text.begin);
    return vocabulary_add(
        system->vocabulary,
        (proposition){.kind = PROPOSITION_CONDITION, .text = written, .condition = read.code});
}

static bool is_declared(void *context, span word)
{
    return murphi_declares(((const condition_reader *)context)->model, word);
}

/* What sort of propositions a formula has. */
typedef struct {
    size_t conditions, others;
    bool names_actions;
} atom_census;

static atom_census count_atoms(const protocol *system, const formula *counted)
{
    const vocabulary *atoms = system->vocabulary;
    bool *is_read = arena_array(system->arena, bool, atoms->propositions.count);
    vocabulary_mark_formula(atoms, counted, is_read);
    atom_census census = {0};
    for (size_t i = 0; i < atoms->propositions.count; i++) {
        proposition_kind kind = atoms->propositions.items[i].kind;
        *(kind == PROPOSITION_CONDITION ? &census.conditions : &census.others) += is_read[i];
        census.names_actions |=
            is_read[i] && (kind == PROPOSITION_TAKEN || kind == PROPOSITION_ENABLED);
    }
    return census;
}

static stated_property read_property(kripke_model *model, const source *text)
{
    condition_reader reader = {model->syntax, true};
    temporal_host host = {
        .context = &reader, .read_condition = read_atom, .is_declared = is_declared};
    requirement meant = protocol_read_formula(model, host, text);
    atom_census census = count_atoms(model->system, meant.formula);
    meant.is_symmetric = reader.is_symmetric && !census.names_actions;
    if (meant.formula->op == FORMULA_ATOM && census.conditions == 1 && !census.others) {
        murphi_condition whole = murphi_read_condition(model->syntax, meant.place, true);
        meant.kind = REQUIRE_INVARIANT;
        meant.logic = "invariant";
        meant.condition = whole.code;
    } else if (meant.formula->condition) {
        const protocol *system = model->system;
        meant.logic = "invariant";
        meant.formula = formula_new(system->vocabulary->exprs, FORMULA_GLOBALLY, meant.formula,
                                    NULL, meant.place);
    }
    return protocol_state_requirement(model, meant);
}

static const void *read_condition(kripke_model *model, const source *text)
{
    return read_atom(&(condition_reader){model->syntax, true}, (span){text, 0, text->length});
}

const language MURPHI_LANGUAGE = {.name = "murphi",
                                  .extensions =
                                      (const char *const[]){".m", ".mur", ".murphi", NULL},
                                  .form = &PROTOCOL_FORM,
                                  .read = read_model,
                                  .read_property = read_property,
                                  .read_condition = read_condition,
                                  .outgrow = outgrow,
                                  .outline = murphi_outline};
