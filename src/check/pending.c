/* Lets the program link until the front end and the engine are in; their definitions win. */
#include "engine/timed/timed.h"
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

PENDING void timed_check(arena *results, const network *of, const query *queries, size_t count,
                         const timed_options *options, timed_statistics *statistics)
{
    for (size_t i = 0; i < count; i++)
        options->on_outcome(options->context, i,
                            &(timed_outcome){.reason = "this build has no zone engine"});
}
