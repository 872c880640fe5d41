/* Counts the bytes that the library asks for. What the C library allocates on its behalf, as in
 * strdup(), is not seen, so free() has to know which blocks were counted. */
#include "benchmarks/simulated/rank.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_realloc(void *address, size_t size);
void *__real_reallocarray(void *address, size_t count, size_t size);
void __real_free(void *address);

typedef struct block {
    uintptr_t address;
    size_t size;
} block;

static int by_address(const void *left, const void *right)
{
    const uintptr_t a = ((const block *)left)->address;
    const uintptr_t b = ((const block *)right)->address;
    return (a > b) - (a < b);
}

static void *counted(void *address, size_t size)
{
    simulated_rank *rank = this_rank();
    if (!rank || !address) {
        return address;
    }
    block *entry = __real_malloc(sizeof *entry);
    if (!entry) {
        abort();
    }
    *entry = (block){(uintptr_t)address, size};
    if (!tsearch(entry, &rank->heap_blocks, by_address)) {
        abort();
    }
    rank->heap += size;
    if (rank->heap > rank->usage.peak_heap) {
        rank->usage.peak_heap = rank->heap;
    }
    return address;
}

static void forget(const void *address)
{
    simulated_rank *rank = this_rank();
    block **found = tfind(&(block){(uintptr_t)address}, &rank->heap_blocks, by_address);
    if (found) {
        block *entry = *found;
        rank->heap -= entry->size;
        tdelete(entry, &rank->heap_blocks, by_address);
        __real_free(entry);
    }
}

void *__wrap_malloc(size_t size)
{
    return counted(__real_malloc(size), size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return counted(__real_calloc(count, size), count * size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return counted(__real_aligned_alloc(alignment, size), size);
}

void *__wrap_realloc(void *address, size_t size)
{
    forget(address);
    return counted(__real_realloc(address, size), size);
}

void *__wrap_reallocarray(void *address, size_t count, size_t size)
{
    forget(address);
    return counted(__real_reallocarray(address, count, size), count * size);
}

void __wrap_free(void *address)
{
    forget(address);
    __real_free(address);
}
