#include "evidence/timed_rational.h"

#include <string.h>

static void release(void *number)
{
    mpq_clear(number);
}

static mpq_ptr fresh(arena *arena)
{
    budget_spend(arena_budget(arena), 4);
    mpq_ptr made = arena_allocate(arena, 1, sizeof(mpq_t));
    arena_defer(arena, release, made);
    mpq_init(made);
    return made;
}

rational rational_of(arena *arena, long whole)
{
    mpq_ptr made = fresh(arena);
    mpq_set_si(made, whole, 1);
    return made;
}

rational rational_copy(arena *arena, rational of)
{
    mpq_ptr made = fresh(arena);
    mpq_set(made, of);
    return made;
}

rational rational_sum(arena *arena, rational first, rational second)
{
    mpq_ptr made = fresh(arena);
    mpq_add(made, first, second);
    return made;
}

rational rational_difference(arena *arena, rational first, rational second)
{
    mpq_ptr made = fresh(arena);
    mpq_sub(made, first, second);
    return made;
}

rational rational_scaled(arena *arena, rational of, long numerator, unsigned long denominator)
{
    mpq_ptr made = fresh(arena);
    mpq_set_si(made, numerator, denominator);
    mpq_canonicalize(made);
    mpq_mul(made, made, of);
    return made;
}

/* One over the part of `of` beyond `whole`; NULL, for infinity, if there is none. */
static rational inverted_rest(arena *arena, rational of, rational whole)
{
    if (mpq_equal(of, whole))
        return NULL;
    mpq_ptr made = fresh(arena);
    mpq_sub(made, of, whole);
    mpq_inv(made, made);
    return made;
}

/* By continued fractions: an integer if one fits, and else the same question about the rest. */
rational rational_simplest(arena *arena, rational low, bool has_low, rational high, bool has_high)
{
    mpq_ptr whole = fresh(arena);
    mpz_fdiv_q(mpq_numref(whole), mpq_numref(low), mpq_denref(low));
    if (has_low && mpq_equal(whole, low))
        return whole;
    rational next = rational_sum(arena, whole, rational_of(arena, 1));
    if (!high || mpq_cmp(next, high) < 0 || (has_high && mpq_equal(next, high)))
        return next;
    rational rest = rational_simplest(arena, inverted_rest(arena, high, whole), has_high,
                                      inverted_rest(arena, low, whole), has_low);
    return rational_sum(arena, whole, inverted_rest(arena, rest, rational_of(arena, 0)));
}

const char *rational_text(arena *arena, rational of)
{
    size_t digits = mpz_sizeinbase(mpq_numref(of), 10) + mpz_sizeinbase(mpq_denref(of), 10);
    return mpq_get_str(arena_array(arena, char, digits + sizeof "-/"), 10, of);
}

rational rational_parse(arena *arena, const char *text)
{
    static const char DIGITS[] = "0123456789";
    size_t before = strspn(text, DIGITS);
    const char *rest = text + before + (text[before] == '.' || text[before] == '/');
    size_t after = strspn(rest, DIGITS);
    if (!before || rest[after] || (text[before] && !after))
        return NULL;
    mpq_ptr made = fresh(arena);
    if (text[before] == '.') {
        mpz_set_str(mpq_numref(made),
                    arena_format(arena, "%s%s", arena_string(arena, text, before), rest), 10);
        mpz_ui_pow_ui(mpq_denref(made), 10, after);
    } else {
        mpq_set_str(made, text, 10);
    }
    if (!mpz_sgn(mpq_denref(made)))
        return NULL;
    mpq_canonicalize(made);
    return made;
}
