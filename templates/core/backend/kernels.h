/* The loops that every container uses, once for the host's memory and once for a device's. */
#ifndef CVT_RT_KERNELS_H
#define CVT_RT_KERNELS_H

#include "core/status/status.h"

#include <string.h>

CVT_RT_BEGIN_C

/* Every `stride` bytes, from `pointer` on. */
typedef struct cvt_rt_strided {
    unsigned char *pointer;
    size_t stride;
} cvt_rt_strided;

typedef enum cvt_rt_direction { CVT_RT_UPLOAD, CVT_RT_DOWNLOAD } cvt_rt_direction;

/* These two run on the host. */
static inline void cvt_rt_copy_each(cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n)
{
    for (size_t i = 0; i < n; i++)
        memcpy(dst.pointer + i * dst.stride, src.pointer + i * src.stride, size);
}

static inline void cvt_rt_move_each(
    cvt_rt_direction direction, cvt_rt_strided ours, cvt_rt_strided theirs, size_t size, size_t n)
{
    if (direction == CVT_RT_UPLOAD)
        cvt_rt_copy_each(ours, theirs, size, n);
    else
        cvt_rt_copy_each(theirs, ours, size, n);
}

/* No count is zero, and no source overlaps its destination. */
typedef struct cvt_rt_kernels {
    cvt_status (*zero)(const cvt_rt_call *call, void *dst, size_t bytes);
    /* Writes n copies of `value`, which is on the host and is not read after the return. */
    cvt_status (*fill)(
        const cvt_rt_call *call, void *dst, const void *value, size_t size, size_t n);
    cvt_status (*copy_strided)(
        const cvt_rt_call *call, cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n);
    /* Moves whole elements to or from the schema's columns. A download zeroes their padding. */
    cvt_status (*transpose)(
        const cvt_rt_call *call, cvt_rt_direction direction, unsigned char *const *columns,
        unsigned char *elements, size_t n);
} cvt_rt_kernels;

const cvt_rt_kernels *cvt_rt_host_kernels(void);
/* From the back end. */
const cvt_rt_kernels *cvt_rt_device_kernels(void);

static inline bool cvt_rt_on_device(const cvt_place *place)
{
    return place->memory == CVT_MEMORY_DEVICE || place->memory == CVT_MEMORY_DEVICE_PLAIN;
}

CVT_RT_END_C

#endif
