#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* For the fuzzers, ASan is told where each small allocation ends, and a gap is left after it. */
#ifdef KRIPKE_FUZZING
#include <sanitizer/asan_interface.h>
#define GAP_BYTES 1
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#define GAP_BYTES 0
#endif

enum {
    ALIGNMENT = alignof(max_align_t),
    CACHE_LINE = 64,
    FIRST_CHUNK_BYTES = 2 << 10,
    LAST_CHUNK_BYTES = 64 << 10,
    CROWDED_BYTES = 4 << 20, /* after so much in chunks, they are larger */
    CROWDED_CHUNK_BYTES = 512 << 10,
    LARGE_BYTES = 2 << 10,    /* from here on, an allocation is a block of its own */
    MAPPED_BYTES = 128 << 10, /* from here on, a block comes straight from the kernel */
    HUGE_BYTES = 4 << 20,     /* from here on, it asks for huge pages */
};

/* The header keeps the tables that follow it in a mapped block aligned to cache lines. */
typedef union block {
    struct {
        union block *previous, *next;
        size_t bytes;
    };
    char padding[CACHE_LINE];
} block;

typedef struct cleanup {
    void (*function)(void *resource);
    void *resource;
    struct cleanup *next;
} cleanup;

struct arena {
    budget *budget;
    block *blocks;
    char *cursor;
    size_t room, chunk_bytes, chunked_bytes;
    cleanup *cleanups;
    arena *outer_scratch;
};

arena *arena_open(budget *budget)
{
    arena *opened = calloc(1, sizeof *opened);
    if (!opened)
        budget_stop(budget, STOP_MEMORY);
    opened->budget = budget;
    opened->chunk_bytes = FIRST_CHUNK_BYTES;
    return opened;
}

arena *arena_open_scratch(budget *budget)
{
    arena *opened = arena_open(budget);
    opened->outer_scratch = budget->scratch;
    budget->scratch = opened;
    return opened;
}

static void link_block(arena *arena, block *linked, size_t bytes)
{
    if (bytes >= HUGE_BYTES)
        madvise(linked, bytes, MADV_HUGEPAGE);
    linked->bytes = bytes;
    linked->previous = NULL;
    linked->next = arena->blocks;
    if (arena->blocks)
        arena->blocks->previous = linked;
    arena->blocks = linked;
    atomic_fetch_add(&arena->budget->limits->memory_used, bytes);
}

static void unlink_block(arena *arena, const block *unlinked)
{
    if (unlinked->previous)
        unlinked->previous->next = unlinked->next;
    else
        arena->blocks = unlinked->next;
    if (unlinked->next)
        unlinked->next->previous = unlinked->previous;
    atomic_fetch_sub(&arena->budget->limits->memory_used, unlinked->bytes);
}

static void require_memory(arena *arena, size_t bytes)
{
    if (bytes > PTRDIFF_MAX / 2 || bytes > budget_memory_left(arena->budget))
        budget_stop(arena->budget, STOP_MEMORY);
}

static void *allocate_block(arena *arena, size_t size)
{
    require_memory(arena, size);
    size_t bytes = size + sizeof(block);
    block *fresh = bytes < MAPPED_BYTES ? calloc(1, bytes)
                                        : mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!fresh || fresh == MAP_FAILED)
        budget_stop(arena->budget, STOP_MEMORY);
    link_block(arena, fresh, bytes);
    return fresh + 1;
}

static void free_block(arena *arena, block *freed)
{
    unlink_block(arena, freed);
    ASAN_UNPOISON_MEMORY_REGION(freed, freed->bytes);
    if (freed->bytes < MAPPED_BYTES)
        free(freed);
    else
        munmap(freed, freed->bytes);
}

/* Grows a mapped block without copying it, so a table never needs room for two of itself. */
static void *extend_block(arena *arena, block *old, size_t size)
{
    size_t old_bytes = old->bytes, bytes = size + sizeof(block);
    require_memory(arena, bytes - old_bytes);
    unlink_block(arena, old);
    block *moved = mremap(old, old_bytes, bytes, MREMAP_MAYMOVE);
    if (moved == MAP_FAILED) {
        link_block(arena, old, old_bytes);
        budget_stop(arena->budget, STOP_MEMORY);
    }
    link_block(arena, moved, bytes);
    return moved + 1;
}

void arena_close(arena *arena)
{
    if (!arena)
        return;
    for (const cleanup *due = arena->cleanups; due; due = due->next)
        due->function(due->resource);
    for (block *freed = arena->blocks, *next; freed; freed = next) {
        next = freed->next;
        free_block(arena, freed);
    }
    if (arena->budget->scratch == arena)
        arena->budget->scratch = arena->outer_scratch;
    free(arena);
}

void arena_defer(arena *arena, void (*function)(void *resource), void *resource)
{
    cleanup *deferred = arena_new(arena, cleanup);
    *deferred = (cleanup){function, resource, arena->cleanups};
    arena->cleanups = deferred;
}

budget *arena_budget(const arena *arena)
{
    return arena->budget;
}

static void add_chunk(arena *arena)
{
    bool is_crowded = arena->chunked_bytes >= CROWDED_BYTES;
    size_t bytes = is_crowded ? CROWDED_CHUNK_BYTES - sizeof(block) : arena->chunk_bytes;
    arena->cursor = allocate_block(arena, bytes);
    if (is_crowded) /* one call costs less than a fault for each page */
        madvise(arena->cursor - sizeof(block), CROWDED_CHUNK_BYTES, MADV_POPULATE_WRITE);
    ASAN_POISON_MEMORY_REGION(arena->cursor, bytes);
    arena->room = bytes;
    arena->chunked_bytes += bytes;
    if (arena->chunk_bytes < LAST_CHUNK_BYTES)
        arena->chunk_bytes *= 2;
}

void *arena_allocate(arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        budget_stop(arena->budget, STOP_MEMORY);
    if (bytes >= LARGE_BYTES)
        return allocate_block(arena, bytes);
    size_t taken = (bytes + GAP_BYTES + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (taken >= arena->room)
        add_chunk(arena);
    void *items = arena->cursor;
    ASAN_UNPOISON_MEMORY_REGION(items, bytes);
    arena->cursor += taken;
    arena->room -= taken;
    return items;
}

void *arena_resize(arena *arena, void *items, size_t old_size, size_t new_size)
{
    block *old = old_size >= LARGE_BYTES ? (block *)items - 1 : NULL;
    if (old && old->bytes >= MAPPED_BYTES && new_size >= old_size)
        return extend_block(arena, old, new_size);
    void *resized = NULL;
    if (new_size) {
        resized = arena_allocate(arena, 1, new_size);
        if (items)
            memcpy(resized, items, old_size < new_size ? old_size : new_size);
    }
    if (old)
        free_block(arena, old);
    return resized;
}

void *arena_copy(arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, 1, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate(arena, 1, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

/* Under this one check, GCC 12 warns that `format` is null. */
__attribute__((no_sanitize("nonnull-attribute"))) char *
arena_vformat(arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_allocate(arena, 1, size);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
