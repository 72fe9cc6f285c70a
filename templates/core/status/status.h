/* Failing with a message, and the checks on arguments that every kind shares. */
#ifndef CVT_RT_STATUS_H
#define CVT_RT_STATUS_H

#include "core/schema/schema.h"

CVT_RT_BEGIN_C

#define CVT_RT_TRY(expression)                           \
    do {                                                 \
        const cvt_status cvt_rt_tried = (expression);    \
        if (cvt_rt_tried != CVT_OK) return cvt_rt_tried; \
    } while (0)

/* Sets this thread's message to "function: text". */
__attribute__((cold, format(printf, 2, 3))) void cvt_rt_set_message(
    const cvt_rt_call *call, const char *format, ...);

#define CVT_RT_FAIL(call, status, ...) (cvt_rt_set_message(call, __VA_ARGS__), (cvt_status)(status))

/* The same call, for cleaning up after it: what fails then must not hide the first message. */
static inline cvt_rt_call cvt_rt_quietly(const cvt_rt_call *call)
{
    const cvt_rt_call quiet = {call->schema,      NULL, call->stream, call->device, call->capturing,
                               call->after_kernel};
    return quiet;
}

/* The same call on another device. Copying a whole struct just after one of its members was set
 * would stall the processor, so both of these go member by member. */
static inline cvt_rt_call cvt_rt_on(const cvt_rt_call *call, int device)
{
    const cvt_rt_call there = {call->schema, call->function,  call->stream,
                               device,       call->capturing, call->after_kernel};
    return there;
}

static inline cvt_status cvt_rt_require(
    const cvt_rt_call *call, const void *pointer, const char *name)
{
    return pointer ? CVT_OK : CVT_RT_FAIL(call, CVT_ERROR_ARGUMENT, "%s is NULL", name);
}

/* Why a call cannot be captured into a graph. */
typedef enum cvt_rt_obstacle {
    CVT_RT_WAITS,
    CVT_RT_ALLOCATES,
    CVT_RT_FREES,
    CVT_RT_RESIZES,
    CVT_RT_LEAVES_DEVICE,
    CVT_RT_RUNS_ON_HOST,
    CVT_RT_SYNCS_MIRROR
} cvt_rt_obstacle;

__attribute__((cold)) cvt_status cvt_rt_capture_failure(
    const cvt_rt_call *call, cvt_rt_obstacle obstacle);

static inline cvt_status cvt_rt_refuse_capture(const cvt_rt_call *call, cvt_rt_obstacle obstacle)
{
    return call->capturing ? cvt_rt_capture_failure(call, obstacle) : CVT_OK;
}

cvt_status cvt_rt_check_range(const cvt_rt_call *call, size_t first, size_t n, size_t size);

/* Whether two arrays share a byte. Neither is empty. */
static inline bool cvt_rt_overlap(const void *a, size_t a_bytes, const void *b, size_t b_bytes)
{
    return (uintptr_t)b - (uintptr_t)a < a_bytes || (uintptr_t)a - (uintptr_t)b < b_bytes;
}

/* count * size, refused where no address space could hold it. That leaves room to add and round. */
cvt_status cvt_rt_bytes_for(const cvt_rt_call *call, size_t count, size_t size, size_t *bytes);

/* malloc, for the runtime's own bookkeeping. */
cvt_status cvt_rt_malloc(const cvt_rt_call *call, size_t bytes, void **pointer);

static inline size_t cvt_rt_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t cvt_rt_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t cvt_rt_round_up(size_t n, size_t unit)
{
    return (n + unit - 1) / unit * unit;
}

/* The largest power of two, up to `limit`, that divides n. */
static inline size_t cvt_rt_alignment_of(size_t n, size_t limit)
{
    n |= limit;
    return n & (0 - n);
}

CVT_RT_END_C

#endif
