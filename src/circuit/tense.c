#include "circuit/tense.h"

static tense of_operator(tense_survey *survey, const formula *of)
{
    tense left = tense_of(survey, of->left), right = of->right ? tense_of(survey, of->right) : left;
    tense made = {left.looks_ahead || right.looks_ahead, left.reads_step || right.reads_step,
                  left.is_tangled || right.is_tangled,
                  left.has_tangled_quantifier || right.has_tangled_quantifier,
                  left.nests_tangled_quantifier || right.nests_tangled_quantifier};
    if (formula_is_connective(of))
        return made;
    made.nests_tangled_quantifier = made.has_tangled_quantifier;
    if (formula_is_quantifier(of)) {
        made.has_tangled_quantifier |= made.is_tangled;
        made.looks_ahead = made.reads_step = made.is_tangled = false;
    }
    made.is_tangled |= formula_is_past(of) && made.looks_ahead;
    made.looks_ahead |= formula_is_future(of);
    made.reads_step &= of->op != FORMULA_YESTERDAY && of->op != FORMULA_WEAK_YESTERDAY;
    return made;
}

tense tense_of(tense_survey *survey, const formula *of)
{
    const map_value *known = map_find(&survey->known, (uintptr_t)of);
    if (known)
        return *(const tense *)known->constant;
    tense made = {0};
    if (of->condition)
        made.reads_step =
            circuit_reads_step(survey->circuit, arena_budget(survey->arena), of->condition);
    else
        made = of_operator(survey, of);
    const tense *kept = arena_copy(survey->arena, &made, sizeof made);
    map_insert(survey->arena, &survey->known, (uintptr_t)of)->constant = kept;
    return made;
}
