/* From trees to register code. */
#include "vm/assembler.h"
#include "vm/native.h"

/* Where a value is wanted: in a given register, or one of these. A given register is written last
 * of all, so it may be a cell that the code reads. */
enum {
    ANYWHERE = INT32_MIN,
    NOWHERE,
    AS_RESULT,
};

enum {
    MOST_MOVED_SINGLY = 12, /* cells of a copy */
    DEEPEST_UNCHECKED = 4,
};

static reg lower(assembler *out, const code *node, reg wanted);

static bool is_register(reg wanted)
{
    return wanted > AS_RESULT;
}

static reg register_for(assembler *out, reg wanted)
{
    return is_register(wanted) ? wanted : assembler_temporary(out);
}

static reg deliver(assembler *out, reg value, reg wanted)
{
    if (wanted == AS_RESULT)
        assembler_put(out, NULL, OPCODE_RETURN, 0, value, 0, 0);
    if (!is_register(wanted) || wanted == value)
        return value;
    assembler_put(out, NULL, OPCODE_MOVE, wanted, value, 0, 0);
    return wanted;
}

static reg deliver_number(assembler *out, cell value, reg wanted)
{
    return deliver(out, assembler_literal(out, value), wanted);
}

/* A cell serves as its own register, unless it may be written before the value is used. */
static reg operand(assembler *out, const code *node, bool writes_follow)
{
    reg value = lower(out, node, ANYWHERE);
    return value >= 0 && writes_follow ? deliver(out, value, assembler_temporary(out)) : value;
}

/* Ends an operation whose operands took the temporaries from `live` on. */
static reg conclude(assembler *out, uint32_t live, const code *site, instruction last, reg wanted)
{
    out->live = live;
    reg result = register_for(out, wanted);
    assembler_put(out, site, last.op, result, last.b, last.c, last.d);
    return deliver(out, result, wanted);
}

/* ---- Memory ---- */

static bool is_address(const assembler *out, int64_t address)
{
    return address >= 0 && (size_t)address < out->image->source->cells.count;
}

static bool is_fixed_address(const assembler *out, const code *address)
{
    return code_is_constant(address) && is_address(out, address->low);
}

/* An address as `index + base`. With a `check`, the access itself tests that 0 <= index <= last. */
typedef struct {
    reg index, base, last;
    const code *check;
} access;

/* Whether pure code may run ahead of a check, on which its bounds could rest. */
static bool is_safe_unchecked(const code *node)
{
    if (!node || node->op == CODE_CONSTANT)
        return true;
    if (node->op == CODE_LOAD)
        return code_is_constant(node->operands[0]);
    bool is_total = node->op == CODE_IF || node->op == CODE_ADD || node->op == CODE_SUBTRACT ||
                    (node->op >= CODE_EQUAL && node->op <= CODE_AT_MOST);
    return is_total && node->depth <= DEEPEST_UNCHECKED && is_safe_unchecked(node->operands[0]) &&
           is_safe_unchecked(node->operands[1]) && is_safe_unchecked(node->operands[2]);
}

/* `then` is what runs between the address and the access, or NULL. */
static access lower_address(assembler *out, const code *address, const code *then)
{
    cell base = 0;
    if (address->op == CODE_ADD && !address->fault && code_is_constant(address->operands[1])) {
        base = address->operands[1]->low;
        address = address->operands[0];
    }
    access made = {.base = assembler_literal(out, base)};
    if (address->op == CODE_CHECK && address->allowed.low == 0 && address->allowed.high >= 0 &&
        is_address(out, base) && is_address(out, (int64_t)base + address->allowed.high) &&
        (!then || (code_is_pure(then) && is_safe_unchecked(then)))) {
        made.check = address;
        made.last = assembler_literal(out, address->allowed.high);
        address = address->operands[0];
    }
    made.index = operand(out, address, then && then->writes);
    return made;
}

static reg lower_load(assembler *out, const code *node, reg wanted)
{
    if (is_fixed_address(out, node->operands[0]))
        return deliver(out, node->operands[0]->low, wanted);
    uint32_t live = out->live;
    access from = lower_address(out, node->operands[0], NULL);
    instruction load = {.op = from.check ? OPCODE_LOAD_ELEMENT : OPCODE_LOAD,
                        .b = from.index,
                        .c = from.base,
                        .d = from.last};
    return conclude(out, live, from.check, load, wanted);
}

