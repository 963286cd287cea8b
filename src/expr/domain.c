#include "expr/domain.h"

#include <stdlib.h>

#include "base/sorting.h"
#include "expr/expr.h"

type type_boolean(void)
{
    return (type){.kind = TYPE_BOOLEAN, .low = 0, .high = 1};
}

type type_integers(int64_t low, int64_t high)
{
    return (type){.kind = TYPE_SCALAR, .low = low, .high = high};
}

type type_word(uint32_t width, bool is_signed)
{
    return (type){.kind = TYPE_WORD, .width = width, .is_signed = is_signed};
}

int64_t domain_value(const domain *of, uint64_t code)
{
    return of->values ? of->values[code] : of->type.low + (int64_t)code;
}

static int compare_scalars(const void *left, const void *right)
{
    return order_of(*(const int64_t *)left, *(const int64_t *)right);
}

bool domain_code(const domain *of, int64_t value, uint64_t *code)
{
    if (!of->values) {
        *code = (uint64_t)value - (uint64_t)of->type.low;
        return value >= of->type.low && value <= of->type.high;
    }
    const int64_t *found = bsearch(&value, of->values, of->size, sizeof value, compare_scalars);
    *code = found ? (uint64_t)(found - of->values) : 0;
    return found != NULL;
}

/* `values` lives in the pool's arena, or is NULL. */
static const domain *intern(expr_pool *pool, type of, uint64_t size, const name *values)
{
    int64_t key[] = {of.kind, of.is_signed, of.width, of.low, of.high, values ? values->id + 1 : 0};
    const name *identity = name_intern(&pool->domain_keys, key, sizeof key);
    if (identity->id == pool->domains.count) {
        domain *fresh = arena_new(pool->arena, domain);
        *fresh = (domain){.id = identity->id, .type = of, .size = size, .bits = of.width};
        fresh->values = values ? (const void *)values->text : NULL;
        while (size > UINT64_C(1) << fresh->bits % 64)
            fresh->bits++;
        vec_push(pool->arena, &pool->domains, fresh);
    }
    return pool->domains.items[identity->id];
}

const domain *domain_boolean(expr_pool *pool)
{
    return intern(pool, type_boolean(), 2, NULL);
}

const domain *domain_range(expr_pool *pool, int64_t low, int64_t high)
{
    return intern(pool, type_integers(low, high), (uint64_t)(high - low) + 1, NULL);
}

const domain *domain_word(expr_pool *pool, uint32_t width, bool is_signed)
{
    return intern(pool, type_word(width, is_signed), 0, NULL);
}

const domain *domain_enumeration(expr_pool *pool, int64_t *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_scalars);
    size_t distinct = 0, integers = 0;
    for (size_t i = 0; i < count; i++) {
        if (distinct && values[distinct - 1] == values[i])
            continue;
        integers += values[i] < FIRST_SYMBOL;
        values[distinct++] = values[i];
    }
    type of = integers ? type_integers(values[0], values[integers - 1]) : type_integers(1, 0);
    of.has_symbols = integers < distinct;
    if (!of.has_symbols && (uint64_t)(of.high - of.low) + 1 == distinct)
        return domain_range(pool, of.low, of.high);
    return intern(pool, of, distinct, name_intern(&pool->blobs, values, distinct * sizeof *values));
}
