#include "fixture.h"

const char COUNTER[] = "MODULE main IVAR press : boolean; VAR level : 0..3;\n"
                       "DEFINE full := level = 3;\n"
                       "ASSIGN init(level) := 0;\n"
                       "  next(level) := press & !full ? level + 1 : level;\n"
                       "CTLSPEC NAME fills := AG (level = 1 -> EF full)\n"
                       "INVARSPEC !full\n"
                       "LTLSPEC F full\n"
                       "COMPUTE MIN [level = 0, full]\n";

kripke_status load_into(kripke_model *model, const char *text)
{
    return kripke_load_text(model, "model.smv", text, strlen(text), NULL);
}

kripke_model *loaded(const char *text)
{
    kripke_model *model = kripke_new();
    assert_non_null(model);
    assert_int_equal(load_into(model, text), KRIPKE_OK);
    return model;
}
