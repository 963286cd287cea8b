#include "base/diagnostic.h"

void diagnose(diagnostics *list, severity severity, span place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(list->arena, format, arguments);
    va_end(arguments);
    vec_push(list->arena, &list->all, (diagnostic){severity, place, message, NULL});
}

void diagnose_hint(diagnostics *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vec_last(&list->all).hint = arena_vformat(list->arena, format, arguments);
    va_end(arguments);
}

void refuse_diagnosed(diagnostics *list)
{
    budget_stop(arena_budget(list->arena), STOP_REFUSED);
}

void refuse(diagnostics *list, span place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(list->arena, format, arguments);
    va_end(arguments);
    diagnose(list, SEVERITY_ERROR, place, "%s", message);
    refuse_diagnosed(list);
}

void refuse_with_hint(diagnostics *list, span place, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(list->arena, format, arguments);
    va_end(arguments);
    diagnose(list, SEVERITY_ERROR, place, "%s", message);
    if (hint)
        diagnose_hint(list, "%s", hint);
    refuse_diagnosed(list);
}
