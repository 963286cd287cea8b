/* Lets the program link until the front end is in; its definitions win. */
#include "lang/uppaal/uppaal.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING uppaal_model *uppaal_read(arena *arena, const source *text, const uppaal_options *options,
                                  diagnostics *messages)
{
    refuse(messages, (span){0}, "this build has no UPPAAL front end");
}

PENDING network *uppaal_network(const uppaal_model *model)
{
    __builtin_trap();
}

PENDING void uppaal_read_queries(uppaal_model *model, const source *text)
{
    __builtin_trap();
}

PENDING query uppaal_read_query(uppaal_model *model, const source *text)
{
    __builtin_trap();
}

PENDING const predicate *uppaal_read_predicate(uppaal_model *model, const source *text)
{
    __builtin_trap();
}
