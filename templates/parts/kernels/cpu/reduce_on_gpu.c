#include "parts/kernels/runs.h"

/* No kernel is queued under this back end, whose device is the host. */
cvt_status cvt_rt_reduce_on_gpu(
    const cvt_rt_launch *launch, const void *arguments, size_t n, cvt_rt_any_totals *totals)
{
    cvt_rt_run_on_host(launch->kernel, arguments, n, totals);
    return CVT_OK;
}
