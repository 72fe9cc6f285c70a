/* Sharing a kernel's indices out among host threads. */
#include "parts/threads/threads.h"
#include "runs.h"

#include <string.h>

/* A slice is reduced in blocks of this many indices, which keeps a long sum of reals accurate. */
#define BLOCK_INDICES 2048

typedef struct host_run {
    const cvt_rt_user_kernel *kernel;
    const void *arguments;
    /* The totals of each slice, packed, so that few cache lines travel between threads. */
    unsigned char *of_slices;
} host_run;

static void run_slice(void *job, cvt_rt_slice slice)
{
    const host_run *run = job;
    run->kernel->run_range(run->arguments, slice.first, slice.end, NULL);
}

static void reduce_slice(void *job, cvt_rt_slice slice)
{
    const host_run *run = job;
    cvt_rt_any_totals totals;
    cvt_rt_any_totals more;
    for (size_t first = slice.first, end = 0; first < slice.end; first = end) {
        end = first + cvt_rt_min(slice.end - first, BLOCK_INDICES);
        run->kernel->run_range(run->arguments, first, end, first == slice.first ? &totals : &more);
        if (first > slice.first) run->kernel->merge(&totals, &more, 1);
    }
    const size_t bytes = run->kernel->totals_bytes;
    memcpy(run->of_slices + slice.number * bytes, &totals, bytes);
}

/* A body may be heavy, so even a few indices are worth sharing. The slices of a reduction follow
 * from n alone, so its bits do not depend on the threads. */
void cvt_rt_run_on_host(
    const cvt_rt_user_kernel *kernel, const void *arguments, size_t n, cvt_rt_any_totals *totals)
{
    _Alignas(64) unsigned char of_slices[CVT_RT_MAX_SLICES * sizeof *totals];
    host_run run = {kernel, arguments, of_slices};
    if (kernel->result_count == 0) {
        cvt_rt_run_slices(n, cvt_rt_min(n, cvt_rt_host_threads()), run_slice, &run);
        return;
    }
    const size_t slices = cvt_rt_min(n, CVT_RT_MAX_SLICES);
    cvt_rt_run_slices(n, slices, reduce_slice, &run);
    memcpy(totals, of_slices, kernel->totals_bytes);
    kernel->merge(totals, of_slices + kernel->totals_bytes, slices - 1);
}
