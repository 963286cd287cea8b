#include "lang/smv/property.h"
const formula *smv_match(smv_translation *job, const smv_node *sequence, const formula *then,
                         bool is_strong)
{
    (void)sequence;
    (void)then;
    (void)is_strong;
    return smv_unsupported(job, "PSL's sequences cannot be checked yet");
}
bool smv_matches_nothing(smv_translation *job, const smv_node *sequence)
{
    (void)job;
    (void)sequence;
    return false;
}
