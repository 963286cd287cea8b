#include "check/telling.h"

#include <ctype.h>
#include <inttypes.h>

const char *text_on_one_line(arena *arena, span place)
{
    char *text = arena_allocate(arena, 1, place.end - place.begin + 1);
    size_t length = 0;
    for (uint32_t i = place.begin; i < place.end; i++) {
        if (!isspace((unsigned char)place.source->text[i]))
            text[length++] = place.source->text[i];
        else if (length && text[length - 1] != ' ')
            text[length++] = ' ';
    }
    if (length && text[length - 1] == ' ')
        text[length - 1] = '\0';
    return text;
}

const char *narrate_formula(arena *arena, const formula *shown)
{
    return shown->text || !shown->place.source ? shown->text
                                               : text_on_one_line(arena, shown->place);
}

void narrate_claims(arena *arena, const claim *claims, size_t count, kripke_trace *told)
{
    kripke_claim *kept = arena_array(arena, kripke_claim, count);
    told->claims = kept;
    for (size_t i = 0; i < count; i++) {
        const char *text = narrate_formula(arena, claims[i].formula);
        if (text)
            kept[told->claim_count++] =
                (kripke_claim){text, claims[i].value, claims[i].first, claims[i].last};
    }
}

const char *narrate_mishap(arena *arena, mishap fault)
{
    if (fault.allowed.low > fault.allowed.high)
        return fault.site->message;
    return arena_format(arena, "%s: %" PRId32 " is not in [%" PRId32 ", %" PRId32 "]",
                        fault.site->message, fault.offender, fault.allowed.low, fault.allowed.high);
}
