#include "expr/word.h"

#include <assert.h>
#include <gmp.h>
#include <inttypes.h>

static_assert(GMP_NUMB_BITS == 64, "a word's slots are used as GMP's limbs");

struct word_calculator {
    budget *budget;
    mpz_t left, right;
};

static void clear_numbers(void *resource)
{
    word_calculator *closed = resource;
    mpz_clears(closed->left, closed->right, NULL);
}

word_calculator *word_calculator_new(arena *arena)
{
    word_calculator *made = arena_new(arena, word_calculator);
    made->budget = arena_budget(arena);
    mpz_inits(made->left, made->right, NULL);
    arena_defer(arena, clear_numbers, made);
    return made;
}

static bool is_negative(type of, const uint64_t *slots)
{
    return of.is_signed && slots[(of.width - 1) / 64] >> (of.width - 1) % 64 & 1;
}

static void load_number(mpz_t number, type of, const uint64_t *slots)
{
    if (of.kind != TYPE_WORD) {
        mpz_set_si(number, (int64_t)slots[0]);
        return;
    }
    mpz_t view;
    mpz_set(number, mpz_roinit_n(view, slots, type_slots(of)));
    if (is_negative(of, slots))
        mpz_cdiv_r_2exp(number, number, of.width);
}

static void store_word(mpz_t number, type of, uint64_t *slots)
{
    mpz_fdiv_r_2exp(number, number, of.width);
    for (uint32_t i = 0; i < type_slots(of); i++)
        slots[i] = mpz_getlimbn(number, i);
}

static mp_bitcnt_t shift_distance(const mpz_t amount, uint32_t width)
{
    return mpz_cmp_ui(amount, width) < 0 ? mpz_get_ui(amount) : width;
}

/* Leaves in `left` a number whose low bits are the word `value`. */
static void compute_word(const expr *value, mpz_t left, mpz_t right)
{
    switch (value->op) {
    case EXPR_NOT:
        mpz_com(left, left);
        break;
    case EXPR_AND:
        mpz_and(left, left, right);
        break;
    case EXPR_OR:
        mpz_ior(left, left, right);
        break;
    case EXPR_XOR:
        mpz_xor(left, left, right);
        break;
    case EXPR_ADD:
        mpz_add(left, left, right);
        break;
    case EXPR_SUBTRACT:
        mpz_sub(left, left, right);
        break;
    case EXPR_MULTIPLY:
        mpz_mul(left, left, right);
        break;
    case EXPR_DIVIDE:
        if (mpz_sgn(right))
            mpz_tdiv_q(left, left, right);
        break;
    case EXPR_REMAINDER:
        if (mpz_sgn(right))
            mpz_tdiv_r(left, left, right);
        break;
    case EXPR_SHIFT_LEFT:
        mpz_mul_2exp(left, left, shift_distance(right, value->type.width));
        break;
    case EXPR_SHIFT_RIGHT:
        mpz_fdiv_q_2exp(left, left, shift_distance(right, value->type.width));
        break;
    case EXPR_CONCATENATE:
        assert(value->operands[1]);
        mpz_mul_2exp(left, left, value->operands[1]->type.width);
        mpz_fdiv_r_2exp(right, right, value->operands[1]->type.width);
        mpz_ior(left, left, right);
        break;
    default:
        assert(value->op == EXPR_SLICE);
        mpz_fdiv_q_2exp(left, left, (mp_bitcnt_t)value->number);
    }
}

void word_apply(word_calculator *by, const expr *value, const uint64_t *left, const uint64_t *right,
                uint64_t *result)
{
    budget_spend(by->budget, type_slots(value->type));
    load_number(by->left, value->operands[0]->type, left);
    if (value->operands[1])
        load_number(by->right, value->operands[1]->type, right);
    if (value->op == EXPR_LESS) {
        *result = mpz_cmp(by->left, by->right) < 0;
    } else if (value->op == EXPR_TO_INTEGER) {
        *result = (uint64_t)mpz_get_si(by->left);
    } else {
        compute_word(value, by->left, by->right);
        store_word(by->left, value->type, result);
    }
}

const char *word_value_text(arena *arena, type of, const uint64_t *slots)
{
    uint32_t count = type_slots(of);
    uint64_t *magnitude = arena_copy(arena, slots, count * sizeof *slots);
    if (is_negative(of, slots)) {
        mpn_neg(magnitude, magnitude, count);
        magnitude[count - 1] &= UINT64_MAX >> (count * 64 - of.width);
    }
    mpz_t view;
    mpz_srcptr number = mpz_roinit_n(view, magnitude, count);
    char *digits = arena_allocate(arena, 1, mpz_sizeinbase(number, 10) + 2);
    return arena_format(arena, "%s0%cd%" PRIu32 "_%s", is_negative(of, slots) ? "-" : "",
                        of.is_signed ? 's' : 'u', of.width, mpz_get_str(digits, 10, number));
}
