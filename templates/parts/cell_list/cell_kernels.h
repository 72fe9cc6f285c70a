/* The loops of a cell list, once for the host's memory and once for a device's. */
#ifndef CVT_RT_CELL_KERNELS_H
#define CVT_RT_CELL_KERNELS_H

#include "binning.h"
#include "core/backend/kernels.h"

CVT_RT_BEGIN_C

/* Fills the rest of a row of indices. No point has this index. */
#define CVT_RT_NO_POINT UINT32_MAX

typedef struct cvt_rt_finding {
    cvt_rt_cells cells;
    cvt_rt_points queries;
    size_t n, limit;
    /* The order to take the queries in, or NULL for their own. */
    const size_t *order;
    uint32_t *indices, *counts;
    /* It starts at 0, and is raised to each count that passes the limit. */
    uint32_t *needed;
} cvt_rt_finding;

/* No count of points or of queries is zero. */
typedef struct cvt_rt_cell_kernels {
    /* It goes by the number of points and of keys alone, and launches nothing. */
    cvt_status (*size_workspace)(const cvt_rt_call *call, cvt_rt_cells cells, size_t *bytes);
    /* Within a cell, the points keep their order. */
    cvt_status (*bin_points)(
        const cvt_rt_call *call, const cvt_rt_binning *job, unsigned char *workspace, size_t bytes);
    cvt_status (*find_near)(const cvt_rt_call *call, const cvt_rt_finding *job);
} cvt_rt_cell_kernels;

const cvt_rt_cell_kernels *cvt_rt_host_cell_kernels(void);
const cvt_rt_cell_kernels *cvt_rt_device_cell_kernels(void);

static inline const cvt_rt_cell_kernels *cvt_rt_cell_kernels_for(const cvt_place *place)
{
    return cvt_rt_on_device(place) ? cvt_rt_device_cell_kernels() : cvt_rt_host_cell_kernels();
}

CVT_RT_END_C

#endif
