/* Loops on the host's threads. Without OpenMP, they run on the caller's. */
#ifndef CVT_RT_THREADS_H
#define CVT_RT_THREADS_H

#include "core/status/status.h"

CVT_RT_BEGIN_C

#define CVT_RT_MAX_SLICES 256

/* The `number`th share of a loop: its indices from `first` up to `end`. */
typedef struct cvt_rt_slice {
    size_t number, first, end;
} cvt_rt_slice;

/* How many threads a loop that starts here may use. It is 1 inside a parallel region. */
size_t cvt_rt_host_threads(void);

/* How many slices are worth making of that many light steps, such as moving one number. It does not
 * depend on the threads, so neither does a result that is combined from the slices in order. */
static inline size_t cvt_rt_slice_count(size_t steps)
{
    return cvt_rt_max(cvt_rt_min(steps >> 15, CVT_RT_MAX_SLICES), 1);
}

/* Cuts [0, n) into slices of nearly equal length, and runs `body` on each, in no set order. With
 * one thread they run in order. */
void cvt_rt_run_slices(
    size_t n, size_t slices, void (*body)(void *job, cvt_rt_slice slice), void *job);

CVT_RT_END_C

#endif
