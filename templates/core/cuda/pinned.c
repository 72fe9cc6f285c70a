#include "pinned.h"

#include "core/memory/debugging.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Sizes are rounded up to one of eight steps between powers of two. */
#define STEPS 8
#define SIZE_CLASSES (64 * STEPS)
/* What is kept whatever cache_bytes says, so that small mirrors and staging never wait. */
#define LEAST_LIMIT ((size_t)64 << 20)

typedef struct freed_block {
    struct freed_block *next;
    void *pointer;
    cvt_rt_context *home;
} freed_block;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static freed_block *freed[SIZE_CLASSES];
static _Atomic size_t freed_bytes;

static size_t most_to_keep(void)
{
    static _Atomic size_t bytes;
    if (bytes == 0) bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 16;
    return bytes;
}

typedef struct size_class {
    size_t number, bytes;
} size_class;

static size_class class_of(size_t bytes)
{
    const size_t last = cvt_rt_max(bytes, CVT_RT_ALIGNMENT) - 1;
    const size_t power = (size_t)(63 - __builtin_clzl(last));
    const size_t step = ((size_t)1 << power) / STEPS;
    return (size_class){power * STEPS + last / step % STEPS, (last / step + 1) * step};
}

static void *take(const cvt_rt_context *home, size_class size)
{
    pthread_mutex_lock(&lock);
    freed_block **link = &freed[size.number];
    while (*link && (*link)->home != home) link = &(*link)->next;
    freed_block *block = *link;
    if (block) {
        *link = block->next;
        freed_bytes -= size.bytes;
    }
    pthread_mutex_unlock(&lock);
    void *pointer = block ? block->pointer : NULL;
    free(block);
    return pointer;
}

static void release(cvt_rt_context *home, void *pointer)
{
    cvt_rt_scope scope;
    if (cvt_rt_owner_visit(home, &scope)) {
        cvt_rt_cuda_driver()->free_pinned(pointer);
        cvt_rt_device_leave(&scope);
    }
    home->dependents--;
}

void cvt_rt_pinned_trim(void)
{
    freed_block *lists[SIZE_CLASSES];
    if (freed_bytes == 0 || !cvt_rt_cuda_runs()) return;
    pthread_mutex_lock(&lock);
    memcpy(lists, freed, sizeof lists);
    memset(freed, 0, sizeof freed);
    freed_bytes = 0;
    pthread_mutex_unlock(&lock);

    for (size_t i = 0; i < sizeof lists / sizeof(freed_block *); i++) {
        while (lists[i]) {
            freed_block *block = lists[i];
            lists[i] = block->next;
            release(block->home, block->pointer);
            free(block);
        }
    }
}

CUresult cvt_rt_pinned_allocate(cvt_rt_context *home, size_t bytes, void **pointer)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    const size_class size = class_of(bytes);
    *pointer = take(home, size);
    if (*pointer) return CUDA_SUCCESS;

    if (size.bytes <= most_to_keep() && !cvt_rt_debugs_memory()) bytes = size.bytes;
    CUresult result = driver->allocate_pinned(pointer, bytes, CVT_RT_PINNED_FOR_ALL_DEVICES);
    if (result == CUDA_ERROR_OUT_OF_MEMORY && freed_bytes > 0) {
        cvt_rt_pinned_trim();
        result = driver->allocate_pinned(pointer, bytes, CVT_RT_PINNED_FOR_ALL_DEVICES);
    }
    if (result == CUDA_SUCCESS) home->dependents++;
    return result;
}

void cvt_rt_pinned_free(cvt_rt_context *home, void *pointer, size_t bytes, bool idle)
{
    const size_class size = class_of(bytes);
    const size_t limit =
        cvt_rt_min(most_to_keep(), cvt_rt_max(cvt_get_tuning().cache_bytes, LEAST_LIMIT));
    const bool worth_keeping =
        idle && size.bytes <= limit && !cvt_rt_debugs_memory() && cvt_rt_context_lives(home);
    freed_block *block = worth_keeping ? malloc(sizeof *block) : NULL;
    if (!block) {
        release(home, pointer);
        return;
    }
    /* Freeing one block waits for the device, so all that are kept go with it. */
    if (freed_bytes + size.bytes > limit) cvt_rt_pinned_trim();
    pthread_mutex_lock(&lock);
    *block = (freed_block){freed[size.number], pointer, home};
    freed[size.number] = block;
    freed_bytes += size.bytes;
    pthread_mutex_unlock(&lock);
}
