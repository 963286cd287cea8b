/* AIGER 1.9, binary and ASCII (Biere, Heljanko and Wieringa).
 *
 * The reader refuses a mistake through the diagnostics. */
#pragma once

#include "base/diagnostic.h"
#include "circuit/circuit.h"
#include "circuit/schematic.h"

/* In the order of the header. Each has a letter in the table of symbols. */
typedef enum {
    AIGER_INPUTS,
    AIGER_LATCHES,
    AIGER_OUTPUTS,
    AIGER_BADS,
    AIGER_CONSTRAINTS,
    AIGER_JUSTICE,
    AIGER_FAIRNESS,
    AIGER_SECTIONS,
} aiger_section;

#define AIGER_LETTERS "ilobcjf"

/* All of a file. The schematic's own question is not part of it. */
typedef struct aiger_design {
    const schematic *machine;
    literal_vec outputs, bads, fairness;
    VEC(literal_vec) justice;
    const char **names[AIGER_SECTIONS]; /* an array, and any name in it, may be NULL */
} aiger_design;

size_t aiger_count(const aiger_design *of, aiger_section section);

/* The bits of the inputs count from 0, and those of the latches follow. */
aiger_design *aiger_read(arena *arena, const source *text, diagnostics *messages);

/* A boolean variable for each bit of a design that was read. Its properties are the bad states or,
 * in a file with neither those nor justice, the outputs; and then the justice properties. */
circuit *aiger_circuit(arena *arena, const aiger_design *design, diagnostics *messages);

typedef VEC(char) aiger_bytes;

/* Leaves out the gates that nothing reads. */
aiger_bytes aiger_write(arena *arena, const aiger_design *design, bool is_binary);
