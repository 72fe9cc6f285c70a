/* The two ways to run a kernel's indices, of which there is at least one. */
#ifndef CVT_RT_KERNELS_RUNS_H
#define CVT_RT_KERNELS_RUNS_H

#include "launch.h"

void cvt_rt_run_on_host(
    const cvt_rt_user_kernel *kernel, const void *arguments, size_t n, cvt_rt_any_totals *totals);

/* From the back end. It writes the results that are on its GPU. If there are others, it waits and
 * sets the totals. */
cvt_status cvt_rt_reduce_on_gpu(
    const cvt_rt_launch *launch, const void *arguments, size_t n, cvt_rt_any_totals *totals);

static inline bool cvt_rt_gpu_writes(const cvt_rt_launch *launch, size_t result)
{
    const cvt_rt_address address = launch->results[result];
    return launch->on_gpu && address.space == CVT_RT_ON_DEVICE &&
        address.device == launch->call.device;
}

#endif
