/* Traces as value change dumps (IEEE 1364), with the `string` variables that viewers add to it. */
#include <stdio.h> /* first, or GMP does not declare its functions on streams */
#include <string.h>
#include <strings.h>

#include <gmp.h>

#include "check/write/write.h"

enum {
    INTEGER_BITS = 64,
    CODE_LETTERS = 26,
};

static uint32_t bit_count(const kripke_signal *signal)
{
    if (signal->type == KRIPKE_INTEGER || signal->type == KRIPKE_RATIONAL)
        return INTEGER_BITS;
    return signal->type == KRIPKE_WORD ? signal->width : 1;
}

static void write_code(FILE *stream, size_t index)
{
    do {
        fputc('a' + (int)(index % CODE_LETTERS), stream);
        index /= CODE_LETTERS;
    } while (index);
}

/* A space would end the token, `$` could start a keyword, and brackets would select bits. */
static void write_token(FILE *stream, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        int letter = text[i] == '[' ? '(' : text[i] == ']' ? ')' : (unsigned char)text[i];
        fputc(letter <= ' ' || letter > '~' || letter == '$' ? '_' : letter, stream);
    }
    if (!length)
        fputc('_', stream);
}

/* Goes from the scope of one dotted name to that of another, and returns its last part. */
static const char *change_scope(FILE *stream, const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '.' ? i + 1 : shared;
    for (const char *dot = strchr(from + shared, '.'); dot; dot = strchr(dot + 1, '.'))
        fputs("$upscope $end\n", stream);
    to += shared;
    for (const char *dot = strchr(to, '.'); dot; to = dot + 1, dot = strchr(to, '.')) {
        fputs("$scope module ", stream);
        write_token(stream, to, (size_t)(dot - to));
        fputs(" $end\n", stream);
    }
    return to;
}

static void write_declarations(FILE *stream, const kripke_trace *trace)
{
    static const char *const KINDS[] = {
        [KRIPKE_BOOLEAN] = "wire",  [KRIPKE_INTEGER] = "integer", [KRIPKE_WORD] = "wire",
        [KRIPKE_SYMBOL] = "string", [KRIPKE_LOCATION] = "string", [KRIPKE_RATIONAL] = "real"};
    fprintf(stream, "$version Kripke %s $end\n$timescale 1 ns $end\n", kripke_version());
    fputs("$scope module main $end\n", stream);
    const char *previous = "";
    for (size_t i = 0; i < trace->signal_count; i++) {
        const kripke_signal *signal = &trace->signals[i];
        const char *name = change_scope(stream, previous, signal->name);
        previous = signal->name;
        fprintf(stream, "$var %s %u ", KINDS[signal->type], bit_count(signal));
        write_code(stream, i);
        fputc(' ', stream);
        write_token(stream, name, strlen(name));
        fputs(" $end\n", stream);
    }
    change_scope(stream, previous, "");
    fputs("$upscope $end\n", stream);
    if (trace->loop != KRIPKE_NO_LOOP || trace->end.time)
        fprintf(stream, "$scope module trace $end\n%s%s$upscope $end\n",
                trace->loop != KRIPKE_NO_LOOP ? "$var wire 1 L loop $end\n" : "",
                trace->end.time ? "$var real 64 T time $end\n" : "");
    fputs("$enddefinitions $end\n", stream);
}

/* An integer or a word, in two's complement. */
static void write_bits(FILE *stream, const char *value, uint32_t width)
{
    const char *separator = strchr(value, '_');
    mpz_t number;
    mpz_init_set_str(number, separator ? separator + 1 : value, 10);
    if (separator && value[0] == '-')
        mpz_neg(number, number);
    mpz_fdiv_r_2exp(number, number, width);
    mpz_out_str(stream, 2, number);
    mpz_clear(number);
}

static void write_real(FILE *stream, const char *value)
{
    mpq_t number;
    mpq_init(number);
    mpq_set_str(number, value, 10);
    fprintf(stream, "r%.16g ", mpq_get_d(number));
    mpq_clear(number);
}

/* A boolean or a number may also be `?`, or a word such as `undefined`. */
static bool has_value(kripke_binding binding)
{
    if (binding.signal->type == KRIPKE_BOOLEAN)
        return strcasecmp(binding.value, "TRUE") == 0 || strcasecmp(binding.value, "FALSE") == 0;
    return strspn(binding.value, "-0123456789") > 0;
}

static void write_value(FILE *stream, const kripke_trace *trace, kripke_binding binding)
{
    const kripke_signal *signal = binding.signal;
    bool is_known = has_value(binding);
    if (signal->type == KRIPKE_BOOLEAN) {
        fputc(!is_known ? 'x' : strcasecmp(binding.value, "TRUE") == 0 ? '1' : '0', stream);
    } else if (signal->type == KRIPKE_RATIONAL) {
        write_real(stream, binding.value);
    } else {
        bool is_string = signal->type == KRIPKE_SYMBOL || signal->type == KRIPKE_LOCATION;
        fputc(is_string ? 's' : 'b', stream);
        if (is_string)
            write_token(stream, binding.value, strlen(binding.value));
        else if (is_known)
            write_bits(stream, binding.value, bit_count(signal));
        else
            fputc('x', stream);
        fputc(' ', stream);
    }
    write_code(stream, (size_t)(signal - trace->signals));
    fputc('\n', stream);
}

static void write_instant(FILE *stream, const kripke_trace *trace, kripke_instant at)
{
    if (!at.time)
        return;
    write_real(stream, at.time);
    fputs("T\n", stream);
    for (size_t i = 0; i < at.clocks.count; i++)
        write_value(stream, trace, at.clocks.items[i]);
}

static void write_step(FILE *stream, const kripke_trace *trace, size_t time)
{
    const kripke_step *step = &trace->steps[time];
    fprintf(stream, "#%zu\n", time);
    if (trace->loop != KRIPKE_NO_LOOP && (time == 0 || time == trace->loop))
        fprintf(stream, "%dL\n", time == trace->loop);
    for (size_t i = 0; i < step->changes.count; i++)
        write_value(stream, trace, step->changes.items[i]);
    for (size_t i = 0; i < step->inputs.count; i++)
        write_value(stream, trace, step->inputs.items[i]);
    write_instant(stream, trace, step->entered);

    /* No step leaves the last state of a finite run. */
    for (size_t i = 0;
         !step->inputs.count && time + 1 == trace->step_count && i < trace->signal_count; i++)
        if (trace->signals[i].role != KRIPKE_STATE && trace->signals[i].role != KRIPKE_DEFINITION &&
            trace->signals[i].role != KRIPKE_CLOCK)
            write_value(stream, trace, (kripke_binding){&trace->signals[i], KRIPKE_NO_VALUE});
}

bool write_vcd_trace(const kripke_trace *trace, FILE *stream)
{
    write_declarations(stream, trace);
    for (size_t time = 0; time < trace->step_count; time++)
        write_step(stream, trace, time);
    fprintf(stream, "#%zu\n", trace->step_count);
    write_instant(stream, trace, trace->end);
    return !ferror(stream);
}
