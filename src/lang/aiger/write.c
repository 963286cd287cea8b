#include <string.h>

#include "lang/aiger/aiger.h"

typedef struct {
    uint32_t larger, smaller;
} conjunction;

typedef struct {
    arena *arena, *scratch;
    const aig *graph;
    uint32_t *codes; /* by gate: its literal in the file, or 0 */
    uint32_t leaf_count;
    VEC(conjunction) gates;
    aiger_bytes bytes;
} writer;

size_t aiger_count(const aiger_design *of, aiger_section section)
{
    const size_t counts[] = {of->machine->inputs.count,
                             of->machine->latches.count,
                             of->outputs.count,
                             of->bads.count,
                             of->machine->constraints.count,
                             of->justice.count,
                             of->fairness.count};
    return counts[section];
}

static uint32_t add_gate(writer *out, uint32_t left, uint32_t right)
{
    vec_push(out->scratch, &out->gates,
             left > right ? (conjunction){left, right} : (conjunction){right, left});
    budget_spend(arena_budget(out->arena), 1);
    return 2 * (out->leaf_count + (uint32_t)out->gates.count);
}

static uint32_t code_of(writer *out, literal of)
{
    if (!out->codes[of >> 1] && !aig_is_constant(of)) {
        gate read = aig_gate(out->graph, of);
        uint32_t condition = code_of(out, read.condition);
        uint32_t code = add_gate(out, condition, code_of(out, read.then));
        if (!gate_is_and(read)) {
            uint32_t otherwise = add_gate(out, condition ^ 1, code_of(out, read.otherwise));
            code = add_gate(out, code ^ 1, otherwise ^ 1) ^ 1;
        }
        out->codes[of >> 1] = code;
    }
    return out->codes[of >> 1] ^ (of & 1);
}

static void put(writer *out, char byte)
{
    vec_push(out->arena, &out->bytes, byte);
}

static void put_digits(writer *out, size_t number)
{
    if (number >= 10)
        put_digits(out, number / 10);
    put(out, (char)('0' + number % 10));
}

static void put_number(writer *out, size_t number, char separator)
{
    put_digits(out, number);
    put(out, separator);
}

static void put_difference(writer *out, uint32_t difference)
{
    for (; difference >= 0x80; difference >>= 7)
        put(out, (char)(difference | 0x80));
    put(out, (char)difference);
}

static void put_literals(writer *out, const literal_vec *literals)
{
    vec_each (each, literals)
        put_number(out, code_of(out, *each), '\n');
}

static void put_sections(writer *out, const aiger_design *design, bool is_binary)
{
    for (size_t i = 0; !is_binary && i < design->machine->inputs.count; i++)
        put_number(out, 2 * (i + 1), '\n');
    vec_each (each, &design->machine->latches) {
        uint32_t own = code_of(out, each->value);
        if (!is_binary)
            put_number(out, own, ' ');
        put_number(out, code_of(out, each->next), each->reset == RESET_FALSE ? '\n' : ' ');
        if (each->reset != RESET_FALSE)
            put_number(out, each->reset == RESET_FREE ? own : 1, '\n');
    }
    put_literals(out, &design->outputs);
    put_literals(out, &design->bads);
    put_literals(out, &design->machine->constraints);
    vec_each (property, &design->justice)
        put_number(out, property->count, '\n');
    vec_each (property, &design->justice)
        put_literals(out, property);
    put_literals(out, &design->fairness);
}

static void put_header(writer *out, const aiger_design *design, bool is_binary)
{
    for (const char *at = is_binary ? "aig " : "aag "; *at; at++)
        put(out, *at);
    put_number(out, out->leaf_count + out->gates.count, ' ');
    aiger_section end = AIGER_SECTIONS;
    while (end > AIGER_BADS && !aiger_count(design, end - 1))
        end--;
    for (aiger_section section = 0; section < end; section++) {
        put_number(out, aiger_count(design, section), ' ');
        if (section == AIGER_OUTPUTS)
            put_number(out, out->gates.count, ' ');
    }
    vec_last(&out->bytes) = '\n';
}

static void put_gates(writer *out, bool is_binary)
{
    uint32_t code = 2 * out->leaf_count;
    vec_each (each, &out->gates) {
        code += 2;
        if (is_binary) {
            put_difference(out, code - each->larger);
            put_difference(out, each->larger - each->smaller);
        } else {
            put_number(out, code, ' ');
            put_number(out, each->larger, ' ');
            put_number(out, each->smaller, '\n');
        }
    }
}

static void put_symbol(writer *out, aiger_section section, size_t index, const char *name)
{
    put(out, AIGER_LETTERS[section]);
    put_number(out, index, ' ');
    for (; *name; name++)
        put(out, (char)(strchr("\r\n", *name) ? ' ' : *name));
    put(out, '\n');
}

aiger_bytes aiger_write(arena *arena, const aiger_design *design, bool is_binary)
{
    writer out = {arena, arena_open_scratch(arena_budget(arena)), .graph = design->machine->graph};
    out.codes = arena_array(out.scratch, uint32_t, out.graph->gates.count);
    vec_each (input, &design->machine->inputs)
        out.codes[input->value >> 1] = 2 * ++out.leaf_count;
    vec_each (each, &design->machine->latches)
        out.codes[each->value >> 1] = 2 * ++out.leaf_count;

    /* The header counts the gates, which the first writing of the sections finds. */
    put_sections(&out, design, is_binary);
    out.bytes.count = 0;
    put_header(&out, design, is_binary);
    put_sections(&out, design, is_binary);
    put_gates(&out, is_binary);
    for (aiger_section section = 0; section < AIGER_SECTIONS; section++)
        for (size_t i = 0; design->names[section] && i < aiger_count(design, section); i++)
            if (design->names[section][i])
                put_symbol(&out, section, i, design->names[section][i]);
    arena_close(out.scratch);
    return out.bytes;
}
