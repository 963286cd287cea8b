/* Where it can be, the whole image is translated as soon as it is warm. Elsewhere units are
 * compiled in batches of bounded size, the hottest first, and another batch follows as long as much
 * is still being interpreted. Whichever machine comes by does the work, under one lock; the budget
 * is never stopped while that is held. */
#include "vm/native.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/stress.h"
#include "vm/compiler.h"
#include "vm/emit.h"
#include "vm/translate.h"

enum {
    MOST_BATCHES = 16,
    UNIT_WEIGHT = 8,           /* what a function costs to compile, in instructions */
    HEAVIEST_UNIT = 4000,      /* compilers take more than linear time over one function */
    FIRST_BATCH_WEIGHT = 3000, /* each batch may be twice the one before */
    HEAVIEST_BATCH = 48000,
    LONGEST_RUN = 16, /* instructions, on average, in one run or loop round of a large unit */
    WAIT_NANOSECONDS = 500000,

    /* Compiling a unit takes about a millisecond and saves a few nanoseconds a run. So it is a bet
     * that a unit this hot will run several times as often again. */
    LEAST_HEAT = UNLESS_STRESSED(1 << 16, 1),

    /* The interpreted runs before the first batch; twice as many come before each next. */
    FIRST_BATCH_RUNS = UNLESS_STRESSED(1 << 21, 100),
};

static const double WARM_UP_SECONDS = UNLESS_STRESSED(0.1, 0);

/* The compiler's time and memory are spent only where interpreting takes this share of the run, or
 * has taken this long in all. */
static const double LEAST_SHARE = 0.25, AMPLE_SECONDS = UNLESS_STRESSED(0.5, 0);
static const double SECONDS_PER_INSTRUCTION = 1e-9;

struct native_tier {
    pthread_mutex_t lock;
    bool is_eager, may_translate, has_given_up;
    translation translation;
    double birth, ample_seconds;
    uint64_t runs; /* interpreted since the latest batch was loaded */
    compiler job;
    bool *chosen;              /* by entry, for the batch being compiled */
    unit_function **functions; /* by entry; NULL until it is compiled */
    void *libraries[MOST_BATCHES];
    uint32_t batch_count;
    uint32_t edition; /* of `functions` */
};

static void close_tier(void *resource)
{
    native_tier *tier = resource;
    translation_close(tier->translation);
    compiler_abandon(&tier->job);
    for (uint32_t i = 0; i < tier->batch_count; i++)
        dlclose(tier->libraries[i]);
    free(tier->chosen);
    free(tier->functions);
    pthread_mutex_destroy(&tier->lock);
}

native_tier *native_tier_new(arena *arena, bool is_eager)
{
    native_tier *tier = arena_new(arena, native_tier);
    pthread_mutex_init(&tier->lock, NULL);
    tier->is_eager = is_eager;
    tier->may_translate = true;
    tier->birth = clock_seconds();
    tier->ample_seconds = AMPLE_SECONDS;
    arena_defer(arena, close_tier, tier);
    return tier;
}

void vm_image_spread(vm_image *image, unsigned processes)
{
    if (image->natives)
        image->natives->ample_seconds = AMPLE_SECONDS / processes;
}

void native_tier_insist_on_compiler(native_tier *tier)
{
    tier->may_translate = false;
}

/* ---- Choosing ---- */

typedef struct {
    uint64_t heat;
    vm_entry entry;
} candidate;

static int by_falling_heat(const void *first, const void *second)
{
    uint64_t left = ((const candidate *)first)->heat, right = ((const candidate *)second)->heat;
    return (left < right) - (left > right);
}

static uint32_t weight_of(const vm_image *image, vm_entry entry)
{
    return image->units.items[entry].count + UNIT_WEIGHT;
}

/* By an estimate: a run is too short to time. */
static bool is_interpreting_dear(const native_tier *tier, const whole_machine *machine)
{
    double seconds = 0;
    for (vm_entry entry = 0; entry < machine->image->units.count; entry++) {
        uint32_t length = machine->image->units.items[entry].count;
        if (!tier->functions[entry])
            seconds += (double)machine->public.slots[entry].heat * SECONDS_PER_INSTRUCTION *
                       (length < LONGEST_RUN ? length : LONGEST_RUN);
    }
    return seconds >= tier->ample_seconds ||
           seconds >= LEAST_SHARE * (clock_seconds() - tier->birth);
}

