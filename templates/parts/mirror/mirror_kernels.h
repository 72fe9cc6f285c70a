/* The loops of a mirror, once for the host's memory and once for a device's. */
#ifndef CVT_RT_MIRROR_KERNELS_H
#define CVT_RT_MIRROR_KERNELS_H

#include "parts/partial_copies/column_copy.h"

CVT_RT_BEGIN_C

#define CVT_RT_MAX_RUNS 512

/* Run i is lengths[i] items, from index base + starts[i] on. */
typedef struct cvt_rt_runs {
    size_t base;
    unsigned count;
    uint32_t starts[CVT_RT_MAX_RUNS];
    uint16_t lengths[CVT_RT_MAX_RUNS];
} cvt_rt_runs;

/* No count is zero. */
typedef struct cvt_rt_mirror_kernels {
    /* Neither the columns nor the runs are read after the return. */
    cvt_status (*copy_runs)(
        const cvt_rt_call *call, const cvt_rt_column_copy *columns, size_t count,
        const cvt_rt_runs *runs);
} cvt_rt_mirror_kernels;

const cvt_rt_mirror_kernels *cvt_rt_host_mirror_kernels(void);
const cvt_rt_mirror_kernels *cvt_rt_device_mirror_kernels(void);

static inline const cvt_rt_mirror_kernels *cvt_rt_mirror_kernels_for(const cvt_place *place)
{
    return cvt_rt_on_device(place) ? cvt_rt_device_mirror_kernels() : cvt_rt_host_mirror_kernels();
}

CVT_RT_END_C

#endif
