/* What kernels.cuh offers to the rest of the back end, besides cvt_rt_device_kernels. */
#ifndef CVT_RT_CUDA_LAUNCHES_H
#define CVT_RT_CUDA_LAUNCHES_H

#include "driver.h"

CVT_RT_BEGIN_C

/* Copies a few bytes to pinned memory, in whole words. The device is current. */
cudaError_t cvt_rt_launch_readback(
    cvt_stream stream, bool early, uint32_t *words, const void *src, size_t bytes);

/* Loads the core's kernels on the current device, and says whether the readback kernel can be
 * launched early. */
cvt_status cvt_rt_load_kernels(const cvt_rt_call *call, bool *early_launch);

CVT_RT_END_C

#endif
