/* The loops of a ragged, once for the host's memory and once for a device's. */
#ifndef CVT_RT_RAGGED_KERNELS_H
#define CVT_RT_RAGGED_KERNELS_H

#include "core/backend/kernels.h"
#include "cvt/rt/rows.h"

CVT_RT_BEGIN_C

/* No count is zero. */
typedef struct cvt_rt_ragged_kernels {
    /* Copies the first n rows with their counts and refusals. dst's rows are no shorter. */
    cvt_status (*copy_rows)(
        const cvt_rt_call *call, const cvt_rt_rows *dst, const cvt_rt_rows *src, size_t n);
    /* Adds the rows into their summary's total and longest. */
    cvt_status (*measure_rows)(const cvt_rt_call *call, const cvt_rt_rows *rows);
    /* Row r is values[offsets[r]] up to values[offsets[r + 1]]. An upload sets the counts too. */
    cvt_status (*move_values)(
        const cvt_rt_call *call, cvt_rt_direction direction, const cvt_rt_rows *rows,
        const size_t *offsets, unsigned char *values);
} cvt_rt_ragged_kernels;

const cvt_rt_ragged_kernels *cvt_rt_host_ragged_kernels(void);
const cvt_rt_ragged_kernels *cvt_rt_device_ragged_kernels(void);

static inline const cvt_rt_ragged_kernels *cvt_rt_ragged_kernels_for(const cvt_place *place)
{
    return cvt_rt_on_device(place) ? cvt_rt_device_ragged_kernels() : cvt_rt_host_ragged_kernels();
}

CVT_RT_END_C

#endif
