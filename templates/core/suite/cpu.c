/* The cpu back end's device is host memory, and its work is done at once. */
#include "device.h"

#include <stdlib.h>
#include <string.h>

bool cvt_rt_test_device_exists(void)
{
    return true;
}

void *cvt_rt_test_device_take(cvt_rt_test_space space, size_t bytes, cvt_stream stream)
{
    (void)space;
    (void)stream;
    return cvt_rt_test_host_memory(bytes);
}

void cvt_rt_test_device_give(cvt_rt_test_space space, void *pointer, cvt_stream stream)
{
    (void)space;
    (void)stream;
    free(pointer);
}

void cvt_rt_test_device_set(void *pointer, int byte, size_t bytes, cvt_stream stream)
{
    (void)stream;
    memset(pointer, byte, bytes);
}

void cvt_rt_test_transfer(void *dst, const void *src, size_t bytes)
{
    if (bytes > 0) memcpy(dst, src, bytes);
}

void cvt_rt_test_wait(void)
{
    EQUAL(cvt_synchronize(NOW.stream), CVT_OK);
}

void cvt_rt_test_stall(cvt_rt_test_delay delay)
{
    (void)delay;
}

void cvt_rt_test_replay_twice(void (*work)(void *context), void *context)
{
    work(context);
    work(context);
}

void cvt_rt_test_abandon_capture(void) {}
