/* The loops of a list, once for the host's memory and once for a device's. */
#ifndef CVT_RT_LIST_KERNELS_H
#define CVT_RT_LIST_KERNELS_H

#include "parts/partial_copies/column_copy.h"

CVT_RT_BEGIN_C

/* No count is zero. */
typedef struct cvt_rt_list_kernels {
    /* Copies the first *live items, or n if that is less. An item may be its own source. */
    cvt_status (*copy_live)(
        const cvt_rt_call *call, cvt_rt_column_copy column, size_t n, const size_t *live);
} cvt_rt_list_kernels;

const cvt_rt_list_kernels *cvt_rt_host_list_kernels(void);
const cvt_rt_list_kernels *cvt_rt_device_list_kernels(void);

static inline const cvt_rt_list_kernels *cvt_rt_list_kernels_for(const cvt_place *place)
{
    return cvt_rt_on_device(place) ? cvt_rt_device_list_kernels() : cvt_rt_host_list_kernels();
}

CVT_RT_END_C

#endif
