#include "vm/emit.h"

#include <dlfcn.h>
#include <stddef.h>

/* What native code calls. The prelude declares the same. */
typedef struct {
    cell (*fail)(vm *machine, uint32_t position, cell offender);
    cell (*stray)(vm *machine);
    void (*refuel)(vm *machine);
    void (*emit)(vm *machine, cell kind, cell first, cell second, cell third);
} services;

static const char PRELUDE[] =
    "typedef struct vm vm;\n"
    "typedef struct slot { int (*run)(vm *, struct slot *); void *start; long long heat; } slot;\n"
    "struct vm { int *memory; void *fault; int offender, allowed[2], fuel; slot *slots; };\n"
    "static struct {\n"
    "    int (*fail)(vm *, unsigned, int);\n"
    "    int (*stray)(vm *);\n"
    "    void (*refuel)(vm *);\n"
    "    void (*emit)(vm *, int, int, int, int);\n"
    "} host;\n"
    "void *const services = &host;\n"
    "#define RARE __attribute__((cold, noinline)) static\n"
    "RARE int vm_fail(vm *m, unsigned at, int value) { return host.fail(m, at, value); }\n"
    "RARE int vm_stray(vm *m) { return host.stray(m); }\n"
    "RARE void vm_refuel(vm *m) { host.refuel(m); }\n"
    "#define vm_emit host.emit\n"
    "#define JUMP(label) goto label\n"
    "#define INVOKE(call) call\n"
    "#define THROUGH_SLOT(n) machine->slots[n].run(machine, machine->slots + n)\n"
    "#define SPEND if (--machine->fuel < 0) vm_refuel(machine)\n";

_Static_assert(offsetof(vm, slots) == 2 * sizeof(void *) + 4 * sizeof(int) &&
                   offsetof(vm, fuel) == offsetof(vm, slots) - sizeof(int) &&
                   offsetof(vm, fault) == sizeof(void *) &&
                   sizeof(vm_slot) == 2 * sizeof(void *) + sizeof(long long),
               "the prelude lays a machine out in the same way");

#define TEXT_OF(name, role, ...) {#name, #__VA_ARGS__},
static const struct {
    const char *name, *meaning;
} OPCODES[] = {EACH_OPCODE(TEXT_OF)};

static void emit_register(FILE *out, const vm_image *image, reg emitted)
{
    const extra_register *extra = image_extra(image, emitted);
    if (!extra)
        fprintf(out, "memory[%d],", emitted);
    else if (!extra->is_literal)
        fprintf(out, "t%d,", extra->value);
    else if (extra->value == INT32_MIN)
        fprintf(out, "(%d-1),", INT32_MIN + 1);
    else
        fprintf(out, "(%d),", extra->value);
}

static void emit_instruction(FILE *out, const vm_image *image, const bool *chosen,
                             uint32_t position)
{
    const instruction *emitted = &image->instructions.items[position];
    if (emitted->is_label)
        fprintf(out, "l%u: ", position);
    fprintf(out, "%s(", OPCODES[emitted->op].name);
    emit_register(out, image, emitted->a);
    emit_register(out, image, emitted->b);
    emit_register(out, image, emitted->c);
    operand_role role = opcode_role(emitted->op);
    if (role == ROLE_LABEL)
        fprintf(out, "l%u,", position + (uint32_t)emitted->d);
    else if (role == ROLE_UNIT)
        fprintf(out, chosen[emitted->d] ? "u%d(machine,0)," : "THROUGH_SLOT(%d),", emitted->d);
    else
        emit_register(out, image, emitted->d);
    fprintf(out, "%u)\n", position);
}

static void emit_unit(FILE *out, const vm_image *image, const bool *chosen, size_t entry)
{
    const unit *emitted = &image->units.items[entry];
    fprintf(out, "static int u%zu(vm *machine, slot *own) {\n", entry);
    fputs("int *memory = machine->memory, result", out);
    for (uint32_t i = 0; i < emitted->temporary_count; i++)
        fprintf(out, ", t%u", i);
    fputs(";\n", out);
    for (uint32_t i = 0; i < emitted->count; i++)
        emit_instruction(out, image, chosen, emitted->first + i);
    fputs("}\n", out);
}

void emit_units(FILE *out, const vm_image *image, const bool *chosen)
{
    fputs(PRELUDE, out);
    fprintf(out, "#define CELLS %zuU\n", image->source->cells.count);
    for (size_t i = 0; i < sizeof OPCODES / sizeof *OPCODES; i++)
        fprintf(out, "#define %s(A, B, C, D, HERE) %s\n", OPCODES[i].name, OPCODES[i].meaning);
    for (size_t i = 0; i < image->units.count; i++)
        if (chosen[i])
            fprintf(out, "static int u%zu(vm *, slot *);\n", i);
    for (size_t i = 0; i < image->units.count; i++)
        if (chosen[i])
            emit_unit(out, image, chosen, i);
    fputs("int (*const units[])(vm *, slot *) = {\n", out);
    for (size_t i = 0; i < image->units.count; i++)
        if (chosen[i])
            fprintf(out, "u%zu,\n", i);
    fputs("};\n", out);
}

unit_function *const *emit_connect(void *library)
{
    services *const *wanted = dlsym(library, "services");
    if (!wanted)
        return NULL;
    **wanted = (services){vm_fail, vm_stray, vm_refuel, vm_emit};
    return dlsym(library, "units");
}
