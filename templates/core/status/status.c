#include "status.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_ALLOCATION ((size_t)1 << 47)

static _Thread_local char message[512];

const char *cvt_error_message(void)
{
    return message;
}

void cvt_rt_set_message(const cvt_rt_call *call, const char *format, ...)
{
    if (!call->function) return;
    /* The __func__ of a function that is not inline has the linker's suffix. */
    const char *suffix = strstr(call->function, "_" CVT_RT_RELEASE);
    const int length = suffix ? (int)cvt_rt_min((size_t)(suffix - call->function), 256) : 256;
    const size_t used = (size_t)snprintf(message, sizeof message, "%.*s: ", length, call->function);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
}

cvt_status cvt_rt_capture_failure(const cvt_rt_call *call, cvt_rt_obstacle obstacle)
{
    static const char *const reasons[] = {
        [CVT_RT_WAITS] = "it waits for the stream",
        [CVT_RT_ALLOCATES] = "it allocates memory",
        [CVT_RT_FREES] = "it frees memory",
        [CVT_RT_RESIZES] = "it changes a size that the host keeps",
        [CVT_RT_LEAVES_DEVICE] = "it uses memory outside the container's device",
        [CVT_RT_RUNS_ON_HOST] = "the container is in host memory",
        [CVT_RT_SYNCS_MIRROR] = "the host keeps track of a mirror's stale ranges"};
    return CVT_RT_FAIL(
        call, CVT_ERROR_CAPTURE, "cannot be captured into a graph: %s", reasons[obstacle]);
}

cvt_status cvt_rt_check_range(const cvt_rt_call *call, size_t first, size_t n, size_t size)
{
    if (first <= size && n <= size - first) return CVT_OK;
    if (n == 1)
        return CVT_RT_FAIL(call, CVT_ERROR_RANGE, "index %zu is past the size %zu", first, size);
    return CVT_RT_FAIL(
        call, CVT_ERROR_RANGE, "%zu elements from index %zu pass the size %zu", n, first, size);
}

cvt_status cvt_rt_bytes_for(const cvt_rt_call *call, size_t count, size_t size, size_t *bytes)
{
    if (!__builtin_mul_overflow(count, size, bytes) && *bytes <= LARGEST_ALLOCATION) return CVT_OK;
    return CVT_RT_FAIL(
        call, CVT_ERROR_MEMORY, "%zu x %zu bytes is more than can be addressed", count, size);
}

cvt_status cvt_rt_malloc(const cvt_rt_call *call, size_t bytes, void **pointer)
{
    *pointer = malloc(cvt_rt_max(bytes, 1));
    if (*pointer) return CVT_OK;
    return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "no host memory for %zu bytes", bytes);
}
