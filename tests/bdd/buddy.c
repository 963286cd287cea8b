#include "buddy.h"

#include <dlfcn.h>
#include <err.h>
#include <math.h>
#include <stdlib.h>

enum {
    FIRST_NODES = 1 << 20,
    CACHE_ENTRIES = 1 << 16,
};

static struct {
    int (*init)(int nodes, int cache_entries);
    int (*setvarnum)(int count);
    int (*setmaxincrease)(int nodes);
    void *(*gbc_hook)(void *handler);
    void (*done)(void);
    reference (*addref)(reference f);
    reference (*ithvar)(int variable);
    reference (*apply)(reference f, reference g, int op);
    reference (*ite)(reference condition, reference then, reference otherwise);
    reference (*exist)(reference f, reference cube);
    reference (*compose)(reference f, reference replacement, int variable);
    int (*var)(reference f);
    reference (*low)(reference f);
    reference (*high)(reference f);
    double (*satcount)(reference f);
    int (*varnum)(void);
} buddy;

static void *found(void *loaded)
{
    if (!loaded)
        errx(EXIT_FAILURE, "%s", dlerror());
    return loaded;
}

#define LOAD(name) (buddy.name = (__typeof__(buddy.name))found(dlsym(library, "bdd_" #name)))

void buddy_open(uint32_t variable_count)
{
    void *library = found(dlopen("libbdd.so", RTLD_NOW | RTLD_LOCAL));
    LOAD(init);
    LOAD(setvarnum);
    LOAD(setmaxincrease);
    LOAD(gbc_hook);
    LOAD(done);
    LOAD(addref);
    LOAD(ithvar);
    LOAD(apply);
    LOAD(ite);
    LOAD(exist);
    LOAD(compose);
    LOAD(var);
    LOAD(low);
    LOAD(high);
    LOAD(satcount);
    LOAD(varnum);
    buddy.init(FIRST_NODES, CACHE_ENTRIES);
    buddy.setmaxincrease(FIRST_NODES);
    buddy.gbc_hook(NULL); /* the default one prints */
    buddy.setvarnum((int)variable_count);
}

void buddy_close(void)
{
    buddy.done();
}

reference buddy_variable(uint32_t variable)
{
    return buddy.ithvar((int)variable);
}

reference buddy_apply(reference f, buddy_operator op, reference g)
{
    return buddy.addref(buddy.apply(f, g, (int)op));
}

reference buddy_not(reference f)
{
    return buddy_apply(f, APPLY_XOR, REFERENCE_TRUE);
}

reference buddy_ite(reference condition, reference then, reference otherwise)
{
    return buddy.addref(buddy.ite(condition, then, otherwise));
}

reference buddy_exists(reference f, uint32_t variable)
{
    return buddy.addref(buddy.exist(f, buddy_variable(variable)));
}

reference buddy_substitute(reference f, uint32_t variable, reference replacement)
{
    return buddy.addref(buddy.compose(f, replacement, (int)variable));
}

uint32_t buddy_top(reference f)
{
    return (uint32_t)buddy.var(f);
}

reference buddy_branch(reference f, bool value)
{
    return value ? buddy.high(f) : buddy.low(f);
}

bool buddy_evaluate(reference f, const bool *values)
{
    while (f > REFERENCE_TRUE)
        f = buddy_branch(f, values[buddy_top(f)]);
    return f == REFERENCE_TRUE;
}

double buddy_density(reference f)
{
    return ldexp(buddy.satcount(f), -buddy.varnum());
}
