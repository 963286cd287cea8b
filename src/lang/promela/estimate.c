#include "lang/promela/estimate.h"

enum {
    EXACT_PASSES = 6, /* after which what still grows takes its whole type */
    MOST_PASSES = 40, /* after which everything does */
};

static interval truth(interval values)
{
    return (interval){!interval_has(values, 0), interval_may_be_true(values)};
}

static interval choose(interval condition, interval then, interval otherwise)
{
    return interval_hull(interval_may_be_true(condition) ? then : NO_CELL,
                         interval_has(condition, 0) ? otherwise : NO_CELL);
}

static interval operand(estimator *self, const term *of, size_t number)
{
    return pml_estimate(self, of->operands.items[number]);
}

interval pml_estimate(estimator *self, const term *estimated)
{
    switch (estimated->kind) {
    case TERM_CONSTANT:
        return interval_of(estimated->value);
    case TERM_BINARY: {
        interval_result result =
            interval_apply(estimated->op, operand(self, estimated, 0), operand(self, estimated, 1));
        return result.may_fault && estimated->op <= CODE_MULTIPLY ? ANY_CELL : result.value;
    }
    case TERM_NOT:
        return choose(operand(self, estimated, 0), interval_of(0), interval_of(1));
    case TERM_AND:
        return choose(operand(self, estimated, 0), truth(operand(self, estimated, 1)),
                      interval_of(0));
    case TERM_OR:
        return choose(operand(self, estimated, 0), interval_of(1),
                      truth(operand(self, estimated, 1)));
    case TERM_CONDITIONAL:
        return choose(operand(self, estimated, 0), operand(self, estimated, 1),
                      operand(self, estimated, 2));
    case TERM_EVAL:
        return operand(self, estimated, 0);
    case TERM_FULL:
    case TERM_POLL:
    case TERM_TIMEOUT:
    case TERM_AT_LABEL:
        return (interval){0, 1};
    default:
        return self ? self->read(self, estimated) : ANY_CELL;
    }
}

interval pml_wrapped(scalar_type to, interval values)
{
    if (interval_covers(to.range, values))
        return values;
    if (!interval_is_single(values))
        return to.range;
    uint32_t mask = (uint32_t)to.range.high - (uint32_t)to.range.low;
    return interval_of((cell)(((uint32_t)values.low - (uint32_t)to.range.low) & mask) +
                       to.range.low);
}

const term *pml_initial_term(const variable *of, uint32_t element)
{
    if (!of->initial.count)
        return NULL;
    size_t position = of->lengths.count ? element % vec_last(&of->lengths) : 0;
    return position < of->initial.count ? of->initial.items[position] : vec_last(&of->initial);
}

/* ---- Inference ---- */

typedef struct {
    estimator base;
    promela_syntax *model;
    budget *budget;
    unsigned pass;
    bool has_grown;
} inference;

static interval read_inferred(estimator *self, const term *read)
{
    (void)self;
    if (read->kind == TERM_VARIABLE)
        return read->variable->values;
    bool counts_processes =
        read->kind == TERM_PID || read->kind == TERM_RUN || read->kind == TERM_PROCESS_COUNT;
    return counts_processes ? (interval){0, MOST_PROCESSES} : ANY_CELL;
}

static void admit(inference *all, interval *held, scalar_type of, interval values)
{
    budget_spend(all->budget, 1);
    values = of.is_channel || all->pass >= MOST_PASSES ? of.range : pml_wrapped(of, values);
    if (interval_covers(*held, values))
        return;
    *held = all->pass < EXACT_PASSES ? interval_hull(*held, values) : of.range;
    all->has_grown = true;
}

static void admit_to(inference *all, const term *target, interval values)
{
    if (target->kind == TERM_VARIABLE)
        admit(all, &target->variable->values, target->variable->type, values);
}

static void pass_message(inference *all, const statement *operation, channel_shape *through)
{
    if (!through || through->fields.count + 1 != operation->terms.count)
        return;
    for (size_t i = 0; i < through->fields.count; i++) {
        message_field *field = &through->fields.items[i];
        const term *argument = operation->terms.items[i + 1];
        if (operation->kind == DO_SEND)
            admit(all, &field->values, field->type, pml_estimate(&all->base, argument));
        else
            admit_to(all, argument, field->values);
    }
}

static void follow_transfer(inference *all, const statement *transfer)
{
    const term *first = transfer->terms.items[0];
    if (transfer->kind == DO_ASSIGN) {
        admit_to(all, first, pml_estimate(&all->base, transfer->terms.items[1]));
    } else if (first->variable->shape && !first->variable->is_written) {
        pass_message(all, transfer, first->variable->shape);
    } else {
        vec_each (global, &all->model->globals.variables)
            pass_message(all, transfer, (*global)->shape);
        vec_each (owner, &all->model->proctypes)
            vec_each (local, &(*owner)->locals.variables)
                pass_message(all, transfer, (*local)->shape);
    }
}

static void follow_declarations(inference *all, const frame *declared)
{
    vec_each (each, &declared->variables) {
        variable *own = *each;
        if (own->owner || !own->initial.count)
            admit(all, &own->values, own->type, interval_of(0));
        vec_each (initial, &own->initial) {
            admit(all, &own->values, own->type, pml_estimate(&all->base, *initial));
            if (!interval_is_single(pml_estimate(NULL, *initial)))
                admit(all, &own->values, own->type, interval_of(0)); /* until it is computed */
        }
        for (size_t i = 0; own->shape && i < own->shape->fields.count; i++) {
            message_field *field = &own->shape->fields.items[i];
            admit(all, &field->values, field->type, interval_of(0));
        }
    }
}

void pml_infer_values(promela_syntax *model, budget *budget)
{
    inference all = {{read_inferred}, model, budget, .has_grown = true};
    for (; all.has_grown; all.pass++) {
        all.has_grown = false;
        follow_declarations(&all, &model->globals);
        vec_each (owner, &model->proctypes)
            follow_declarations(&all, &(*owner)->locals);
        vec_each (run, &model->runs)
            for (size_t i = 0; i < (*run)->operands.count; i++)
                admit_to(&all, (*run)->proctype->parameters.items[i], operand(&all.base, *run, i));
        vec_each (transfer, &model->transfers)
            follow_transfer(&all, *transfer);
    }
}