static reg lower_store(assembler *out, const code *node, reg wanted)
{
    const code *address = node->operands[0], *stored = node->operands[1];
    if (is_fixed_address(out, address))
        return deliver(out, lower(out, stored, address->low), wanted);
    access to = lower_address(out, address, stored);
    reg value = lower(out, stored, ANYWHERE);
    assembler_put(out, to.check, to.check ? OPCODE_STORE_ELEMENT : OPCODE_STORE, value, to.index,
                  to.base, to.last);
    return deliver(out, value, wanted);
}

/* ---- Operations ---- */

static opcode opcode_of(const code *node)
{
    static const opcode plain[] = {
        [CODE_COPY] = OPCODE_COPY,
        [CODE_SAME] = OPCODE_SAME,
        [CODE_ADD] = OPCODE_ADD,
        [CODE_SUBTRACT] = OPCODE_SUBTRACT,
        [CODE_MULTIPLY] = OPCODE_MULTIPLY,
        [CODE_DIVIDE] = OPCODE_DIVIDE,
        [CODE_REMAINDER] = OPCODE_REMAINDER,
        [CODE_SHIFT_LEFT] = OPCODE_SHIFT_LEFT,
        [CODE_SHIFT_RIGHT] = OPCODE_SHIFT_RIGHT,
        [CODE_WRAPPING_ADD] = OPCODE_ADD,
        [CODE_WRAPPING_SUBTRACT] = OPCODE_SUBTRACT,
        [CODE_WRAPPING_MULTIPLY] = OPCODE_MULTIPLY,
        [CODE_BIT_AND] = OPCODE_BIT_AND,
        [CODE_BIT_OR] = OPCODE_BIT_OR,
        [CODE_BIT_XOR] = OPCODE_BIT_XOR,
        [CODE_MINIMUM] = OPCODE_MINIMUM,
        [CODE_MAXIMUM] = OPCODE_MAXIMUM,
        [CODE_EQUAL] = OPCODE_EQUAL,
        [CODE_UNEQUAL] = OPCODE_UNEQUAL,
        [CODE_LESS] = OPCODE_LESS,
        [CODE_AT_MOST] = OPCODE_AT_MOST,
    };
    static const opcode checked[] = {
        [CODE_ADD] = OPCODE_CHECKED_ADD,
        [CODE_SUBTRACT] = OPCODE_CHECKED_SUBTRACT,
        [CODE_MULTIPLY] = OPCODE_CHECKED_MULTIPLY,
    };
    return node->fault && node->op <= CODE_MULTIPLY ? checked[node->op] : plain[node->op];
}

/* The instruction for a node with two operands, which are lowered. */
static instruction lower_operands(assembler *out, const code *node)
{
    instruction made = {.op = opcode_of(node)};
    made.b = operand(out, node->operands[0], node->operands[1]->writes);
    made.c = operand(out, node->operands[1], false);
    if (opcode_role(made.op) == ROLE_REGISTER)
        made.d = assembler_literal(out, node->number < INT32_MAX ? (cell)node->number : INT32_MAX);
    return made;
}

static reg lower_binary(assembler *out, const code *node, reg wanted)
{
    uint32_t live = out->live;
    return conclude(out, live, node, lower_operands(out, node), wanted);
}

static bool is_fixed_block(const assembler *out, const code *address, uint32_t count)
{
    return is_fixed_address(out, address) && is_address(out, (int64_t)address->low + count - 1);
}

static reg lower_copy(assembler *out, const code *node, reg wanted)
{
    const code *to = node->operands[0], *from = node->operands[1];
    if (node->number <= MOST_MOVED_SINGLY && is_fixed_block(out, to, node->number) &&
        is_fixed_block(out, from, node->number)) {
        for (reg done = 0, count = (reg)node->number; done < count; done++) {
            reg offset = to->low < from->low ? done : count - 1 - done;
            deliver(out, from->low + offset, to->low + offset);
        }
        return deliver_number(out, 0, wanted);
    }
    instruction copy = lower_operands(out, node);
    assembler_put(out, NULL, copy.op, 0, copy.b, copy.c, copy.d);
    return deliver_number(out, 0, wanted);
}

static reg lower_check(assembler *out, const code *node, reg wanted)
{
    uint32_t live = out->live;
    instruction check = {.op = OPCODE_CHECK, .b = operand(out, node->operands[0], false)};
    check.c = assembler_literal(out, node->allowed.low);
    check.d = assembler_literal(out, node->allowed.high);
    return conclude(out, live, node, check, wanted);
}

