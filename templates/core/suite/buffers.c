#include "buffers.h"

#include <stdlib.h>
#include <string.h>

#define GUARD ((size_t)256)

/* Each holds an input, a guard, an output, a guard and the numbers. */
static unsigned char *buffers[DEVICE + 1];
static size_t buffer_bytes;
/* A small block, so that CUDA keeps the pinned pages that it cuts small blocks from. */
static void *pinned_keeper;

void cvt_rt_test_mention(cvt_rt_test_space space)
{
    static const char *const details[] = {
        "with pageable arrays", "with pinned arrays", "with device arrays"};
    NOW.detail = details[space];
}

void cvt_rt_test_stall_for(cvt_rt_test_space space)
{
    if (space == PINNED) cvt_rt_test_stall(FOR_ONE_CALL);
}

void cvt_rt_test_make_buffers(void)
{
    /* A ragged's offsets pass through them too. */
    buffer_bytes = (BYTES(ROOM) + ROOM * sizeof(size_t)) / GUARD * GUARD + GUARD;
    const size_t bytes = 2 * (buffer_bytes + GUARD) + ROOM * sizeof(size_t);
    buffers[PAGEABLE] = cvt_rt_test_host_memory(bytes);
    if (!NOW.has_device) return;
    buffers[PINNED] = cvt_rt_test_device_take(PINNED, bytes, NOW.stream);
    buffers[DEVICE] = cvt_rt_test_device_take(DEVICE, bytes, NOW.stream);
    pinned_keeper = cvt_rt_test_device_take(PINNED, 1, NOW.stream);
    cvt_rt_test_wait();
}

void cvt_rt_test_free_buffers(void)
{
    free(buffers[PAGEABLE]);
    if (!NOW.has_device) return;
    cvt_rt_test_device_give(PINNED, buffers[PINNED], NOW.stream);
    cvt_rt_test_device_give(DEVICE, buffers[DEVICE], NOW.stream);
    cvt_rt_test_device_give(PINNED, pinned_keeper, NOW.stream);
}

void *cvt_rt_test_input(cvt_rt_test_space space, const void *bytes, size_t n)
{
    CHECK(n <= buffer_bytes);
    if (space != DEVICE) return memcpy(buffers[space], bytes, n);
    cvt_rt_test_transfer(buffers[space], bytes, n);
    return buffers[space];
}

unsigned char *cvt_rt_test_output(cvt_rt_test_space space, size_t n)
{
    CHECK(n <= buffer_bytes);
    unsigned char *guarded = buffers[space] + buffer_bytes;
    if (space == DEVICE)
        cvt_rt_test_device_set(guarded, DIRT, n + 2 * GUARD, NOW.stream);
    else
        memset(guarded, DIRT, n + 2 * GUARD);
    return guarded + GUARD;
}

const unsigned char *cvt_rt_test_collect(cvt_rt_test_space space, size_t n)
{
    const unsigned char *guarded = buffers[space] + buffer_bytes;
    if (space == DEVICE) guarded = cvt_rt_test_peek(guarded, n + 2 * GUARD);
    for (size_t i = 0; i < GUARD; i++)
        if (guarded[i] != DIRT || guarded[GUARD + n + i] != DIRT)
            cvt_rt_test_fail(HERE("collect"), "bytes outside the %zu asked for were written", n);
    return guarded + GUARD;
}

size_t *cvt_rt_test_numbers(void)
{
    return memset(buffers[SHARED] + 2 * (buffer_bytes + GUARD), DIRT, ROOM * sizeof(size_t));
}

void *cvt_rt_test_peek(const void *pointer, size_t bytes)
{
    void *copy = cvt_rt_test_allocate(bytes);
    cvt_rt_test_transfer(copy, pointer, bytes);
    return copy;
}