/* Whether it found any unit worth compiling. */
static bool choose_hottest(native_tier *tier, const whole_machine *machine)
{
    const vm_image *image = machine->image;
    candidate *candidates = calloc(image->units.count, sizeof *candidates);
    if (!candidates)
        return false;
    size_t count = 0;
    for (vm_entry entry = 0; entry < image->units.count; entry++) {
        uint64_t heat = machine->public.slots[entry].heat;
        if (!tier->functions[entry] && heat >= LEAST_HEAT &&
            weight_of(image, entry) <= HEAVIEST_UNIT)
            candidates[count++] = (candidate){heat, entry};
    }
    qsort(candidates, count, sizeof *candidates, by_falling_heat);
    int64_t room = (int64_t)FIRST_BATCH_WEIGHT << tier->batch_count;
    if (room > HEAVIEST_BATCH)
        room = HEAVIEST_BATCH;
    for (size_t i = 0; i < count && room > 0; i++) {
        tier->chosen[candidates[i].entry] = true;
        room -= weight_of(image, candidates[i].entry);
    }
    free(candidates);
    return count > 0;
}

/* ---- Compiling ---- */

static void begin(native_tier *tier, const vm_image *image)
{
    tier->chosen = calloc(image->units.count, sizeof(bool));
    tier->functions = calloc(image->units.count, sizeof(unit_function *));
    if (tier->functions && tier->may_translate)
        tier->translation = translate_image(image, tier->functions);
    tier->edition += tier->translation.pages != NULL;
    tier->has_given_up = !tier->chosen || !tier->functions || tier->translation.pages;
}

static void start_batch(native_tier *tier, const whole_machine *machine)
{
    size_t count = machine->image->units.count;
    tier->has_given_up = true;
    if (tier->batch_count == MOST_BATCHES)
        return;
    for (size_t i = 0; i < count; i++)
        tier->chosen[i] = tier->is_eager;
    if (!tier->is_eager &&
        !(is_interpreting_dear(tier, machine) && choose_hottest(tier, machine))) {
        tier->has_given_up = false;
        tier->runs = 0;
        return;
    }
    FILE *source = compiler_prepare(&tier->job);
    if (!source)
        return;
    emit_units(source, machine->image, tier->chosen);
    tier->has_given_up = !compiler_start(&tier->job, source);
}

static void collect_batch(native_tier *tier, const vm_image *image)
{
    void *library = NULL;
    if (!compiler_finish(&tier->job, &library))
        return;
    if (library)
        tier->libraries[tier->batch_count++] = library;
    unit_function *const *compiled = library ? emit_connect(library) : NULL;
    tier->has_given_up = !compiled || tier->is_eager;
    tier->runs = 0;
    tier->edition++;
    for (size_t i = 0; compiled && i < image->units.count; i++)
        if (tier->chosen[i])
            tier->functions[i] = *compiled++;
}

static void adopt_functions(const native_tier *tier, whole_machine *machine)
{
    if (!tier->functions || machine->edition == tier->edition)
        return;
    machine->edition = tier->edition;
    for (size_t i = 0; i < machine->image->units.count; i++)
        if (tier->functions[i])
            machine->public.slots[i].run = tier->functions[i];
}

static bool is_batch_due(const native_tier *tier)
{
    return !tier->has_given_up && tier->runs >= (uint64_t)FIRST_BATCH_RUNS << tier->batch_count &&
           clock_seconds() - tier->birth >= WARM_UP_SECONDS;
}

void native_tier_attend(native_tier *tier, whole_machine *machine, uint32_t runs)
{
    if (pthread_mutex_trylock(&tier->lock) != 0)
        return;
    tier->runs += runs;
    if (tier->job.process)
        collect_batch(tier, machine->image);
    else if (!tier->functions && !tier->has_given_up)
        begin(tier, machine->image);
    else if (is_batch_due(tier))
        start_batch(tier, machine);
    adopt_functions(tier, machine);
    pthread_mutex_unlock(&tier->lock);
}

void native_tier_welcome(native_tier *tier, whole_machine *machine)
{
    for (;;) {
        pthread_mutex_lock(&tier->lock);
        if (tier->is_eager && !tier->functions && !tier->has_given_up)
            begin(tier, machine->image);
        if (tier->job.process)
            collect_batch(tier, machine->image);
        else if (tier->is_eager && !tier->has_given_up)
            start_batch(tier, machine);
        adopt_functions(tier, machine);
        bool must_wait = tier->is_eager && tier->job.process;
        pthread_mutex_unlock(&tier->lock);
        if (!must_wait)
            return;
        nanosleep(&(struct timespec){.tv_nsec = WAIT_NANOSECONDS}, NULL);
        budget_poll(arena_budget(machine->arena));
    }
}