static reg lower_emit(assembler *out, const code *node, reg wanted)
{
    const code *const *parts = node->operands;
    reg first = operand(out, parts[0], parts[1]->writes || parts[2]->writes);
    reg second = operand(out, parts[1], parts[2]->writes);
    reg third = operand(out, parts[2], false);
    assembler_put(out, NULL, OPCODE_EMIT, assembler_literal(out, (cell)node->number), first, second,
                  third);
    return deliver_number(out, 1, wanted);
}

/* ---- Control ---- */

static void go_to(assembler *out, label target)
{
    assembler_jump(out, OPCODE_GO, 0, 0, target);
}

static void branch(assembler *out, const code *node, bool when, label target);

static void branch_on_comparison(assembler *out, const code *node, bool when, label target)
{
    bool is_equality = node->op == CODE_EQUAL || node->op == CODE_UNEQUAL;
    bool when_equal = (node->op == CODE_EQUAL) == when;
    if (is_equality && code_is_constant(node->operands[1]) && node->operands[1]->low == 0) {
        branch(out, node->operands[0], !when_equal, target);
        return;
    }
    instruction test = lower_operands(out, node);
    bool is_strict = (node->op == CODE_LESS) == when;
    if (is_equality)
        assembler_jump(out, when_equal ? OPCODE_IF_EQUAL : OPCODE_IF_UNEQUAL, test.b, test.c,
                       target);
    else
        assembler_jump(out, is_strict ? OPCODE_IF_LESS : OPCODE_IF_AT_MOST, when ? test.b : test.c,
                       when ? test.c : test.b, target);
}

static void branch_on_choice(assembler *out, const code *node, bool when, label target)
{
    label end = assembler_label(out);
    bool is_then_fixed = code_is_constant(node->operands[1]);
    if (is_then_fixed || code_is_constant(node->operands[2])) {
        bool fixed = node->operands[is_then_fixed ? 1 : 2]->low != 0;
        branch(out, node->operands[0], is_then_fixed, fixed == when ? target : end);
        branch(out, node->operands[is_then_fixed ? 2 : 1], when, target);
    } else {
        label otherwise = assembler_label(out);
        branch(out, node->operands[0], false, otherwise);
        branch(out, node->operands[1], when, target);
        go_to(out, end);
        assembler_place(out, otherwise);
        branch(out, node->operands[2], when, target);
    }
    assembler_place(out, end);
}

/* Jumps to `target` if the truth of `node` is `when`. */
static void branch(assembler *out, const code *node, bool when, label target)
{
    uint32_t live = out->live;
    if (node->low == node->high) {
        lower(out, node, NOWHERE);
        if ((node->low != 0) == when)
            go_to(out, target);
    } else if (node->op >= CODE_EQUAL && node->op <= CODE_AT_MOST) {
        branch_on_comparison(out, node, when, target);
    } else if (node->op == CODE_IF) {
        branch_on_choice(out, node, when, target);
    } else if (node->op == CODE_SEQUENCE) {
        lower(out, node->operands[0], NOWHERE);
        branch(out, node->operands[1], when, target);
    } else {
        reg value = lower(out, node, ANYWHERE);
        assembler_jump(out, when ? OPCODE_IF_UNEQUAL : OPCODE_IF_EQUAL, value,
                       assembler_literal(out, 0), target);
    }
    out->live = live;
}

static reg lower_if(assembler *out, const code *node, reg wanted)
{
    if (wanted == ANYWHERE)
        wanted = assembler_temporary(out);
    bool skips_then = wanted == NOWHERE && code_is_pure(node->operands[1]);
    const code *first = node->operands[skips_then ? 2 : 1];
    const code *second = node->operands[skips_then ? 1 : 2];
    label otherwise = assembler_label(out), end = assembler_label(out);
    branch(out, node->operands[0], skips_then, otherwise);
    lower(out, first, wanted);
    if (wanted != NOWHERE || !code_is_pure(second))
        go_to(out, end);
    assembler_place(out, otherwise);
    lower(out, second, wanted);
    assembler_place(out, end);
    return wanted;
}

static reg lower_while(assembler *out, const code *node, reg wanted)
{
    label test = assembler_label(out);
    go_to(out, test);
    label round = assembler_loop_label(out);
    assembler_put(out, NULL, OPCODE_ROUND, 0, 0, 0, 0);
    lower(out, node->operands[1], NOWHERE);
    assembler_place(out, test);
    branch(out, node->operands[0], true, round);
    return deliver_number(out, 0, wanted);
}

static vm_entry add_unit(vm_image *image, const code *body, bool is_routine)
{
    vec_push(image->arena, &image->units, (unit){.body = body, .is_routine = is_routine});
    return (vm_entry)image->units.count - 1;
}

static vm_entry unit_of(vm_image *image, const routine *called)
{
    map_value *known = map_insert(image->arena, &image->routines, (uintptr_t)called);
    if (!known->number)
        known->number = add_unit(image, called->body, true) + 1;
    return (vm_entry)known->number - 1;
}

/* No parameter is written until the last argument has run, as that may call the same routine. */
static void pass_arguments(assembler *out, const code *call)
{
    uint32_t count = call->routine->parameter_count;
    reg first = (reg)call->routine->first_parameter;
    budget_require(arena_budget(out->scratch),
                   is_address(out, first) && is_address(out, (int64_t)first + count - 1),
                   "a parameter lies outside memory");
    uint32_t last_writer = 0;
    for (uint32_t i = 0; i < count; i++)
        if (call->arguments[i]->writes)
            last_writer = i;
    reg *values = arena_array(out->scratch, reg, count);
    for (uint32_t i = 0; i + 1 < count; i++) {
        values[i] = operand(out, call->arguments[i], i < last_writer);
        if (values[i] >= first && values[i] < first + (reg)count)
            values[i] = deliver(out, values[i], assembler_temporary(out));
    }
    lower(out, call->arguments[count - 1], first + (reg)count - 1);
    for (uint32_t i = 0; i + 1 < count; i++)
        deliver(out, values[i], first + (reg)i);
}

static reg lower_call(assembler *out, const code *node, reg wanted)
{
    uint32_t live = out->live;
    if (node->routine->parameter_count)
        pass_arguments(out, node);
    instruction call = {.op = OPCODE_CALL, .d = (reg)unit_of(out->image, node->routine)};
    return conclude(out, live, NULL, call, wanted);
}

static reg lower_node(assembler *out, const code *node, reg wanted)
{
    switch (node->op) {
    case CODE_CONSTANT:
        return deliver_number(out, node->low, wanted);
    case CODE_LOAD:
        return lower_load(out, node, wanted);
    case CODE_STORE:
        return lower_store(out, node, wanted);
    case CODE_COPY:
        return lower_copy(out, node, wanted);
    case CODE_CHECK:
        return lower_check(out, node, wanted);
    case CODE_FAULT:
        assembler_put(out, node, OPCODE_FAIL, 0, 0, 0, 0);
        return assembler_literal(out, 0);
    case CODE_IF:
        return lower_if(out, node, wanted);
    case CODE_SEQUENCE:
        lower(out, node->operands[0], NOWHERE);
        return lower(out, node->operands[1], wanted);
    case CODE_WHILE:
        return lower_while(out, node, wanted);
    case CODE_CALL:
        return lower_call(out, node, wanted);
    case CODE_RETURN:
        lower(out, node->operands[0], AS_RESULT);
        return assembler_literal(out, 0);
    case CODE_EMIT:
        return lower_emit(out, node, wanted);
    default:
        return lower_binary(out, node, wanted);
    }
}

/* Returns the register with the value, if that is wanted in one. */
static reg lower(assembler *out, const code *node, reg wanted)
{
    budget_spend(arena_budget(out->scratch), 1);
    if (!out->is_reachable || (wanted == NOWHERE && code_is_pure(node)))
        return assembler_literal(out, 0);
    uint32_t live = out->live;
    reg value = lower_node(out, node, wanted);
    if (wanted != ANYWHERE)
        out->live = live;
    return value;
}

vm_image *vm_image_new(arena *arena, const program *source, vm_tier tier)
{
    vm_image *image = arena_new(arena, vm_image);
    image->arena = arena;
    image->source = source;
    if (tier != TIER_INTERPRETED)
        image->natives = native_tier_new(arena, tier == TIER_NATIVE);
    return image;
}

vm_entry vm_add(vm_image *image, const code *added)
{
    arena *scratch = arena_open_scratch(arena_budget(image->arena));
    vm_entry entry = add_unit(image, added, false);
    for (vm_entry next = entry; next < image->units.count; next++) {
        assembler out = assembler_begin(image, scratch, next);
        lower(&out, image->units.items[next].body, AS_RESULT);
        assembler_end(&out);
    }
    arena_close(scratch);
    return entry;
}
